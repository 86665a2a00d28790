// The children's profiles, and which piece each had last.
import { get, post } from "./api.js";
import { ask, button, field, fill, h, ticked, toast } from "./dom.js";
import { t } from "./language.js";
import { isSmall, profilesIn } from "./profiles.js";
import { LiveSettings, onEdit, showValue } from "./saving.js";
import { plain, swatch } from "./words.js";

const BLANK = { piece: null, name: "", sounds_like: "", younger: false, age: null };

/** The voices know only Latin letters. */
const canBeSpoken = (name) => !/(?!\p{Script=Latin})\p{L}/u.test(name);

const isBlank = ({ name, sounds_like, younger, age }) => !(name || sounds_like || younger || age);

/** Wins, memories and the rules that have been explained: one child's, or with no name everybody's. */
async function forget(name) {
  const question = name ? t("Forget the games that {name} has played?", { name }) : t("Forget everybody's games?");
  if (!(await ask(question, t("Forget them")))) return;
  await post("/api/forget", { name });
  toast(t("Forgotten. The rules will be explained afresh."));
}

/** `profile` is as the companion has it. While that is blank, the child is on this page only. */
class ProfileCard {
  #heading = h("h2.grow", { dir: "auto" });
  #dot = h("span.row");
  #warning = h("p.note.bad", { role: "status" });
  #forget = button(t("Forget their games"), () => forget(this.profile.name), ".quiet");
  #controls;

  constructor(profile, pieces, live, about) {
    this.live = live;
    this.about = about;
    const text = (key) => {
      const input = h("input", { maxlength: 40, dir: "auto", autocomplete: "off", spellcheck: "false" });
      return onEdit(input, (value) => this.#change({ [key]: value.trim() }));
    };
    const options = [
      h("option", { value: "" }, t("None")),
      pieces.map((value) => h("option", { value }, plain(value))),
    ];
    const controls = (this.#controls = {
      name: text("name"),
      sounds_like: text("sounds_like"),
      age: onEdit(h("input", { type: "number", min: 1, max: 120 }), (age) =>
        this.#changeAge(Number(age) || null),
      ),
      piece: onEdit(h("select", options), (piece) => this.#change({ piece: piece || null })),
      younger: onEdit(h("input", { type: "checkbox" }), (younger) => this.#change({ younger })),
    });
    const hear = () =>
      post("/api/say", { text: controls.sounds_like.value || controls.name.value || this.#title });
    this.element = h(
      "section.card",
      h("div.row", this.#dot, this.#heading, button(t("Say it aloud"), hear, ".quiet")),
      h("div.row.even", field(t("Name"), controls.name), field(t("Sounds like"), controls.sounds_like)),
      this.#warning,
      h("div.row.even", field(t("Age"), controls.age), field(t("Piece"), controls.piece)),
      ticked(
        t("Younger child"),
        controls.younger,
        t("Gentler rules from the next game, and hops counted along"),
      ),
      h("div.row", this.#forget, button(t("Remove"), () => this.#remove(), ".quiet")),
    );
    this.show(profile);
  }

  show(profile) {
    this.profile = profile;
    this.#heading.textContent = this.element.ariaLabel = this.#title;
    this.#forget.hidden = !profile.name;
    this.#warning.hidden = canBeSpoken(profile.sounds_like || profile.name);
    this.#warning.textContent = t(
      "The voice can't read this script, and will use the piece's colour. How does the name sound? Spell it in Latin letters under Sounds like.",
    );
    fill(this.#dot, profile.piece && swatch(profile.piece));
    for (const [key, control] of Object.entries(this.#controls)) showValue(control, profile[key]);
  }

  get #title() {
    const { name, piece } = this.profile;
    return name || (piece ? t("Whoever has {piece}", { piece: t(piece) }) : t("A new child"));
  }

  /** A small child's age puts the tick in. Only a grown-up takes it out. */
  #changeAge(age) {
    const isNewlySmall = isSmall(age, this.about) && !isSmall(this.profile.age, this.about);
    this.#change(isNewlySmall ? { age, younger: true } : { age });
  }

  #change(changes) {
    const made = () => (this.profile = { ...this.profile, ...changes });
    if (isBlank(this.profile) && isBlank(changes)) return this.show(made());
    const body = () =>
      isBlank(this.profile)
        ? { was: null, changes: { ...this.profile, ...changes } }
        : { was: this.profile, changes };
    return this.live.change("/api/family", body, made);
  }

  async #remove() {
    if (!(await ask(t("Remove {name}?", { name: this.#title }), t("Remove")))) return;
    if (isBlank(this.profile)) this.element.remove();
    else await this.live.change("/api/family", () => ({ was: this.profile, changes: null }));
  }
}

/** Ways to know a card's child again, the surest first. */
const SAME_CHILD = [
  (one, other) => one.name === other.name && one.piece === other.piece,
  (one, other) => one.name === other.name,
  (one, other) => one.piece === other.piece,
];

export async function family(signal) {
  const [known, { settings }, about] = await Promise.all(["pieces", "view", "about"].map((x) => get(`/api/${x}`)));
  const pieces = [...new Set([...known, ...Object.keys(settings.children)])];
  const list = h("div.stack");
  let cards = [];

  function addCard(profile) {
    cards.push(new ProfileCard(profile, pieces, live, about));
    list.append(cards.at(-1).element);
  }

  // Cards are changed where they are, since one that was drawn afresh would lose the keyboard.
  function show(now) {
    cards = cards.filter((card) => list.contains(card.element));
    const [unshown, unmatched] = [
      new Set(profilesIn(now).filter((profile) => !isBlank(profile))),
      new Set(cards.filter((card) => !isBlank(card.profile))),
    ];
    for (const card of cards) if (!unmatched.has(card)) card.show(card.profile);
    for (const same of SAME_CHILD) {
      for (const card of unmatched) {
        const profile = [...unshown].find((other) => same(card.profile, other));
        if (!profile) continue;
        card.show(profile);
        unshown.delete(profile);
        unmatched.delete(card);
      }
    }
    for (const card of unmatched) card.element.remove();
    for (const profile of unshown) addCard(profile);
  }

  function addChild() {
    const taken = cards.filter((card) => list.contains(card.element)).map((card) => card.profile.piece);
    addCard({ ...BLANK, piece: pieces.find((piece) => !taken.includes(piece)) ?? null });
  }

  const live = new LiveSettings(signal, settings, show);
  show(settings);
  if (!cards.length) addChild();
  return [
    h("h1", t("Family")),
    h("a.button", { href: "#voices" }, t("Record your own voices")),
    h(
      "p",
      t(
        "Name each child, in any script. If the voice gets a name wrong, spell how it sounds: Neev for Niamh.",
      ),
    ),
    list,
    button(t("Add a child"), addChild),
    h("p.hint", t("Before a game the companion asks who has which piece, and offers last time's.")),
    h("p.hint", t("It remembers each child's wins, and something from their last game.")),
    button(t("Forget everybody's games"), () => forget(null), ".quiet"),
  ];
}
