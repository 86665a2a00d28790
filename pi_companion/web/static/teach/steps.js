// The steps of teaching, in order. `build(draft, about, signal)` gives a step's `content`, and may give:
// `tools` to go beside its onward button, that button's label as `onward`, and a `finish`
// that throws or gives false if the grown-up can't go on yet. After another phone's change it is built afresh,
// unless it gives a `redraw`. A step is shut until the draft has what it `needs`, and is left out of any draft
// that it is not `meantFor`.
import { t } from "../language.js";
import { gameName, plain } from "../words.js";
import { facesToShow } from "./die.js";
import { lengthStep, previewStep } from "./drawn.js";
import { facesShown, facesStep } from "./faces.js";
import { gameStep } from "./game.js";
import { marksStep } from "./marks.js";
import { FEWEST_SPACES, pathStep } from "./path.js";
import { photoStep } from "./photo.js";
import { picturedStep } from "./pictured.js";
import { piecesStep } from "./pieces.js";
import { placesStep, startsStep } from "./ring.js";
import { tryStep } from "./try-out.js";

const photo = (draft) => Boolean(draft.photo);
const path = (draft) => photo(draft) && draft.spots.length >= FEWEST_SPACES;

const drawn = (draft) => draft.drawn;
const photographed = (draft) => !draft.drawn;
const loose = (draft) => draft.way === "loose";
const ring = (draft) => draft.way === "ring";
const track = (draft) => draft.way === "track";
const traced = (draft) => track(draft) && photographed(draft);
const placed = (draft) => loose(draft) || (path(draft) && (track(draft) || draft.plan.laid_out));
const finish = ({ spots }) => t("The finish is on {number}", { number: Math.max(0, spots.length - 1) });

const STEPS = [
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
    meantFor: (draft) => photographed(draft) && !loose(draft),
    summary: () => t("Take its picture again"),
  },
  {
    key: "path",
    title: t("The spaces"),
    build: pathStep,
    meantFor: traced,
    needs: photo,
    summary: finish,
  },
  {
    key: "places",
    title: t("The spaces"),
    build: placesStep,
    meantFor: ring,
    needs: photo,
    summary: () => t("Move a space, or change a colour"),
  },
  {
    key: "starts",
    title: t("The pieces"),
    build: startsStep,
    meantFor: ring,
    needs: placed,
    summary: () => t("Take their picture again"),
  },
  { key: "length", title: t("How long is it?"), build: lengthStep, meantFor: drawn, summary: finish },
  {
    key: "marks",
    title: t("The special spaces"),
    build: (draft) => (draft.isAskedByPictures ? picturedStep(draft) : marksStep(draft)),
    meantFor: track,
    needs: path,
    summary: (draft) =>
      t("{number} marked", { number: draft.spots.filter((spot) => draft.isMarked(spot)).length }),
  },
  {
    key: "pieces",
    title: t("The pieces"),
    build: piecesStep,
    meantFor: traced,
    needs: path,
    summary: ({ shown }) => shown.map(([piece]) => plain(piece)).join(", "),
  },
  {
    key: "faces",
    title: t("The die"),
    build: facesStep,
    meantFor: (draft) => photographed(draft) && facesToShow(draft).length > 0,
    needs: placed,
    summary: (draft) => facesShown(draft).map((face) => t(face)).join(", "),
  },
  {
    key: "try",
    title: t("Try it out"),
    build: tryStep,
    meantFor: photographed,
    needs: placed,
    summary: () => t("See what the camera makes of it"),
  },
  {
    key: "preview",
    title: t("Your board"),
    build: previewStep,
    meantFor: drawn,
    summary: () => t("See how it will look"),
  },
];

export const stepsOf = (draft) => STEPS.filter((step) => step.meantFor?.(draft) ?? true);
export const isOpen = (step, draft) => step.needs?.(draft) ?? true;
