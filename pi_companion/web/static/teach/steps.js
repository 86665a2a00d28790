// The steps of teaching, in order. `build(draft, about, signal)` gives a step's `content`, and may give:
// `tools` to go beside its onward button, that button's label as `onward`, and a `finish`
// that throws or gives false if the grown-up can't go on yet. A step is shut until the draft has what it `needs`.
import { t } from "../language.js";
import { gameName, plain } from "../words.js";
import { gameStep } from "./game.js";
import { marksStep } from "./marks.js";
import { FEWEST_SPACES, pathStep } from "./path.js";
import { photoStep } from "./photo.js";
import { piecesStep } from "./pieces.js";
import { tryStep } from "./try-out.js";

const photo = (draft) => Boolean(draft.photo);
const path = (draft) => photo(draft) && draft.spots.length >= FEWEST_SPACES;

export const STEPS = [
  {
    key: "game",
    title: t("Name, game and rules"),
    build: gameStep,
    summary: ({ plan }) => `${plan.name} · ${gameName(plan.game)}`,
  },
  {
    key: "photo",
    title: t("The empty board"),
    build: photoStep,
    summary: () => t("Take its picture again"),
  },
  {
    key: "path",
    title: t("The spaces"),
    build: pathStep,
    needs: photo,
    summary: ({ spots }) => t("The finish is on {number}", { number: Math.max(0, spots.length - 1) }),
  },
  {
    key: "marks",
    title: t("The special spaces"),
    build: marksStep,
    needs: path,
    summary: (draft) =>
      t("{number} marked", { number: draft.spots.filter((spot) => draft.isMarked(spot)).length }),
  },
  {
    key: "pieces",
    title: t("The pieces"),
    build: piecesStep,
    needs: path,
    summary: ({ shown }) => shown.map(([piece]) => plain(piece)).join(", "),
  },
  {
    key: "try",
    title: t("Try it out"),
    build: tryStep,
    needs: path,
    summary: () => t("See what the camera makes of it"),
  },
];

export const isOpen = (step, draft) => step.needs?.(draft) ?? true;
