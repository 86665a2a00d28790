// What each game declares of itself. Both pages read it here, and name no game themselves.
import { get } from "./api.js";

/** By key, once `loadGames` has finished. */
export const games = {};

export async function loadGames() {
  if (!Object.keys(games).length) Object.assign(games, (await get("/api/about")).games);
}

/** Whether each player has one piece on a numbered path. */
export const isTrack = (game) => games[game]?.taught === "track";

const TURN_KEEPING = ["positions", "turn", "waiting_for", "winner"];
/** Only on a track, where a position is one number, does the rest of a state tell of traits and items. */
const isOfATrack = (state) => Object.values(state?.positions ?? {}).some(Number.isInteger);
const extras = (state) =>
  isOfATrack(state) ? Object.entries(state).filter(([key]) => !TURN_KEEPING.includes(key)) : [];
const isPerPlayer = (value) => value !== null && typeof value === "object";

/** The game's own words for a player, such as the form that they are in. */
export const traitsOf = (state, piece) =>
  extras(state).flatMap(([, value]) => (isPerPlayer(value) && typeof value[piece] === "string" ? [value[piece]] : []));

/** Each item of the game, with the space where it lies or the player who carries it. */
export const itemsOf = (state) => extras(state).filter(([, value]) => !isPerPlayer(value));

export const carriedBy = (state, piece) =>
  itemsOf(state).flatMap(([item, holder]) => (holder === piece ? [item] : []));
