// Teaching a board, a step at a time.
// A step gives its `content`, and may have a `finish` that throws if the grown-up can't go on yet.
import { viewfinder } from "../aim.js";
import { get, post, send } from "../api.js";
import { ask, button, field, fill, h, tick, toast } from "../dom.js";
import { openNewGame } from "../new-game.js";
import { Draft } from "./draft.js";
import { marksStep } from "./marks.js";
import { pathStep } from "./path.js";
import { piecesStep } from "./pieces.js";
import { tryStep } from "./try-out.js";

function gameStep(draft, { games }) {
  let chosen = draft.plan.game;
  const marked = () =>
    draft.spots.some((spot) => Object.keys(draft.unmarked).some((key) => spot[key] || spot[key] === 0));
  const adopt = () =>
    draft.change((plan) => {
      for (const spot of plan.spots) Object.assign(spot, draft.unmarked);
      plan.game = chosen;
    });
  const option = ([key, { title, blurb }]) => {
    const onchange = () => {
      chosen = key;
      if (!marked()) adopt();
    };
    return tick(title, { radio: "game", checked: key === chosen, hint: blurb, onchange });
  };
  const oninput = (event) => draft.change((plan) => (plan.name = event.target.value));
  const name = h("input", {
    value: draft.plan.name,
    maxlength: 60,
    dir: "auto",
    autocomplete: "off",
    oninput,
  });
  return {
    content: h(
      "div.card",
      h("fieldset", h("legend", "Which game is it?"), Object.entries(games).map(option)),
      field("What do you call this board?", name, "The companion says this name when it sees the board."),
    ),
    async finish() {
      if (!draft.plan.name.trim()) throw new Error("Give the board a name first.");
      if (chosen === draft.plan.game) return true;
      const agreed = await ask(
        "Change the game?",
        "Change it",
        h("p", "The spaces stay, but lose their marks."),
      );
      if (agreed) adopt();
      return agreed;
    },
  };
}

function photoStep(draft, about, signal) {
  const take = () => draft.withPictures("POST", "/api/teach/photo");
  const retake = () => take().then(() => toast("Taken. Check that the numbers still sit on their spaces."));
  return {
    content: [
      h("p", "Lay the board in full view, with room beside it to throw. Take off the pieces and the die."),
      viewfinder(signal),
      draft.photo && button("Take the picture again", retake),
    ],
    onward: draft.photo ? "Keep the picture I took" : "Take the picture",
    finish: draft.photo ? undefined : take,
  };
}

const STEPS = [
  { key: "game", title: "Choose the game", build: gameStep },
  { key: "photo", title: "Aim at the empty board", build: photoStep },
  { key: "path", title: "Tap the spaces", build: pathStep },
  { key: "marks", title: "Mark the special spaces", build: marksStep },
  { key: "pieces", title: "Show each piece", build: piecesStep },
  { key: "try", title: "Try it out", build: tryStep },
];

const pause = (paused) => post("/api/teach/pause", { paused }).catch(() => {});

export async function teach(signal) {
  const [draft, about] = await Promise.all([Draft.open(), get("/api/about")]);
  const screen = h("div.stack");
  let showing;
  signal.throwIfAborted();
  signal.addEventListener("abort", () => {
    showing.abort();
    pause(false);
  });

  async function discard() {
    if (
      !(await ask("Throw this board away?", "Throw it away", h("p", "Its pictures and spaces will be lost.")))
    )
      return;
    await draft.saved().catch(() => {});
    await send("DELETE", "/api/teach");
    location.hash = "boards";
  }

  function go(index) {
    draft.change((plan) => (plan.step = STEPS[index].key));
    draft.forgetHistory();
    show(index).focus();
    scrollTo(0, 0);
  }

  function show(index) {
    showing?.abort();
    showing = new AbortController();
    pause(true); // Again at each step, since a press on the panel ends a pause.
    const step = STEPS[index].build(draft, about, showing.signal);
    const onward = async () => {
      const result = await step.finish?.();
      if (result === false || signal.aborted) return;
      if (index + 1 < STEPS.length) return go(index + 1);
      toast(`${result.name} is on the shelf.`);
      openNewGame(result.key);
    };
    const heading = h("h1", { tabindex: -1 }, STEPS[index].title);
    fill(
      screen,
      h(
        "div.row.steps",
        h("span.hint", `Step ${index + 1} of ${STEPS.length}`),
        h("progress.grow", { value: index + 1, max: STEPS.length, "aria-hidden": true }),
        button("Discard", discard, ".quiet"),
      ),
      heading,
      step.content,
      h(
        "div.row",
        index > 0 && button("Back", () => go(index - 1)),
        button(step.onward ?? "Next", onward, ".primary.grow"),
      ),
      step.footer,
    );
    return heading;
  }

  show(STEPS.findIndex(({ key }) => key === draft.plan.step));
  return screen;
}
