// The last step: see it work, check that the game can be won, and save.
import { get } from "../api.js";
import { fill, h, redrawn } from "../dom.js";
import { t, worded } from "../language.js";
import { repeat } from "../live.js";
import { plain, spaceName, swatch } from "../words.js";

function dieWords(dice) {
  return dice.map((face) => face ?? t("not sure")).join(", ") || t("not in view");
}

const verdict = ({ turns }) =>
  t(
    "This board can always be won. Three players usually take {median} turns between them, and seldom more than {p95}.",
    turns,
  );

/** Whether the board can be won, and how long that takes, once the companion has worked it out. */
export function verdictOn(draft) {
  const place = h("div", { role: "status" });
  draft
    .saved()
    .then(() => get("/api/teach/check"))
    .then(
      (report) => fill(place, h("p.note.good", verdict(report))),
      (error) => fill(place, h("p.note.bad", error.message)),
    );
  return place;
}

export function tryStep(draft, about, signal) {
  const image = h("img", { alt: t("The table, marked with what the camera has found"), hidden: true });
  const findings = h("div", { role: "status" }, h("p.note", t("Looking…")));
  const where = (space) => (space === null ? t("not seen") : spaceName(space, draft.spots.length - 1));
  const draw = redrawn(findings, ({ pieces, teams, dice, problem }) => {
    if (problem) return h("p.note.bad", problem);
    const words = (piece, space) => (teams[piece] ? teams[piece].map(worded).join(", ") || t("not seen") : where(space));
    const row = ([piece, space]) => h("li.row", swatch(piece), `${plain(piece)}: ${words(piece, space)}`);
    return h(
      "ul.card.findings",
      Object.entries(pieces).map(row),
      h("li", h("strong", `${t("Die")}: ${dieWords(dice)}`)),
    );
  });
  const look = async () => {
    await draft.saved();
    const { picture, ...reading } = await get("/api/teach/try");
    Object.assign(image, { src: picture, hidden: false });
    draw(reading);
  };
  repeat(signal, 400, look, (error) => {
    image.hidden = true;
    draw({ problem: error.message });
  });
  return {
    content: [
      h("p", draft.way === "loose" ? t("Throw the die. Is it right?") : t("Move the pieces about and throw the die. Is it right?")),
      h("figure.camera", image),
      findings,
      draft.way === "track" && verdictOn(draft),
    ],
  };
}
