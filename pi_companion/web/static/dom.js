// Building elements. Strings only ever become text nodes, so a name can't become markup.
import { t } from "./language.js";

const SVG_TAGS = new Set(["svg", "g", "circle", "path", "polyline", "line", "text", "image", "rect"]);

/** `h("p.note", {role: "status"}, "Hello")`. Attributes are optional, and `onclick` and its kin are listeners. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

/** Replace what is inside, leaving out null, undefined and false. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** A function that redraws the element only when given new facts, which spares focus and screen readers. */
export function redrawn(element, draw) {
  let last;
  return (...facts) => {
    const now = JSON.stringify(facts);
    if (now !== last) fill(element, draw(...facts));
    last = now;
  };
}

let toastTimer;

export function toast(words, tone = "good") {
  const place = document.querySelector("#toast");
  fill(place, h(`p.note.${tone}`, words));
  clearTimeout(toastTimer);
  // Bad news stays until the grown-up does something else.
  if (tone === "good") toastTimer = setTimeout(() => fill(place), 3000);
}

export const complain = (error) => toast(error.message, "bad");

async function whileBusy(element, action) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    complain(error);
  } finally {
    element.ariaBusy = "false";
  }
}

/** A button that ignores taps while its action runs, and shows any failure. */
export function button(label, action, look = "", attributes = {}) {
  const element = h(`button${look}`, { type: "button", ...attributes }, label);
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

export function fileButton(label, accept, action, look = "") {
  const input = h("input", { type: "file", accept, hidden: true });
  const element = h(`button${look}`, { type: "button", onclick: () => input.click() }, label);
  input.addEventListener("change", async () => {
    if (input.files.length) await whileBusy(element, () => action(input.files[0]));
    input.value = "";
  });
  return [element, input];
}

export const field = (label, control, hint) => h("label.field", label, control, hint && h("span.hint", hint));

export const ticked = (label, input, hint) =>
  h("label.tick", input, h("span", label, hint && h("span.hint", hint)));

/** A checkbox or, given `radio` (its group's name), a radio button. */
export function tick(label, { checked = false, hint, radio, onchange }) {
  const input = h("input", { type: radio ? "radio" : "checkbox", name: radio, checked });
  input.addEventListener("change", () => onchange(input.checked));
  return ticked(label, input, hint);
}

/** `options` is a list of [value, label]. */
export function select(options, chosen, onchange) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { onchange: (event) => onchange(options[event.target.selectedIndex][0]) }, items);
}

/** One of a few, as a row of chips. `options` is a list of [value, label]. */
export function chips(legend, options, chosen, onchange) {
  const chip = ([value, label]) => {
    const input = h("input", { type: "radio", name: legend, checked: value === chosen });
    input.addEventListener("change", () => onchange(value));
    return h("label.chip", input, label);
  };
  return h("fieldset", h("legend", legend), h("div.chips", options.map(chip)));
}

/** Resolves to whether the grown-up agreed. */
export function ask(title, agree, ...body) {
  const dialog = h("dialog", { "aria-label": title });
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, t("Cancel"));
  const answers = h("div.row.even", cancel, h("button.primary", { value: "yes" }, agree));
  document.body.append(fill(dialog, h("form.stack", { method: "dialog" }, h("h2", title), body, answers)));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

export const backTo = (screen, label) => h("a.back", { href: `#${screen}` }, `‹ ${label}`);
