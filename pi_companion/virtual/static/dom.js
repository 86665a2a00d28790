import { capitalised, t } from "/static/language.js";

export const byId = (id) => document.getElementById(id);
export const spriteUrl = (name) => `/table/sprites/${name}.png`;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const nameOf = (piece, companion) => companion.names[piece] || capitalised(t(piece));

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function picture(sprite, alt = "") {
  return element("img", { src: spriteUrl(sprite), alt, draggable: false });
}

/** Rewriting what is unchanged would restart animations. */
export function update(node, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (node[name] !== value) node[name] = value;
  }
}

export function showSprite(image, sprite) {
  if (image.getAttribute("src") !== spriteUrl(sprite)) image.src = spriteUrl(sprite);
}

const shown = new WeakMap();

/** Fill a container from a list, unless it already shows that list. */
export function showList(container, items, build) {
  const summary = JSON.stringify(items);
  if (shown.get(container) === summary) return;
  shown.set(container, summary);
  container.replaceChildren(...items.map(build));
}

/** Put a node's middle at a point of the table, in the camera's pixels. */
export function place(node, [x, y], size) {
  node.classList.toggle("aside", x > Number(byId("tabletop").style.getPropertyValue("--edge")));
  node.style.setProperty("--x", x);
  node.style.setProperty("--y", y);
  if (size) node.style.setProperty("--size", size);
}

/** The key of a plain keystroke, in lower case, or null for one of the browser's shortcuts. */
export function plainKey(event) {
  return event.ctrlKey || event.metaKey || event.altKey ? null : event.key.toLowerCase();
}

export function onKey(key, action) {
  addEventListener("keydown", (event) => plainKey(event) === key && !event.repeat && action());
}
