// The steps of making up a board, which the companion then draws for printing.
import { getBlob } from "../api.js";
import { ask, field, fill, h } from "../dom.js";
import { t } from "../language.js";
import { verdictOn } from "./try-out.js";

const SHORTEST = 2;

export function lengthStep(draft, { longest_drawn: most }) {
  const input = h("input", { type: "number", min: SHORTEST, max: most, value: draft.spots.length - 1 });
  const hint = t("About 20 suits a three-year-old. The most is {most}.", { most });
  return {
    content: h("div.card", field(t("The number of the finish"), input, hint)),
    redraw() {}, // Only a new length matters, and that comes with a new picture.
    async finish() {
      const length = Number(input.value);
      if (length >= SHORTEST && !(await mayEndOn(draft, length))) return false;
      await draft.withPictures("POST", "/draw", { length });
    },
  };
}

/** Asks first, if a mark lies on the new finish or after it, or leads there. */
async function mayEndOn(draft, finish) {
  if (finish >= draft.spots.length - 1) return true;
  const lost = draft.spots.filter(
    (spot, number) => draft.isMarked(spot) && Math.max(number, draft.numberOf(spot.to)) >= finish,
  );
  if (!lost.length) return true;
  const spaces = lost.map(({ id }) => draft.numberOf(id)).join(", ");
  const warning = h("p", t("The marks on these spaces will be lost: {spaces}.", { spaces }));
  return ask(t("End the path on {number}?", { number: finish }), t("Shorten it"), warning);
}

export function previewStep(draft, about, signal) {
  const figure = h("figure.camera", h("p.note", t("Drawing…")));
  const show = (picture) => {
    const src = URL.createObjectURL(picture);
    signal.addEventListener("abort", () => URL.revokeObjectURL(src));
    fill(figure, h("img", { src, alt: t("Your board, as it will be printed") }));
  };
  draft
    .saved()
    .then(() => getBlob("/api/teach/drawing"))
    .then(show, () => figure.remove());
  const next = t("Save it, then print it from Boards. The camera will know it with no teaching.");
  return { content: [figure, verdictOn(draft), h("p", next)] };
}
