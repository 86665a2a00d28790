// Talking to the companion. Every failure becomes an Error whose message is fit to show.
import { t, worded } from "./language.js";

export class Unreachable extends Error {}
/** What the page shows is out of date, so its change was refused. */
export class Stale extends Error {}

const USUAL_SECONDS = 8;
const SLOW_SECONDS = 120;
/** These study pictures, draw a kit or carry a file, which takes a Pi a while. */
const SLOW = /^\/api\/(card|teach|camera\/board|import|pieces|tables\/|voices|odds|new-game|camera\/doubts)/;

export const notAnswering = () =>
  new Unreachable(t("The companion isn't answering. If it stays so, restart it."));

/** This phone has been forgotten, or given another role. A reload brings the pairing screen, which says so. */
export const isTurnedAway = ({ status }) => status === 401 || status === 403;

// Back would otherwise show a page as it was left, though the phone may have been handed to a child since.
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function request(method, path, body) {
  const json = body !== undefined && !(body instanceof Blob);
  let reply, content;
  try {
    reply = await fetch(path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: json ? { "Content-Type": "application/json" } : {},
      signal: AbortSignal.timeout(1000 * (SLOW.test(path) ? SLOW_SECONDS : USUAL_SECONDS)),
    });
    content = await reply.blob();
  } catch (error) {
    if (error.name !== "TypeError") throw notAnswering();
    throw new Unreachable(
      t("The companion can't be reached. Is it switched on, and are you on the same Wi-Fi?"),
    );
  }
  if (isTurnedAway(reply)) location.reload();
  if (reply.ok) return content;
  const refusal = await parsed(content).catch(() => ({}));
  const message = refusal.message ? worded(refusal.message) : t("Something went wrong in the companion. Try again.");
  throw reply.status === 409 ? new Stale(message) : new Error(message);
}

const parsed = async (content) => JSON.parse(await content.text());

export const send = async (method, path, body) => parsed(await request(method, path, body));
export const get = (path) => send("GET", path);
export const post = (path, body) => send("POST", path, body);
export const getBlob = (path) => request("GET", path);

/** Fetched first, so that a refusal is shown as a message instead of being saved as the file. */
export async function download(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await getBlob(path));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
