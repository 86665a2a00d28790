// What a board is thrown with, for a game that leaves that to its board file.
import { field, fill, h, select } from "../dom.js";
import { t } from "../language.js";

const PIPS = ["1", "2", "3", "4", "5", "6"];
const RAINBOW = ["red", "orange", "yellow", "green", "blue", "purple"];

const tidy = (text) => String(text).trim().toLowerCase().split(/\s+/).join(" ");
const listed = (text) => text.split(/[,;]/).map(tidy).filter(Boolean);
const distinct = (words) => [...new Set(words)];

export const hasItsOwnDie = (draft) => draft.game.settings.includes("faces");
const settingsOf = (draft) => (hasItsOwnDie(draft) ? draft.plan.other_settings : {});
const facesOf = (draft) => settingsOf(draft).faces?.map(String) ?? PIPS;
export const coloursOf = (draft) => settingsOf(draft).colours ?? [];

/** The faces that the camera must be shown: none, if pips say it all. */
export function facesToShow(draft) {
  if (draft.way !== "track") return draft.plan.other_settings.faces ?? [];
  const faces = distinct(facesOf(draft));
  return settingsOf(draft).dice > 1 || faces.every((face) => PIPS.includes(face)) ? [] : faces;
}

/** The colours and pictures that the die can ask for. A double, such as "red red", names one. */
export function coloursThrown(draft) {
  const named = facesOf(draft).filter((face) => !/\d/.test(face));
  return distinct(named.map((face) => face.replace(/^(.+) \1$/, "$1")));
}

export function colourOfSpace(draft, number) {
  const colours = coloursOf(draft);
  return number > 0 && number < draft.spots.length - 1 ? colours[(number - 1) % colours.length] : undefined;
}

/** The pattern is first written out to the end, so that only this space changes. */
export function colourSpace(draft, number, colour) {
  const colours = draft.spots.slice(1, -1).map((_, index) => colourOfSpace(draft, index + 1) ?? colour);
  colours[number - 1] = colour;
  draft.edit(setting({ colours }));
}

const isGiven = ([, value]) => value && (typeof value !== "object" || Object.keys(value).length);
const setting = (changes) => (plan) => {
  plan.other_settings = Object.fromEntries(Object.entries({ ...plan.other_settings, ...changes }).filter(isGiven));
};
const set = (draft, changes) => draft.change(setting(changes));

const NONE = { dice: null, faces: null, colours: null, opening: null };
const KINDS = {
  ordinary: { label: t("One ordinary die"), settings: {} },
  pair: { label: t("Two dice, added up"), settings: { dice: 2 } },
  small: { label: t("A die of 1 to 3"), settings: { faces: [1, 2, 3] } },
  other: {
    label: t("Colours, pictures, a spinner or cards"),
    settings: { faces: RAINBOW, colours: RAINBOW },
  },
};

function kindOf(draft) {
  const { dice, faces } = settingsOf(draft);
  if (faces) return !dice && faces.join() === "1,2,3" ? "small" : "other";
  return dice ? "pair" : "ordinary";
}

function textField(label, hint, value, keep) {
  const oninput = (event) => keep(event.target.value);
  const attributes = { value, maxlength: 2000, autocapitalize: "none", autocomplete: "off", oninput };
  return field(label, h("input", attributes), hint);
}

function facesFields(draft) {
  const colours = textField(
    t("The spaces' colours"),
    t("In order from space 1. The list repeats to the finish, and you can mend single spaces later."),
    coloursOf(draft).join(", "),
    (text) => set(draft, { colours: listed(text) }),
  );
  // The spaces follow the die until they are given an order of their own.
  const keepFaces = (text) => {
    const following = coloursOf(draft).join() === coloursThrown(draft).join();
    set(draft, { faces: listed(text) });
    if (following) set(draft, { colours: coloursThrown(draft) });
    colours.querySelector("input").value = coloursOf(draft).join(", ");
  };
  const hint = t("With commas between: red, star, 3, red red for a double, or to 9 for a jump to space 9.");
  return [textField(t("Its faces"), hint, facesOf(draft).join(", "), keepFaces), colours];
}

function openingField(draft) {
  const written = Object.entries(settingsOf(draft).opening ?? {}).map((pair) => pair.join(" = "));
  const pairOf = (entry) => [...entry.split("=").map(tidy), ""].slice(0, 2);
  return textField(
    t("Lucky first throws"),
    t("If there are any, give each with the space that it leads to: 3+6 = 26, 4+5 = 53."),
    written.join(", "),
    (text) => set(draft, { opening: Object.fromEntries(listed(text).map(pairOf)) }),
  );
}

export function dieControls(draft) {
  const details = h("div.stack");
  const draw = (kind) =>
    fill(details, kind === "other" && facesFields(draft), kind === "pair" && openingField(draft));
  // What was typed for one kind is still there after a look at another.
  const typed = (draft.notes.dice ??= {});
  let chosen = kindOf(draft);
  const choose = (kind) => {
    typed[chosen] = settingsOf(draft);
    chosen = kind;
    set(draft, { ...NONE, ...(typed[kind] ?? KINDS[kind].settings) });
    draw(kind);
  };
  draw(chosen);
  const options = Object.entries(KINDS).map(([kind, { label }]) => [kind, label]);
  return [field(t("What do you throw?"), select(options, chosen, choose)), details];
}
