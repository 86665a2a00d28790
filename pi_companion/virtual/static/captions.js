// What the companion has said, and who is who.

import { carriedBy, traitsOf } from "/static/games.js";
import { t } from "/static/language.js";
import { byId, element, nameOf, picture, showList, update } from "./dom.js";

const SENTENCES_KEPT = 12;
let lastShown = 0;

export function showCaptions({ said, speaking, language }) {
  const list = byId("captions");
  update(list, { lang: language });
  for (const { number, text } of said.filter((sentence) => sentence.number > lastShown)) {
    list.append(element("li", { textContent: text }));
    lastShown = number;
  }
  while (list.children.length > SENTENCES_KEPT) list.firstChild.remove();
  byId("grille").classList.toggle("speaking", speaking);
}

function standingOf(piece, hasWon, { state, robot }) {
  if (hasWon) return t("the winner!");
  const [trait] = traitsOf(state, piece);
  if (trait) return t(trait);
  return piece === robot ? t("the companion") : "";
}

export function showPlayers(companion, { pictures }, { looks, entries }) {
  const { state } = companion;
  // The game has already passed to the next turn, or ended, while a move is still to be made.
  const isOver = !Object.keys(companion.movesDue).length || Boolean(state.turn);
  const hasWon = (piece) => isOver && (piece === state?.winner || state?.outcome === "won");
  const isOwned = (piece) => Number.isInteger(entries[piece]);
  const players = companion.players.map((piece) => ({
    piece,
    sprite: isOwned(piece) ? looks[piece].sprite : `piece-${piece}`,
    name: nameOf(piece, companion),
    standing: standingOf(piece, hasWon(piece), companion),
    isPictured: !hasWon(piece) && traitsOf(state, piece)[0] in pictures,
    turn: companion.actor ? piece === companion.actor : hasWon(piece),
    badges: [
      ...carriedBy(state, piece).map((item) => [pictures[item], t(`has the ${item}`)]),
      ...traitsOf(state, piece).map((trait) => [pictures[trait]]),
    ].filter(([sprite]) => sprite),
    prize: hasWon(piece) && `/table/prize.png?${companion.board}`,
  }));
  showList(byId("players"), players, (player) => {
    const standing = element("small", { className: player.isPictured ? "pictured" : "" }, player.standing);
    const words = element("p", {}, element("b", {}, player.name), standing);
    const badges = player.badges.map((badge) => picture(...badge));
    if (player.prize) badges.push(element("img", { src: player.prize, alt: "", className: "prize" }));
    const row = element("li", { ariaCurrent: player.turn }, picture(player.sprite), words, ...badges);
    row.dataset.name = player.piece;
    return row;
  });
}
