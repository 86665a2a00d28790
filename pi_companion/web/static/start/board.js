// The board: print ours or teach the family's own, until the camera knows it.
import { get, post, send } from "../api.js";
import { clearTheDraft } from "../boards.js";
import { button, h } from "../dom.js";
import { games } from "../games.js";
import { kitDownloads } from "../kit.js";
import { t, worded } from "../language.js";
import { livePicture, repeat } from "../live.js";
import { beginLike } from "../teach/like.js";
import { boardName } from "../words.js";
import { Check, picture, task } from "./parts.js";

const isDraftOf = (game) => (draft) => draft.plan.game === game && !draft.table && !draft.drawn;

/** A box that needs no name and has no rules to choose goes straight to its picture. */
async function teach(game) {
  if (!(await clearTheDraft(isDraftOf(game)))) return;
  if (!(await get("/api/teach")).draft) {
    const { box, boards, title, taught } = games[game];
    const name = box.board_name || (taught === "track" ? "" : title);
    const changes = { name: t(name), step: box.board_name ? "photo" : "game" };
    beginLike(game, boards[0])(changes);
    await post("/api/teach");
    await send("PATCH", "/api/teach", { changes });
  }
  location.hash = "teach";
}

export function teachStep({ state }) {
  const { box, taught } = games[state.choices.box];
  const how = {
    track: t("You take a picture of the empty board, draw a finger along its path, and tap its special spaces. Then you show it the pieces."),
    ring: t("You take a picture of the empty board and tap four of its spaces. Then you show it the pieces."),
    loose: t("It has no board to learn. You only show it each side of the die."),
  };
  return {
    content: [
      picture(taught === "loose" ? "throw" : "teach"),
      h("p", t("The companion has never seen your box: {name}. You teach it once, and it remembers.", { name: t(box.name) })),
      h("p", how[taught]),
      button(t("Teach it now"), () => teach(state.choices.box), ".primary"),
    ],
  };
}

function printing(table) {
  const kit = kitDownloads(table);
  return [
    task(
      picture("print"),
      h("p", t("Download the board, and print it in colour at actual size.")),
      h("div.row.even", kit.buttons),
      kit.colourIn,
    ),
    task(picture("glue"), h("p", t("Cut out its four parts, and glue them together so that the black diamonds are whole. Fold the pieces."))),
  ];
}

/** There is no way on until this very board is seen, or the voice would name spaces that aren't there. */
export function layStep({ table, signal, setReady }) {
  const check = new Check(t("Looking for the board…"));
  const hasKit = table.printed || table.drawn;
  const isDieAlone = !hasKit && games[table.game].taught === "loose";
  const notOurs = h("p.hint", t("Is your board from a shop? Then it has to be taught."), " ", h("a", { href: "#start/game" }, t("Choose its box")));
  const look = async () => {
    const { seen, advice } = await get(`/api/camera/board/${table.key}`);
    const tips = advice.map(({ message }) => worded(message));
    if (seen) check.show("done", t("It can see {name}.", { name: boardName(table) }), ...tips);
    else check.show("waiting", isDieAlone ? t("It can't see the die yet.") : t("It can't see this board yet."), ...tips);
    notOurs.hidden = seen || !hasKit;
    setReady(seen);
  };
  repeat(signal, 1200, look, (error) => (check.show("trouble", error.message), setReady(false)));
  const lay = isDieAlone ? t("Put the game's die under the camera.") : t("Lay it under the camera, any way round.");
  return {
    check,
    content: [
      h("ol.tasks", hasKit && printing(table), task(livePicture(signal, "plain", t("What the camera sees now")), h("p", lay), notOurs)),
    ],
  };
}
