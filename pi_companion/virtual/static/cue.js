// One quiet line under the table that says what to do with the mouse.

import { itemsOf } from "/static/games.js";
import { byId, nameOf, update } from "./dom.js";
import { isTurned, movesDue } from "./tabletop.js";

function awaited({ board, things, die }, companion, game) {
  const { asking, buttons, scene, state } = companion;
  if (scene === "game" && companion.board && companion.board !== board) {
    return "This game is on another board. Choose that board again, or hold OOPS for a new game.";
  }
  if (scene === "players" && companion.board !== board) return "The companion hasn't recognised this board yet.";
  if (die.rolling) return "The die is rolling…";
  const [[piece] = []] = movesDue(things, companion);
  const isItem = itemsOf(state).some(([item]) => item === piece);
  if (piece) return `Drag ${isItem ? `the ${piece}` : nameOf(piece, companion)} to the ring, or tap the ring.`;
  if (asking === "throw") return `${state?.turn ? `${nameOf(state.turn, companion)}: tap` : "Tap"} the green mat to throw the die.`;
  if (asking === "number") return "Throw again, or tap the middle button once for each spot and then press GO.";
  if (asking === "card") return "Press the middle button, and the companion deals a card.";
  const cover = game.questions[state?.waiting_for]?.hidden_under;
  if (scene === "game" && cover && buttons.left) {
    const turned = things.some(isTurned);
    return turned ? "Press the button under the picture that you found." : `Tap a ${cover} to turn it over.`;
  }
  if (scene === "players") return "Press GO to begin. To join in, drag a piece on to the start.";
  const lit = Object.keys(buttons).filter((button) => button !== "oops");
  if (lit.length) return lit.join() === "go" ? "Press the glowing GO button." : "Press a glowing button.";
  return companion.speaking ? "Listen…" : "The companion is watching the table.";
}

export function showCue(table, companion, game) {
  update(byId("cue"), { textContent: awaited(table, companion, game) });
  byId("mat").classList.toggle("awaited", companion.asking === "throw" && !table.die.rolling);
}
