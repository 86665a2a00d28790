// Choosing a board and who plays on it.
import { get, post } from "./api.js";
import { ask, backTo, button, complain, field, fill, h, select, tick } from "./dom.js";
import { t } from "./language.js";
import { onShelfChange } from "./live.js";
import { boardName, gameName, plain, spaceName, swatch } from "./words.js";

const SEATS = 4;
const PREFERRED = "new-game-table";

/** The board that is chosen when this screen next opens. */
export const preferBoard = (key) => sessionStorage.setItem(PREFERRED, key);

export const gameIsUnderWay = ({ state }) => Boolean(state && !state.winner);

/** Games that were replaced, or that OOPS unwound. Each is known by its board and where everybody stood. */
function earlierGames({ earlier_games: games, settings }, tables) {
  function row({ key, table, game, standing, unwound }) {
    const shelved = tables.find((one) => one.key === table);
    const standings = standing.filter(({ about }) => about).map(
      ({ about: piece, facts: { space } }) => `${settings.children[piece]?.name || plain(piece)}: ${spaceName(space)}`,
    );
    const facts = [...(unwound ? [t("Before the OOPS")] : []), ...standings].join(" · ");
    const words = [h("bdi", shelved ? boardName(shelved) : gameName(game)), h("div.hint", facts)];
    return button(h("div", words), async () => {
      await post("/api/go-back", { key });
      location.hash = "play";
    });
  }

  if (!games.length) return null;
  return h(
    "section.card",
    h("h2", t("Go back to an earlier game")),
    h("div.stack", games.map(row)),
    h("p.hint", t("The game that is going on is kept here in its turn.")),
  );
}

export async function newGame(signal, refresh) {
  const [tables, view] = await Promise.all([get("/api/tables"), get("/api/view")]);
  const preferred = sessionStorage.getItem(PREFERRED) ?? view.table;
  sessionStorage.removeItem(PREFERRED);
  let table = tables.find(({ key }) => key === preferred) ?? tables[0];
  let [pieces, children, robot] = [[], [], null];
  const [who, rival, order] = [h("div"), h("div"), h("p.hint", { role: "status" })];
  const go = button(t("Set the game up"), start, ".primary");
  const nameOf = (piece) => view.settings.children[piece]?.name || plain(piece);

  function drawOrder() {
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
    const midGame = gameIsUnderWay(now) && Object.values(now.state.positions).some((space) => space > 0);
    if (midGame && !(await ask(t("Leave the game that is going on?"), t("Start the new one")))) return;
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
    go,
    earlierGames(view, tables),
  ];
}
