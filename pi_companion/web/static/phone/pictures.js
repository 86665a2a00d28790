// The picture for what a button means: the game's own if it declares one, or else the companion's.

export const spriteUrl = (name) => `/api/phone/pictures/${name}`;

const [NO, YES] = [spriteUrl("icon-refuse"), spriteUrl("icon-follow")];
const DRAWN_HERE = ["players", "deal", "count", "hand-over", "finish"];
const COMPANIONS = {
  previous: spriteUrl("icon-previous"),
  next: spriteUrl("icon-next"),
  "count-back": spriteUrl("icon-previous"),
  ...Object.fromEntries(["no", "no-throw", "not-now", "leave", "new-game"].map((meaning) => [meaning, NO])),
  ...Object.fromEntries(["yes", "join"].map((meaning) => [meaning, YES])),
  ...Object.fromEntries(DRAWN_HERE.map((meaning) => [meaning, `/static/phone/pictures/${meaning}.svg`])),
};

/** The face that GO would accept, while a throw is being tapped in. */
export const faceOnOffer = (state) => (state?.buttons.go === "accept" ? state.entered.at(-1) : undefined);

function pictureOf(meaning, game, face) {
  if (meaning === "count" && face) return `/api/phone/faces/${encodeURIComponent(face)}`;
  const declared = game?.pictures[meaning];
  return declared ? spriteUrl(declared) : COMPANIONS[meaning];
}

/** Put it in an <img>, which is hidden if there is none. */
export function showPicture(image, meaning, game, face) {
  const url = pictureOf(meaning, game, face);
  image.hidden = !url;
  if (url && image.getAttribute("src") !== url) image.src = url;
}
