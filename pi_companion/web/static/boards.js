// The shelf: every board that the companion knows.
import { download, get, post, send } from "./api.js";
import { ask, button, fileButton, h, toast } from "./dom.js";
import { games, isTrack } from "./games.js";
import { kitDownloads } from "./kit.js";
import { t } from "./language.js";
import { onShelfChange } from "./live.js";
import { gameIsUnderWay, preferBoard } from "./new-game.js";
import { boardName, gameName } from "./words.js";

const tableButton = (table, label, action, look = "") =>
  button(label, action, look, { "aria-label": `${label}: ${boardName(table)}` });

/** There is one draft at a time, so any other must go first. Gives false if the grown-up would rather keep it. */
export async function clearTheDraft(isWanted) {
  const { draft, blank } = await get("/api/teach");
  if (!draft || isWanted(draft)) return true;
  const name = draft.plan.name || t("a new board");
  const warning = h("p", t("You were still working on {name}. That work will be lost.", { name }));
  if (!blank && !(await ask(t("Throw the unfinished work away?"), t("Throw it away"), warning)))
    return false;
  await send("DELETE", `/api/teach?draft=${draft.id}&revision=${draft.revision}`);
  return true;
}

async function edit(table) {
  if (!(await clearTheDraft((draft) => draft.table === table.key))) return;
  await post("/api/teach/open", { table: table.key });
  location.hash = "teach";
}

async function makeUp() {
  if (!(await clearTheDraft((draft) => draft.drawn && !draft.table))) return;
  await post("/api/teach/make-up");
  location.hash = "teach";
}

async function remove(table) {
  const view = await get("/api/view");
  const warnings = [
    view.table === table.key &&
      gameIsUnderWay(view) &&
      h(
        "p.note.bad",
        t("A game is being played on this board. The camera will no longer follow its pieces."),
      ),
    h("p", t("You would have to teach or import it again.")),
  ];
  if (await ask(t("Remove {name}?", table), t("Remove"), warnings))
    await send("DELETE", `/api/tables/${table.key}`);
}

function tableCard(table, refresh) {
  const play = () => {
    preferBoard(table.key);
    location.hash = "new-game";
  };
  const save = () => download(`/api/tables/${table.key}/export`, `${table.name}.board.zip`);
  const forgetDie = () => send("DELETE", `/api/tables/${table.key}/die`).then(refresh);
  const facts = { game: table.printed ? t("Our own board") : gameName(table.game), number: table.length };
  const isDieAlone = !table.printed && !table.drawn && games[table.game].taught === "loose";
  const otherHint = isDieAlone ? t("{game} · known by its die", facts) : facts.game;
  const canEdit = !table.drawn || isTrack(table.game);
  const kit = kitDownloads(table);
  return h(
    "section.card",
    h(
      "div.row",
      h(isDieAlone ? "img.thumb.whole" : "img.thumb", { src: `/api/tables/${table.key}/picture?${table.edition}`, alt: "", loading: "lazy" }),
      h(
        "div.grow",
        h("h3", h("bdi", boardName(table))),
        h("p.hint", isTrack(table.game) ? t("{game} · finish on {number}", facts) : otherHint),
      ),
    ),
    h(
      "div.row.even",
      tableButton(table, t("Play"), play, ".primary"),
      table.printed ? kit.buttons : canEdit && tableButton(table, t("Edit"), () => edit(table)),
    ),
    table.printed &&
      table.edition > 0 &&
      tableButton(table, t("Use the kit's die again"), forgetDie, ".quiet"),
    table.drawn && h("div.row.even", kit.buttons),
    (table.printed || table.drawn) && kit.colourIn,
    !table.printed &&
      h(
        "div.row.even",
        tableButton(table, t("Export"), save, ".quiet"),
        tableButton(table, t("Remove"), () => remove(table).then(refresh), ".quiet.danger"),
      ),
  );
}

function teachingLink(draft) {
  if (draft?.table) return t("Carry on editing {name}", draft.plan);
  if (draft?.drawn) return t("Carry on making your board");
  return draft?.plan.name || draft?.photo ? t("Carry on teaching") : t("Teach a board");
}

export async function boards(signal, refresh) {
  const [tables, about, { draft }] = await Promise.all(
    ["tables", "about", "teach"].map((x) => get(`/api/${x}`)),
  );
  const cards = (printed) =>
    tables.filter((one) => one.printed === printed).map((one) => tableCard(one, refresh));
  const importFile = async (file) => {
    if (file.size > about.largest_import)
      throw new Error(t("That file is too large to be an exported board."));
    const table = await post("/api/import", file);
    await refresh();
    toast(t("{name} is on the shelf.", table));
  };
  onShelfChange(signal, tables, refresh);
  return [
    h("h1", t("Boards")),
    about.guided_start && h("a.button", { href: "#start" }, t("Set up another game or camera, step by step")),
    h(
      "section.card",
      h("p", t("Teach the companion a board that you own. Draw along its path, and show it the pieces.")),
      h("a.button.primary", { href: "#teach" }, teachingLink(draft)),
      h(
        "div.row.even",
        h("a.button", { href: "#aim" }, t("Aim the camera")),
        fileButton(t("Import a board"), ".zip,application/zip", importFile),
      ),
    ),
    h(
      "section.card",
      h("p", t("Or let a child invent a game. The companion draws it for you to print.")),
      button(t("Make up a board"), makeUp),
    ),
    tables.some((one) => !one.printed) && [h("h2", t("Your boards")), cards(false)],
    h("h2", t("Print and play")),
    h("p.hint", t("These are our own boards, and need no teaching. A board from a shop is different, and does.")),
    cards(true),
  ];
}
