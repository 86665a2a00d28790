// During play: what the companion sees, says and believes, and the means to put it right.
import { get, post } from "./api.js";
import { ask, button, field, h, redrawn, select } from "./dom.js";
import { carriedBy, isTrack, itemsOf, traitsOf } from "./games.js";
import { choices, groups } from "./groups.js";
import { capitalised, t, worded } from "./language.js";
import { livePicture, repeat } from "./live.js";
import { panel } from "./panel.js";
import { comingsAndGoings } from "./seats.js";
import { nameOf, plain, spaceName, swatch } from "./words.js";

const WAITING = {
  throw: (facts) => t("{name} to throw", facts),
  move: (facts) => t("{name} to move", facts),
  choice: (facts) => t("{name} to choose", facts),
  pick: (facts) => t("{name} to choose", facts),
  number: (facts) => t("{name} to count the pips", facts),
  card: (facts) => t("{name} to show a card", facts),
};

const SCENES = {
  starting: t("Waking up"),
  welcome: t("Hello!"),
  "carry-on": t("Carry on?"),
  "choose-board": t("Which board?"),
  players: t("Who is playing?"),
  "finding-pieces": t("Looking for the pieces"),
  "grown-up": t("Tap the dark buttons as the voice says"),
  question: t("Yes or no?"),
  wifi: t("Joining another Wi-Fi"),
  paused: t("Paused for teaching"),
  goodbye: t("Goodbye"),
  goodnight: t("Goodnight"),
  menu: t("Grown-up menu"),
  teach: t("Learning a board"),
};

/** The parts that a phone can stand in for. */
const STAND_INS = ["camera", "panel", "speaker"];

const phonesLink = () => h("a.button", { href: "/phones" }, t("Use a phone as the camera, panel or speaker"));

/** The rules have already passed the turn on while a piece is still being moved. */
const actor = (view) => view.actor ?? view.state.turn;
const OUTCOMES = { won: t("Everybody won!"), lost: t("Nobody won this time") };

function headline(view) {
  if (SCENES[view.scene] || !view.state) return SCENES[view.scene] ?? plain(view.scene);
  const [who, { winner, outcome }] = [actor(view), view.state];
  if (!who) return winner ? t("{name} won!", { name: nameOf(view, winner) }) : (OUTCOMES[outcome] ?? t("Game over"));
  const facts = { name: nameOf(view, who) };
  return WAITING[view.asking]?.(facts) ?? t("{name} to play", facts);
}

function standings(view) {
  if (!view.state || !isTrack(view.game)) return [];
  const { positions, winner } = view.state;
  return view.players.map((piece) => {
    const [space, seen, moving] = [positions[piece], view.seen[piece], piece in view.moves_due];
    const place = spaceName(moving ? view.moves_due[piece] : space, view.length);
    const facts = [
      moving ? t("Moving to {place}", { place }) : t("On {place}", { place }),
      ...traitsOf(view.state, piece).map((trait) => t(String(trait))),
      ...carriedBy(view.state, piece).map((item) => t("has the {item}", { item: t(item) })),
      winner === piece && t("winner"),
      view.robot === piece && t("the companion's piece"),
    ];
    return {
      piece,
      space,
      name: nameOf(view, piece),
      facts: facts.filter(Boolean).join(" · "),
      seen: !moving && seen != null && seen !== space ? seen : null,
      turn: actor(view) === piece,
    };
  });
}

async function correct({ piece, name, space, seen }, length) {
  let chosen = Math.min(seen ?? space, length - 1);
  const spaces = Array.from({ length }, (_, number) => [number, capitalised(spaceName(number, length))]);
  const choice = select(spaces, chosen, (number) => (chosen = number));
  const hint = t("The start is 0. Putting a piece on a special space triggers nothing, and OOPS undoes it.");
  if (await ask(t("Where is {name}?", { name }), t("Put it there"), field(t("Space"), choice, hint))) {
    await post("/api/place", { player: piece, space: chosen });
  }
}

function playerRow(player, length) {
  return h(
    "li.row.player",
    { "aria-current": player.turn },
    swatch(player.piece),
    h(
      "span.grow",
      h("strong", h("bdi", player.name)),
      h("span.hint", player.facts),
      player.seen !== null &&
        h("span.hint.danger", t("The camera sees it on {place}", { place: spaceName(player.seen, length) })),
    ),
    button(t("Put right"), () => correct(player, length), ".quiet", {
      "aria-label": `${t("Put right")}: ${player.name}`,
    }),
  );
}

/** The sentences so far. New ones are appended, so that a screen reader reads only those. */
function transcript() {
  const element = h("div.said", { role: "log", tabindex: 0, "aria-label": t("What the companion said") });
  let last = -1;
  const update = (said) => {
    if ((said.at(-1)?.number ?? -1) < last) {
      element.replaceChildren(); // The companion has restarted, and is counting afresh.
      last = -1;
    }
    const fresh = said.filter((line) => line.number > last);
    if (!fresh.length) return;
    last = fresh.at(-1).number;
    element.append(...fresh.map((line) => h("p", { dir: "auto" }, line.text)));
    while (element.children.length > 60) element.firstChild.remove();
    requestAnimationFrame(() => (element.scrollTop = element.scrollHeight));
  };
  return { element, update };
}

function bedtime(isCalled) {
  const call = (is_last) => () => post("/api/last-game", { is_last });
  if (!isCalled) return button(t("One last game"), call(true));
  return h(
    "div.note.stack",
    h("p", t("This is the last game. It will end softly, with tidying up and goodnight.")),
    button(t("Allow more games"), call(false), ".quiet"),
  );
}

export async function play(signal) {
  const [heading, faults, players] = [h("h1.grow"), h("div.stack", { role: "alert" }), h("div.stack")];
  const [keys, said, pieces, options] = [panel(), transcript(), groups(), choices()];
  const drawHeading = redrawn(heading, (words) => words);
  const drawFaults = redrawn(faults, (all) => [
    Object.entries(all).map(([part, problem]) =>
      h("p.note.bad", h("strong", `${plain(part)}: `), worded(problem)),
    ),
    STAND_INS.some((part) => part in all) && phonesLink(),
  ]);
  const drawPlayers = redrawn(players, (all, length, items) => [
    all.length > 0 &&
      h(
        "ul.card.list",
        { "aria-label": t("Players") },
        all.map((one) => playerRow(one, length)),
      ),
    items
      .filter(([, space]) => Number.isInteger(space))
      .map(([item, space]) =>
        h("p.hint", t("The {item} lies on {place}.", { item: t(item), place: spaceName(space, length) })),
      ),
  ]);
  const [seats, redo] = [comingsAndGoings(), h("div.stack")];
  const drawRedo = redrawn(
    redo,
    (can) => can && button(t("Take back the OOPS"), () => post("/api/redo", {})),
  );
  const lastGame = h("div.stack");
  const drawLastGame = redrawn(lastGame, (isOver, isCalled) => !isOver && bedtime(isCalled));
  const update = async () => {
    const view = await get("/api/view");
    drawHeading(headline(view));
    drawFaults(view.fault_messages);
    drawPlayers(standings(view), view.length, itemsOf(view.state));
    drawRedo(view.scene === "game" && view.can_redo);
    drawLastGame(view.scene === "goodnight", view.last_game);
    pieces.update(view);
    options.update(view);
    seats.update(view);
    keys.update(view);
    said.update(view.said);
  };
  const [about] = await Promise.all([get("/api/about"), update()]);
  repeat(signal, 250, update);
  return [
    h("div.row", heading, h("a.button", { href: "#new-game" }, t("New game"))),
    faults,
    livePicture(signal, "annotated", t("The table, marked with what the camera has found")),
    said.element,
    keys.element,
    options.element,
    redo,
    lastGame,
    players,
    pieces.element,
    seats.element,
    h("a.button", { href: "/panel" }, t("The child's panel")),
    phonesLink(),
    about.virtual_table && h("a.button", { href: "/table" }, t("Open the virtual table")),
  ];
}
