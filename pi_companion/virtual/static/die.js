// A throw is a strip of film for each die, drawn by the same code that draws the dice for the camera.

import { t } from "/static/language.js";
import { byId, element, onKey, pause, place } from "./dom.js";
import { act } from "./hands.js";

const tray = byId("dice");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let showing = null;

const nextPaint = () => new Promise(requestAnimationFrame);

function showFrame(film, dice, progress, size) {
  const side = film.naturalHeight / dice.length;
  while (tray.children.length > dice.length) tray.lastChild.remove();
  for (const [row, { path }] of dice.entries()) {
    const canvas = tray.children[row] ?? tray.appendChild(element("canvas", { className: "die", role: "img" }));
    const frame = Math.round(progress * (path.length - 1));
    place(canvas, path[frame], size);
    canvas.width = canvas.height = Math.round(canvas.offsetWidth * devicePixelRatio);
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    pen.drawImage(film, frame * side, row * side, side, side, 0, 0, canvas.width, canvas.height);
  }
}

async function play(which, { rolling, each }, { size, inTheHand, tumbling }) {
  const film = Object.assign(new Image(), { src: `/table/throw.png?${which}` });
  tray.classList.add("lifted");
  await Promise.all([film.decode(), pause(rolling ? inTheHand * 1000 : 0)]);
  const began = performance.now();
  for (let progress = 0; progress < 1 && showing === which; await nextPaint()) {
    progress = rolling && !calm.matches ? Math.min((performance.now() - began) / 1000 / tumbling, 1) : 1;
    showFrame(film, each, progress, size);
    tray.classList.remove("lifted");
  }
  if (showing !== which) return;
  each.forEach(({ face }, row) => (tray.children[row].ariaLabel = t("The die shows {face}", { face: t(face) })));
}

export function showDice(dice, layout) {
  const which = `${layout.changes}-${dice.throws}`;
  if (which === showing) return;
  showing = which;
  play(which, dice, layout.die).catch(() => (showing = null));
}

byId("mat").addEventListener("click", () => act("throw"));
onKey("t", () => act("throw"));
