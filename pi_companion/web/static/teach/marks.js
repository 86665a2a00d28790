// Marking the special spaces: choose a mark, then tap the spaces that have it. Each game declares its marks.
import { get } from "../api.js";
import { ask, button, chips, field, fill, h, select } from "../dom.js";
import { t } from "../language.js";
import { plain } from "../words.js";
import { spacesLike } from "./alike.js";
import { colourSpace, coloursThrown } from "./die.js";
import { BoardMap } from "./map.js";

const PLAIN = { type: "plain", label: t("Plain"), hint: t("Tap a space to clear its marks.") };

const labelOf = ({ key, label }) => (label ? t(label) : plain(key));
const colourMark = (key) => ({
  key,
  type: "colour",
  hint: t("Tap each space that should have this colour."),
});
const toggle = (spot, kind) => Object.assign(spot, { kind: spot.kind === kind ? "" : kind, to: null });

/** What one tap does, by the type of the mark. A link takes two taps, and words need typing. */
const ON_TAP = {
  kind: ({ mark, spot }) => toggle(spot, mark.key),
  counted: ({ mark, spot, amount }) => toggle(spot, mark.written.replace("{}", amount)),
  edge: ({ mark, spot }) => (spot[mark.key] = !spot[mark.key]),
  item: ({ mark, spot, spots }) => spots.forEach((other) => (other[mark.key] = other === spot)),
};

export function marksStep(draft) {
  const marks = [...draft.game.marks, ...coloursThrown(draft).map(colourMark), PLAIN];
  const map = new BoardMap(draft, { onTap });
  const [status, amounts] = [h("span.grow", { role: "status" }), h("span")];
  const markOffered = button(t("Mark them too"), acceptOffer, ".primary", { hidden: true });
  const undo = button("↶", undoLast, ".icon", { "aria-label": t("Undo") });
  const tool = (draft.notes.tool ??= { amount: 2 });
  let mark = marks.find((one) => labelOf(one) === tool.label) ?? marks[0];
  let lastTapped = null;

  function undoLast() {
    draft.undo();
    draw();
  }

  async function offerLookalikes(spot) {
    const { kind } = spot;
    const alike = await spacesLike(draft, spot, kind, draft.spots.filter((each) => draft.isMarked(each)));
    if (!alike.length || spot.kind !== kind || spot !== lastTapped) return;
    draw(t("Spaces that look like this one: {numbers}.", { numbers: alike.map(({ id }) => draft.numberOf(id)).join(", ") }), null, alike);
  }

  function acceptOffer() {
    draft.edit(() => map.offered.forEach((spot) => (spot.kind = lastTapped.kind)));
    draw();
  }

  function choose(chosen) {
    mark = chosen;
    Object.assign(tool, { label: labelOf(mark), amount: Math.min(tool.amount, mark.most || tool.amount) });
    const options = Array.from({ length: mark.most ?? 0 }, (_, index) => [index + 1, String(index + 1)]);
    fill(
      amounts,
      mark.type === "counted" &&
        h(
          "label.row.amount",
          t(mark.unit),
          select(options, tool.amount, (number) => (tool.amount = number)),
        ),
    );
    draw();
  }

  async function askLine(spot) {
    const input = h("input", { value: spot.say, maxlength: 200, dir: "auto" });
    const words = field(t("The companion says"), input, t("Leave it empty for no line."));
    if (!(await ask(t("Landing on space {number}", { number: draft.numberOf(spot.id) }), t("Keep"), words)))
      return;
    draft.edit(() => (spot.say = input.value.trim()));
    draw();
  }

  function onTap(point) {
    const spot = map.spotNear(point);
    if (!spot) return;
    lastTapped = spot;
    const entrance = draft.spots[draft.numberOf(map.chosen)];
    if (entrance)
      draft.edit(() => Object.assign(entrance, { kind: "", to: spot === entrance ? null : spot.id }));
    else if (mark === PLAIN) draft.edit(() => Object.assign(spot, draft.unmarked));
    else if (spot === draft.spots[0] || spot === draft.spots.at(-1))
      return draw(t("The start and the finish stay plain."));
    else if (mark.type === "link") return draw(t("Now tap where it comes out."), spot.id);
    else if (mark.type === "colour") colourSpace(draft, draft.numberOf(spot.id), mark.key);
    else if (mark.type === "words") askLine(spot);
    else draft.edit(({ spots }) => ON_TAP[mark.type]({ mark, spot, spots, amount: tool.amount }));
    draw();
    if (spot.kind && !draft.drawn && mark.type === "kind") offerLookalikes(spot);
  }

  function draw(words = t(mark.hint), chosen = null, offered = []) {
    status.textContent = words;
    undo.disabled = !draft.canUndo;
    markOffered.hidden = !offered.length;
    amounts.hidden = offered.length > 0;
    Object.assign(map, { chosen, offered });
    map.draw();
  }

  choose(mark);
  return {
    content: [
      h(
        "div.palette",
        chips(
          t("Choose a mark, then tap its spaces"),
          marks.map((one) => [one, labelOf(one)]),
          mark,
          choose,
        ),
      ),
      h("div.note.instruction", status, amounts, markOffered),
      map.element,
    ],
    tools: [map.viewButtons(), undo],
    redraw: () => draw(status.textContent, map.chosen),
    finish: () => draft.saved().then(() => get("/api/teach/proof")),
  };
}
