// Shows the screen that the address names. A screen is `async (signal) => elements`; leaving it aborts the signal.
import { aim } from "./aim.js";
import { boards } from "./boards.js";
import { card } from "./card.js";
import { button, fill, h } from "./dom.js";
import { family } from "./family.js";
import { loadGames } from "./games.js";
import { t, translatePage } from "./language.js";
import { watchCompanion } from "./live.js";
import { newGame } from "./new-game.js";
import { play } from "./play.js";
import { settings } from "./settings.js";
import { connect, start, startIsWanted } from "./start/start.js";
import { teach } from "./teach/teach.js";
import { voices } from "./voices.js";

const SECTIONS = {
  play: { play, "new-game": newGame, start, connect },
  boards: { boards, aim, teach },
  family: { family, voices },
  settings: { settings, card },
};

const main = document.querySelector("main");
let showing;

const nameIn = (address) => new URL(address).hash.slice(1).split("/")[0];

async function show() {
  showing?.abort();
  const { signal } = (showing = new AbortController());
  const name = nameIn(location.href);
  const section = Object.keys(SECTIONS).find((key) => Object.hasOwn(SECTIONS[key], name));
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${section ?? "play"}` ? "page" : null;
  }
  const screen = section ? SECTIONS[section][name] : play;
  main.ariaBusy = "true";
  const loading = loadGames().then(() => screen(signal, show));
  const content = await loading.catch((error) => [
    h("h1", t("That didn't load")),
    h("p.note.bad", error.message),
    button(t("Try again"), show, ".primary"),
  ]);
  if (signal.aborted) return;
  main.ariaBusy = "false";
  const heading = fill(main, content).querySelector("h1");
  document.title = `${heading.textContent} · pi-companion`;
  heading.tabIndex = -1;
  heading.focus();
  scrollTo(0, 0);
}

for (const doing of ["pointerdown", "keydown"]) {
  addEventListener(doing, () => document.querySelector("#toast .bad")?.remove());
}
addEventListener("hashchange", ({ oldURL, newURL }) => {
  // A screen with steps, as in #teach/path, moves between them by itself.
  if (nameIn(oldURL) !== nameIn(newURL) || !new URL(newURL).hash.includes("/")) show();
});
translatePage();
watchCompanion();
if (!location.hash && (await startIsWanted())) history.replaceState(null, "", "#start");
show();
