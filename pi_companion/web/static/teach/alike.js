// The spaces that look like one that a grown-up has just marked.
import { post } from "../api.js";

const MOST_RIVALS = 50;

/** None of the `settled` is given, nor any that is more like one of those with another mark. A failure gives none. */
export async function spacesLike(draft, example, kind, settled) {
  const rivals = settled.filter((spot) => spot !== example && spot.kind !== kind).slice(0, MOST_RIVALS);
  const body = { spot: example.id, rivals: rivals.map(({ id }) => id) };
  const ids = await draft.saved().then(() => post("/api/teach/alike", body)).catch(() => []);
  return draft.spots.slice(1, -1).filter((spot) => ids.includes(spot.id) && !settled.includes(spot));
}
