// Play in a game that is no track: where the pieces of each name are, and the choice that is being asked for.
import { get, post } from "./api.js";
import { ask, button, field, h, redrawn, select } from "./dom.js";
import { isTrack } from "./games.js";
import { capitalised, t, worded } from "./language.js";
import { nameOf, swatch } from "./words.js";

/** Pieces of one name look alike, so one is picked out by where the companion has it. */
async function correct({ name, title, pieces }) {
  const route = await get(`/api/places/${encodeURIComponent(name)}`);
  const places = route.map(([place, words]) => [place, capitalised(worded(words))]);
  const pieceOn = (place) => Object.keys(pieces).findLast((piece) => pieces[piece] === place);
  const held = places.filter(([place]) => pieceOn(place));
  let from = held[0][0];
  // With only two places to be, the one that it isn't on is the likely answer.
  let to = places.length === 2 ? places.find(([place]) => place !== from)[0] : from;
  const fields = [
    Object.keys(pieces).length > 1 &&
      field(t("The companion thinks that one is"), select(held, from, (place) => (from = place))),
    field(t("It is really"), select(places, to, (place) => (to = place)), t("This triggers nothing, and OOPS undoes it.")),
  ];
  if (await ask(`${t("Put right")}: ${title}`, t("Put it there"), fields))
    await post("/api/place", { player: pieceOn(from), space: to });
}

function row(group) {
  const { name, title, facts, turn, pieces } = group;
  return h(
    "li.row.player",
    { "aria-current": turn },
    swatch(name),
    h("span.grow", h("strong", h("bdi", title)), h("span.hint", facts.filter(Boolean).join(" · "))),
    pieces && button(t("Put right"), () => correct(group), ".quiet", { "aria-label": `${t("Put right")}: ${title}` }),
  );
}

/** The players' rows, and those of the pieces that are everybody's. */
function rowsOf(view) {
  if (!view.state || isTrack(view.game)) return [[], []];
  // Where players have no pieces, a piece may share a player's colour and still not be theirs.
  const owned = (name) => view.groups.find((group) => group.name === name && group.owned);
  const players = view.players.map((name) => ({
    name,
    title: nameOf(view, name),
    pieces: owned(name)?.pieces,
    turn: view.actor === name,
    facts: [
      ...(owned(name)?.where.map(worded) ?? []),
      view.state.winner === name && t("winner"),
      view.robot === name && t("the companion's piece"),
    ],
  }));
  const shared = view.groups
    .filter((group) => !group.owned)
    .map(({ name, title, where, pieces }) => ({
      name,
      pieces,
      title: capitalised(worded(title)),
      facts: where.map(worded),
      turn: false,
    }));
  return [players, shared];
}

export function groups() {
  const element = h("div.stack");
  const list = (label, rows) => rows.length > 0 && h("ul.card.list", { "aria-label": label }, rows.map(row));
  const draw = redrawn(element, (players, shared) => [list(t("On the table"), shared), list(t("Players"), players)]);
  return { element, update: (view) => draw(...rowsOf(view)) };
}

export function choices() {
  const element = h("div.stack");
  const option = ({ text, name, label }) =>
    button([swatch(name), capitalised(worded(label))], () => post("/api/choose", { text }));
  const draw = redrawn(
    element,
    (all) =>
      all.length > 0 &&
      h("section.card.choices", h("p.hint", t("The child can just make the move. Or choose for them:")), all.map(option)),
  );
  return { element, update: (view) => draw(view.choices_in_words) };
}
