// The board and what stands on it.

import { itemsOf } from "/static/games.js";
import { t } from "/static/language.js";
import { byId, capitalised, element, nameOf, onKey, picture, place, showList, showSprite, update } from "./dom.js";
import { draggable } from "./dragging.js";
import { act } from "./link.js";

/** The strip with the mat and the spare pieces begins this far before the mat. */
const MARGIN_OF_MAT = 12;

const nodes = new Map();
let layout = null;
let game = null;
let things = [];
/** What this game hides its pictures under, if anything. They stand on spots of their own. */
let cover = null;

export const coverName = () => cover;
export const isCover = ({ name }) => Boolean(cover) && name.startsWith(cover);
export const isTurned = (thing) => isCover(thing) && thing.sprite !== cover;
export const isPiece = ({ sprite }) => sprite.startsWith("piece-");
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
  style.setProperty("--edge", layout.mat.left - MARGIN_OF_MAT);
  for (const [side, pixels] of Object.entries(layout.mat)) byId("mat").style.setProperty(`--${side}`, pixels);
}

/** Where a thing would settle if it were let go here: a spot, a space, or null for beside the board. */
function landing(thing, point) {
  const spots = things.filter(isCover).map(({ centre }) => centre);
  const centres = isCover(thing) ? spots : layout.spaces;
  const distances = centres.map((centre) => distance(centre, point));
  const nearest = distances.indexOf(Math.min(...distances));
  const { left, top, width, height } = layout.board;
  const onBoard = point[0] > left && point[0] < left + width && point[1] > top && point[1] < top + height;
  return onBoard ? { place: nearest, centre: centres[nearest] } : { place: null };
}

async function move(thing, to) {
  if (!isCover(thing)) await act("put", { name: thing.name, space: to });
  else if (to !== null) await act(`swap-${cover}s`, { spots: [thing.place, to] });
}

function moveByKey(thing, key) {
  const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[key];
  const covers = things.filter(isCover).length;
  if (isCover(thing)) return step && move(thing, (thing.place + step + covers) % covers);
  if (key === "Home") return move(thing, 0);
  if (key === "Delete" || key === "Backspace") return move(thing, null);
  if (!step) return null;
  // Keys can come faster than replies, so count on from where the last one sent it.
  const from = nodes.get(thing.name).heading ?? thing.place ?? -1;
  return head(thing, Math.min(Math.max(from + step, 0), layout.spaces.length - 1));
}

async function head(thing, space) {
  const node = nodes.get(thing.name);
  node.heading = space;
  await move(thing, space);
  if (node.heading === space) node.heading = null;
}

function build({ name, sprite }) {
  const current = () => things.find((thing) => thing.name === name);
  const node = element("button", { type: "button", className: "thing" }, picture(sprite));
  node.dataset.name = name;
  node.dataset.kind = isPiece({ sprite }) ? "piece" : "other";
  node.addEventListener("keydown", (event) => moveByKey(current(), event.key) && event.preventDefault());
  draggable(node, {
    across: layout.frame.width,
    over(point) {
      const { centre } = landing(current(), point);
      byId("landing").hidden = !centre;
      if (centre) place(byId("landing"), centre, isCover(current()) ? current().size * 1.15 : layout.pitch);
    },
    async drop(point) {
      byId("landing").hidden = true;
      if (point) await move(current(), landing(current(), point).place);
    },
    tap() {
      if (isCover(current())) act(`turn-${cover}`, { spot: current().place });
      else byId("targets").querySelector(`[data-name="${name}"]`)?.click();
    },
  });
  nodes.set(name, node);
  byId("things").append(node);
  return node;
}

function describe(thing, companion) {
  if (isCover(thing)) {
    const name = `${capitalised(t(cover))} ${thing.place + 1}`;
    return isTurned(thing) ? t("{name}, showing {picture}", { name, picture: t(thing.sprite.replace("picture-", "")) }) : name;
  }
  const facts = { name: nameOf(thing.name, companion), number: thing.place };
  if (thing.place === null) return t("{name}, beside the board", facts);
  return thing.place ? t("{name}, on space {number}", facts) : t("{name}, on the start", facts);
}

/** A small screen draws pieces larger than life, so their offsets on a space are given in piece widths. */
function stand(node, thing) {
  const middle = isCover(thing) ? thing.centre : (layout.spaces[thing.place] ?? thing.centre);
  const [across, down] = thing.centre.map((part, axis) => (part - middle[axis]) / thing.size);
  const sharesItsSpace = thing.place !== null && things.some((other) => isPiece(other) && other.place === thing.place);
  place(node, middle, thing.size);
  node.style.setProperty("--offset-x", across);
  node.style.setProperty("--offset-y", down);
  node.classList.toggle("edged-aside", !isPiece(thing) && !isCover(thing) && sharesItsSpace);
}

export function showThings(latest, companion, owesASwap) {
  things = latest;
  const wantsTurning = Boolean(game.questions[companion.state?.waiting_for]?.hidden_under) && companion.asking === "choice";
  const allStanding = !things.some(isTurned);
  const due = movesDue(things, companion);
  const coversAreAwaited = Boolean(owesASwap || (wantsTurning && allStanding));
  for (const thing of things) {
    const node = nodes.get(thing.name) ?? build(thing);
    if (!node.classList.contains("held")) stand(node, thing);
    showSprite(node.firstChild, thing.sprite);
    update(node, { ariaLabel: describe(thing, companion) });
    node.classList.toggle("open", isTurned(thing));
    node.classList.toggle("awaited", isCover(thing) ? coversAreAwaited : due.some(([name]) => name === thing.name));
  }
}

/** The companion's board may be one that was taught from this very table. */
export const isItsBoard = ({ board, seesItsBoard }) => board === layout.key || seesItsBoard;

/** The voice mentions an item once, and can't see it put there. Carried, its place is null: off the board. */
function placesOfItems({ movesDue: asked, state, scene }) {
  if (scene !== "game" || Object.keys(asked).length) return [];
  return itemsOf(state).map(([item, space]) => [item, Number.isInteger(space) ? space : null]);
}

/** Each thing that is not where the companion has asked for it, with its space. */
export function movesDue(onTable, companion) {
  const hasOurSpaces = companion.board === layout.key || companion.length === layout.spaces.length - 1;
  if (!isItsBoard(companion) || !hasOurSpaces) return [];
  const isElsewhere = ([name, space]) => onTable.some((thing) => thing.name === name && thing.place !== space);
  return [...Object.entries(companion.places), ...placesOfItems(companion)].filter(isElsewhere);
}

export function showTargets(onTable, companion) {
  showList(byId("targets"), movesDue(onTable, companion), ([name, space]) => {
    const facts = { name: nameOf(name, companion), number: space };
    const ariaLabel = space === null ? t("Move {name} off the board", facts) : t("Move {name} to space {number}", facts);
    const ring = element("button", { type: "button", className: "target", ariaLabel });
    ring.dataset.name = name;
    ring.addEventListener("click", () => act("put", { name, space }));
    place(ring, layout.spaces[space] ?? layout.beside[name], layout.pitch * 1.08);
    return ring;
  });
}

onKey("m", () => byId("targets").firstChild?.click());
