// The boards in the box: choosing one, setting it out again, and its rules.

import { t, worded } from "/static/language.js";
import { boardName } from "/static/words.js";
import { byId, element } from "./dom.js";
import { act, askForANewGame } from "./hands.js";

/** Long enough for the companion to recognise a board that was chosen here. */
const RECOGNISING_MS = 8000;

let layout = null;
let chosenAt = -Infinity;
let companionsBoard = null;
let isMidGame = false;

function choose(board) {
  chosenAt = performance.now();
  act("lay-board", { board });
}

export function showBoards(newLayout) {
  layout = newLayout;
  const buttons = layout.boards.map((board) => {
    const { key } = board;
    const button = element("button", { type: "button", textContent: boardName(board), ariaPressed: key === layout.key });
    button.addEventListener("click", () => key === layout.key || choose(key));
    return button;
  });
  byId("boards").replaceChildren(...buttons);
  buttons.find(({ ariaPressed }) => ariaPressed === "true").scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("rules-title").textContent = boardName(layout.boards.find(({ key }) => key === layout.key));
  const rules = layout.rules.map(({ heading, sentences }, number) => {
    const figure = element("img", { loading: "lazy", alt: "", src: `/table/rules/${number}.png?${layout.changes}` });
    return element("li", {}, figure, element("p", {}, element("b", {}, t(heading)), sentences.map(worded).join(" ")));
  });
  byId("rules").replaceChildren(...rules);
}

/** When another game is picked on the panel, get its board out of the box, as a family would. */
export function followTheCompanion({ board, scene, state }) {
  const picked = companionsBoard && board !== companionsBoard && performance.now() > chosenAt + RECOGNISING_MS;
  companionsBoard = board;
  const inTheBox = board !== layout.key && layout.boards.some(({ key }) => key === board);
  if (picked && scene === "players" && inTheBox) act("lay-board", { board });
  isMidGame = scene === "game" || Boolean(state?.turn);
}

const setOutAgain = () => act("lay-board", { board: layout.key });

byId("tidy").addEventListener("click", () => (isMidGame ? byId("sure").showModal() : setOutAgain()));
byId("give-up").addEventListener("click", () => {
  askForANewGame(layout.key);
  setOutAgain();
});
byId("more").addEventListener("click", ({ target }) => target.matches("button, a") && byId("more").togglePopover(false));
