// Children who leave or join in mid-game.
import { post } from "./api.js";
import { button, h, redrawn } from "./dom.js";
import { plain, swatch } from "./words.js";

function wording(piece, change, { children, robot }) {
  const name = children[piece]?.name;
  const who = name || plain(piece);
  if (change === "leave") return `Play on without ${piece === robot ? "the companion" : who}`;
  if (change === "hand-over") return `Let the companion play for ${who}`;
  if (piece === robot) return `Give ${piece} back to ${name || "a child"}`;
  return name ? `${name} joins with ${piece}` : `Join with ${piece}`;
}

export function comingsAndGoings() {
  const list = h("div.stack");
  const element = h(
    "details.card",
    h("summary", "Somebody is leaving or joining"),
    list,
    h("p.hint", "OOPS takes any of these back. Who has which piece is under Family."),
  );
  const draw = redrawn(list, (all, family) =>
    Object.entries(all).map(([piece, changes]) =>
      changes.map((change) =>
        button([swatch(piece), wording(piece, change, family)], () => post("/api/seat", { piece, change })),
      ),
    ),
  );
  const update = (view) => {
    element.hidden = view.scene !== "game" || !Object.values(view.seat_changes).flat().length;
    draw(view.seat_changes, { children: view.settings.children, robot: view.robot });
  };
  return { element, update };
}
