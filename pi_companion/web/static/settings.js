// How the companion talks and plays, and the grown-up's odd jobs.
import { download, get, send } from "./api.js";
import { ask, button, field, h, select, tick } from "./dom.js";
import { changeSettings, currentSettings } from "./live.js";
import { gameName, plain } from "./words.js";

const card = (title, ...content) => h("section.card", h("h2", title), content);

/** The control for one entry of the form that store/settings.py declares. */
function control(setting, value, about) {
  const { key, type, label, hint, minimum: min, maximum: max } = setting;
  const change = (to) => changeSettings({ [key]: to });
  if (type === "boolean") return tick(label, { checked: value, hint, onchange: change });
  const choices = Object.entries(about[setting.choices_from] ?? setting.choices);
  if (choices.length) return field(label, select(choices, value, change), hint);
  const [read, attributes] = {
    integer: [Number, { type: "range", min, max }],
    number: [Number, { type: "number", min, max, step: 0.1 }],
    string: [String, { maxlength: setting.maxLength ?? 80 }],
  }[type];
  const onchange = (event) => change(read(event.target.value));
  return field(label, h("input", { ...attributes, value, onchange }), hint);
}

function formCards(settings, about) {
  const titles = [...new Set(about.form.map((setting) => setting.card))];
  return titles.map((title) => {
    const own = about.form.filter((setting) => setting.card === title);
    return card(title, ...own.map((setting) => control(setting, settings[setting.key], about)));
  });
}

function houseRules(settings, games) {
  const anyYounger = Object.values(settings.children).some((child) => child.younger);
  return Object.entries(games).map(([key, game]) => {
    const chosen = new Set(settings.house[key] ?? (anyYounger ? game.usual_for_younger : game.usual));
    const rule = (name) =>
      tick(plain(name), {
        checked: chosen.has(name),
        hint: game.house_rule_hints[name],
        onchange: (checked) => {
          chosen[checked ? "add" : "delete"](name);
          settings.house[key] = [...chosen];
          changeSettings({ house: settings.house });
        },
      });
    return (
      game.house_rules.length > 0 && h("fieldset", h("legend", gameName(key)), game.house_rules.map(rule))
    );
  });
}

async function forgetPhones() {
  const warning = h("p", "Each one, this one too, will need a new code.");
  if (!(await ask("Forget every phone?", "Forget them", warning))) return;
  await send("DELETE", "/api/phones");
  location.reload();
}

export async function settings() {
  const [now, about] = await Promise.all([currentSettings(), get("/api/about")]);
  return [
    h("h1", "Settings"),
    ...formCards(now, about),
    card("House rules", h("p.hint", "They apply from the next game."), houseRules(now, about.games)),
    card(
      "Did it misread something?",
      h(
        "p",
        "Save the last few pictures that left the camera in doubt. Look through them before you share them.",
      ),
      button("Save the doubtful pictures", () => download("/api/camera/doubts", "doubtful-pictures.zip")),
    ),
    about.public && card("Phones", button("Forget every paired phone", forgetPhones, ".danger")),
    h("p.hint", "pi-companion is unofficial, and has no tie to any game's authors or publishers."),
  ];
}
