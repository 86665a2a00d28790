// Two covers are swapped on the companion's word alone: it can't see that done, so the page keeps track.

import { coverName, isCover, isTurned } from "./tabletop.js";

let orderWhenSeen = null;
let wasAskedFor = false;

/** The name of the things to be swapped, from when that is asked for until it is done or the voice moves on. */
export function swapOwed({ things }, { latestPhrases, scene }) {
  const order = things.filter(isCover).map(({ name }) => name).join();
  const isAskedFor = scene === "game" && latestPhrases.some((phrase) => phrase.endsWith(`.swap-${coverName()}s`));
  if (wasAskedFor && !isAskedFor) orderWhenSeen = null;
  wasAskedFor = isAskedFor;
  if (things.some(isTurned)) orderWhenSeen = order;
  if (isAskedFor) orderWhenSeen ??= order;
  return isAskedFor && order === orderWhenSeen ? coverName() : null;
}
