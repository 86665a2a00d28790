// What each game declares of itself. Both pages read it here, and name no game themselves.
import { get } from "./api.js";

/** By key, once `loadGames` has finished. */
export const games = {};

export async function loadGames() {
  if (!Object.keys(games).length) Object.assign(games, (await get("/api/about")).games);
}

const TURN_KEEPING = ["positions", "turn", "waiting_for", "winner"];
const extras = (state) => Object.entries(state ?? {}).filter(([key]) => !TURN_KEEPING.includes(key));
const isPerPlayer = (value) => value !== null && typeof value === "object";

/** The game's own words for a player, such as the form that they are in. */
export const traitsOf = (state, piece) =>
  extras(state).flatMap(([, value]) => (isPerPlayer(value) && typeof value[piece] === "string" ? [value[piece]] : []));

/** Each item of the game, with the space where it lies or the player who carries it. */
export const itemsOf = (state) => extras(state).filter(([, value]) => !isPerPlayer(value));

export const carriedBy = (state, piece) =>
  itemsOf(state).flatMap(([item, holder]) => (holder === piece ? [item] : []));
