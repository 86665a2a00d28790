import { get } from "/static/api.js";
import { games, loadGames } from "/static/games.js";
import { language, translatePage } from "/static/language.js";
import { followTheCompanion, showBoards } from "./boards.js";
import { showCaptions, showPlayers } from "./captions.js";
import { showCue } from "./cue.js";
import { showDice } from "./die.js";
import { fetchLayout, follow } from "./link.js";
import { showPanel } from "./panel.js";
import { showRoughCamera } from "./rough-camera.js";
import { playSound } from "./sound.js";
import { swapOwed } from "./swap.js";
import { layOut, showTargets, showThings } from "./tabletop.js";

/** In these the companion is between games, whatever it remembers of the last. */
const LOBBIES = ["choose-board", "players"];

let layout = null;

const gameOn = (board) => games[layout.boards.find(({ key }) => key === board)?.game];

async function followTheLanguage(companion) {
  if (companion.language !== language && (await get("/api/words")).language !== language) location.reload();
}

async function show({ table, companion, lights, rough, sound }) {
  await followTheLanguage(companion);
  if (table.changes !== layout?.changes) {
    await loadGames();
    layout = await fetchLayout();
    showBoards(layout);
    layOut(layout, gameOn(layout.key));
  }
  if (LOBBIES.includes(companion.scene)) companion.state = null;
  const game = gameOn(companion.board) ?? gameOn(layout.key);
  const owesASwap = swapOwed(table, companion);
  followTheCompanion(companion);
  showThings(table.things, companion, owesASwap);
  showTargets(table.things, companion);
  showDice(table.die, layout);
  showPanel(lights, companion, game);
  showCaptions(companion);
  showPlayers(companion, game);
  showCue(table, companion, game, owesASwap);
  showRoughCamera(rough);
  playSound(sound, companion);
}

translatePage();
follow(show);
