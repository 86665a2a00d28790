// Choosing a board and who plays on it.
import { get, post, send } from "./api.js";
import { ask, backTo, button, complain, field, fill, h, select, tick } from "./dom.js";
import { games } from "./games.js";
import { t } from "./language.js";
import { onShelfChange } from "./live.js";
import { odds } from "./odds.js";
import { isTheRightBoard } from "./our-board.js";
import { boardName, gameName, plain, swatch } from "./words.js";

const SEATS = 4;
const PREFERRED = "new-game-table";

/** The board that is chosen when this screen next opens. */
export const preferBoard = (key) => sessionStorage.setItem(PREFERRED, key);

export const gameIsUnderWay = ({ state }) => Boolean(state && !state.winner && !state.outcome);

/** Games that were replaced, or that OOPS unwound. Each is known by its board and where everybody stood. */
function earlierGames(earlier, tables) {
  function row({ key, table, game, standing, unwound }) {
    const shelved = tables.find((one) => one.key === table);
    const facts = unwound ? `${t("Before the OOPS")} · ${standing}` : standing;
    const words = [h("bdi", shelved ? boardName(shelved) : gameName(game)), h("div.hint", facts)];
    return button(h("div", words), async () => {
      await post("/api/go-back", { key });
      location.hash = "play";
    });
  }

  if (!earlier.length) return null;
  return h(
    "section.card",
    h("h2", t("Go back to an earlier game")),
    h("div.stack", earlier.map(row)),
    h("p.hint", t("The game that is going on is kept here in its turn.")),
  );
}

/** The house rules that suit small children, who is on the younger rules, and the odds that these give. */
function easierRules(settings, nameOf) {
  const [element, chances] = [h("div.card"), odds()];
  const [house, younger] = [{}, {}];
  const wasYounger = (piece) => Boolean(settings.children[piece]?.younger);
  const isYounger = (piece) => younger[piece] ?? wasYounger(piece);
  const offeredIn = (game) => [...games[game].offered_rules, games[game].rule_for_mixed_ages].filter(Boolean);

  function inForce(game, children) {
    const { house_rules: rules, usual, usual_for_younger } = games[game];
    const saved = settings.house[game] ?? (children.some(isYounger) ? usual_for_younger : usual);
    return rules.filter((rule) => house[rule] ?? saved.includes(rule));
  }

  function draw({ key, game }, children) {
    const players = () => children.map((piece) => ({ name: nameOf(piece), younger: isYounger(piece) }));
    const showOdds = () => chances.show(key, inForce(game, children), players());
    const noting = (choices, name) => (on) => {
      choices[name] = on;
      showOdds();
    };
    const ruleTick = (rule) =>
      tick(plain(rule), {
        checked: inForce(game, children).includes(rule),
        hint: t(games[game].house_rule_hints[rule] ?? ""),
        onchange: noting(house, rule),
      });
    const childTick = (piece) =>
      tick(t("Younger rules for {name}", { name: nameOf(piece) }), {
        checked: isYounger(piece),
        onchange: noting(younger, piece),
      });
    element.hidden = !offeredIn(game).length || !children.length;
    if (element.hidden) return fill(element);
    const ticks = [children.map(childTick), offeredIn(game).map(ruleTick)];
    fill(element, h("fieldset", h("legend", t("For small children")), ticks), chances.element);
    showOdds();
  }

  /** They are settings, so they hold for later games too. */
  async function keep(game, children) {
    if (element.hidden) return;
    for (const piece of children.filter((each) => isYounger(each) !== wasYounger(each))) {
      const was = settings.children[piece] ? { ...settings.children[piece], piece } : null;
      ({ settings } = await send("PATCH", "/api/family", { was, changes: { piece, younger: younger[piece] } }));
    }
    // Saving a rule that the voice would ask about is the answer to its question.
    for (const rule of offeredIn(game).filter((each) => each in house || games[game].offered_rules.includes(each)))
      await send("PATCH", "/api/house-rules", { game, rule, chosen: inForce(game, children).includes(rule) });
  }

  return { element, draw, keep };
}

export async function newGame(signal, refresh) {
  const [tables, view, earlier] = await Promise.all(["tables", "view", "earlier-games"].map((x) => get(`/api/${x}`)));
  const preferred = sessionStorage.getItem(PREFERRED) ?? view.table;
  sessionStorage.removeItem(PREFERRED);
  let table = tables.find(({ key }) => key === preferred) ?? tables[0];
  let [pieces, children, robot] = [[], [], null];
  const [who, rival, order] = [h("div"), h("div"), h("p.hint", { role: "status" })];
  const go = button(t("Set the game up"), start, ".primary");
  const nameOf = (piece) => view.settings.children[piece]?.name || plain(piece);
  const easier = easierRules(view.settings, nameOf);

  function drawOrder() {
    easier.draw(table, children);
    const free = pieces.filter((piece) => !children.includes(piece));
    const room = children.length > 0 && children.length < SEATS;
    if (!room || !free.includes(robot)) robot = null;
    const options = [
      [null, t("No")],
      ...free.map((piece) => [piece, t("Yes, with the {piece} piece", { piece: t(piece) })]),
    ];
    const choice = select(options, robot, (piece) => (robot = piece));
    fill(rival, room && free.length > 0 && field(t("Does the companion play too?"), choice));
    for (const box of who.querySelectorAll("input")) box.disabled = !box.checked && children.length >= SEATS;
    go.textContent = children.length ? t("Start the game") : t("Set the game up");
    order.textContent = children.length
      ? t("Order of play: {names}.", { names: children.map(nameOf).join(", ") })
      : t("Tick the youngest first. Or tick nobody, and the companion will ask.");
  }

  function pieceTick(piece) {
    const onchange = (checked) => {
      children = checked ? [...children, piece] : children.filter((other) => other !== piece);
      drawOrder();
    };
    return tick([swatch(piece), h("bdi", nameOf(piece))], { checked: children.includes(piece), onchange });
  }

  async function choose(chosen) {
    table = chosen;
    const theirs = await get(`/api/tables/${table.key}/pieces`);
    if (table !== chosen) return;
    pieces = theirs;
    children = children.filter((piece) => pieces.includes(piece));
    fill(who, pieces.map(pieceTick));
    drawOrder();
  }

  async function start() {
    const now = await get("/api/view");
    const midGame = gameIsUnderWay(now) && now.has_begun;
    if (midGame && !(await ask(t("Leave the game that is going on?"), t("Start the new one")))) return;
    if (children.length && !(await isTheRightBoard(table))) return;
    await easier.keep(table.game, children);
    await post("/api/new-game", {
      table: table.key,
      players: robot ? [...children, robot] : children,
      robot,
    });
    location.hash = "play";
  }

  const boardTick = (one) =>
    tick(h("bdi", boardName(one)), {
      radio: "board",
      checked: one === table,
      hint: one.printed ? t("Printed kit") : t("Taught · {game}", { game: gameName(one.game) }),
      onchange: () => choose(one).catch(complain),
    });

  onShelfChange(signal, tables, () => {
    preferBoard(table.key);
    refresh();
  });
  await choose(table).catch(complain);
  return [
    backTo("play", t("Play")),
    h("h1", t("New game")),
    h("div.card", h("fieldset", h("legend", t("Which board?")), tables.map(boardTick))),
    h("div.card", h("fieldset", h("legend", t("Who is playing?")), who), order, rival),
    easier.element,
    go,
    earlierGames(earlier, tables),
  ];
}
