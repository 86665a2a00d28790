// On every page: the second tap of a double tap does nothing to whatever the first has put under the finger.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 40;
const CONTROLS = "button, a, label, input, select, summary, [role=application]";

const controlAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest(CONTROLS);

let last = null;
let ignoring = false;

function landsOnSomethingNew({ x, y, timeStamp }) {
  if (!last || timeStamp - last.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS && controlAt(last) !== last.control;
}

function ignore(event) {
  if (!ignoring) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function notice(event) {
  ignoring = landsOnSomethingNew(event);
  if (!ignoring) last = { x: event.x, y: event.y, timeStamp: event.timeStamp, control: controlAt(event) };
}

addEventListener("pointerdown", notice, true);
for (const type of ["pointerdown", "mousedown"]) addEventListener(type, ignore, true);
// A click with no `detail` comes from a key or a screen reader.
addEventListener("click", (event) => event.detail && ignore(event), true);
