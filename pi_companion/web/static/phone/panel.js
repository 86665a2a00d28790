// The child's panel: five buttons, four lamps and the voice, with nothing to read.

import { t, translatePage } from "/static/language.js";
import { follow, post, stayAwake, voice } from "./link.js";
import { faceOnOffer, showPicture } from "./pictures.js";

const LOOK_EVERY_MS = 80;
/** A screen can't be recessed, so OOPS needs a firm press instead. */
const UNDO_AFTER_MS = 400;
const MENU_AFTER_MS = 1800;
/** As on the wired panel, a finger that has rested this long no longer makes a chord of the others. */
const RESTING_MS = 2000;
const CHORD_MS = 40;
const NAMES = { left: t("Round"), middle: t("Square"), right: t("Triangle"), go: t("GO") };

const all = (selector) => [...document.querySelectorAll(selector)];
const [oops, sound, begin, lost] = ["oops", "sound", "begin", "lost"].map((id) => document.getElementById(id));
const [goPicture] = all('[data-button="go"] img');
/** When each button that is down went down. */
const downSince = new Map();
let meanings = {};

const send = (press) => post("press", JSON.stringify(press));
const isChord = (node) => [...downSince].some(([other, at]) => other !== node && performance.now() - at < RESTING_MS);

/** Follow a finger, a mouse or a key on a button. `up` is told whether it was let go, and not snatched. */
function wire(node, { down, up = () => {}, clicked }) {
  function goDown() {
    if (downSince.has(node)) return;
    downSince.set(node, performance.now());
    node.classList.add("down");
    down();
  }

  function goUp(meant) {
    if (!downSince.delete(node)) return;
    node.classList.remove("down");
    up(meant);
  }

  node.addEventListener("pointerdown", (event) => event.button === 0 && goDown());
  node.addEventListener("pointerup", () => goUp(true));
  node.addEventListener("pointerleave", () => goUp(false));
  // A screen reader, Enter or the space bar sends a click with no pointer before it.
  node.addEventListener("click", ({ detail, pointerType }) => detail === 0 && !pointerType && clicked());
  const shortcut = node.getAttribute("aria-keyshortcuts").toLowerCase();
  const isMine = ({ key, ctrlKey, metaKey, altKey }) => key.toLowerCase() === shortcut && !(ctrlKey || metaKey || altKey);
  addEventListener("keydown", (event) => isMine(event) && goDown());
  addEventListener("keyup", (event) => isMine(event) && goUp(true));
  addEventListener("blur", () => goUp(false));
}

function wireAnswer(node) {
  const { button } = node.dataset;
  const press = () => ({ button, meaning: meanings[button] ?? null });

  function down() {
    const shown = press();
    // A flat hand lands on several buttons, a moment apart.
    if (!isChord(node)) setTimeout(() => isChord(node) || send(shown), CHORD_MS);
  }

  wire(node, { down, clicked: () => send(press()) });
}

function wireOops() {
  const undo = () => send({ button: "oops" });
  let timers = [];

  function openMenu() {
    oops.classList.remove("armed");
    send({ button: "oops", held: true });
  }

  function down() {
    timers = [setTimeout(() => oops.classList.add("armed"), UNDO_AFTER_MS), setTimeout(openMenu, MENU_AFTER_MS)];
  }

  function up(meant) {
    timers.forEach(clearTimeout);
    if (meant && oops.classList.contains("armed")) undo();
    oops.classList.remove("armed");
  }

  oops.style.setProperty("--menu-after", `${MENU_AFTER_MS}ms`);
  wire(oops, { down, up, clicked: undo });
}

function show(state) {
  lost.hidden = Boolean(state);
  meanings = state?.buttons ?? {};
  for (const node of all("[data-light]")) node.style.setProperty("--level", state?.lights[node.dataset.light] ?? 0);
  for (const node of all("[data-button]")) {
    const meaning = meanings[node.dataset.button];
    const name = NAMES[node.dataset.button];
    node.ariaLabel = meaning ? `${name}: ${t(meaning.replaceAll("-", " "))}` : name;
    const image = node.querySelector("span img");
    if (image) showPicture(image, meaning, state, faceOnOffer(state));
  }
  const onGo = `/static/phone/pictures/${meanings.go === "throw" ? "count" : "go"}.svg`;
  if (goPicture.getAttribute("src") !== onGo) goPicture.src = onGo;
  sound.ariaPressed = Boolean(state?.sound);
  sound.classList.toggle("speaking", Boolean(state?.sound && state.speaking));
}

function wake() {
  voice.wake();
  stayAwake();
}

begin.addEventListener("click", () => {
  begin.hidden = true;
  if (matchMedia("(pointer: coarse)").matches) document.documentElement.requestFullscreen?.().catch(() => {});
});
addEventListener("keydown", () => (begin.hidden = true));
// A call or another app suspends the sound, and only a touch brings it back.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
addEventListener("contextmenu", (event) => event.preventDefault());

/** Handing the voice back leaves this phone as a spare, so that no tap can make the game silent. */
const offers = [localStorage.voice === "spare" ? "spare" : "eager"];
const offer = () => (offers.length > 1 ? offers.shift() : offers[0]);

sound.addEventListener("click", () => {
  localStorage.voice = sound.ariaPressed === "true" ? "spare" : "eager";
  // The newest eager offer wins, so it is made anew.
  offers.splice(0, Infinity, "spare", localStorage.voice);
});

translatePage();
all("[data-button]").forEach(wireAnswer);
wireOops();
follow(LOOK_EVERY_MS, offer, show);
begin.disabled = false; // A tap before this script had loaded would be lost.
