// Showing each face of a die that has no pips.
import { viewfinder } from "../aim.js";
import { get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { facesToShow } from "./die.js";

export const facesShown = (draft) => facesToShow(draft).filter((face) => draft.faces.includes(face));

export function facesStep(draft, about, signal) {
  const instruction = h("p.note.instruction", { role: "status", dir: "auto" });
  const learnt = h("ul.chips.learnt", { "aria-label": t("Faces learnt") });
  const next = () => facesToShow(draft).find((face) => !draft.faces.includes(face));
  const take = button(t("Take the picture"), () => change("POST", { face: next() }), ".primary");

  async function change(method, body) {
    instruction.textContent = t("Looking…");
    await draft.withPictures(method, "/faces", body).finally(draw);
  }

  function learntRow(face) {
    const label = `${t("Remove")}: ${face}`;
    const forget = button("×", () => change("DELETE", { face }), ".quiet.icon", { "aria-label": label });
    return h("li.row", h("bdi", t(face)), forget);
  }

  const asking = (facts) =>
    draft.way === "loose"
      ? t("Lay the die near the middle with {face} on top, and take your hand away.", facts)
      : t("Take the pieces off. Lay the die near the middle with {face} on top, and take your hand away.", facts);

  function draw() {
    instruction.textContent = next() ? asking({ face: t(next()) }) : t("That is every face.");
    take.hidden = !next();
    fill(learnt, facesShown(draft).map(learntRow)).hidden = !facesShown(draft).length;
  }

  draw();
  const without = t("With a spinner or cards, show nothing. The companion then asks for each throw.");
  return {
    content: [instruction, take, learnt, viewfinder(signal), draft.way !== "loose" && h("p.hint", without)],
    redraw: draw,
    finish() {
      if (draft.way === "loose" && next()) throw new Error(t("Show every face of the die first."));
      return draft.saved().then(() => get("/api/teach/faces"));
    },
  };
}
