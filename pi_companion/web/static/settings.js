// How the companion talks and plays, and the grown-up's odd jobs.
import { download, get, post } from "./api.js";
import { button, field, fill, h, ticked, toast } from "./dom.js";
import { t } from "./language.js";
import { odds } from "./odds.js";
import { LiveSettings, onEdit, showValue } from "./saving.js";
import { gameName, plain } from "./words.js";

const card = (title, ...content) => h("section.card", h("h2", title), content);
const checkbox = () => h("input", { type: "checkbox" });

/** The control for one entry of the form that store/settings.py declares. */
function controlFor({ type, minimum: min, maximum: max, maxLength, choices, choices_from }, about) {
  const options = Object.entries(about[choices_from] ?? choices);
  const option = ([value, words]) => h("option", { value }, choices_from ? words : t(words));
  if (options.length) return h("select", options.map(option));
  if (type === "boolean") return checkbox();
  if (type === "integer") return h("input", { type: "range", min, max });
  if (type === "number") return h("input", { type: "number", min, max, step: 0.1 });
  return h("input", { maxlength: maxLength ?? 80 });
}

function formCards(about, bind) {
  const row = (setting) => {
    const { key, type, label, hint } = setting;
    const typed = (value) => (type === "integer" || type === "number" ? Number(value) : value);
    const control = bind(controlFor(setting, about), {
      read: (settings) => settings[key],
      path: "/api/settings",
      body: (value) => ({ changes: { [key]: typed(value) } }),
    });
    return (type === "boolean" ? ticked : field)(t(label), control, t(hint));
  };
  const titles = [...new Set(about.form.map((setting) => setting.card))];
  return titles.map((title) =>
    card(t(title), about.form.filter((setting) => setting.card === title).map(row)),
  );
}

/** `follow` has a function called with the settings, now and at each change. */
function houseRules(games, bind, follow) {
  const inForce = ({ house, children }, game) => {
    const anyYounger = Object.values(children).some((child) => child.younger);
    return house[game] ?? (anyYounger ? games[game].usual_for_younger : games[game].usual);
  };
  const row = (game, rule) => {
    const control = bind(checkbox(), {
      read: (settings) => inForce(settings, game).includes(rule),
      path: "/api/house-rules",
      body: (chosen) => ({ game, rule, chosen }),
    });
    return ticked(plain(rule), control, t(games[game].house_rule_hints[rule] ?? ""));
  };
  const oddsIn = (game) => {
    const chances = odds();
    const pair = [
      { name: t("A younger child, who begins"), younger: true },
      { name: t("An older child"), younger: false },
    ];
    follow(({ house, children, other_children }) => {
      const anyYounger = [...Object.values(children), ...other_children].some((child) => child.younger);
      chances.show(games[game].usual_board, house[game] ?? games[game].usual_for_younger, anyYounger ? pair : []);
    });
    return chances.element;
  };
  return Object.entries(games)
    .filter(([, { house_rules }]) => house_rules.length)
    .map(([game, { house_rules, rule_for_mixed_ages }]) =>
      h(
        "fieldset",
        h("legend", gameName(game)),
        house_rules.map((rule) => row(game, rule)),
        rule_for_mixed_ages ? oddsIn(game) : null,
      ),
    );
}

/** A voice that isn't on the companion yet is downloaded when it is chosen. */
function voiceChooser(live) {
  const place = h("div.stack");
  async function choose({ name, here }) {
    if (!here) {
      toast(t("Downloading the voice. This needs the internet, once."));
      await post("/api/voices/fetch", { voice: name });
    }
    await live.change("/api/settings", () => ({ changes: { voice: name } }));
    await post("/api/say", { text: t("Hello!") });
    await draw();
  }
  async function draw() {
    const { in_use, voices } = await get("/api/voices/choices");
    const row = (voice) => {
      const inUse = voice.here && voice.name === in_use;
      const label = voice.here ? t(voice.label) : t("{voice}: download", { voice: t(voice.label) });
      return button(label, () => choose(voice), inUse ? ".primary" : "", { "aria-pressed": inUse });
    };
    fill(place, voices.map(row));
  }
  draw().catch((error) => fill(place, h("p.note.bad", error.message)));
  return card(t("Who speaks"), place);
}

export async function settings(signal) {
  const [view, about] = await Promise.all([get("/api/view"), get("/api/about")]);
  const followers = [];
  const live = new LiveSettings(signal, view.settings, (now) => followers.forEach((show) => show(now)));
  const follow = (show) => {
    followers.push(show);
    show(live.settings);
  };
  const bind = (control, { read, path, body }) => {
    follow((now) => showValue(control, read(now)));
    return onEdit(control, (value) => live.change(path, () => body(value)));
  };
  return [
    h("h1", t("Settings")),
    voiceChooser(live),
    formCards(about, bind),
    card(t("House rules"), h("p.hint", t("They apply from the next game.")), houseRules(about.games, bind, follow)),
    card(
      t("Did it misread something?"),
      h(
        "p",
        t(
          "Save the last few pictures that left the camera in doubt. Look through them before you share them.",
        ),
      ),
      button(t("Save the doubtful pictures"), () => download("/api/camera/doubts", "doubtful-pictures.zip")),
    ),
    card(
      t("Phones"),
      h("a.button", { href: "/phones" }, t("Pair a phone, or forget one")),
    ),
    card(t("Raspberry Pi"), h("a.button", { href: "#card" }, t("Set up a Raspberry Pi"))),
    h("p.hint", t("pi-companion is unofficial, and has no tie to any game's authors or publishers.")),
  ];
}
