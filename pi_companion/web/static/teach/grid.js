// Laying out a grid from its four corners.
import { post } from "../api.js";
import { field, fill, h, select, tick } from "../dom.js";
import { t } from "../language.js";

const MOST_IN_A_ROW = 20;
const CORNERS = [
  t("Tap the grid's outer corner by the first square."),
  t("Tap the corner at the other end of that row."),
  t("Tap a third corner."),
  t("Tap the last corner."),
];

export class GridTool {
  corners = [];
  element = h("div.stack");

  /** `layOut(find)` is given a function that resolves to the spaces. */
  constructor(layOut) {
    this.layOut = layOut;
  }

  get instruction() {
    return CORNERS[this.corners.length];
  }

  clear() {
    this.corners = [];
    fill(this.element);
  }

  tap(point) {
    this.corners.push(point);
    if (this.corners.length === CORNERS.length) this.#find({ winding: true, start_beside: false });
  }

  /** The companion counts the squares, unless `shape` says how many there are. */
  #find(shape) {
    this.layOut(async () => {
      const corners = this.corners.map(({ x, y }) => [x, y]);
      const { spaces, ...counts } = await post("/api/teach/grid", { ...shape, corners });
      this.#showControls({ ...shape, ...counts });
      return spaces;
    });
  }

  #showControls(shape) {
    const set = (key) => (value) => this.#find({ ...shape, [key]: value });
    const numbers = Array.from({ length: MOST_IN_A_ROW }, (_, index) => [index + 1, String(index + 1)]);
    fill(
      this.element,
      h(
        "div.row.even",
        field(t("Squares in a row"), select(numbers, shape.columns, set("columns"))),
        field(t("Rows"), select(numbers, shape.rows, set("rows"))),
      ),
      h(
        "div",
        tick(t("The rows go back and forth"), { checked: shape.winding, onchange: set("winding") }),
        tick(t("Pieces start beside the first square"), {
          checked: shape.start_beside,
          onchange: set("start_beside"),
        }),
      ),
    );
  }
}
