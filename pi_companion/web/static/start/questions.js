// The two questions: which game the family has, and what will watch it.
import { get, post, send } from "../api.js";
import { button, h } from "../dom.js";
import { games } from "../games.js";
import { language, t } from "../language.js";
import { boardName } from "../words.js";
import { answer, picture } from "./parts.js";
import { choose, pause } from "./state.js";

/** One at a time: each may take seconds to draw, and all at once they would hold up the answer to a tap. */
function thumbnails(signal) {
  let turn = Promise.resolve();
  return ({ key, edition }) => {
    const image = h("img.photo", { alt: "" });
    const load = () => signal.aborted || Object.assign(image, { src: `/api/tables/${key}/picture?${edition}` }).decode();
    turn = turn.then(load).catch(() => {});
    return image;
  };
}

/** The virtual table has only our own drawing of each game, so that is laid out for a box. */
async function playOnTheScreen({ choices, on_offer }, tables) {
  const chosen = tables.find(({ key }) => key === choices.table);
  const game = chosen?.game ?? choices.box;
  const board = chosen?.printed || chosen?.drawn ? chosen : tables.find((one) => one.printed && one.game === game);
  await choose({ finished: true, ...(on_offer.length && { watcher: "virtual", takes_phones: false }), ...(board && { table: board.key }) });
  await pause(false);
  if (board && board.key !== (await get("/api/view")).table) await post("/table/act", { action: "lay-board", board: board.key });
  location.assign("/table");
}

function languages(about) {
  const speak = (code) => send("PATCH", "/api/settings", { changes: { language: code } }).then(() => location.reload());
  const others = Object.entries(about.languages).filter(([code]) => code !== language);
  return others.map(([code, name]) => button(name, () => speak(code), ".quiet", { lang: code }));
}

/** Where a flag has asked for the virtual table, there is nothing more to set up. */
async function chooseGame({ tables, goOn }, changes) {
  const state = await choose({ box: "", table: "", finished: false, ...changes });
  return state.watcher === "virtual" && !state.on_offer.length ? playOnTheScreen(state, tables) : goOn();
}

function tableAnswers(step, tables, hintOf) {
  const thumbnail = thumbnails(step.signal);
  return tables.map((one) => answer(thumbnail(one), boardName(one), hintOf(one), () => chooseGame(step, { table: one.key })));
}

export function gameStep(step) {
  const { state, tables, about } = step;
  const boxAnswer = ([key, { box }]) =>
    answer(h("img", { src: `/api/boxes/${key}`, alt: "" }), t(box.name), t(box.hint), () => chooseGame(step, { box: key }));
  const hasScreen = state.on_offer.includes("virtual") || state.watcher === "virtual";
  const justLook = () => playOnTheScreen({ ...state, choices: {} }, tables);
  return {
    corner: languages(about),
    content: [
      h("p", t("The companion watches a real board game, and tells your children what to do. Setting up takes about ten minutes.")),
      h(
        "div.answers",
        tableAnswers(step, tables.filter((one) => !one.printed), () => t("It knows this one already")),
        Object.entries(games).filter(([, { taught }]) => taught).map(boxAnswer),
        answer(picture("print"), t("None of these"), t("Print one of ours. It needs no teaching"), () => (location.hash = "start/kits")),
        hasScreen && answer(picture("screen"), t("Just let me try it"), t("Play on this screen now, with nothing to set up"), justLook),
      ),
      hasScreen && h("a.button.quiet", { href: "#card" }, t("Set up a Raspberry Pi")),
    ],
  };
}

export function kitsStep(step) {
  const hint = ({ name, game }) => {
    const { boards, title, blurb } = games[game];
    return t(boards.find((like) => like.name === name)?.hint ?? (name === title ? blurb : title));
  };
  return {
    content: [
      h("p", t("These boards are our own. They are not the same as any from a shop.")),
      h("div.answers", tableAnswers(step, step.tables.filter((one) => one.printed), hint)),
    ],
  };
}

export function watcherStep({ state, tables, goOn }) {
  const use = (watcher) => () => choose({ watcher, takes_phones: false }).then(goOn);
  const answers = {
    phone: [picture("prop"), t("A phone"), t("Propped over the table, on the same Wi-Fi. It needs no app"), use("phone")],
    webcam: state.is_on_a_pi
      ? [picture("webcam"), t("The Pi's own camera"), t("A camera module, or a webcam that is plugged into the Pi"), use("webcam")]
      : [picture("webcam"), t("A webcam"), t("Plugged into this computer, and pointing down at the table"), use("webcam")],
    virtual: [picture("screen"), t("Nothing"), t("Play on this screen, on our own board for that game"), () => playOnTheScreen(state, tables)],
  };
  return { content: h("div.answers.large", state.on_offer.map((watcher) => answer(...answers[watcher]))) };
}
