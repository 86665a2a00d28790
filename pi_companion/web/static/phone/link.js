// What the camera's page and the panel share: they follow the companion, lend it a voice and stay awake.

import { isTurnedAway } from "/static/api.js";
import { Voice } from "./voice.js";

const PATIENCE_MS = 3000;
const RETRY_MS = 700;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const voice = new Voice((number) => `/api/phone/sounds/${number}`);

/** It outlasts a reload, so that a phone is not taken for its own rival. */
export const page = (sessionStorage.page ??= crypto.getRandomValues(new Uint32Array(2)).join("-"));

/** The reply, or null if none came in time. */
export async function post(path, body) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const reply = await fetch(`/api/phone/${path}`, { method: "POST", body, signal });
    if (isTurnedAway(reply)) location.reload();
    return { status: reply.status, ok: reply.ok, json: await reply.json() };
  } catch {
    return null;
  }
}

/** Call `show` with the companion's state, or null while it can't be reached. `offer` is for the voice. */
export async function follow(everyMs, offer, show) {
  let run = null;
  for (;;) {
    const canSpeak = voice.audible && !document.hidden;
    const reply = await post("state", JSON.stringify({ page, voice: canSpeak ? offer() : "none" }));
    const state = reply?.ok ? reply.json : null;
    // This phone is paired, so it has no use for a QR code's key, which should not be bookmarked or passed on.
    if (state && location.hash) history.replaceState(null, "", location.pathname);
    try {
      show(state);
      if (state && state.run !== run) voice.startOver();
      if (state) voice.follow(state.sound, state);
    } catch (error) {
      reportError(error); // Whatever the sound does, the buttons must go on.
    }
    run = state?.run ?? run;
    await pause(state ? everyMs : RETRY_MS);
  }
}

let wakeLock = null;

/** Whether the screen will stay on. A browser lets go whenever the page is hidden, so this asks again. */
export async function stayAwake() {
  document.addEventListener("visibilitychange", stayAwake);
  if (!document.hidden && (!wakeLock || wakeLock.released)) {
    wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  return Boolean(wakeLock);
}
