// The companion's voice, and the button that mutes it.

import { t } from "/static/language.js";
import { Voice } from "/static/phone/voice.js";
import { byId, update } from "./dom.js";

const voice = new Voice((number) => `/table/sounds/${number}.wav`);

export function playSound(sound, companion) {
  voice.follow(sound, companion);
  update(byId("sound"), { textContent: voice.audible ? t("Mute") : t("Turn sound on") });
  byId("sound").classList.toggle("awaited", !voice.audible && !voice.muted);
}

byId("sound").addEventListener("click", () => {
  voice.muted = voice.audible;
  if (voice.muted) voice.hush();
  voice.wake();
});
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, ({ target }) => target === byId("sound") || voice.wake());
}
