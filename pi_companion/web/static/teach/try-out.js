// The last step: see it work, check that the game can be won, and save.
import { get } from "../api.js";
import { fill, h, redrawn } from "../dom.js";
import { t } from "../language.js";
import { repeat } from "../live.js";
import { plain, spaceName, swatch } from "../words.js";

function dieWords(dice) {
  if (dice.length > 1) return t("more than one in view");
  return dice.length ? String(dice[0] ?? t("not sure")) : t("not in view");
}

const verdict = ({ turns }) =>
  t(
    "This board can always be won. Three players usually take {median} turns between them, and seldom more than {p95}.",
    turns,
  );

export function tryStep(draft, about, signal) {
  const image = h("img", { alt: t("The table, marked with what the camera has found"), hidden: true });
  const [findings, check] = [
    h("div", { role: "status" }, h("p.note", t("Looking…"))),
    h("div", { role: "status" }),
  ];
  const where = (space) => (space === null ? t("not seen") : spaceName(space, draft.spots.length - 1));
  const draw = redrawn(findings, ({ pieces, dice, problem }) => {
    if (problem) return h("p.note.bad", problem);
    const row = ([piece, space]) => h("li.row", swatch(piece), `${plain(piece)}: ${where(space)}`);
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
  draft
    .saved()
    .then(() => get("/api/teach/check"))
    .then(
      (report) => fill(check, h("p.note.good", verdict(report))),
      (error) => fill(check, h("p.note.bad", error.message)),
    );
  return {
    content: [
      h("p", t("Move the pieces about and throw the die. Is it right?")),
      h("figure.camera", image),
      findings,
      check,
    ],
  };
}
