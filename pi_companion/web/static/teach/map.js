// The photo of the empty board, with the spaces and their marks drawn over it.
import { button, fill, h } from "../dom.js";
import { distance, Viewport } from "./viewport.js";

function usualStep(spots) {
  const steps = spots.slice(1).map((spot, index) => distance(spot, spots[index]));
  return steps.length ? steps.sort((one, other) => one - other)[steps.length >> 1] : Infinity;
}

function arrow(from, to, radius) {
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tip = distance(from, to) - radius;
  const d = `M0 0H${tip}m${-radius} ${-0.6 * radius}L${tip} 0l${-radius} ${0.6 * radius}`;
  const transform = `translate(${from.x} ${from.y}) rotate(${turn})`;
  return h("g", { transform }, h("path.edge", { d }), h("path.link", { d }));
}

function barrier(before, after, radius) {
  const turn = (Math.atan2(after.y - before.y, after.x - before.x) * 180) / Math.PI;
  const transform = `translate(${(before.x + after.x) / 2} ${(before.y + after.y) / 2}) rotate(${turn})`;
  const d = `M0 ${-1.4 * radius}V${1.4 * radius}`;
  return h("g", { transform }, h("path.edge", { d }), h("path.barrier", { d }));
}

export class BoardMap {
  /** The id of the space that is picked out. */
  chosen = null;
  #layer = h("g");
  #dragged = null;

  constructor(draft, { onTap, onDrop, captioned = false }) {
    Object.assign(this, { draft, captioned });
    const onGrab = onDrop && ((point) => this.#grab(point, onDrop));
    this.viewport = new Viewport(draft.photo, { onTap, onGrab, onChange: () => this.draw() });
    const { stamp, width, height } = draft.photo;
    fill(this.viewport.svg, h("image", { href: `/api/teach/photo?${stamp}`, width, height }), this.#layer);
    this.element = h("div.map", this.viewport.svg);
  }

  zoomButtons() {
    const zoom = (factor) => () => {
      this.viewport.zoomBy(factor);
      const focus = this.draft.spots[this.draft.numberOf(this.chosen)];
      if (focus) this.viewport.reveal(focus);
    };
    return [
      button("−", zoom(1 / 1.6), "", { "aria-label": "Zoom out" }),
      button("+", zoom(1.6), "", { "aria-label": "Zoom in" }),
    ];
  }

  /** The nearest space within so many markers' radii. */
  spotNear(point, reach = 3) {
    const [nearest] = [...this.draft.spots].sort(
      (one, other) => distance(one, point) - distance(other, point),
    );
    return nearest && distance(nearest, point) <= reach * this.#radius ? nearest : null;
  }

  get #radius() {
    const { unit } = this.viewport;
    return Math.max(5 * unit, Math.min(12 * unit, 0.4 * usualStep(this.draft.spots)));
  }

  #grab(point, onDrop) {
    const spot = this.spotNear(point, 1.3);
    const show = (dragged) => {
      this.#dragged = dragged;
      this.draw();
    };
    const drop = (there) => {
      this.#dragged = null;
      onDrop(spot, there);
    };
    return spot && { move: (there) => show({ ...spot, ...there }), drop, cancel: () => show(null) };
  }

  draw() {
    const spots = this.draft.spots.map((spot) => (spot.id === this.#dragged?.id ? this.#dragged : spot));
    const [radius, { unit, cursor }] = [this.#radius, this.viewport];
    const at = ({ x, y }) => ({ transform: `translate(${x} ${y})` });
    const marksOn = (spot, type) => this.draft.marks(type).filter((key) => spot[key]);
    const caption = (spot) => [spot.kind, ...marksOn(spot, "item"), spot.say && "says"].filter(Boolean).join(" ");
    const barred = (spot, number) => marksOn(spot, "edge").length > 0 && number + 1 < spots.length;
    const marker = (spot, number) => {
      const look = number === 0 ? ".start" : caption(spot) || spot.to != null ? ".special" : "";
      return h(
        `g.spot${look}`,
        at(spot),
        spot.id === this.chosen && [
          h("circle.edge", { r: radius * 1.6 }),
          h("circle.ring", { r: radius * 1.6 }),
        ],
        h("circle.disc", { r: radius }),
        h("text", { "font-size": radius * (number > 99 ? 0.9 : 1.2) }, String(number)),
      );
    };
    // Zoomed out, there is room beside a neighbour for only the first few letters.
    const letters = Math.max(4, Math.floor(usualStep(spots) / (5 * unit)));
    const lettering = { y: radius + unit, "font-size": 10 * unit, "stroke-width": 3.5 * unit };
    const label = (spot) => h("text.caption", { ...at(spot), ...lettering }, caption(spot).slice(0, letters));
    const cross = { ...at(cursor), d: `M${-12 * unit} 0H${12 * unit}M0 ${-12 * unit}V${12 * unit}` };
    fill(
      this.#layer,
      h("polyline.trail", { points: spots.map(({ x, y }) => `${x},${y}`).join(" ") }),
      spots.map((spot) => spot.to != null && arrow(spot, spots[this.draft.numberOf(spot.to)], radius)),
      spots.map((spot, number) => barred(spot, number) && barrier(spot, spots[number + 1], radius)),
      spots.map(marker),
      this.captioned && spots.filter(caption).map(label),
      h("g.cross", h("path.edge", cross), h("path.ring", cross)),
    );
  }
}
