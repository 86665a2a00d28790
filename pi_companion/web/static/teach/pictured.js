// Marking a shop-bought board's spaces by their pictures: one tap for each picture, and its like are marked too.
import { get } from "../api.js";
import { ask, button, chips, fill, h } from "../dom.js";
import { t } from "../language.js";
import { spacesLike } from "./alike.js";
import { BoardMap } from "./map.js";

export function picturedStep(draft) {
  const pictures = draft.game.box.spaces;
  const map = new BoardMap(draft, { onTap });
  const [instruction, palette] = [h("div.note.instruction", { role: "status" }), h("div.palette")];
  const undo = button("↶", undoLast, ".icon", { "aria-label": t("Undo") });
  const absent = new Set();
  /** Those that the grown-up has ruled on. Any other goes to whichever of them it is most like. */
  const tapped = (draft.notes.tapped ??= new Set(draft.spots.filter((spot) => spot.kind)));
  const figure = ({ kind }) => h("img", { src: `/api/boxes/${draft.plan.game}/${kind}`, alt: "" });
  const spacesWith = ({ kind }) => draft.spots.filter((spot) => spot.kind === kind);
  const stillWanted = () => pictures.filter((picture) => !absent.has(picture) && !spacesWith(picture).length);
  let [wanted, looking] = [stillWanted()[0], false];

  function goOn(news) {
    wanted = stillWanted()[0];
    draw(news);
  }

  function undoLast() {
    const before = new Map(draft.spots.map((spot) => [spot, spot.kind]));
    draft.undo();
    for (const [spot, kind] of before) if (spot.kind !== kind) tapped.delete(spot);
    goOn();
  }

  async function markWithItsLike(spot, picture) {
    looking = true;
    draw();
    tapped.add(spot);
    const alike = await spacesLike(draft, spot, picture.kind, draft.spots.filter((each) => tapped.has(each)));
    draft.edit(() => [spot, ...alike].forEach((each) => (each.kind = picture.kind)));
    looking = false;
    const numbers = spacesWith(picture).map(({ id }) => draft.numberOf(id));
    goOn(`${t(picture.label)}: ${numbers.join(", ")}.`);
  }

  function onTap(point) {
    const spot = map.spotNear(point);
    if (!spot || looking) return;
    if (spot === draft.spots[0] || spot === draft.spots.at(-1)) return draw(t("The start and the finish stay plain."));
    if (wanted && spot.kind !== wanted.kind) return markWithItsLike(spot, wanted);
    if (!spot.kind) return draw(t("First choose its picture, below."));
    tapped.add(spot);
    draft.edit(() => (spot.kind = ""));
    draw();
  }

  function words() {
    if (looking) return t("Looking for more like it…");
    if (wanted) return t(wanted.ask);
    return t("Has each picture its ring and its name? Tap a wrong one to clear it. To add one, choose its picture below.");
  }

  function draw(news) {
    const skip = () => (absent.add(wanted), goOn());
    const chip = (picture) => [picture, [figure(picture), `${t(picture.label)} ×${spacesWith(picture).length}`]];
    fill(
      instruction,
      wanted && figure(wanted),
      h("span.grow", news && h("span.hint", news), words()),
      wanted && !looking && !spacesWith(wanted).length && button(t("There is none"), skip, ".quiet"),
    );
    fill(palette, chips(t("Choose a mark, then tap its spaces"), pictures.map(chip), wanted, (picture) => ((wanted = picture), draw())));
    undo.disabled = looking || !draft.canUndo;
    map.draw();
  }

  async function finish() {
    if (looking) return false;
    const names = stillWanted().map(({ label }) => t(label)).join(", ");
    const warning = h("p", t("No space is marked for: {names}.", { names }));
    if (names && !(await ask(t("Go on without them?"), t("Go on"), warning))) return false;
    await draft.saved().then(() => get("/api/teach/proof"));
  }

  draw();
  return {
    content: h("div.stack.stage.pictured", instruction, map.element, palette),
    tools: [map.viewButtons(), undo],
    redraw: goOn,
    finish,
  };
}
