// One quiet line under the table that says how to do with the mouse what the voice is asking for.

import { t } from "/static/language.js";
import { byId, nameOf, update } from "./dom.js";
import { isOneOfSeveral, isPiece, isTurned } from "./tabletop.js";

/** The camera has confirmed a move long before this, unless it is rough. */
const CHECKING_MS = 8000;
const ABOUT_WHO_PLAYS = ["leave", "not-now"];

let checking = { what: null, since: 0 };

/** GO is lit, but pressed just as the camera confirms a move it would vouch for the next one. */
function whileTheCameraChecks({ confirm, movesDue: asked, state }) {
  const what = JSON.stringify([asked, state]);
  if (what !== checking.what) checking = { what, since: performance.now() };
  if (confirm && Object.keys(asked).length) return t("Press GO to say that the move is made.");
  if (performance.now() - checking.since < CHECKING_MS) return t("The companion is checking the move…");
  return t("The camera can't make it out. Press GO to say that the piece is there.");
}

function inTheLobby({ things, layout }, companion) {
  const pieces = things.filter((thing) => isPiece(thing) && layout.entries[thing.called] !== null);
  if (!pieces.length) return companion.players.length ? t("Press the glowing GO button.") : t("Press GO, and say who is playing.");
  const onTheStart = pieces.filter(({ called, place }) => place === layout.entries[called]);
  if (pieces.some((piece) => !onTheStart.includes(piece) && piece.place !== null && piece.place < layout.watched)) {
    const isFolded = byId("more-button").offsetParent;
    return isFolded ? t("For a new game, choose “More”, then “Set out again”.") : t("For a new game, choose “Set out again”.");
  }
  if (!onTheStart.length) return t("Drag a piece on to the start for each player.");
  if (onTheStart.length === 1) return t("Press GO, and the companion will offer to play too.");
  if (onTheStart.length > 2) return t("Press GO to begin. To leave, drag a piece off the board.");
  const name = nameOf(onTheStart[1].called, companion);
  return t("Press GO to begin. Alone? Drag {name} off the board, and play the companion.", { name });
}

function toThrow({ die }, name) {
  if (die.each.length > 1) return t("{name}: tap the green mat to throw the dice.", { name });
  return t("{name}: tap the green mat to throw the die.", { name });
}

function toTapIn({ die }, companion) {
  if (companion.mayThrow && companion.buttons.go === "accept") return t("Press GO if that was the throw, or throw again.");
  if (companion.mayThrow) {
    const name = nameOf(companion.state.turn, companion);
    return t("{name}: throw on the green mat, or tap the throw in on the square button.", { name });
  }
  if (!companion.entered.length) {
    const name = nameOf(companion.state.turn, companion);
    return t("{name}: throw on the green mat, then tap it in on the square button.", { name });
  }
  if (die.each.length > 1) return t("For each die, tap the square button until it shows the same, then press GO.");
  return t("Tap the square button until it shows the same as the die, then press GO.");
}

const toDrag = (name) => t("Drag {name} to the ring, or tap the ring.", { name });

/** What the voice mentioned just before its question. The game doesn't wait for these. */
function chores({ errands }, companion, owesASwap) {
  const isMentioned = (item) => companion.latestPhrases.some((phrase) => phrase.includes(`.${item}-`));
  const items = errands.filter(({ reason, things }) => reason === "item" && isMentioned(things[0]));
  const toPlace = items.map(({ things: [item] }) => toDrag(t(`the ${item}`)));
  return owesASwap ? [t(`Swap two ${owesASwap}s: drag one on to another.`), ...toPlace] : toPlace;
}

function inTheGame(table, companion, game) {
  const { asking, buttons, state } = companion;
  const asked = table.errands.find(({ reason }) => reason === "asked");
  const piece = asked && table.things.find(({ name }) => name === asked.things[0]);
  if (ABOUT_WHO_PLAYS.includes(buttons.left)) return t("Press a glowing button, or just play on.");
  if (piece && isOneOfSeveral(piece)) return t("Tap one of those that glow, or drag it to the ring.");
  if (piece) return toDrag(nameOf(piece.called, companion));
  if (table.errands.some(({ reason }) => reason === "choice")) return t("You choose: tap one of those that glow, or drag it to its ring.");
  if (asking === "pick" && !companion.entered.length) return t("The companion is checking the move…");
  if (asking === "move" || (asking === "nothing" && buttons.go === "done")) return whileTheCameraChecks(companion);
  checking.what = null;
  const cover = asking === "choice" && game.questions[state?.waiting_for]?.hidden_under;
  if (cover && table.things.some(isTurned)) return t("Press the button under the picture that you found.");
  if (cover) return t(`Tap a ${cover} to turn it over.`);
  if (asking === "throw") return toThrow(table, nameOf(state.turn, companion));
  if (asking === "number") return toTapIn(table, companion);
  if (buttons.go === "throw") {
    return t("{name}: press GO, and the companion throws for you.", { name: nameOf(state.turn, companion) });
  }
  if (asking === "card") return t("Press the square button, and the companion deals a card.");
  return companion.robot && state?.turn === companion.robot ? t("It is the companion's turn.") : null;
}

function anywhere({ asking, buttons, speaking }) {
  if (asking === "taps") return t("For a grown-up: tap the dark buttons as the voice says.");
  if (asking === "throw") return t("Tap the green mat to throw the die.");
  const lit = Object.keys(buttons).filter((button) => button !== "oops" && buttons[button] !== "skip");
  if (lit.length) return lit.join() === "go" ? t("Press the glowing GO button.") : t("Press a glowing button.");
  return speaking ? t("Listen…") : t("The companion is watching the table.");
}

function awaited(table, companion, game, owesASwap) {
  const { board, scene } = companion;
  if (scene === "game" && board && !companion.isOnItsBoard) {
    return t("This game is on another board. Choose that board again, or hold OOPS for a new game.");
  }
  if (scene === "players" && !companion.isOnItsBoard) return t("The companion hasn't recognised this board yet.");
  if (table.die.rolling) return table.die.each.length > 1 ? t("The dice are rolling…") : t("The die is rolling…");
  if (scene === "players") return inTheLobby(table, companion);
  if (scene !== "game") return anywhere(companion);
  return [...chores(table, companion, owesASwap), inTheGame(table, companion, game) || anywhere(companion)].join(" ");
}

/** `owesASwap` is the name of the things to be swapped, if any are. */
export function showCue(table, companion, game, owesASwap) {
  update(byId("cue"), { textContent: awaited(table, companion, game, owesASwap) });
  byId("mat").classList.toggle("awaited", companion.asking === "throw" && !table.die.rolling);
}
