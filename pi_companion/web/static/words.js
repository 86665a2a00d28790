// How the page words the companion's keys.
import { h } from "./dom.js";
import { games } from "./games.js";
import { capitalised, t } from "./language.js";

export const plain = (key) => t(capitalised(key).replaceAll("-", " "));
export const gameName = (key) => (games[key] ? t(games[key].title) : plain(key));
export const nameOf = (view, piece) => view.names[piece] || plain(piece);

/** A family's own name for a board stays as they gave it. */
export const boardName = (table) => (table.printed ? t(table.name) : table.name);

export function spaceName(space, length) {
  if (space === 0) return t("the start");
  return space === length ? t("the finish") : t("space {number}", { number: space });
}

/** A dot in a piece's colour. It always stands beside the piece's name. */
export const swatch = (piece) => h("span.swatch", { "data-colour": piece, "aria-hidden": true });
