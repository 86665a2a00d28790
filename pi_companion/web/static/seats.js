// Children who leave or join in mid-game.
import { post } from "./api.js";
import { button, h, redrawn } from "./dom.js";
import { t } from "./language.js";
import { plain, swatch } from "./words.js";

function wording(piece, change, { children, robot }) {
  const name = children[piece]?.name;
  const who = name || plain(piece);
  const facts = { name, who, piece: t(piece) };
  if (change === "hand-over") return t("Let the companion play for {who}", facts);
  if (change === "leave")
    return piece === robot ? t("Play on without the companion") : t("Play on without {who}", facts);
  if (piece === robot)
    return name ? t("Give {piece} back to {name}", facts) : t("Give {piece} back to a child", facts);
  return name ? t("{name} joins with {piece}", facts) : t("Join with {piece}", facts);
}

export function comingsAndGoings() {
  const list = h("div.stack");
  const element = h(
    "details.card",
    h("summary", t("Somebody is leaving or joining")),
    list,
    h("p.hint", t("OOPS takes any of these back. Who has which piece is under Family.")),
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
