// Things that keep themselves up to date while a screen is showing.
import { get, getBlob, notAnswering, Unreachable } from "./api.js";
import { h } from "./dom.js";
import { language, t } from "./language.js";

const STUCK_AFTER_POLLS = 8;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Run `work` again and again until `signal` aborts: never twice at once, and not while the phone sleeps. */
export async function repeat(signal, milliseconds, work, onFailure = () => {}) {
  while (!signal.aborted) {
    try {
      if (!document.hidden) await work();
    } catch (error) {
      onFailure(error);
      await pause(1000);
    }
    await pause(milliseconds);
  }
}

/** On every screen: say so if the companion is gone or stuck, and follow its language. */
export function watchCompanion() {
  const banner = document.querySelector("#offline");
  let [lastSteps, pollsWithoutAStep] = [0, 0];
  const check = async () => {
    const { steps, settings } = await get("/api/view");
    pollsWithoutAStep = steps && steps === lastSteps ? pollsWithoutAStep + 1 : 0;
    lastSteps = steps;
    if (pollsWithoutAStep >= STUCK_AFTER_POLLS) throw notAnswering();
    banner.textContent = "";
    if (settings.language !== language && (await get("/api/words")).language !== language) location.reload();
  };
  repeat(new AbortController().signal, 1000, check, (error) => {
    if (error instanceof Unreachable) banner.textContent = error.message;
  });
}

/** Call `changed()` if the boards are no longer these `tables`, as when another phone removes one. */
export function onShelfChange(signal, tables, changed) {
  repeat(signal, 3000, async () => {
    const now = await get("/api/tables");
    const idle = !signal.aborted && !document.querySelector("dialog");
    if (idle && JSON.stringify(now) !== JSON.stringify(tables)) changed();
  });
}

/** The camera's picture: `plain` or `annotated`. */
export function livePicture(signal, kind, description) {
  const image = h("img", { alt: description, hidden: true });
  const excuse = h("p", t("Waiting for the camera…"));
  const show = async () => {
    const previous = image.src;
    image.src = URL.createObjectURL(await getBlob(`/api/camera/${kind}`));
    await image.decode().catch(() => {});
    URL.revokeObjectURL(previous);
    [image.hidden, excuse.hidden] = [false, true];
  };
  // An old picture would look like a live one, so it goes when the camera does.
  repeat(signal, 300, show, (error) => {
    excuse.textContent = error.message;
    [image.hidden, excuse.hidden] = [true, false];
  });
  return h("figure.camera", image, excuse);
}
