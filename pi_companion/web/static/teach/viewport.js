// A picture that can be pinched, wheeled, turned and dragged about. It reports taps and drags in its own pixels.
import { h } from "../dom.js";
import { t } from "../language.js";

const CLOSEST = 8;
const WOBBLE = 6; // Screen pixels that a finger may slip and still have tapped.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const midway = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function boxAround(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** In degrees, once the grown-up has turned a picture. It lasts from step to step. */
let chosenTurn = null;

export class Viewport {
  /** From the picture's pixels to the frame's. */
  #matrix = new DOMMatrix();
  #frame = { width: 0, height: 0 };
  #fingers = new Map();
  #gesture = null;
  #fitted = true;
  turn = 0;

  /**
   * `onGrab(point)` may return `{move(point), drop(point), cancel()}` to take a drag over from panning.
   * `subject()` gives the points that should fill the frame, or none for the whole picture.
   */
  constructor({ width, height }, { onTap, onGrab, onChange, subject }) {
    Object.assign(this, { width, height, onTap, onGrab, onChange, subject });
    this.cursor = { x: width / 2, y: height / 2 };
    this.picture = h("g.picture");
    const attributes = {
      tabindex: 0,
      role: "application",
      "aria-label": t("The board. Arrow keys move the cross, and Enter taps."),
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event),
      onpointercancel: (event) => this.#up(event),
      // Or the browser would go on to click whatever the tap has opened under the finger.
      ontouchend: (event) => event.cancelable && event.preventDefault(),
      onwheel: (event) => this.#wheel(event),
      onkeydown: (event) => this.#key(event),
    };
    this.svg = h("svg", attributes, this.picture);
    new ResizeObserver(() => this.#resized()).observe(this.svg);
  }

  /** How many of the picture's pixels make one on the screen. */
  get unit() {
    return 1 / Math.hypot(this.#matrix.a, this.#matrix.b);
  }

  /** The point of the picture that is in the middle of the frame. */
  get middle() {
    return this.#inPicture(this.#middleOfFrame);
  }

  /** Fill the frame with the subject. A wide photo lies on its side on an upright phone. */
  fit() {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width) return;
    [this.#frame, this.#fitted] = [{ width, height }, true];
    this.turn = chosenTurn ?? (innerHeight > 1.3 * innerWidth && this.width > this.height ? 90 : 0);
    const subject = this.subject();
    this.#show(this.#fitting(subject.length ? subject : this.#corners));
  }

  turnByAQuarter() {
    chosenTurn = (this.turn + 90) % 360;
    this.fit();
  }

  /** Zoom, and bring this point of the picture to the middle. */
  zoomTo(point, factor) {
    const from = this.#matrix.transformPoint(point);
    this.#carry(from, this.#middleOfFrame, factor);
  }

  /** Slide until the point is well inside the frame, with room to tap its neighbours. */
  reveal(point) {
    if (this.#fitted) return;
    const from = this.#matrix.transformPoint(point);
    const within = (at, span) => clamp(at, 0.2 * span, 0.8 * span);
    this.#carry(from, { x: within(from.x, this.#frame.width), y: within(from.y, this.#frame.height) });
  }

  inside({ x, y }) {
    return { x: Math.round(clamp(x, 0, this.width)), y: Math.round(clamp(y, 0, this.height)) };
  }

  get #corners() {
    return [
      { x: 0, y: 0 },
      { x: this.width, y: this.height },
    ];
  }

  get #middleOfFrame() {
    return { x: this.#frame.width / 2, y: this.#frame.height / 2 };
  }

  /** A change of height is only some words coming or going, and must not undo a zoom or spoil a drag. */
  #resized() {
    const { width, height } = this.svg.getBoundingClientRect();
    if (width !== this.#frame.width || (this.#fitted && !this.#gesture)) this.fit();
    else this.#frame.height = height;
  }

  #fitting(points) {
    const turned = new DOMMatrix().rotate(this.turn);
    const box = boxAround(points.map((point) => turned.transformPoint(point)));
    const { x, y } = this.#middleOfFrame;
    return new DOMMatrix()
      .translate(x, y)
      .scale(Math.min(this.#frame.width / box.width, this.#frame.height / box.height))
      .translate(-box.x - box.width / 2, -box.y - box.height / 2)
      .multiply(turned);
  }

  /** Take what is at one place of the frame to another, zooming about it. The picture stays in the frame. */
  #carry(from, to, factor = 1) {
    const whole = this.#fitting(this.#corners);
    if (factor !== 1) this.#fitted = false;
    const least = Math.hypot(whole.a, whole.b) * this.unit;
    const zoom = clamp(factor, Math.min(least, 1), Math.max(CLOSEST * least, 1));
    const moved = new DOMMatrix()
      .translate(to.x, to.y)
      .scale(zoom)
      .translate(-from.x, -from.y)
      .multiply(this.#matrix);
    const box = boxAround(this.#corners.map((corner) => moved.transformPoint(corner)));
    const back = (start, spare) => clamp(start, Math.min(spare, 0), Math.max(spare, 0)) - start;
    const [right, down] = [
      back(box.x, this.#frame.width - box.width),
      back(box.y, this.#frame.height - box.height),
    ];
    this.#show(new DOMMatrix().translate(right, down).multiply(moved));
  }

  #show(matrix) {
    this.#matrix = matrix;
    this.picture.setAttribute("transform", `matrix(${[..."abcdef"].map((key) => matrix[key])})`);
    this.onChange();
  }

  #inPicture(place) {
    return this.inside(this.#matrix.inverse().transformPoint(place));
  }

  #placeOf({ clientX, clientY }) {
    const { x, y } = this.svg.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  #down(event) {
    if (event.button !== 0) return;
    const finger = this.#placeOf(event);
    this.svg.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, finger);
    this.#gesture?.held?.cancel();
    const pinching = this.#fingers.size > 1;
    this.#gesture = {
      from: finger,
      moved: pinching,
      held: pinching ? null : this.onGrab?.(this.#inPicture(finger)),
    };
  }

  #move(event) {
    const [before, now] = [this.#fingers.get(event.pointerId), this.#placeOf(event)];
    if (!before || (!this.#gesture.moved && distance(now, this.#gesture.from) < WOBBLE)) return;
    this.#gesture.moved = true;
    const other = [...this.#fingers.values()].find((finger) => finger !== before);
    this.#fingers.set(event.pointerId, now);
    if (other) {
      const spread = (distance(now, other) + 1) / (distance(before, other) + 1);
      this.#carry(midway(before, other), midway(now, other), spread);
    } else if (this.#gesture.held) this.#gesture.held.move(this.#inPicture(now));
    else this.#carry(before, now);
  }

  #up(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!this.#fingers.delete(event.pointerId) || this.#fingers.size) return;
    const { moved, held } = this.#gesture;
    this.#gesture = null;
    if (event.type === "pointercancel") held?.cancel();
    else if (moved) held?.drop(this.#inPicture(finger));
    else this.onTap(this.#inPicture(finger));
  }

  #wheel(event) {
    event.preventDefault();
    this.#carry(this.#placeOf(event), this.#placeOf(event), Math.exp(-event.deltaY / 400));
  }

  #key(event) {
    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 30 : 6));
      const { x, y } = this.#matrix.transformPoint(this.cursor);
      this.cursor = this.#inPicture({ x: x + right, y: y + down });
      this.reveal(this.cursor);
    } else if (event.key === "Enter" || event.key === " ") this.onTap(this.cursor);
    else return;
    event.preventDefault();
  }
}
