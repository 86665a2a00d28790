// What has been chosen in the guided start. The companion keeps it, and opens other devices when it must.
import { get, post, send } from "../api.js";
import { t } from "../language.js";

const SWITCH_SECONDS = 60;
const POLL_MS = 250;

/** While it is paused, the companion doesn't talk over the steps. */
export const pause = (paused) => post("/api/teach/pause", { paused }).catch(() => {});

/** Resolves once the companion is using what was chosen. For another camera, it is gone for a moment. */
export async function choose(changes) {
  let state = await send("PATCH", "/api/start", changes);
  const giveUpAt = Date.now() + 1000 * SWITCH_SECONDS;
  document.body.classList.toggle("switching", state.is_switching);
  while (state.is_switching && Date.now() < giveUpAt) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    state = await get("/api/start").catch(() => state);
  }
  // The banner's last look may have been while the companion was gone.
  document.querySelector("#offline").textContent = "";
  document.body.classList.remove("switching");
  if (state.is_switching) throw new Error(t("The companion isn't answering. If it stays so, restart it."));
  return state;
}

/** Whether this draft is of the box that the guided start is waiting for. */
export async function isInStart({ plan, table, drawn }) {
  const { choices } = await get("/api/start");
  return !choices.finished && !choices.table && !table && !drawn && choices.box === plan.game;
}

/** Gives the address of the step that follows teaching. */
export async function backToStart({ key }) {
  await choose({ table: key });
  return "#start/children";
}
