// One quiet line under the table that says what to do with the mouse.

import { itemsOf } from "/static/games.js";
import { byId, nameOf, update } from "./dom.js";
import { isPiece, isTurned, movesDue } from "./tabletop.js";

/** The camera has confirmed a move long before this, unless it is rough. */
const CHECKING_MS = 8000;

let checking = { what: null, since: 0 };

/** GO is lit, but pressed just as the camera confirms a move it would vouch for the next one. */
function whileTheCameraChecks({ confirm, movesDue: asked, state }) {
  const what = JSON.stringify([asked, state]);
  if (what !== checking.what) checking = { what, since: performance.now() };
  if (confirm && Object.keys(asked).length) return "Press GO to say that the move is made.";
  if (performance.now() - checking.since < CHECKING_MS) return "The companion is checking the move…";
  return "The camera can't make it out. Press GO to say that the piece is there.";
}

function inTheLobby({ things }, companion) {
  const pieces = things.filter(isPiece);
  const onTheStart = pieces.filter(({ place }) => place === 0);
  const folded = byId("more-button").offsetParent ? "“More”, then " : "";
  if (pieces.some(({ place }) => place > 0)) return `For a new game, choose ${folded}“Set out again”.`;
  if (!onTheStart.length) return "Drag a piece on to the start for each player.";
  if (onTheStart.length === 1) return "Press GO, and the companion will offer to play too.";
  if (onTheStart.length > 2) return "Press GO to begin. To leave, drag a piece off the board.";
  return `Press GO to begin. Alone? Drag ${nameOf(onTheStart[1].name, companion)} off the board, and play the companion.`;
}

function inTheGame(table, companion, game, owesASwap) {
  const { asking, buttons, state } = companion;
  const [[piece] = []] = movesDue(table.things, companion);
  const isItem = itemsOf(state).some(([item]) => item === piece);
  if (piece) return `Drag ${isItem ? `the ${piece}` : nameOf(piece, companion)} to the ring, or tap the ring.`;
  if (asking === "move" || (asking === "nothing" && buttons.go === "done")) return whileTheCameraChecks(companion);
  checking.what = null;
  const cover = asking === "choice" && game.questions[state?.waiting_for]?.hidden_under;
  if (cover && table.things.some(isTurned)) return "Press the button under the picture that you found.";
  if (owesASwap) return `Swap two ${owesASwap}s: drag one on to another.`;
  if (cover) return `Tap a ${cover} to turn it over.`;
  if (asking === "throw") return `${nameOf(state.turn, companion)}: tap the green mat to throw the die.`;
  if (asking === "number") return "Throw again, or tap the square button once for each spot and then press GO.";
  if (asking === "card") return "Press the square button, and the companion deals a card.";
  return companion.robot && state?.turn === companion.robot ? "It is the companion's turn." : null;
}

function anywhere({ asking, buttons, speaking }) {
  if (asking === "throw") return "Tap the green mat to throw the die.";
  const lit = Object.keys(buttons).filter((button) => button !== "oops" && buttons[button] !== "skip");
  if (lit.length) return lit.join() === "go" ? "Press the glowing GO button." : "Press a glowing button.";
  return speaking ? "Listen…" : "The companion is watching the table.";
}

function awaited(table, companion, game, owesASwap) {
  const { board, scene } = companion;
  if (scene === "game" && board && board !== table.board) {
    return "This game is on another board. Choose that board again, or hold OOPS for a new game.";
  }
  if (scene === "players" && board !== table.board) return "The companion hasn't recognised this board yet.";
  if (table.die.rolling) return "The die is rolling…";
  if (scene === "players") return inTheLobby(table, companion);
  return (scene === "game" && inTheGame(table, companion, game, owesASwap)) || anywhere(companion);
}

/** `owesASwap` is the name of the things to be swapped, if any are. */
export function showCue(table, companion, game, owesASwap) {
  update(byId("cue"), { textContent: awaited(table, companion, game, owesASwap) });
  byId("mat").classList.toggle("awaited", companion.asking === "throw" && !table.die.rolling && !owesASwap);
}
