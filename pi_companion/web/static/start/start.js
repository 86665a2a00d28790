// The guided start, from an empty data folder to a first throw. The address names the step, as in #start/board.
// A step's `build` gives its `content`. One with a `check` has a button that leads on once it calls `setReady(true)`,
// and may give that button's label as `onward` and a `finish` to await. Any other calls `goOn` itself.
import { get } from "../api.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { layStep, teachStep } from "./board.js";
import { phoneStep, propStep, webcamStep } from "./camera.js";
import { childrenStep } from "./children.js";
import { gameStep, kitsStep, watcherStep } from "./questions.js";
import { choose, pause } from "./state.js";
import { throwStep } from "./throw.js";

export const startIsWanted = () => get("/api/start").then(({ is_wanted }) => is_wanted, () => false);

const PHONE = { key: "camera", title: t("Make the phone the camera"), build: phoneStep };
const KITS = { key: "game", title: t("Which would you like to print?"), build: kitsStep };

/** A step is shut while it lacks what it `needs`. */
function stepsFor({ choices, watcher, on_offer }, table) {
  const isReal = watcher !== "virtual";
  const hasKit = table?.printed || table?.drawn;
  return [
    { key: "game", title: t("Which game do you have?"), build: gameStep },
    on_offer.length > 0 && { key: "watcher", title: t("What will watch the table?"), build: watcherStep },
    { ...(watcher === "phone" ? PHONE : { key: "camera", title: t("Plug in the camera"), build: webcamStep }), needs: isReal },
    { key: "prop", title: t("Prop it over the table"), build: propStep, needs: isReal },
    table
      ? { key: "board", title: hasKit ? t("Print the board") : t("Lay the game out"), build: layStep, needs: isReal }
      : { key: "board", title: t("Teach it your game"), build: teachStep, needs: isReal && Boolean(choices.box) },
    { key: "children", title: t("Who is playing?"), build: childrenStep, needs: isReal && Boolean(table) },
    { key: "throw", title: t("Throw the die!"), build: throwStep, needs: isReal && Boolean(table) },
  ].filter(Boolean);
}

async function skip({ on_offer, watcher }) {
  await choose({ finished: true, ...(on_offer.length && { watcher }) });
  location.assign(watcher === "virtual" ? "/table" : "#play");
}

export async function start(signal, refresh) {
  const [state, tables, about] = await Promise.all(["start", "tables", "about"].map((x) => get(`/api/${x}`)));
  const table = tables.find(({ key }) => key === state.choices.table);
  const steps = stepsFor(state, table);
  const key = location.hash.split("/")[1];
  const step = key === "kits" ? KITS : (steps.find((one) => one.key === key && one.needs !== false) ?? steps[0]);
  const index = steps.findIndex((one) => one.key === step.key);
  const addressOf = (other) => (other ? `#start/${other.key}` : "#play");
  // The address may stay the same, where a shut step was asked for.
  const go = (other) => (location.hash === addressOf(other) ? refresh() : location.assign(addressOf(other)));
  const goOn = () => go(steps[index + 1]);

  signal.throwIfAborted();
  addEventListener("hashchange", refresh, { signal });
  signal.addEventListener("abort", () => /^#(start|teach)/.test(location.hash) || pause(false));
  if (state.watcher !== "virtual") pause(step.key !== "throw");

  const onward = button("", () => Promise.resolve(built.finish?.()).then(goOn), ".primary", { disabled: true });
  const setReady = (ready) => (onward.disabled = !ready);
  const built = await step.build({ state, tables, table, about, signal, refresh, goOn, setReady });
  onward.textContent = built.onward ?? t("Next");
  const place = { number: index + 1, count: steps.length };
  const before = step === KITS ? steps[0] : steps[index - 1];
  return h(
    "div.stack.start",
    h(
      "div.row.steps",
      before ? button(`‹ ${t("Back")}`, () => go(before), ".quiet", { "aria-label": t("Back") }) : built.corner,
      h("progress.grow", { value: place.number, max: place.count, "aria-label": t("Step {number} of {count}", place) }),
      h("a.button.quiet", { href: "/guide/", target: "_blank" }, t("Help")),
      button(t("Skip"), () => skip(state), ".quiet"),
    ),
    h("h1", step.title),
    built.content,
    built.check && h("div.row.onward", built.check.element, onward),
  );
}

/** On later evenings, all that is left of the start: it leads on by itself once the phone is sending. */
export async function connect(signal) {
  const setReady = (ready) => ready && !signal.aborted && location.replace("#play");
  if ((await get("/api/start")).watcher !== "phone") setReady(true);
  const { content, check } = phoneStep({ signal, setReady });
  return h(
    "div.stack.start",
    h("div.row.steps", h("span.grow"), h("a.button.quiet", { href: "#start" }, t("Set up again")), h("a.button.quiet", { href: "#play" }, t("Skip"))),
    h("h1", PHONE.title),
    content,
    h("div.row.onward", check.element),
  );
}
