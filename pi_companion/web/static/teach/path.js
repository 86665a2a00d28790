// Tapping the spaces in order.
import { button, fill, h } from "../dom.js";
import { BoardMap } from "./map.js";

const MOST_SPACES = 1001;

export function pathStep(draft) {
  const map = new BoardMap(draft, { onTap, onDrop });
  const [status, actions] = [h("p.note", { role: "status" }), h("div.row.even")];
  const undo = button("Undo", () => settle(() => draft.undo()));
  let inserting = null;

  function settle(change, chosen = null) {
    change();
    [map.chosen, inserting] = [chosen, null];
    draw();
  }

  function onTap(point) {
    const spot = map.spotNear(point, inserting === null ? 1.15 : 0.6);
    if (spot) return settle(() => {}, spot.id === map.chosen ? null : spot.id);
    if (draft.spots.length >= MOST_SPACES) return;
    const fresh = { id: draft.freshId(), ...point, ...draft.unmarked };
    settle(() => draft.edit(({ spots }) => spots.splice(inserting ?? spots.length, 0, fresh)));
    map.viewport.reveal(point);
  }

  function onDrop(spot, point) {
    settle(() => draft.edit(() => Object.assign(spot, point)));
  }

  function remove(number) {
    draft.edit(({ spots }) => {
      const [gone] = spots.splice(number, 1);
      for (const spot of spots) if (spot.to === gone.id) spot.to = null;
    });
  }

  function insertAt(number) {
    inserting = number;
    draw();
  }

  function instruction(number) {
    if (inserting !== null) return `Tap where the new space ${inserting} goes.`;
    if (number >= 0) return `Space ${number}. Drag it to move it, or:`;
    if (!draft.spots.length) return "Tap the start, where the pieces begin.";
    return `Tap space ${draft.spots.length}. If ${draft.spots.length - 1} is the finish, tap Next.`;
  }

  function draw() {
    const number = draft.numberOf(map.chosen);
    status.textContent = instruction(number);
    undo.disabled = !draft.canUndo;
    actions.hidden = number < 0 || inserting !== null;
    fill(
      actions,
      button("Insert before", () => insertAt(number)),
      button("Insert after", () => insertAt(number + 1)),
      button("Delete", () => settle(() => remove(number)), ".danger"),
    );
    map.draw();
  }

  draw();
  return {
    content: [
      h(
        "p",
        "Tap the middle of every space, from the start to the finish. Pinch to zoom. Tap a number to mend it.",
      ),
      map.element,
      h("div.row", map.zoomButtons(), h("span.grow"), undo),
      status,
      actions,
    ],
    finish() {
      if (draft.spots.length < 3) throw new Error("Tap the start, the finish and every space between first.");
    },
  };
}
