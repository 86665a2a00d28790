// What the page does at the table. Deeds go one at a time, so a button never comes up before it went down.

import { post } from "/static/api.js";
import { byId, pause, update } from "./dom.js";

let queue = Promise.resolve();
let hiding;

/** With no `seconds`, it stays. */
export function showTrouble(message, seconds) {
  clearTimeout(hiding);
  update(byId("trouble"), { hidden: false, textContent: message });
  if (seconds) hiding = setTimeout(() => (byId("trouble").hidden = true), seconds * 1000);
}

const enqueue = (deed) => (queue = queue.then(deed).catch(({ message }) => showTrouble(message, 4)));

export const act = (action, details) => enqueue(() => post("/table/act", { action, ...details }));
export const holdOn = (ms) => enqueue(() => pause(ms));

/** The one thing that is asked of the companion itself, as the grown-up's page would ask it. */
export const askForANewGame = (table) => enqueue(() => post("/api/new-game", { table }));
