// Marking the special spaces: choose a mark, then tap the spaces that have it. Each game declares its marks.
import { get } from "../api.js";
import { ask, button, chips, field, fill, h, select, tick } from "../dom.js";
import { plain } from "../words.js";
import { BoardMap } from "./map.js";

const PLAIN = { key: "plain", type: "plain", hint: "Tap a space to clear its marks." };

const toggle = (spot, kind) => Object.assign(spot, { kind: spot.kind === kind ? "" : kind, to: null });

/** What one tap does, by the type of the mark. A link takes two taps, and words need typing. */
const ON_TAP = {
  kind: ({ mark, spot }) => toggle(spot, mark.key),
  counted: ({ mark, spot, amount }) => toggle(spot, mark.written.replace("{}", amount)),
  edge: ({ mark, spot }) => (spot[mark.key] = !spot[mark.key]),
  item: ({ mark, spot, spots }) => spots.forEach((other) => (other[mark.key] = other === spot)),
};

function boardOptions(draft) {
  const control = ({ setting, label, choices }) => {
    const set = (value) => draft.change((plan) => (plan[setting] = value));
    const options = Object.entries(choices);
    if (options.length) return field(label, select(options, draft.plan[setting], set));
    return tick(label, { checked: draft.plan[setting], onchange: set });
  };
  return draft.game.options.length > 0 && h("div.card", draft.game.options.map(control));
}

export function marksStep(draft) {
  const marks = [...draft.game.marks, PLAIN];
  const map = new BoardMap(draft, { onTap, captioned: true });
  const [status, amounts] = [h("p.note", { role: "status" }), h("span.grow")];
  const undo = button("Undo", () => {
    draft.undo();
    draw();
  });
  let [mark, amount] = [marks[0], 2];

  function choose(chosen) {
    mark = chosen;
    amount = Math.min(amount, mark.most || amount);
    const options = Array.from({ length: mark.most ?? 0 }, (_, index) => [index + 1, String(index + 1)]);
    fill(
      amounts,
      mark.type === "counted" &&
        h(
          "label.row.amount",
          mark.unit,
          select(options, amount, (number) => (amount = number)),
        ),
    );
    draw();
  }

  async function askLine(spot) {
    const input = h("input", { value: spot.say, maxlength: 200, dir: "auto" });
    const words = field("The companion says", input, "Leave it empty for no line.");
    if (!(await ask(`Landing on space ${draft.numberOf(spot.id)}`, "Keep", words))) return;
    draft.edit(() => (spot.say = input.value.trim()));
    draw();
  }

  function onTap(point) {
    const spot = map.spotNear(point);
    if (!spot) return;
    const entrance = draft.spots[draft.numberOf(map.chosen)];
    if (entrance)
      draft.edit(() => Object.assign(entrance, { kind: "", to: spot === entrance ? null : spot.id }));
    else if (mark === PLAIN) draft.edit(() => Object.assign(spot, draft.unmarked));
    else if (spot === draft.spots[0] || spot === draft.spots.at(-1))
      return draw("The start and the finish stay plain.");
    else if (mark.type === "link") return draw("Now tap where it comes out.", spot.id);
    else if (mark.type === "words") askLine(spot);
    else draft.edit(({ spots }) => ON_TAP[mark.type]({ mark, spot, spots, amount }));
    draw();
  }

  function draw(words = mark.hint, chosen = null) {
    status.textContent = words;
    undo.disabled = !draft.canUndo;
    map.chosen = chosen;
    map.draw();
  }

  choose(mark);
  return {
    content: [
      chips(
        "Choose a mark, then tap its spaces",
        marks.map((one) => [one, one.label || plain(one.key)]),
        mark,
        choose,
      ),
      map.element,
      h("div.row", map.zoomButtons(), amounts, undo),
      status,
      boardOptions(draft),
    ],
    finish: () => draft.saved().then(() => get("/api/teach/proof")),
  };
}
