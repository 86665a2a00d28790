// Showing each piece, and the die with it.
import { button, fill, h, select, toast } from "../dom.js";
import { t } from "../language.js";
import { plain, spaceName, swatch } from "../words.js";
import { BoardMap } from "./map.js";

/** A plain space that no piece has had, spread along the path. */
function suggestSpot(draft) {
  const used = draft.shown.map(([, { spot }]) => spot);
  const inner = draft.spots.slice(1, -1);
  const free = inner.filter((spot) => !spot.kind && spot.to == null && !used.includes(spot.id));
  const options = free.length ? free : inner;
  return options[Math.floor(((0.2 * (used.length + 1)) % 1) * options.length)].id;
}

export function piecesStep(draft, { colours }) {
  const map = new BoardMap(draft, { onTap });
  const [picker, instruction] = [h("label.row.amount"), h("p.note.instruction", { role: "status" })];
  const learnt = h("ul.chips.learnt", { "aria-label": t("Pieces learnt") });
  let piece;

  function onTap(point) {
    map.chosen = map.spotNear(point)?.id ?? map.chosen;
    draw();
  }

  function nextPiece() {
    const known = draft.shown.map(([name]) => name);
    piece = colours.find((colour) => !known.includes(colour)) ?? colours[0];
    map.chosen = suggestSpot(draft);
    const choose = (colour) => {
      piece = colour;
      draw();
    };
    fill(
      picker,
      t("Piece"),
      select(
        colours.map((colour) => [colour, plain(colour)]),
        piece,
        choose,
      ),
    );
    draw();
  }

  async function photograph() {
    draw(t("Looking…"));
    try {
      await draft.withPictures("POST", "/pieces", { piece, spot: map.chosen });
    } catch (error) {
      draw();
      throw error;
    }
    const facts = { piece: t(piece), number: draft.pieces[piece].die };
    toast(
      facts.number
        ? t("Got the {piece} piece, and the die showed {number}. Take the piece off.", facts)
        : t("Got the {piece} piece, but no die was read. Take the piece off.", facts),
    );
    nextPiece();
  }

  function learntRow([name]) {
    const forget = async () => {
      await draft.withPictures("DELETE", `/pieces/${encodeURIComponent(name)}`);
      nextPiece();
    };
    const label = `${t("Remove")}: ${plain(name)}`;
    return h(
      "li.row",
      swatch(name),
      plain(name),
      button("×", forget, ".quiet.icon", { "aria-label": label }),
    );
  }

  function asking() {
    const facts = { piece: t(piece), place: spaceName(draft.numberOf(map.chosen), draft.spots.length - 1) };
    const words = t(
      "Stand the {piece} piece alone on {place}, or tap another space. Throw the die beside the board, and take your hands away.",
      facts,
    );
    return draft.shown.length ? `${t("Any more?")} ${words}` : words;
  }

  function draw(words = asking()) {
    instruction.textContent = words;
    fill(learnt, draft.shown.map(learntRow)).hidden = !draft.shown.length;
    map.draw();
  }

  nextPiece();
  return {
    content: [
      instruction,
      h("div.row", picker, button(t("Take the picture"), photograph, ".primary.grow")),
      learnt,
      map.element,
    ],
    tools: map.viewButtons(),
    redraw: () => (draft.numberOf(map.chosen) < 0 ? nextPiece() : draw()),
    finish() {
      if (!draft.shown.length) throw new Error(t("Show the companion at least one piece first."));
    },
  };
}
