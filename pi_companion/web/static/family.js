// The children's profiles, and which piece each had last.
import { get, post } from "./api.js";
import { ask, button, field, fill, h, select, tick } from "./dom.js";
import { changeSettings, currentSettings } from "./live.js";
import { plain, swatch } from "./words.js";

const BLANK = { name: "", sounds_like: "", younger: false, age: null };
const OLDEST_FOR_YOUNGER_RULES = 3;

/** A profile is a child and their piece, which may be null. */
function profilesOf({ children, other_children }) {
  return [
    ...Object.entries(children).map(([piece, child]) => ({ piece, child })),
    ...other_children.map((child) => ({ piece: null, child })),
  ].filter(({ child }) => child.name || child.younger || child.age);
}

function save(profiles) {
  const [seated, others] = [profiles.filter(({ piece }) => piece), profiles.filter(({ piece }) => !piece)];
  return changeSettings({
    children: Object.fromEntries(seated.map(({ piece, child }) => [piece, child])),
    other_children: others.map(({ child }) => child),
  });
}

function profileCard(profile, pieces, { changed, givePiece, remove }) {
  const { child, piece } = profile;
  const title = () => child.name || (piece ? `Whoever has ${piece}` : "A new child");
  const heading = h("h2.grow", { dir: "auto" }, title());
  const change = (changes) => {
    Object.assign(child, changes);
    heading.textContent = title();
    return changed();
  };
  const text = (key) =>
    h("input", {
      value: child[key],
      maxlength: 40,
      dir: "auto",
      autocomplete: "off",
      spellcheck: "false",
      onchange: (event) => change({ [key]: event.target.value.trim() }),
    });
  const younger = tick("Younger child", {
    checked: child.younger,
    hint: "Gentler rules from the next game, and hops counted along",
    onchange: (checked) => change({ younger: checked }),
  });
  const setAge = (event) => {
    const age = Number(event.target.value) || null;
    const checked = age === null ? child.younger : age <= OLDEST_FOR_YOUNGER_RULES;
    younger.querySelector("input").checked = checked;
    return change({ age, younger: checked });
  };
  const choices = [[null, "None"], ...pieces.map((one) => [one, plain(one)])];
  const hear = () => post("/api/say", { text: child.sounds_like || child.name || title() });
  return h(
    "section.card",
    { "aria-label": title() },
    h("div.row", piece && swatch(piece), heading, button("Say it aloud", hear, ".quiet")),
    h("div.row.even", field("Name", text("name")), field("Sounds like", text("sounds_like"))),
    h(
      "div.row.even",
      field("Age", h("input", { type: "number", min: 1, max: 120, value: child.age, onchange: setAge })),
      field(
        "Piece",
        select(choices, piece, (chosen) => givePiece(profile, chosen)),
      ),
    ),
    younger,
    button("Remove", () => remove(profile, title()), ".quiet"),
  );
}

export async function family() {
  const [known, settings] = await Promise.all([get("/api/pieces"), currentSettings()]);
  const pieces = [...new Set([...known, ...Object.keys(settings.children)])];
  let profiles = profilesOf(settings);
  const cards = h("div.stack");
  const draw = () =>
    fill(
      cards,
      profiles.map((profile) => profileCard(profile, pieces, deeds)),
    );
  const deeds = {
    changed: () => save(profiles),
    givePiece(profile, piece) {
      for (const other of profiles) if (other.piece === piece) other.piece = null;
      profile.piece = piece;
      draw();
      return save(profiles);
    },
    async remove(profile, title) {
      if (!(await ask(`Remove ${title}?`, "Remove"))) return;
      profiles = profiles.filter((other) => other !== profile);
      draw();
      await save(profiles);
    },
  };
  const add = () => {
    const free = pieces.find((piece) => profiles.every((profile) => profile.piece !== piece));
    profiles.push({ piece: free ?? null, child: { ...BLANK } });
    draw();
  };
  if (profiles.length) draw();
  else add();
  return [
    h("h1", "Family"),
    h("a.button", { href: "#voices" }, "Record your own voices"),
    h(
      "p",
      "Name each child, in any script. If the voice gets a name wrong, spell how it sounds: ",
      h("i", "Neev"),
      " for Niamh. Before a game the companion asks who has which piece, and offers last time's.",
    ),
    cards,
    button("Add a child", add),
  ];
}
