// Family voices: the lines that matter most are offered for recording, and any other can be found.
import { get, getBlob, post, send } from "./api.js";
import { ask, backTo, button, field, fileButton, fill, h, toast } from "./dom.js";
import { t } from "./language.js";
import { toWav } from "./wav.js";
import { gameName } from "./words.js";

const MOST_FOUND = 20;
const LONGEST_SECONDS = 12;

// Browsers keep the microphone from a page on plain http, which is how a phone reaches the Pi.
const canRecord = Boolean(navigator.mediaDevices?.getUserMedia && window.MediaRecorder);

const addressOf = (text) => `/api/voices/recording?${new URLSearchParams({ text })}`;
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}\p{P}]/gu, "")
    .toLowerCase();

/** Resolves to what was said, or to null if the grown-up cancelled. */
async function record(text) {
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {
    throw new Error(t("The microphone wasn't allowed. You can upload a recording instead."));
  });
  const recorder = new MediaRecorder(microphone);
  const state = h("p.hint", { role: "status" }, t("Recording. Say this:"));
  const sound = new Promise((resolve) => (recorder.ondataavailable = (event) => resolve(event.data)));
  const stop = () => {
    recorder.stop();
    for (const track of microphone.getTracks()) track.stop();
    state.textContent = t("Recording has stopped.");
  };
  recorder.start();
  const timer = setTimeout(stop, LONGEST_SECONDS * 1000);
  const keep = await ask(t("Your turn"), t("Stop and keep"), state, h("p.script", { dir: "auto" }, text));
  clearTimeout(timer);
  stop();
  return keep ? sound : null;
}

async function listen(text) {
  const sound = new Audio(URL.createObjectURL(await getBlob(addressOf(text))));
  sound.onended = () => URL.revokeObjectURL(sound.src);
  await sound.play();
}

function lineCard(text, { recorded, unused, largest, changed }) {
  const card = h("li.card", { tabindex: -1 });
  const keep = async (file) => {
    if (!file) return;
    const wav = await toWav(file);
    if (wav.size > largest) throw new Error(t("That recording is too long. Record just the one line."));
    await send("PUT", addressOf(text), wav);
    recorded.add(text);
    changed();
    draw().focus();
    toast(t("Saved. The companion will say it your way."));
  };
  const remove = async () => {
    if (!(await ask(t("Remove this recording?"), t("Remove"), h("p", { dir: "auto" }, text)))) return;
    await send("DELETE", addressOf(text));
    recorded.delete(text);
    changed();
    if (unused.has(text)) card.remove();
    else draw().focus();
  };
  const draw = () =>
    fill(
      card,
      h("p.script", { dir: "auto" }, text),
      !unused.has(text) &&
        h(
          "div.row.even",
          button(t("Say it"), () => post("/api/say", { text })),
          canRecord && button(t("Record"), async () => keep(await record(text))),
          fileButton(t("Upload"), "audio/*,video/*,.m4a,.opus", keep),
        ),
      recorded.has(text) &&
        h(
          "div.row",
          !unused.has(text) && h("span.badge", t("Your voice")),
          h("span.grow"),
          button(t("Listen"), () => listen(text), ".quiet"),
          button(t("Remove"), remove, ".quiet.danger"),
        ),
    );
  return draw();
}

function countOfLines(number) {
  if (number === 0) return t("No line matches.");
  return number === 1 ? t("1 line") : t("{number} lines", { number });
}

/** Nothing is listed until something is typed, as there are thousands. */
function finder(sentences, cardOf) {
  const searchable = sentences.map((text) => [text, folded(text)]);
  const [list, total] = [h("ul.stack.list"), h("p.hint", { role: "status" })];
  const oninput = (event) => {
    const wanted = folded(event.target.value).split(/\s+/).filter(Boolean);
    const found = searchable.filter(
      ([, letters]) => wanted.length && wanted.every((word) => letters.includes(word)),
    );
    total.textContent = wanted.length ? countOfLines(found.length) : "";
    fill(
      list,
      found.slice(0, MOST_FOUND).map(([text]) => cardOf(text)),
    );
  };
  return [field(t("Find a line"), h("input", { type: "search", dir: "auto", oninput })), total, list];
}

export async function voices() {
  const [lines, about] = await Promise.all([get("/api/voices"), get("/api/about")]);
  const [recorded, unused] = [new Set(lines.recorded), new Set(lines.unused)];
  const progress = h("p.note", { role: "status" });
  const changed = () => {
    const done = lines.suggested.filter((text) => recorded.has(text)).length;
    progress.textContent = t("{done} of {all} recorded", { done, all: lines.suggested.length });
  };
  const cardOf = (text) => lineCard(text, { recorded, unused, changed, largest: about.largest_recording });
  const cards = (texts) => h("ul.stack.list", texts.map(cardOf));
  const listed = [lines.suggested, ...Object.values(lines.of_games)].flat();
  const others = lines.recorded.filter((text) => !listed.includes(text) && !unused.has(text));
  changed();
  return [
    backTo("family", t("Family")),
    h("h1", t("Your own voices")),
    h(
      "p",
      t(
        "These lines matter most. Record one, and it is played every time. Recordings stay on the companion.",
      ),
    ),
    !canRecord &&
      h("p.note", t("Browsers allow no microphone here. Record in your voice memo app, then upload it.")),
    progress,
    cards(lines.suggested),
    Object.entries(lines.of_games).map(([game, texts]) => [h("h2", gameName(game)), cards(texts)]),
    unused.size > 0 && [
      h("h2", t("No longer said")),
      h("p.hint", t("A name, the language or the wording has changed since these were recorded.")),
      cards(lines.unused),
    ],
    h("h2", t("Any other line")),
    cards(others),
    finder(lines.sentences, cardOf),
  ];
}
