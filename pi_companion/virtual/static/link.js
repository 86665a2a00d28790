// Requests go one at a time, so a button never comes up before it went down and old news never replaces new.

import { send } from "/static/api.js";
import { t, translated } from "/static/language.js";
import { byId, update } from "./dom.js";

const GLANCE_MS = 70;
const RETRY_MS = 1000;
const GONE = t("The companion has stopped. Run pi-companion play again, and this page will carry on.");

let queue = Promise.resolve();
let show = null;
let gone = false;
let troubleUntil = 0;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Refusal extends Error {}

async function fetchJson(path, options) {
  const reply = await fetch(`/table/${path}`, options).catch(() => null);
  if (gone && reply) location.reload();
  gone = !reply;
  if (gone) throw new Refusal(GONE);
  if (!reply.ok) throw new Refusal((await reply.json().catch(() => ({}))).error ?? reply.statusText);
  return reply.json();
}

function showTrouble({ message }) {
  update(byId("trouble"), { hidden: false, textContent: translated(message) });
  troubleUntil = performance.now() + 4000;
}

async function exchange(path, options) {
  try {
    await show(await fetchJson(path, options));
    update(byId("trouble"), { hidden: performance.now() > troubleUntil });
  } catch (error) {
    if (!(error instanceof Refusal)) reportError(error);
    showTrouble(error);
  }
}

function enqueue(step) {
  queue = queue.then(step);
  return queue;
}

export const fetchLayout = () => fetchJson("layout");

export function post(action, details) {
  return { method: "POST", body: JSON.stringify({ action, ...details }), keepalive: true };
}

export const act = (action, details) => enqueue(() => exchange("act", post(action, details)));

/** The one thing that is asked of the companion itself, as the grown-up's page would ask it. */
export function askForANewGame(table) {
  return enqueue(() => send("POST", "/api/new-game", { table }).catch(showTrouble));
}

export const holdOn = (ms) => enqueue(() => pause(ms));

export async function follow(showState) {
  show = showState;
  for (;;) {
    await enqueue(() => exchange("state"));
    await pause(gone ? RETRY_MS : GLANCE_MS);
  }
}
