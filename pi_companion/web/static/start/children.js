// Who is playing. Each name is said aloud, which tries the speaker too.
import { get, post, send } from "../api.js";
import { complain, field, h, tick, ticked } from "../dom.js";
import { games } from "../games.js";
import { t, worded } from "../language.js";
import { repeat } from "../live.js";
import { isSmall, profilesIn } from "../profiles.js";
import { plain, swatch } from "../words.js";
import { Check, picture } from "./parts.js";
import { choose, pause } from "./state.js";

const SEATS = 4;

/** A child who is known keeps their profile, and so does whoever had this piece before. */
async function seat({ piece, name, age }, about) {
  const change = async (was, changes) => (await send("PATCH", "/api/family", { was, changes })).settings;
  const named = (settings) => profilesIn(settings).find((child) => child.name.toLowerCase() === name.toLowerCase());
  const { settings } = await get("/api/view");
  const holder = profilesIn(settings).find((child) => child.piece === piece);
  if (!name && holder?.name) await change(holder, { piece: null });
  if (!name && !age) return;
  const child = name ? (named(settings) ?? named(await change(null, { name }))) : holder?.name ? null : holder;
  const isNewlySmall = isSmall(age, about) && age !== child?.age;
  await change(child ?? null, { piece, age: age ?? child?.age ?? null, ...(isNewlySmall && { younger: true }) });
}

function childRow(piece, child, changed) {
  const plays = h("input", { type: "checkbox", checked: Boolean(child?.name), onchange: changed });
  const name = h("input", { value: child?.name, maxlength: 40, dir: "auto", autocomplete: "off", spellcheck: "false" });
  const age = h("input", { type: "number", min: 1, max: 120, value: child?.age });
  name.addEventListener("input", () => ((plays.checked ||= Boolean(name.value.trim())), changed()));
  name.addEventListener("change", () => name.value.trim() && post("/api/say", { text: name.value.trim() }).catch(complain));
  return {
    element: h("fieldset.child", { "aria-label": plain(piece) }, ticked([swatch(piece), plain(piece)], plays), field(t("Name"), name), field(t("Age"), age)),
    read: () => plays.checked && { piece, name: name.value.trim(), age: Number(age.value) || null },
  };
}

export async function childrenStep({ table, about, signal, setReady }) {
  const [pieces, { settings }] = await Promise.all([get(`/api/tables/${table.key}/pieces`), get("/api/view")]);
  const game = games[table.game];
  const rows = pieces.map((piece) => childRow(piece, settings.children[piece], changed));
  const children = () => rows.map((row) => row.read()).filter(Boolean);
  const spare = () => pieces.find((piece) => children().every((child) => child.piece !== piece));
  const [check, rival] = [new Check(""), h("input", { type: "checkbox", checked: true, disabled: game.fewest_players > 1 })];
  const rivalRow = ticked(t("The companion plays too"), rival);
  const isChosen = (rule) => (settings.house[table.game] ?? game.usual).includes(rule);
  const rules = Object.fromEntries(game.offered_rules.map((rule) => [rule, isChosen(rule)]));
  const ruleTick = (rule) =>
    tick(plain(rule), { checked: isChosen(rule), hint: t(game.house_rule_hints[rule] ?? ""), onchange: (on) => (rules[rule] = on) });
  const forMixedAges = h("div", game.rule_for_mixed_ages ? ruleTick(game.rule_for_mixed_ages) : null);
  let silence = null;

  function changed() {
    const all = children();
    const names = all.map(({ piece, name }) => name || plain(piece));
    const twice = new Set(names.map((name) => name.toLowerCase())).size < names.length;
    forMixedAges.hidden = new Set(all.map(({ age }) => isSmall(age, about))).size < 2;
    rivalRow.hidden = all.length !== 1 || !spare() || game.taught === "loose";
    if (!all.length) check.show("waiting", t("Type a name beside each piece that is playing."));
    else if (all.length > SEATS) check.show("trouble", t("Up to four can play."));
    else if (twice) check.show("trouble", t("Two children have the same name. Add a letter to one."));
    else if (silence) check.show("trouble", t("The companion can't speak just now."), silence);
    else check.show("done", t("Playing: {names}.", { names: names.join(", ") }));
    setReady(all.length > 0 && all.length <= SEATS && !twice);
  }

  async function finish() {
    const all = children();
    if (all.every(({ age }) => age)) all.sort((one, other) => one.age - other.age);
    for (const child of all) await seat(child, about);
    for (const [rule, chosen] of Object.entries(rules)) await send("PATCH", "/api/house-rules", { game: table.game, rule, chosen });
    const robot = !rivalRow.hidden && rival.checked ? spare() : null;
    await choose({ finished: true });
    await pause(false);
    await post("/api/new-game", { table: table.key, players: [...all.map(({ piece }) => piece), ...(robot ? [robot] : [])], robot });
  }

  repeat(signal, 1000, async () => {
    const { speaker } = (await get("/api/view")).fault_messages;
    silence = speaker ? worded(speaker) : null;
    changed();
  });
  changed();
  return {
    check,
    onward: t("Start the game"),
    finish,
    content: [
      h("div.task", picture("children"), h("p", t("The companion says each name as you finish typing it. If you hear nothing, turn the sound up. A child of three gets gentler rules."))),
      h("div.card", rows.map((row) => row.element), rivalRow, game.offered_rules.map(ruleTick), forMixedAges),
    ],
  };
}
