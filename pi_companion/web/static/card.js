// Preparing a Raspberry Pi's card that is in this computer.
import { get, post } from "./api.js";
import { backTo, button, field, fill, h, redrawn } from "./dom.js";
import { t, worded } from "./language.js";

const LOOK_EVERY_MS = 2000;

const section = (title, ...content) => h("section.card", h("h2", title), content);

const writing = () =>
  section(
    t("For a new Pi, write its card first"),
    h("p", t("Use Raspberry Pi Imager 2, and choose Raspberry Pi OS Lite (64-bit).")),
    h("p", t("Name the Pi companion, and give it a user and your Wi-Fi.")),
    h("a", { href: "https://www.raspberrypi.com/software/", target: "_blank" }, t("Get Raspberry Pi Imager")),
    h("p.hint", t("To bring a Pi up to date, skip this. Writing a card erases your games and boards.")),
  );

function prepared({ address, qr, code, has_wifi }) {
  return [
    h("p.note.good", { role: "status" }, t("The card is prepared.")),
    !has_wifi && h("p.note", t("This card has no Wi-Fi, so join the Pi to your router with a network cable.")),
    section(
      t("Start the Pi"),
      h("p", t("Eject the card, put it in the Pi, and plug the Pi in. It says when it is ready.")),
      h("p.hint", t("If nothing happens in half an hour, put the card back in here to see why.")),
    ),
    section(
      t("Then open its page on your phone"),
      h("img", { src: qr, alt: t("QR code"), width: 200, height: 200 }),
      h("p", h("a", { href: address, target: "_blank" }, address)),
      h("p", t("Go on past the warning, and type this code:")),
      h("h2", code),
    ),
  ];
}

/** `folder` is asked for only when the button is pressed, as it may be typed. */
function preparing(folder, isUsed, done) {
  const prepare = async () => done(await post("/api/card", { folder: folder() }));
  return [
    button(isUsed ? t("Bring this card up to date") : t("Prepare this card"), prepare, ".primary"),
    isUsed && h("p.hint", t("Your games, boards and recordings are kept.")),
  ];
}

function found({ folder, obstacle, note, is_used }, done) {
  const paragraphs = note?.split("\n\n").map((words) => h("p", words));
  return section(
    t("The card in {folder}", { folder }),
    obstacle
      ? h("p.note.bad", worded(obstacle))
      : [note ? h("div.note.stack", paragraphs) : null, preparing(() => folder, is_used, done)],
  );
}

function notFound(done) {
  const typed = h("input", { maxlength: 500, autocapitalize: "off", spellcheck: "false" });
  return [
    section(
      t("Put the card in this computer"),
      h("p", t("If it is in already, take it out and put it back. Say no if the computer offers to format it.")),
    ),
    h(
      "details.card",
      h("summary", t("It still isn't found")),
      field(t("Where is the drive called bootfs?"), typed),
      preparing(() => typed.value, false, done),
    ),
  ];
}

export async function card(signal) {
  const steps = h("div.stack");
  let isDone = false;
  const done = (result) => {
    isDone = true;
    fill(steps, prepared(result));
  };
  const draw = redrawn(steps, (cards) =>
    cards.length ? cards.map((each) => found(each, done)) : [writing(), notFound(done)],
  );
  const look = async () => {
    const cards = await get("/api/card");
    if (!isDone) draw(cards);
  };
  await look();
  // The page's banner already tells of a companion that isn't answering.
  const timer = setInterval(() => {
    if (signal.aborted || isDone) clearInterval(timer);
    else look().catch(() => {});
  }, LOOK_EVERY_MS);
  return [backTo("settings", t("Settings")), h("h1", t("Set up a Raspberry Pi")), steps];
}
