// Downloading a board's print-and-play kit.
import { download } from "./api.js";
import { button, tick, toast } from "./dom.js";
import { capitalised, t } from "./language.js";
import { boardName } from "./words.js";

// It outlasts a redrawing of the screen.
const toColourIn = new Map();

/** A button for each size of paper, and the tick that makes either a kit to colour in. */
export function kitDownloads(table) {
  const name = boardName(table);
  const buttons = Object.entries({ a4: t("A4 PDF"), letter: t("Letter PDF") }).map(([paper, label]) => {
    const print = () => {
      toast(t("Drawing the kit. This can take a minute on a Pi."));
      const query = toColourIn.get(table.key) ? "?colour-in=yes" : "";
      return download(`/api/tables/${table.key}/kit/${paper}${query}`, `${name} (${capitalised(paper)}).pdf`);
    };
    return button(label, print, "", { "aria-label": `${label}: ${name}` });
  });
  const colourIn = tick(t("Print it to colour in"), {
    checked: toColourIn.get(table.key),
    onchange: (checked) => toColourIn.set(table.key, checked),
  });
  return { buttons, colourIn };
}
