// During play: what the companion sees, says and believes, and the means to put it right.
import { get, post } from "./api.js";
import { ask, button, field, h, redrawn, select } from "./dom.js";
import { carriedBy, itemsOf, traitsOf } from "./games.js";
import { livePicture, repeat } from "./live.js";
import { panel } from "./panel.js";
import { comingsAndGoings } from "./seats.js";
import { plain, spaceName, swatch } from "./words.js";

const WAITING = {
  throw: "to throw",
  move: "to move",
  choice: "to choose",
  number: "to count the pips",
  card: "to show a card",
};

const SCENES = {
  starting: "Waking up",
  welcome: "Hello!",
  "carry-on": "Carry on?",
  "choose-board": "Which board?",
  players: "Who is playing?",
  "finding-pieces": "Looking for the pieces",
  "board-missing": "Where is the board?",
  question: "Yes or no?",
  paused: "Paused for teaching",
  goodbye: "Goodbye",
  menu: "Grown-up menu",
  teach: "Learning a board",
};

const nameOf = (view, piece) => view.names[piece] || plain(piece);

/** The rules have already passed the turn on while a piece is still being moved. */
const actor = (view) => Object.keys(view.moves_due)[0] ?? view.state.turn;

function headline(view) {
  if (SCENES[view.scene] || !view.state) return SCENES[view.scene] ?? plain(view.scene);
  const [who, { winner }] = [actor(view), view.state];
  if (!who) return winner ? `${nameOf(view, winner)} won!` : "Game over";
  return `${nameOf(view, who)} ${WAITING[view.asking] ?? "to play"}`;
}

function standings(view) {
  if (!view.state) return [];
  const { positions, winner } = view.state;
  return view.players.map((piece) => {
    const [space, seen, moving] = [positions[piece], view.seen[piece], piece in view.moves_due];
    const facts = [
      `${moving ? "Moving to" : "On"} ${spaceName(moving ? view.moves_due[piece] : space, view.length)}`,
      ...traitsOf(view.state, piece),
      ...carriedBy(view.state, piece).map((item) => `has the ${item}`),
      winner === piece && "winner",
      view.robot === piece && "the companion's piece",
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
  const spaces = Array.from({ length }, (_, number) => [number, plain(spaceName(number, length))]);
  const choice = select(spaces, chosen, (number) => (chosen = number));
  const hint = "The start is 0. Putting a piece on a special space triggers nothing, and OOPS undoes it.";
  if (await ask(`Where is ${name}?`, "Put it there", field("Space", choice, hint))) {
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
        h("span.hint.danger", `The camera sees it on ${spaceName(player.seen, length)}`),
    ),
    button("Put right", () => correct(player, length), ".quiet", {
      "aria-label": `Put right: ${player.name}`,
    }),
  );
}

/** The sentences so far. New ones are appended, so that a screen reader reads only those. */
function transcript() {
  const element = h("div.said", { role: "log", tabindex: 0, "aria-label": "What the companion said" });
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

export async function play(signal) {
  const [heading, faults, players] = [h("h1.grow"), h("div.stack", { role: "alert" }), h("div.stack")];
  const [keys, said] = [panel(), transcript()];
  const drawHeading = redrawn(heading, (words) => words);
  const drawFaults = redrawn(faults, (all) =>
    Object.entries(all).map(([part, problem]) => h("p.note.bad", h("strong", `${plain(part)}: `), problem)),
  );
  const drawPlayers = redrawn(players, (all, length, items) => [
    all.length > 0 &&
      h(
        "ul.card.list",
        { "aria-label": "Players" },
        all.map((one) => playerRow(one, length)),
      ),
    items
      .filter(([, space]) => Number.isInteger(space))
      .map(([item, space]) => h("p.hint", `The ${item} lies on ${spaceName(space, length)}.`)),
  ]);
  const [seats, redo] = [comingsAndGoings(), h("div.stack")];
  const drawRedo = redrawn(redo, (can) => can && button("Take back the OOPS", () => post("/api/redo", {})));
  const update = async () => {
    const view = await get("/api/view");
    drawHeading(headline(view));
    drawFaults(view.faults);
    drawPlayers(standings(view), view.length, itemsOf(view.state));
    drawRedo(view.scene === "game" && view.can_redo);
    seats.update(view);
    keys.update(view);
    said.update(view.said);
  };
  const [about] = await Promise.all([get("/api/about"), update()]);
  repeat(signal, 250, update);
  return [
    h("div.row", heading, h("a.button", { href: "#new-game" }, "New game")),
    faults,
    livePicture(signal, "annotated", "The table, marked with what the camera has found"),
    said.element,
    keys.element,
    redo,
    players,
    seats.element,
    about.virtual_table && h("a.button", { href: "/table" }, "Open the virtual table"),
  ];
}
