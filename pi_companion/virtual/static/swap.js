// Two covers are swapped on the companion's word alone: it can't see that done, so the page keeps track.

import { coverName, isCover, isTurned } from "./tabletop.js";

let lastHeard = null;
/** The count of throws when the swap was asked for. The next throw lets it go. */
let askedAt = null;
let orderWhenSeen = null;

/** The name of the things to be swapped, while that has been asked for and not done. */
export function swapOwed({ things, die }, { said, scene }) {
  const order = things.filter(isCover).map(({ name }) => name).join();
  const news = said.filter(({ number }) => number > (lastHeard ?? Infinity));
  lastHeard = said.at(-1)?.number ?? 0;
  if (things.some(isTurned)) orderWhenSeen = order;
  if (news.some(({ phrase }) => phrase.endsWith(`.swap-${coverName()}s`))) {
    askedAt = die.throws;
    orderWhenSeen ??= order;
  }
  if (askedAt !== null && (askedAt !== die.throws || order !== orderWhenSeen || scene !== "game")) {
    askedAt = orderWhenSeen = null;
  }
  return askedAt === null ? null : coverName();
}
