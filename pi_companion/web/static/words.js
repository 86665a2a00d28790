// How the page words the companion's keys.
import { h } from "./dom.js";
import { games } from "./games.js";

export const plain = (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("-", " ");
export const gameName = (key) => games[key]?.title ?? plain(key);
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

export function spaceName(space, length) {
  if (space === 0) return "the start";
  return space === length ? "the finish" : `space ${space}`;
}

/** A dot in a piece's colour. It always stands beside the piece's name. */
export const swatch = (piece) => h("span.swatch", { "data-colour": piece, "aria-hidden": true });
