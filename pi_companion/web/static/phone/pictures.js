// The picture for what a button means: the game's own if it declares one, or else the companion's.

export const spriteUrl = (name) => `/api/phone/pictures/${name}`;

const [NO, YES] = [spriteUrl("icon-refuse"), spriteUrl("icon-follow")];
const DRAWN_HERE = ["players", "deal", "count", "hand-over", "finish"];
const COMPANIONS = {
  previous: spriteUrl("icon-previous"),
  next: spriteUrl("icon-next"),
  ...Object.fromEntries(["no", "no-throw", "not-now", "leave", "new-game"].map((meaning) => [meaning, NO])),
  ...Object.fromEntries(["yes", "join"].map((meaning) => [meaning, YES])),
  ...Object.fromEntries(DRAWN_HERE.map((meaning) => [meaning, `/static/phone/pictures/${meaning}.svg`])),
};

/** Put it in an <img>, which is hidden if there is none. */
export function showPicture(image, meaning, game) {
  const declared = game?.pictures[meaning];
  const url = declared ? spriteUrl(declared) : COMPANIONS[meaning];
  image.hidden = !url;
  if (url && image.getAttribute("src") !== url) image.src = url;
}
