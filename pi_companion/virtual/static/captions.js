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

function standingOf(piece, winner, { state, robot }) {
  if (piece === winner) return t("the winner!");
  const [trait] = traitsOf(state, piece);
  if (trait) return t(trait);
  return piece === robot ? t("the companion") : "";
}

export function showPlayers(companion, { pictures }) {
  const { state } = companion;
  // The game has already passed to the next turn, or ended, while a move is still to be made.
  const [mover] = Object.keys(companion.movesDue);
  const winner = mover && !state.turn ? null : state?.winner;
  const players = companion.players.map((piece) => ({
    piece,
    name: nameOf(piece, companion),
    standing: standingOf(piece, winner, companion),
    isPictured: piece !== winner && traitsOf(state, piece)[0] in pictures,
    turn: piece === (mover ?? state?.turn ?? winner),
    badges: [
      ...carriedBy(state, piece).map((item) => [pictures[item], t(`has the ${item}`)]),
      ...traitsOf(state, piece).map((trait) => [pictures[trait]]),
    ].filter(([sprite]) => sprite),
    prize: piece === winner && `/table/prize.png?${companion.board}`,
  }));
  showList(byId("players"), players, (player) => {
    const standing = element("small", { className: player.isPictured ? "pictured" : "" }, player.standing);
    const words = element("p", {}, element("b", {}, player.name), standing);
    const badges = player.badges.map((badge) => picture(...badge));
    if (player.prize) badges.push(element("img", { src: player.prize, alt: "", className: "prize" }));
    const row = element("li", { ariaCurrent: player.turn }, picture(`piece-${player.piece}`), words, ...badges);
    row.dataset.name = player.piece;
    return row;
  });
}
