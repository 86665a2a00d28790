// Joins two plans that were each changed from the same one. Where both changed the same thing, ours stands.

const inKeyOrder = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byName)) : value;
const byName = ([one], [other]) => (one < other ? -1 : 1);

export const same = (one, other) => JSON.stringify(one, inKeyOrder) === JSON.stringify(other, inKeyOrder);

const whole = (base, ours, theirs) => (same(ours, base) ? theirs : ours);

/** Key by key. `ways` has the function for each key whose value has parts of its own. */
function byKey(base, ours, theirs, ways = {}) {
  const merged = Object.keys({ ...theirs, ...ours }).map((key) => {
    const values = [base[key], ours[key], theirs[key]];
    const bothChanged = values.every(Boolean) && !same(values[0], values[1]) && !same(values[0], values[2]);
    return [key, ((bothChanged && ways[key]) || whole)(...values)];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** Space by space. A pattern repeats to the finish, so it may be shorter than the others. */
function colours(...patterns) {
  const length = Math.max(...patterns.map((pattern) => pattern.length));
  return Array.from({ length }, (_, space) => whole(...patterns.map((each) => each[space % each.length])));
}

/** A space either does something or leads somewhere, so those two go together. */
function spot(...versions) {
  return { ...byKey(...versions), ...whole(...versions.map(({ kind, to }) => ({ kind, to }))) };
}

function spots(base, ours, theirs) {
  const [was, mine] = [base, ours].map((list) => new Map(list.map((each) => [each.id, each])));
  const merged = theirs
    .filter(({ id }) => mine.has(id) || !was.has(id))
    .map((each) => (was.has(each.id) ? spot(was.get(each.id), mine.get(each.id), each) : each));
  let place = 0;
  for (const each of ours) {
    const found = merged.findIndex(({ id }) => id === each.id);
    if (found >= 0) place = found + 1;
    else if (!was.has(each.id)) merged.splice(place++, 0, each);
  }
  const ids = new Set(merged.map(({ id }) => id));
  return merged.map((each) => (ids.has(each.to) ? each : { ...each, to: null }));
}

const settings = (...versions) => byKey(...versions, { colours });

export const merged = (...plans) => structuredClone(byKey(...plans, { spots, other_settings: settings }));
