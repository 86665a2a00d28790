// A ring with a lane for each colour: find its spaces, put any right, and show its pieces in one picture.
import { viewfinder } from "../aim.js";
import { get } from "../api.js";
import { button, chips, complain, fill, h, select, tick, toast } from "../dom.js";
import { t } from "../language.js";
import { plain, swatch } from "../words.js";
import { beginLike, boardItIsLike } from "./like.js";
import { BoardMap } from "./map.js";
import { pathStep } from "./path.js";

const ARMS = 4;
const LANE_LENGTHS = [2, 3, 4, 5, 6, 7, 8];

const pairOf = ({ x, y }) => [x, y];
const note = (...words) => h("p.note.instruction", { role: "status" }, words);
const undoButton = (undo) => button("↶", undo, ".icon", { "aria-label": t("Undo") });

/** A small cross, with the four spaces to tap picked out. */
function diagram() {
  const along = [-4, -3, -2, -1, 0, 1, 2, 3, 4];
  const cells = along.flatMap((x) => along.map((y) => [x, y])).filter(([x, y]) => Math.abs(x) < 2 || Math.abs(y) < 2);
  const dot = ([cx, cy]) =>
    cx * cy === 0 && Math.abs(cx + cy) === 4 ? h("circle.tip", { cx, cy, r: 0.7 }) : h("circle", { cx, cy, r: 0.3 });
  return h("svg.diagram", { viewBox: "-5 -5 10 10", "aria-hidden": true }, cells.map(dot));
}

/** A map that gathers taps. Once `isAll` of them are there they are sent, and dropped if they won't do. */
function tapping(draft, { isAll, send, drawn = () => {} }) {
  const map = new BoardMap(draft, { onTap, discs: true });
  const taps = map.sketch.corners;
  const draw = () => (map.draw(), drawn(taps));

  async function onTap(point) {
    if (isAll(taps)) return;
    taps.push(point);
    draw();
    if (!isAll(taps)) return;
    await send(taps.map(pairOf)).catch(complain);
    taps.length = 0;
    draw();
  }

  return { map, tools: [map.viewButtons(), undoButton(() => (taps.pop(), draw()))] };
}

function crossStage(draft, next) {
  const { map, tools } = tapping(draft, {
    isAll: (taps) => taps.length === ARMS,
    send: (taps) => draft.withPictures("POST", "/cross", { taps }).then(() => next()),
  });
  const words = t("Each arm of the cross ends in three spaces. Tap the middle one, on all four arms.");
  return { content: [note(diagram(), h("span", words)), map.element], tools };
}

function ringStage(draft, next) {
  const { content, tools, finish } = pathStep(draft);
  const done = () => finish() && next("lanes");
  return { content: [content, button(t("That is the whole ring"), done)], tools };
}

function lanesStage(draft, next) {
  const status = note();
  let [home, bent] = [draft.plan.other_settings.home, false];
  // Where pieces finish in the middle of the board, that is one more place than the lane has spaces.
  const { settings, places } = boardItIsLike(draft);
  const beyond = (places - settings.ring) / ARMS - settings.home;
  const each = () => (bent ? home + beyond : 2);
  const drawn = (taps = map.sketch.corners) => {
    const facts = { number: Math.min(ARMS, Math.floor(taps.length / each()) + 1) };
    status.textContent = bent
      ? t("Lane {number} of 4: tap each space, up to where its pieces finish.", facts)
      : t("Lane {number} of 4: tap its first space, and then where its pieces finish.", facts);
  };
  const send = (taps) => {
    const lanes = Array.from({ length: ARMS }, (_, lane) => taps.slice(lane * each(), (lane + 1) * each()));
    return draft.withPictures("POST", "/lanes", { lanes, home }).then(() => next());
  };
  const { map, tools } = tapping(draft, { isAll: (taps) => taps.length >= ARMS * each(), send, drawn });
  const afresh = (change) => (value) => {
    change(value);
    map.sketch.corners.length = 0;
    map.draw();
    drawn();
  };
  const lengths = select(LANE_LENGTHS.map((n) => [n, String(n)]), home, afresh((n) => (home = n)));
  drawn();
  return {
    content: [
      status,
      h("label.row.amount", t("Spaces in each lane"), lengths),
      map.element,
      h("div.row.spread", tick(t("The lanes bend"), { onchange: afresh((on) => (bent = on)) }), button(t("Mend the ring"), () => next("ring"), ".quiet")),
    ],
    tools,
  };
}

function checkStage(draft, next, { colours }) {
  const map = new BoardMap(draft, { onTap() {}, onGrab, discs: true });
  const pickers = h("div.seats");
  const corners = () => draft.plan.other_settings.corners;
  const like = boardItIsLike(draft);
  let seats = [];

  function onGrab(point) {
    const spot = map.spotNear(point, 1.3);
    const show = (dragged) => ((map.dragged = dragged), map.draw());
    const drop = (end) => (draft.edit(() => Object.assign(spot, end)), show(null));
    return spot && { move: (to) => show({ ...spot, ...to }), cancel: () => show(null), drop };
  }

  /** If another corner has that colour, the two swap. */
  function recolour(corner, colour) {
    const changed = corners().map((each, at) => (at === corner ? colour : each === colour ? corners()[corner] : each));
    draft.edit((plan) => (plan.other_settings = { ...plan.other_settings, corners: changed }));
    draw();
  }

  function picker(colour, corner) {
    const options = [...new Set([...colours, colour])].map((each) => [each, plain(each)]);
    const choice = select(options, colour, (chosen) => recolour(corner, chosen));
    choice.ariaLabel = t("Colour {number}", { number: corner + 1 });
    return h("div.row", swatch(colour), choice);
  }

  function draw() {
    const tinted = seats.flatMap(({ start, own }, corner) => [start, ...own].map((place) => [place, corners()[corner]]));
    map.tints = Object.fromEntries(tinted);
    fill(pickers, corners().map(picker));
    map.draw();
  }

  function startAgain() {
    draft.edit(beginLike(draft.plan.game, boardItIsLike(draft)));
    next();
  }

  draw();
  draft.saved().then(() => get("/api/teach/seats")).then((found) => ((seats = found), draw()), complain);
  return {
    content: [
      note(t("Is there a dot on each space, and has each start and lane its colour? Drag a dot to move it.")),
      map.element,
      pickers,
      like && h("p.hint", t("It will be played as {name}.", { name: t(like.name) }), " ", t(like.hint)),
      button(t("Find the spaces again"), startAgain, ".quiet"),
    ],
    tools: [map.viewButtons(), undoButton(() => (draft.canUndo && draft.undo(), next()))],
  };
}

const STAGES = { cross: crossStage, ring: ringStage, lanes: lanesStage, check: checkStage };

export function placesStep(draft, about) {
  const [content, tools] = [h("div.stack.stage"), h("div.row")];

  function show(wanted) {
    const usual = draft.spots.length ? "ring" : "cross";
    const stage = draft.plan.laid_out ? "check" : (wanted ?? usual);
    const shapes = [["cross", t("A cross")], ["ring", t("Another shape")]];
    const choose = (shape) => {
      if (draft.spots.length) draft.edit((plan) => (plan.spots = []));
      show(shape);
    };
    const choice = ["cross", "ring"].includes(stage) && h("div.actions", chips(t("The board has"), shapes, stage, choose));
    const built = STAGES[stage](draft, show, about);
    fill(content, choice, built.content);
    fill(tools, built.tools);
  }

  show();
  return {
    content,
    tools,
    finish() {
      if (!draft.plan.laid_out) throw new Error(t("Find the spaces in the picture first."));
    },
  };
}

export function startsStep(draft, about, signal) {
  const take = () => draft.withPictures("POST", "/starts");
  const { corners } = draft.plan.other_settings;
  const known = draft.starts || (draft.kept.length > 0 && draft.kept.every((piece) => corners.includes(piece)));
  const words = t("Stand one piece of each colour on its own start. Throw the die beside the board, and take your hands away.");
  return {
    content: [
      h("p", words),
      viewfinder(signal),
      known && button(t("Take the picture again"), () => take().then(() => toast(t("Got the pieces.")))),
    ],
    onward: known ? undefined : t("Take the picture"),
    finish: known ? undefined : take,
  };
}
