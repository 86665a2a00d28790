// The board and what stands on it.

import { capitalised, t } from "/static/language.js";
import { byId, element, nameOf, onKey, picture, place, showList, showSprite, update } from "./dom.js";
import { draggable } from "./dragging.js";
import { act } from "./hands.js";

/** The strip with the mat and the spare pieces begins this far before the mat. */
const MARGIN_OF_MAT = 12;
const LARGEST_SPACE = 90;

const nodes = new Map();
let layout = null;
let game = null;
let things = [];
let errands = [];
/** What this game hides its pictures under, if anything. They stand on spots of their own. */
let cover = null;

export const coverName = () => cover;
export const isCover = ({ kind }) => kind === "cover";
export const isTurned = (thing) => isCover(thing) && thing.sprite !== cover;
export const isPiece = ({ kind }) => kind === "piece";
export const isOneOfSeveral = (thing) => things.some((other) => other !== thing && other.called === thing.called);
const named = (name) => things.find((thing) => thing.name === name);
const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

export function layOut(newLayout, itsGame) {
  [layout, game] = [newLayout, itsGame];
  cover = Object.values(game.questions).find((asked) => asked.hidden_under)?.hidden_under;
  byId("turning").textContent = t(`Turn over a ${cover}`);
  byId("swapping").textContent = t(`Swap two ${cover}s`);
  for (const row of document.querySelectorAll("#help .covers")) row.hidden = !cover;
  nodes.clear();
  byId("things").replaceChildren();
  byId("scenery").src = byId("beneath").src = `/table/scenery.jpg?${layout.key}-${layout.changes}`;
  const { style } = byId("tabletop");
  style.setProperty("--frame-width", layout.frame.width);
  style.setProperty("--frame-height", layout.frame.height);
  style.setProperty("--pitch", layout.pitch);
  style.setProperty("--edge", layout.mat.left - MARGIN_OF_MAT);
  for (const [side, pixels] of Object.entries(layout.mat)) byId("mat").style.setProperty(`--${side}`, pixels);
}

/** The ring round a place takes in all its spots. */
function ringSize(space) {
  const reach = Math.max(0, ...(layout.spots[space] ?? []).map((spot) => distance(spot, layout.spaces[space])));
  return 2 * reach + Math.min(layout.pitch, LARGEST_SPACE) * 1.08;
}

/** Where a thing would settle if it were let go here: a spot, a space, or null for beside the board. */
function landing(thing, point) {
  const options = isCover(thing)
    ? things.filter(isCover).map(({ place, centre, size }) => ({ place, centre, size: size * 1.15 }))
    : layout.routes[thing.called].map((place) => ({ place, centre: layout.spaces[place], size: ringSize(place) }));
  const beyond = ({ centre, size }) => distance(centre, point) - size / 2;
  const nearest = options.reduce((one, other) => (beyond(other) < beyond(one) ? other : one));
  const { left, top, width, height } = layout.board;
  const onBoard = point[0] > left && point[0] < left + width && point[1] > top && point[1] < top + height;
  return onBoard ? nearest : { place: null };
}

function move(thing, to) {
  if (isCover(thing)) return act("swap", { spots: [thing.place, to ?? thing.place] });
  return act("put", { name: thing.name, space: to });
}

function moveByKey(thing, key) {
  const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[key];
  const covers = things.filter(isCover).length;
  if (isCover(thing)) return step && move(thing, (thing.place + step + covers) % covers);
  const route = layout.routes[thing.called];
  if (key === "Home") return move(thing, layout.entries[thing.called] ?? route[0]);
  if (key === "Delete" || key === "Backspace") return move(thing, null);
  if (!step) return null;
  // Keys can come faster than the table's news, so count on from where the last one sent it.
  const node = nodes.get(thing.name);
  const from = route.indexOf(node.heading ?? thing.place);
  node.heading = route[Math.min(Math.max(from + step, 0), route.length - 1)];
  return move(thing, node.heading);
}

function build({ name, kind, called, sprite }) {
  const node = element("button", { type: "button", className: "thing" }, picture(sprite));
  Object.assign(node.dataset, { name, kind });
  tint(node, called);
  node.addEventListener("keydown", (event) => moveByKey(named(name), event.key) && event.preventDefault());
  draggable(node, {
    across: layout.frame.width,
    over(point) {
      const { centre, size } = landing(named(name), point);
      byId("landing").hidden = !centre;
      if (centre) place(byId("landing"), centre, size);
    },
    drop(point) {
      byId("landing").hidden = true;
      if (point) move(named(name), landing(named(name), point).place);
    },
    tap() {
      const errand = errandOf(name);
      if (kind === "cover") act("turn-over", { spot: named(name).place });
      else if (errand) move(named(name), errand.place);
    },
  });
  nodes.set(name, node);
  byId("things").append(node);
  return node;
}

function tint(node, called) {
  if (called in layout.looks) node.style.setProperty("--piece", layout.looks[called].ink);
}

const errandOf = (name) => errands.find((errand) => errand.things.includes(name));

/** A piece counts its own steps. Null is off the board, as is any place that the camera doesn't watch. */
const stepOf = (called, space) => (space === null || space >= layout.watched ? null : layout.routes[called].indexOf(space));

function describe(thing, companion) {
  if (isCover(thing)) {
    const name = `${capitalised(t(cover))} ${thing.place + 1}`;
    return isTurned(thing) ? t("{name}, showing {picture}", { name, picture: t(thing.sprite.replace("picture-", "")) }) : name;
  }
  const facts = { name: nameOf(thing.called, companion), number: stepOf(thing.called, thing.place) };
  if (facts.number === null) return t("{name}, beside the board", facts);
  return facts.number ? t("{name}, on space {number}", facts) : t("{name}, on the start", facts);
}

/** A small screen draws pieces larger than life, so their offsets on a space are given in piece widths. */
function stand(node, thing) {
  const middle = isCover(thing) || thing.place in layout.spots ? thing.centre : (layout.spaces[thing.place] ?? thing.centre);
  const [across, down] = thing.centre.map((part, axis) => (part - middle[axis]) / thing.size);
  const sharesItsSpace = thing.place !== null && things.some((other) => isPiece(other) && other.place === thing.place);
  place(node, middle, thing.size);
  node.style.setProperty("--offset-x", across);
  node.style.setProperty("--offset-y", down);
  node.classList.toggle("edged-aside", thing.kind === "item" && sharesItsSpace);
}

export function showThings(latestThings, latestErrands, companion, owesASwap) {
  [things, errands] = [latestThings, latestErrands];
  const wantsTurning = Boolean(game.questions[companion.state?.waiting_for]?.hidden_under) && companion.asking === "choice";
  const allStanding = !things.some(isTurned);
  const coversAreAwaited = Boolean(owesASwap || (wantsTurning && allStanding));
  for (const thing of things) {
    const node = nodes.get(thing.name) ?? build(thing);
    if (node.heading === thing.place) node.heading = null;
    if (!node.classList.contains("held")) stand(node, thing);
    showSprite(node.firstChild, thing.sprite);
    update(node, { ariaLabel: describe(thing, companion) });
    node.classList.toggle("open", isTurned(thing));
    node.classList.toggle("awaited", isCover(thing) ? coversAreAwaited : Boolean(errandOf(thing.name)));
  }
}

export function showTargets(latest, companion) {
  // Choices that all end on one place share its ring, which then can't say which is meant.
  const endsOn = (space) => latest.filter((errand) => errand.reason === "choice" && errand.place === space).length;
  const rings = latest.filter((errand, index) => latest.findIndex(({ place }) => place === errand.place) === index || !endsOn(errand.place));
  showList(byId("targets"), rings, ({ things: [name], place: space }) => {
    const { called } = named(name);
    const facts = { name: nameOf(called, companion), number: stepOf(called, space) };
    const ariaLabel = facts.number === null ? t("Move {name} off the board", facts) : t("Move {name} to space {number}", facts);
    const ring = element("button", { type: "button", className: "target", ariaLabel, disabled: endsOn(space) > 1 });
    ring.dataset.name = name;
    if (!ring.disabled) tint(ring, called);
    ring.classList.toggle("wide", space in layout.spots);
    ring.addEventListener("click", () => act("put", { name, space }));
    place(ring, layout.spaces[space] ?? layout.beside[called], ringSize(space));
    return ring;
  });
}

onKey("m", () => errands.length && act("put", { name: errands[0].things[0], space: errands[0].place }));
