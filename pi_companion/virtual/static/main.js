import { get } from "/static/api.js";
import { games, loadGames } from "/static/games.js";
import { language, t, translatePage } from "/static/language.js";
import { followTheCompanion, showBoards } from "./boards.js";
import { showCaptions, showPlayers } from "./captions.js";
import { showCue } from "./cue.js";
import { showDice } from "./die.js";
import { showTrouble } from "./hands.js";
import { showPanel } from "./panel.js";
import { showRoughCamera } from "./rough-camera.js";
import { playSound } from "./sound.js";
import { swapOwed } from "./swap.js";
import { layOut, showTargets, showThings } from "./tabletop.js";

/** In these the companion is between games, whatever it remembers of the last. */
const LOBBIES = ["choose-board", "players"];

/** Some of the page follows the time or the sound, which may change while the table doesn't. */
const REDRAW_MS = 500;

let layout = null;
let latest = null;
let showing = Promise.resolve();

const gameOn = (board) => games[layout.boards.find(({ key }) => key === board)?.game];

async function followTheLanguage(companion) {
  if (companion.language !== language && (await get("/api/words")).language !== language) location.reload();
}

async function show({ table, errands, companion, lights, rough, sound }) {
  await followTheLanguage(companion);
  if (table.changes !== layout?.changes) {
    await loadGames();
    layout = await get("/table/layout");
    showBoards(layout);
    layOut(layout, gameOn(layout.key));
  }
  if (LOBBIES.includes(companion.scene)) companion.state = null;
  const game = gameOn(companion.board) ?? gameOn(layout.key);
  const owesASwap = swapOwed(table, companion);
  followTheCompanion(companion);
  showThings(table.things, errands, companion, owesASwap);
  showTargets(errands, companion);
  showDice(table.die, layout);
  showPanel(lights, companion, game);
  showCaptions(companion);
  showPlayers(companion, game, layout);
  showCue({ ...table, errands, layout }, companion, game, owesASwap);
  showRoughCamera(rough);
  playSound(sound, companion);
}

translatePage();
const showLatest = () => (showing = showing.then(() => latest && show(latest)).catch(reportError));
setInterval(showLatest, REDRAW_MS);

const events = new EventSource("/table/events");
events.addEventListener("message", ({ data }) => {
  latest = JSON.parse(data);
  showLatest();
});
events.addEventListener("error", () => {
  // The browser tries again by itself, unless it was turned away: a reload then asks for pairing.
  if (events.readyState === EventSource.CLOSED) return setTimeout(() => location.reload(), REDRAW_MS);
  showTrouble(t("The companion has stopped. Run pi-companion play again, and this page will carry on."));
  events.addEventListener("open", () => location.reload());
});
