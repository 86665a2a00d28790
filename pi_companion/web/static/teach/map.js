// The photo of the empty board, with the spaces and their marks drawn over it.
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { plain } from "../words.js";
import { colourOfSpace } from "./die.js";
import { distance, Viewport } from "./viewport.js";

const ZOOM = 1.6;

export function usualStep(spots) {
  const steps = spots.slice(1).map((spot, index) => distance(spot, spots[index]));
  return steps.length ? steps.sort((one, other) => one - other)[steps.length >> 1] : Infinity;
}

export const nearestTo = (point, spots) =>
  spots.reduce((best, spot) => (distance(spot, point) < distance(best, point) ? spot : best), spots[0]);

const degrees = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
const joined = (points) => points.map(({ x, y }) => `${x},${y}`).join(" ");

function arrow(from, to, radius) {
  const tip = distance(from, to) - radius;
  const d = `M${radius} 0H${tip}m${-radius} ${-0.6 * radius}L${tip} 0l${-radius} ${0.6 * radius}`;
  const transform = `translate(${from.x} ${from.y}) rotate(${degrees(from, to)})`;
  return h("g", { transform }, h("path.edge", { d }), h("path.link", { d }));
}

function barrier(before, after, radius) {
  const middle = `${(before.x + after.x) / 2} ${(before.y + after.y) / 2}`;
  const d = `M0 ${-1.4 * radius}V${1.4 * radius}`;
  const transform = `translate(${middle}) rotate(${degrees(before, after)})`;
  return h("g", { transform }, h("path.edge", { d }), h("path.barrier", { d }));
}

export class BoardMap {
  /** The id of the space that is picked out. */
  chosen = null;
  /** The point that was last tapped, which is where zoom goes. */
  #tapped = null;
  /** A space that is being dragged, where it is now. */
  dragged = null;
  /** A line that is being drawn, and corners that have been tapped. */
  sketch = { line: [], corners: [] };
  /** On a ring that is laid out: the colour of each space that has one, by its number. No space is numbered then. */
  tints = null;
  /** Spaces that look like the one last marked, and are offered. */
  offered = [];
  #layer = h("g");

  /** With `discs`, the path is drawn over the board. Without, nothing covers the middle of a space. */
  constructor(draft, { onTap, onGrab, discs = false }) {
    Object.assign(this, { draft, discs });
    this.viewport = new Viewport(draft.photo, {
      onTap: (point) => onTap((this.#tapped = point)),
      onGrab,
      onChange: () => this.draw(),
      subject: () => this.#aroundTheSpaces(),
    });
    const { stamp, width, height } = draft.photo;
    fill(
      this.viewport.picture,
      h("image", { href: `/api/teach/photo?${stamp}`, width, height }),
      this.#layer,
    );
    this.element = h("div.map", this.viewport.svg);
  }

  viewButtons() {
    const zoom = (factor) => () => this.viewport.zoomTo(this.#focus(), factor);
    return [
      button("−", zoom(1 / ZOOM), ".icon", { "aria-label": t("Zoom out") }),
      button("+", zoom(ZOOM), ".icon", { "aria-label": t("Zoom in") }),
      button("↻", () => this.viewport.turnByAQuarter(), ".icon", { "aria-label": t("Turn the picture") }),
    ];
  }

  /** The nearest space within so many discs' radii. */
  spotNear(point, reach = Math.max(3, (0.7 * usualStep(this.draft.spots)) / this.#radius)) {
    const nearest = nearestTo(point, this.draft.spots);
    return nearest && distance(nearest, point) <= reach * this.#radius ? nearest : null;
  }

  /** The middle of a board is often bare, so zoom goes to the work in hand, or else to the nearest space. */
  #focus() {
    const { spots } = this.draft;
    const { middle } = this.viewport;
    const point =
      spots[this.draft.numberOf(this.chosen)] ?? this.#tapped ?? nearestTo(middle, spots) ?? middle;
    this.#tapped = null;
    return point;
  }

  /** While the path may be unfinished, the rest of the photo is wanted too. */
  #aroundTheSpaces() {
    const { spots, table } = this.draft;
    if (spots.length < 3 || (this.discs && !table && !this.tints && !this.sketch.corners.length)) return [];
    const margin = 0.7 * usualStep(spots);
    return spots.flatMap(({ x, y }) => [-margin, margin].map((by) => ({ x: x + by, y: y + by })));
  }

  get #radius() {
    const { unit } = this.viewport;
    return Math.max(5 * unit, Math.min(12 * unit, 0.34 * usualStep(this.draft.spots)));
  }

  #caption(spot) {
    const isCountOf = ({ type, written }) =>
      type === "counted" && spot.kind.startsWith(written.replace("{}", ""));
    const counted = this.draft.game.marks.find(isCountOf);
    const pictured = this.draft.game.box.spaces.find(({ kind }) => this.draft.isAskedByPictures && kind === spot.kind);
    const inWords = () =>
      counted ? `${spot.kind.match(/\d+/)}× ${t(counted.label)}` : pictured ? t(pictured.label) : plain(spot.kind);
    const kind = /^[+-]/.test(spot.kind) ? spot.kind : inWords();
    const items = this.draft.marks("item").filter((key) => spot[key]);
    const colour = colourOfSpace(this.draft, this.draft.numberOf(spot.id));
    return [kind, colour && t(colour), ...items.map(plain), spot.say && "“…”"].filter(Boolean).join(" ");
  }

  /** A numbered disc on the space. */
  #disc(spot, number) {
    const r = this.#radius;
    if (this.tints) return h("circle.disc.tinted", { r: this.tints[number] ? r : 0.6 * r, "data-colour": this.tints[number] });
    const look = number === 0 ? ".start" : this.draft.isMarked(spot) ? ".special" : "";
    return [
      h(`circle.disc${look}`, { r }),
      h("text", { "font-size": r * (number > 99 ? 0.9 : 1.2) }, String(number)),
    ];
  }

  /** A small number above the space and, if it is marked, a ring around it and a word below. */
  #surround(spot, number, step) {
    const { unit } = this.viewport;
    const [r, size] = [0.44 * step, Math.min(13 * unit, Math.max(9 * unit, 0.2 * step))];
    const lettering = { "font-size": size, "stroke-width": 3 * unit };
    // Zoomed out, there is room beside a neighbour for only the first few letters.
    const [whole, room] = [this.#caption(spot), Math.max(4, Math.floor(step / (0.45 * size)))];
    const caption = whole.length > room ? `${whole.slice(0, room - 1)}…` : whole;
    return [
      this.draft.isMarked(spot) && [h("circle.edge.thin", { r }), h("circle.marked", { r })],
      h("text.tag", { x: -0.34 * step, y: -0.3 * step, ...lettering }, String(number)),
      caption && h("text.tag.caption", { y: 0.36 * step, ...lettering }, caption),
    ];
  }

  draw() {
    const spots = this.draft.spots.map((spot) => (spot.id === this.dragged?.id ? this.dragged : spot));
    const [radius, step, { unit, cursor, turn }] = [this.#radius, usualStep(spots), this.viewport];
    const upright = ({ x, y }) => ({ transform: `translate(${x} ${y}) rotate(${-turn})` });
    const barred = (spot, number) =>
      number + 1 < spots.length && this.draft.marks("edge").some((key) => spot[key]);
    const ring = (r) => [h("circle.edge", { r }), h("circle.ring", { r })];
    const marker = (spot, number) =>
      h(
        "g.spot",
        upright(spot),
        spot.id === this.chosen && ring(this.discs ? 1.6 * radius : 0.55 * step),
        this.offered.includes(spot) && h("g.offered", ring(0.44 * step)),
        this.discs ? this.#disc(spot, number) : this.#surround(spot, number, step),
      );
    const cross = { d: `M${-12 * unit} 0H${12 * unit}M0 ${-12 * unit}V${12 * unit}` };
    const line = { points: joined(this.sketch.line) };
    fill(
      this.#layer,
      this.discs && !this.tints && h("polyline.trail", { points: joined(spots) }),
      spots.map((spot) => spot.to != null && arrow(spot, spots[this.draft.numberOf(spot.to)], radius)),
      spots.map((spot, number) => barred(spot, number) && barrier(spot, spots[number + 1], radius)),
      spots.map(marker),
      [h("polyline.edge", line), h("polyline.ring", line)],
      this.sketch.corners.map((corner) => h("g", upright(corner), ring(7 * unit))),
      h("g.cross", upright(cursor), h("path.edge", cross), h("path.ring", cross)),
    );
  }
}
