// What the steps of the guided start are made of.
import { button, fill, h } from "../dom.js";

export const picture = (name) => h("img.drawing", { src: `/static/start/pictures/${name}.svg`, alt: "" });

/** A large button with a picture, for one answer to a question. */
export const answer = (image, title, hint, action) =>
  button([image, h("span.grow", h("strong", { dir: "auto" }, title), hint ? h("span.hint", hint) : null)], action, ".answer");

/** One thing to do, beside its picture. */
export const task = (image, ...words) => h("li.task", image, h("div.stack", words));

/** What the companion has found for itself: `waiting`, `done` or `trouble`, with its words. */
export class Check {
  element = h("div.check", { role: "status" });
  #shown = "";

  constructor(words) {
    this.show("waiting", words);
  }

  show(state, ...sentences) {
    const now = JSON.stringify([state, sentences]);
    if (now === this.#shown) return;
    this.#shown = now;
    this.element.dataset.state = state;
    fill(this.element, h("div", sentences.map((words) => h("p", words))));
  }
}
