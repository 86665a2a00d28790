// Our own layout is never played over a board that only shares its game, such as one from a shop.
import { get } from "./api.js";
import { ask, h } from "./dom.js";
import { games } from "./games.js";
import { t } from "./language.js";
import { boardName } from "./words.js";

/** Whether a game may begin on this table. With no picture to go by, the grown-up's choice stands. */
export async function isTheRightBoard(table) {
  if (!table.printed || games[table.game].taught === "loose") return true;
  const { seen } = await get(`/api/camera/board/${table.key}`).catch(() => ({ seen: true }));
  const why = t("The camera can't see our printed {name}. A board from a shop has other spaces, so teach it first, under Boards.", { name: boardName(table) });
  return seen || ask(t("Is it the board that you printed?"), t("Yes, it is"), h("p", why));
}
