// The steps of making up a board, which the companion then draws for printing.
import { getBlob } from "../api.js";
import { field, fill, h } from "../dom.js";
import { t } from "../language.js";
import { verdictOn } from "./try-out.js";

export function lengthStep(draft, { longest_drawn: most }) {
  const input = h("input", { type: "number", min: 2, max: most, value: draft.spots.length - 1 });
  const hint = t("About 20 suits a three-year-old. The most is {most}.", { most });
  return {
    content: h("div.card", field(t("The number of the finish"), input, hint)),
    finish: () => draft.withPictures("POST", "/draw", { length: Number(input.value) }),
  };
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
