// Ticks for the camera's faults, and its picture while they are on show.

import { byId } from "./dom.js";
import { act } from "./hands.js";

const FRAME_MS = 100;

const ticks = [...byId("camera").querySelectorAll("input")];
const view = byId("camera-view");
let unanswered = 0;

export function showRoughCamera(faults) {
  if (!unanswered) for (const tick of ticks) tick.checked = faults.includes(tick.value);
}

function showItsPicture() {
  if (byId("camera").matches(":popover-open")) view.src = `/api/camera/plain?at=${Date.now()}`;
}

byId("camera").addEventListener("toggle", showItsPicture);
for (const type of ["load", "error"]) view.addEventListener(type, () => setTimeout(showItsPicture, FRAME_MS));

byId("camera").addEventListener("change", async () => {
  unanswered += 1;
  await act("roughen", { faults: ticks.filter((tick) => tick.checked).map((tick) => tick.value) });
  unanswered -= 1;
});
