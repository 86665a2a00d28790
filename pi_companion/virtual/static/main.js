import { games, loadGames } from "/static/games.js";
import { showCaptions, showPlayers } from "./captions.js";
import { showCue } from "./cue.js";
import { showDie } from "./die.js";
import { byId, element } from "./dom.js";
import { act, fetchLayout, follow } from "./link.js";
import { showPanel } from "./panel.js";
import { showRoughCamera } from "./rough-camera.js";
import { playSound } from "./sound.js";
import { layOut, showTargets, showThings } from "./tabletop.js";

/** Long enough for the companion to recognise a board that was chosen here. */
const RECOGNISING_MS = 8000;

let layout = null;
let chosenAt = -Infinity;
let companionsBoard = null;

const gameOn = (board) => games[layout.boards.find(({ key }) => key === board)?.game];

function choose(board) {
  chosenAt = performance.now();
  act("lay-board", { board });
}

/** When another game is picked on the panel, get its board out of the box, as a family would. */
function fetchTheBoardPicked({ board, scene }) {
  const picked = companionsBoard && board !== companionsBoard && performance.now() > chosenAt + RECOGNISING_MS;
  companionsBoard = board;
  const inTheBox = board !== layout.key && layout.boards.some(({ key }) => key === board);
  if (picked && scene === "players" && inTheBox) act("lay-board", { board });
}

function showBoards() {
  const buttons = layout.boards.map(({ key, name }) => {
    const button = element("button", { type: "button", textContent: name, ariaPressed: key === layout.key });
    button.addEventListener("click", () => key === layout.key || choose(key));
    return button;
  });
  byId("boards").replaceChildren(...buttons);
}

async function show({ table, companion, lights, rough, sound }) {
  if (table.board !== layout?.key) {
    await loadGames();
    layout = await fetchLayout();
    showBoards();
    layOut(layout, gameOn(layout.key));
  }
  const game = gameOn(companion.board) ?? gameOn(layout.key);
  fetchTheBoardPicked(companion);
  showThings(table.things, companion);
  showTargets(table.things, companion);
  showDie(table.die, layout);
  showPanel(lights, companion.buttons, game);
  showCaptions(companion);
  showPlayers(companion, game);
  showCue(table, companion, game);
  showRoughCamera(rough);
  playSound(sound, companion);
}

byId("tidy").addEventListener("click", () => act("lay-board", { board: layout.key }));
follow(show);
