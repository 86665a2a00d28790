import { byId, place } from "./dom.js";

const SLACK_PX = 6;

/**
 * Let a mouse, finger or pen carry a node. Points are in the camera's pixels, `across` to the scenery's width.
 * `drop` gets null if the browser took the gesture away.
 */
export function draggable(node, { across, over, drop, tap }) {
  let start = null;
  let carried = false;

  function pointOf({ clientX, clientY }) {
    const { left, top, width } = byId("scenery").getBoundingClientRect();
    return [((clientX - left) * across) / width, ((clientY - top) * across) / width];
  }

  function letGo(point) {
    start = null;
    if (!carried) return;
    drop(point);
    node.classList.remove("held");
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = event;
    carried = false;
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    carried ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLACK_PX;
    if (!carried) return;
    node.classList.add("held");
    place(node, pointOf(event));
    over(pointOf(event));
  });
  node.addEventListener("pointerup", (event) => start && letGo(pointOf(event)));
  node.addEventListener("pointercancel", () => start && letGo(null));
  node.addEventListener("click", ({ detail }) => (!carried || detail === 0) && tap());
}
