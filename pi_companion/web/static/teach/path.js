// Laying out the spaces: draw along the path or tap a grid's corners, then mend any by hand.
import { post } from "../api.js";
import { button, chips, complain, fill, h } from "../dom.js";
import { t } from "../language.js";
import { GridTool } from "./grid.js";
import { BoardMap, nearestTo, usualStep } from "./map.js";
import { distance } from "./viewport.js";

export const FEWEST_SPACES = 3;
const MOST_SPACES = 1001;
const LINE_STEP = 3; // Screen pixels between the points of a drawn line.

const pointOf = ([x, y]) => ({ x, y });

/** A ring is traced as a path is, but it is never a grid. */
export function pathStep(draft) {
  const isRing = draft.way === "ring";
  const map = new BoardMap(draft, { onTap, onGrab, discs: true });
  const grid = new GridTool((find) => look(async () => replaceAll((await find()).map(pointOf))));
  const [status, actions] = [h("p.note.instruction", { role: "status" }), h("div.row.even.actions")];
  const undo = button("↶", undoLast, ".icon", { "aria-label": t("Undo") });
  let [shape, inserting, looking] = ["path", null, false];

  const wantsCorners = () => shape === "grid" && !draft.spots.length;

  function settle(chosen = null) {
    [map.chosen, map.dragged, inserting] = [chosen, null, null];
    draw();
  }

  /** A change by hand, after which the grid's controls would undo it. */
  function mend(alter) {
    grid.clear();
    draft.edit(alter);
    settle();
  }

  function undoLast() {
    if (wantsCorners() && grid.corners.length) grid.corners.pop();
    else {
      grid.clear();
      draft.undo();
    }
    settle();
  }

  function replaceAll(points) {
    const spots = draft.freshSpots(points.map((point) => map.viewport.inside(point)));
    draft.edit((plan) => (plan.spots = spots));
  }

  async function look(work) {
    looking = true;
    draw();
    await work().catch((error) => {
      grid.clear();
      complain(error);
    });
    [looking, map.sketch.line] = [false, []];
    settle();
    if (grid.corners.length) map.viewport.fit();
  }

  /** The path so far goes too, so that a short line has spaces to be judged by. Only what is new is taken. */
  async function follow(line) {
    const trace = [...draft.spots, ...line].map(({ x, y }) => [x, y]);
    const found = (await post("/api/teach/trace", { trace })).spaces.map(pointOf);
    const known = draft.spots.length ? found.indexOf(nearestTo(draft.spots.at(-1), found)) + 1 : 0;
    const fresh = draft.freshSpots(found.slice(known, known + MOST_SPACES - draft.spots.length));
    if (fresh.length) draft.edit(({ spots }) => spots.push(...fresh));
  }

  function drawing(start) {
    const line = [start];
    const move = (point) => {
      if (distance(point, line.at(-1)) < LINE_STEP * map.viewport.unit) return;
      line.push(point);
      map.sketch.line = line;
      map.draw();
    };
    const cancel = () => {
      map.sketch.line = [];
      map.draw();
    };
    return { move, cancel, drop: (end) => look(() => follow([...line, end])) };
  }

  function dragging(spot) {
    const move = (point) => {
      map.dragged = { ...spot, ...point };
      map.draw();
    };
    return { move, cancel: settle, drop: (point) => mend(() => Object.assign(spot, point)) };
  }

  /** A drag from the end of the path draws on. Any other space is moved, and the last one once it is tapped. */
  function onGrab(point) {
    if (looking || wantsCorners()) return null;
    const [spot, last] = [map.spotNear(point, 1.3), draft.spots.at(-1)];
    if (spot && (spot !== last || spot.id === map.chosen)) return dragging(spot);
    return !last || distance(point, last) < 1.6 * usualStep(draft.spots) ? drawing(point) : null;
  }

  function onTap(point) {
    if (looking) return;
    if (wantsCorners()) {
      grid.tap(point);
      return draw();
    }
    const spot = map.spotNear(point, inserting === null ? 1.3 : 0.6);
    if (spot) return settle(spot.id === map.chosen ? null : spot.id);
    if (draft.spots.length >= MOST_SPACES) return;
    const number = inserting ?? numberBetween(point) ?? draft.spots.length;
    mend(({ spots }) => spots.splice(number, 0, ...draft.freshSpots([point])));
    map.viewport.reveal(point);
  }

  /** A tap in a wide gap of the path is a space that was missed. */
  function numberBetween(point) {
    const { spots } = draft;
    const step = usualStep(spots);
    const isGap = (spot, number) => {
      const gap = number && distance(spots[number - 1], spot);
      return gap > 1.35 * step && distance(spots[number - 1], point) + distance(point, spot) < 1.2 * gap;
    };
    const number = spots.findIndex(isGap);
    return number > 0 ? number : null;
  }

  function remove(number) {
    mend(({ spots }) => {
      const [gone] = spots.splice(number, 1);
      for (const spot of spots) if (spot.to === gone.id) spot.to = null;
    });
  }

  function insertAt(number) {
    inserting = number;
    draw();
  }

  function chooseShape(chosen) {
    shape = chosen;
    grid.clear();
    draw();
  }

  function instruction(number) {
    if (looking) return t("Looking for the spaces…");
    if (inserting !== null) return t("Tap where the new space {number} goes.", { number: inserting });
    if (number >= 0) return t("This is space {number}. Drag it to move it.", { number });
    if (wantsCorners()) return grid.instruction;
    if (isRing && !draft.spots.length)
      return t("Draw a finger once round the ring, from any colour's start, the way that pieces go. Or tap each space.");
    if (isRing)
      return t("The ring has {number} spaces. Draw on, tap a missed space, or tap a number to mend it.", {
        number: draft.spots.length,
      });
    if (!draft.spots.length)
      return t("Draw a finger along the path, from the start to the finish. Or tap each space.");
    return t(
      "The path ends on {number}. Draw on from there, tap a missed space, or tap a number to mend it.",
      {
        number: draft.spots.length - 1,
      },
    );
  }

  function actionsFor(number) {
    if (number >= 0) {
      return [
        button(t("Insert before"), () => insertAt(number)),
        button(t("Insert after"), () => insertAt(number + 1)),
        button(t("Delete"), () => remove(number), ".danger"),
      ];
    }
    if (draft.spots.length)
      return button(t("Clear all the spaces"), () => mend((plan) => (plan.spots = [])), ".quiet");
    if (isRing) return null;
    return chips(
      t("The board has"),
      [
        ["path", t("A winding path")],
        ["grid", t("A grid")],
      ],
      shape,
      chooseShape,
    );
  }

  function draw() {
    const number = draft.numberOf(map.chosen);
    status.textContent = instruction(number);
    undo.disabled = looking || !(draft.canUndo || grid.corners.length);
    fill(actions, actionsFor(number)).inert = looking;
    map.sketch.corners = grid.corners;
    map.draw();
  }

  draw();
  return {
    content: [status, actions, map.element, grid.element],
    tools: [map.viewButtons(), undo],
    redraw: draw,
    finish() {
      if (looking) return false;
      if (draft.spots.length >= FEWEST_SPACES) return true;
      throw new Error(t("Lay out the spaces first: the start, the finish, and every one between."));
    },
  };
}
