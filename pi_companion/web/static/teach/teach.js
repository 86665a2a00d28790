// Teaching a board a step at a time, or editing a saved one from a list of the same steps.
// Each step is an entry in the browser's history, whose state is its `depth` from the first.
import { get, post } from "../api.js";
import { ask, button, complain, fill, h, toast } from "../dom.js";
import { t } from "../language.js";
import { repeat } from "../live.js";
import { gameIsUnderWay, preferBoard } from "../new-game.js";
import { backToStart, isInStart } from "../start/state.js";
import { Draft } from "./draft.js";
import { isOpen, stepsOf } from "./steps.js";

const OVERVIEW = { key: "edit", title: t("What would you like to change?") };

const pause = (paused) => post("/api/teach/pause", { paused }).catch(() => {});
const keyInAddress = () => location.hash.split("/")[1];
/** What no step follows by itself. */
const groundwork = ({ photo, plan }) => JSON.stringify([photo, plan.game, plan.other_settings.faces]);
const depth = () => history.state?.depth ?? 0;

class Teaching {
  screen = h("div.stack.teaching");
  #showing = null;
  /** The step on the screen, what it built, and the `groundwork` that it built on. */
  #current = null;
  #leaving = false;

  /** A board that is taught `inStart` leads back into the guided start. */
  constructor(draft, about, view, inStart, signal) {
    Object.assign(this, { draft, about, view, inStart, signal });
    this.screen.classList.toggle("in-start", inStart);
    addEventListener("popstate", () => this.#followHistory(), { signal });
    signal.addEventListener("abort", () => {
      this.#showing.abort();
      if (!/^#(teach|start)/.test(location.hash)) pause(false);
    });
    draft.onNews = () => signal.aborted || this.#showNews();
    repeat(signal, 1000, () => draft.keepUp());
  }

  /** They are asked for afresh, as the choice of a die can add one. */
  get steps() {
    return this.draft.table ? [OVERVIEW, ...stepsOf(this.draft)] : stepsOf(this.draft);
  }

  get #origin() {
    return this.inStart ? "#start/board" : "#boards";
  }

  /** Show the step that the address names, or else the one that was reached. The way there goes into history. */
  begin() {
    const key = keyInAddress() ?? (this.draft.table ? OVERVIEW.key : this.draft.plan.step);
    const index = this.steps.findIndex((step) => step.key === key);
    const open = this.steps.slice(0, Math.max(index, 0) + 1).filter((step) => isOpen(step, this.draft));
    const way = this.draft.table ? [...new Set([OVERVIEW, open.at(-1)])] : open;
    if (history.state?.depth === undefined || way.at(-1).key !== key) {
      history.replaceState({ depth: 0 }, "", `#teach/${way[0].key}`);
      for (const step of way.slice(1)) history.pushState({ depth: depth() + 1 }, "", `#teach/${step.key}`);
    }
    this.#show(way.at(-1));
  }

  #followHistory() {
    const step = this.steps.find(({ key }) => key === keyInAddress());
    if (this.#leaving || !step) return;
    if (isOpen(step, this.draft)) this.#arrive(step);
    else history.back();
  }

  /** Another phone has changed the draft. Nobody's typing is interrupted for that. */
  #showNews() {
    const { step, built, builtOn } = this.#current;
    if (this.#leaving) return;
    if (!isOpen(step, this.draft)) history.back();
    else if (built.redraw && builtOn === groundwork(this.draft)) built.redraw();
    else if (!this.screen.querySelector("input:not([type=radio], [type=checkbox]):focus")) this.#show(step);
  }

  #go(step) {
    history.pushState({ depth: depth() + 1 }, "", `#teach/${step.key}`);
    this.#arrive(step);
  }

  #arrive(step) {
    if (!this.draft.table) this.draft.change((plan) => (plan.step = step.key));
    this.draft.forgetHistory();
    this.#show(step).focus();
    scrollTo(0, 0);
  }

  /** The steps are taken out of history, so that Back doesn't lead into them. */
  async #leaveFor(address) {
    this.#leaving = true;
    if (depth()) {
      history.go(-depth());
      await new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    }
    location.replace(address);
  }

  async #discard() {
    const [title, loss] = this.draft.table
      ? [t("Throw these changes away?"), t("The board stays as it was saved.")]
      : [t("Throw this board away?"), t("Its pictures and spaces will be lost.")];
    if (!(await ask(title, t("Throw it away"), h("p", loss)))) return;
    await this.draft.end("DELETE", "");
    await this.#leaveFor(this.#origin);
  }

  async #save() {
    const table = await this.draft.end("POST", "/save");
    toast(t("{name} is on the shelf.", table));
    if (this.inStart) return this.#leaveFor(await backToStart(table));
    if (!this.draft.table) preferBoard(table.key);
    await this.#leaveFor(this.draft.table || this.draft.drawn ? "#boards" : "#new-game");
  }

  #overview() {
    const row = (step) => {
      const words = h("span.grow", step.title, h("span.hint", { dir: "auto" }, step.summary(this.draft)));
      return button([words, "›"], () => this.#go(step), ".quiet", { disabled: !isOpen(step, this.draft) });
    };
    const inPlay = this.view.table === this.draft.table && gameIsUnderWay(this.view);
    const note = t(
      "The game under way goes on. New marks and rules count at once, unless they change a move already made.",
    );
    return { content: [h("div.card.list.menu", stepsOf(this.draft).map(row)), inPlay && h("p.note", note)] };
  }

  /** What the onward button is called, and what it does. */
  #onward(step) {
    if (step === OVERVIEW) return [t("Save the changes"), () => this.#save()];
    if (this.draft.table) return [t("Done"), () => history.back()];
    const next = () => this.steps[this.steps.indexOf(step) + 1];
    return next() ? [t("Next"), () => this.#go(next())] : [t("Save the board"), () => this.#save()];
  }

  #header(step) {
    const place = { number: this.steps.indexOf(step) + 1, count: this.steps.length };
    const progress = {
      value: place.number,
      max: place.count,
      "aria-label": t("Step {number} of {count}", place),
    };
    const later = () => this.#leaveFor(this.#origin);
    return h(
      "div.row.steps",
      button(`‹ ${t("Back")}`, depth() ? () => history.back() : later, ".quiet", { "aria-label": t("Back") }),
      this.draft.table ? h("span.grow") : h("progress.grow", progress),
      button(t("Later"), later, ".quiet"),
      button(t("Discard"), () => this.#discard(), ".quiet"),
    );
  }

  #show(step) {
    this.#showing?.abort();
    const { signal } = (this.#showing = new AbortController());
    pause(true); // Again at each step, since a press on the panel ends a pause.
    const built = step === OVERVIEW ? this.#overview() : step.build(this.draft, this.about, signal);
    this.#current = { step, built, builtOn: groundwork(this.draft) };
    const [label, goOn] = this.#onward(step);
    const onward = async () => {
      if ((await built.finish?.()) !== false && !signal.aborted) await goOn();
    };
    const heading = h("h1", { tabindex: -1 }, step.title);
    const controls = h("div.row.onward", built.tools, button(built.onward ?? label, onward, ".primary.grow"));
    const advice = this.draft.drawn ? null : this.draft.game.box.advice[step.key];
    fill(this.screen, this.#header(step), heading, advice && h("p.note.good.advised", t(advice)), built.content, controls);
    return heading;
  }
}

export async function teach(signal, refresh) {
  // A step's address that is left in history must not begin a new board.
  const finding = keyInAddress() ? get("/api/teach").then(({ draft }) => draft) : post("/api/teach");
  const [stored, about, view] = await Promise.all([finding, get("/api/about"), get("/api/view")]);
  const inStart = stored && about.guided_start && (await isInStart(stored));
  signal.throwIfAborted();
  if (!stored) {
    pause(false);
    location.replace("#boards");
    return h("h1", t("Boards"));
  }
  const draft = new Draft(stored, (error) => {
    complain(error);
    if (!signal.aborted) refresh();
  });
  const teaching = new Teaching(draft, about, view, inStart, signal);
  teaching.begin();
  return teaching.screen;
}
