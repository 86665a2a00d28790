// The first step: which game it is, what the board is called, and the options that its game declares.
import { ask, field, fill, h, select, tick } from "../dom.js";
import { t } from "../language.js";
import { dieControls, hasItsOwnDie } from "./die.js";

function optionControl(draft, { setting, label, choices }) {
  const set = (value) => draft.change((plan) => (plan[setting] = value));
  const options = Object.entries(choices).map(([value, words]) => [value, t(words)]);
  if (options.length) return field(t(label), select(options, draft.plan[setting], set));
  return tick(t(label), { checked: draft.plan[setting], onchange: set });
}

export function gameStep(draft, { games }) {
  const [choice, rules] = [h("fieldset"), h("div.card")];

  async function choose(game) {
    const warning = h("p", t("The spaces stay, but lose their marks."));
    const marked = draft.spots.some((spot) => draft.isMarked(spot));
    if (marked && !(await ask(t("Change the game?"), t("Change it"), warning))) return drawChoice();
    draft.change((plan) => {
      for (const spot of plan.spots) Object.assign(spot, draft.unmarked);
      plan.game = game;
    });
    drawRules();
  }

  function drawChoice() {
    const option = ([key, { title, blurb }]) =>
      tick(t(title), {
        radio: "game",
        checked: key === draft.plan.game,
        hint: t(blurb),
        onchange: () => choose(key),
      });
    fill(choice, h("legend", t("Which game is it?")), Object.entries(games).map(option));
  }

  function drawRules() {
    const { options } = draft.game;
    fill(
      rules,
      h("h2", t("Its rules")),
      hasItsOwnDie(draft) && dieControls(draft),
      options.map((option) => optionControl(draft, option)),
    );
    rules.hidden = !options.length;
  }

  const oninput = (event) => draft.change((plan) => (plan.name = event.target.value));
  const name = h("input", {
    value: draft.plan.name,
    maxlength: 60,
    dir: "auto",
    autocomplete: "off",
    oninput,
  });
  const hint = t("The companion says this name when it sees the board.");
  drawChoice();
  drawRules();
  return {
    content: [h("div.card", field(t("What do you call this board?"), name, hint), choice), rules],
    finish() {
      if (!draft.plan.name.trim()) throw new Error(t("Give the board a name."));
    },
  };
}
