// The panel's five buttons and four lamps, lit as the real ones are.
import { post } from "./api.js";
import { button, h } from "./dom.js";
import { t } from "./language.js";
import { plain } from "./words.js";

const SHAPES = {
  left: "M24 4a20 20 0 1 0 .01 0Z",
  middle: "M6 6H42V42H6Z",
  right: "M24 5 45 42H3Z",
};

const TITLES = { left: t("Round"), middle: t("Square"), right: t("Triangle"), go: t("GO") };

const press = (name, held = false) => post("/api/press", { button: name, held });

function litButton(name, face) {
  const meaning = h("span.meaning");
  const element = button([face, meaning], () => press(name), ".key", { "data-button": name });
  const update = (now) => {
    const unlit = name === "go" ? t("Say it again") : "";
    element.classList.toggle("lit", now !== undefined);
    meaning.textContent = now === undefined ? unlit : plain(now);
    element.ariaLabel =
      `${TITLES[name]}, ${now === undefined ? t("unlit") : t("lit")} ${meaning.textContent}`.trim();
  };
  return { name, element, update };
}

export function panel() {
  const shape = (name) =>
    h("svg", { viewBox: "0 0 48 48", "aria-hidden": true }, h("path", { d: SHAPES[name] }));
  const keys = [
    ...Object.keys(SHAPES).map((name) => litButton(name, shape(name))),
    litButton("go", h("span.go", t("GO"))),
  ];
  const lamps = [1, 2, 3, 4].map(() => h("span.lamp"));
  const element = h(
    "section.panel",
    { "aria-label": t("The panel") },
    h(
      "div.keys",
      keys.map((key) => key.element),
    ),
    h(
      "div.row.spread",
      h("span.lamps", { "aria-hidden": true }, lamps),
      h(
        "span.row",
        button(t("OOPS: undo"), () => press("oops")),
        button(t("Menu"), () => press("oops", true)),
      ),
    ),
  );
  const update = (view) => {
    // Choices are tapped through as a throw is counted, but they are no numbers.
    const meaningOf = (meaning) => (view.asking === "pick" && meaning === "count" ? "next" : meaning);
    for (const key of keys) key.update(meaningOf(view.buttons[key.name]));
    lamps.forEach((lamp, seat) => lamp.style.setProperty("--level", view.lights[`lamp${seat + 1}`] ?? 0));
  };
  return { element, update };
}
