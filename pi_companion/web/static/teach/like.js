// A box that is no track takes its rules from the one of its game's own boards that it is like.
import { same } from "./merge.js";

/** A change to the plan that begins it afresh. A track has no such `board`. */
export const beginLike = (game, board) => (plan) =>
  Object.assign(plan, { game, spots: [], laid_out: false, other_settings: structuredClone(board?.settings ?? {}) });

/** A ring's sizes and colours are found in its picture, so only the settings that are words say what it is like. */
export function boardItIsLike(draft) {
  const counts = ([, value]) => draft.way !== "ring" || typeof value === "string";
  const agrees = ([key, value]) => same(value, draft.plan.other_settings[key]);
  return draft.game.boards.find(({ settings }) => Object.entries(settings).filter(counts).every(agrees));
}
