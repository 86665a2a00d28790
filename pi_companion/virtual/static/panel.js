// Five buttons and eight LEDs. A button only closes a pin, and a light only shows one.

import { capitalised, t } from "/static/language.js";
import { faceOnOffer, showPicture } from "/static/phone/pictures.js";
import { byId, plainKey, update } from "./dom.js";
import { act, holdOn } from "./hands.js";

/** The panel would take anything shorter for a bouncing contact. */
const SHORTEST_PRESS_MS = 80;

const NAMES = { left: t("Round"), middle: t("Square"), right: t("Triangle") };
const MENU_STRIP = { left: "previous", right: "next" };

const all = (selector) => [...document.querySelectorAll(selector)];

function inWords(meaning, game) {
  const asked = Object.values(game.questions).find(({ captions }) => meaning in captions);
  return capitalised(t(asked?.captions[meaning] ?? meaning.replaceAll("-", " ")));
}

function wire(node) {
  const { button } = node.dataset;
  const shortcut = node.getAttribute("aria-keyshortcuts").toLowerCase();
  const isMine = (event) => plainKey(event) === shortcut || (event.target === node && [" ", "Enter"].includes(event.key));
  const isDown = () => node.classList.contains("down");

  function down() {
    if (isDown()) return;
    node.classList.add("down");
    act("down", { button });
    holdOn(SHORTEST_PRESS_MS);
  }

  function up() {
    if (!isDown()) return;
    node.classList.remove("down");
    act("up", { button });
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    down();
  });
  node.addEventListener("lostpointercapture", up);
  node.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader sends a click with no pointer or key before it.
  node.addEventListener("click", ({ detail }) => {
    if (detail > 0) return;
    down();
    up();
  });
  for (const [type, change] of [["keydown", down], ["keyup", up]]) {
    addEventListener(type, (event) => {
      if (!isMine(event)) return;
      event.preventDefault();
      change();
    });
  }
  addEventListener("blur", up);
  addEventListener("pagehide", () => isDown() && navigator.sendBeacon("/table/act", JSON.stringify({ action: "up", button })));
}

function showStrip(figure, meaning, printed, game, companion) {
  const shown = meaning ?? printed ?? "";
  const [image, caption] = figure.children;
  const face = faceOnOffer(companion);
  const counting = companion.asking === "pick" ? t("Choose") : face && capitalised(t(face));
  showPicture(image, shown, game, face);
  update(caption, { textContent: shown === "count" && counting ? counting : inWords(shown, game) });
  figure.classList.toggle("asked", Boolean(meaning));
}

export function showPanel(lights, companion, game) {
  const meanings = companion.buttons;
  for (const node of all("[data-light]")) node.style.setProperty("--level", lights[node.dataset.light] ?? 0);
  const printed = Object.values(game.questions)[0]?.buttons ?? MENU_STRIP;
  for (const figure of all("[data-strip]")) {
    showStrip(figure, meanings[figure.dataset.strip], printed[figure.dataset.strip], game, companion);
  }
  for (const node of all("[data-button]")) {
    const { button } = node.dataset;
    const name = node.textContent.trim() || NAMES[button];
    update(node, { ariaLabel: meanings[button] ? t("{name}, lit: {meaning}", { name, meaning: inWords(meanings[button], game) }) : name });
  }
  update(byId("go-meaning"), { textContent: meanings.go ? inWords(meanings.go, game) : t("Say it again") });
  byId("go-meaning").classList.toggle("asked", Boolean(meanings.go));
}

all("[data-button]").forEach(wire);
