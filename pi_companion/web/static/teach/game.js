// The first step: which game it is, what the board is called, and the options that its game declares.
import { ask, field, fill, h, select, tick } from "../dom.js";
import { t } from "../language.js";
import { dieControls, hasItsOwnDie } from "./die.js";
import { beginLike, boardItIsLike } from "./like.js";

function optionControl(draft, { setting, label, choices }) {
  const set = (value) => draft.change((plan) => (plan[setting] = value));
  const options = Object.entries(choices).map(([value, words]) => [value, t(words)]);
  if (options.length) return field(t(label), select(options, draft.plan[setting], set));
  return tick(t(label), { checked: draft.plan[setting], onchange: set });
}

export function gameStep(draft, { games }) {
  const [choice, rules] = [h("fieldset.which-game"), h("div.card")];

  async function choose(game) {
    if (draft.way !== "track" || games[game].taught !== "track") return begin(game, games[game].boards[0]);
    const warning = h("p", t("The spaces stay, but lose their marks."));
    const marked = draft.spots.some((spot) => draft.isMarked(spot));
    if (marked && !(await ask(t("Change the game?"), t("Change it"), warning))) return drawChoice();
    draft.change((plan) => {
      for (const spot of plan.spots) Object.assign(spot, draft.unmarked);
      plan.game = game;
    });
    drawRules();
  }

  /** The spaces of one sort of board are no use to another. */
  async function begin(game, board) {
    const warning = h("p", t("The spaces will have to be found again."));
    if (draft.spots.length && !(await ask(t("Change the game?"), t("Change it"), warning))) drawChoice();
    else draft.change(beginLike(game, board));
    drawRules();
  }

  function boardTick(board) {
    const checked = board === boardItIsLike(draft);
    const onchange = () => begin(draft.plan.game, board);
    return tick(t(board.name), { radio: "board", checked, hint: t(board.hint), onchange });
  }

  /** A board that is saved or made up stays the sort that it is. */
  const isOnOffer = ([, { taught }]) => (draft.table || draft.drawn ? taught === draft.way : taught);

  function drawChoice() {
    const option = ([key, { title, blurb }]) =>
      tick(t(title), {
        radio: "game",
        checked: key === draft.plan.game,
        hint: t(blurb),
        onchange: () => choose(key),
      });
    fill(choice, h("legend", t("Which game is it?")), Object.entries(games).filter(isOnOffer).map(option));
  }

  function drawRules() {
    const { options, boards } = draft.game;
    fill(
      rules,
      h("h2", t("Its rules")),
      boards.length > 0 && h("fieldset", h("legend", t("Which is yours like?")), boards.map(boardTick)),
      hasItsOwnDie(draft) && dieControls(draft),
      options.map((option) => optionControl(draft, option)),
    );
    rules.hidden = !options.length && !boards.length;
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
