// The paired phones, and for each role the QR code and the digits that pair one more.

import { get, send } from "/static/api.js";
import { ask, button, complain, h, redrawn } from "/static/dom.js";
import { language, t, translatePage } from "/static/language.js";
import { repeat } from "/static/live.js";

/** A code is spent as soon as a phone has used it. */
const LOOK_EVERY_MS = 2000;
const ROLE_NAMES = { "grown-up": t("A grown-up's"), panel: t("The child's panel"), camera: t("The camera") };

const byId = (id) => document.getElementById(id);

async function forget(path, question, warning) {
  if (!(await ask(question, t("Forget"), h("p", warning)))) return;
  await send("DELETE", path);
  await refresh();
}

function pairedPhone({ id, role, kind, since, is_this_one }) {
  const day = new Date(`${since}T12:00`).toLocaleDateString(language, { dateStyle: "long" });
  const facts = [is_this_one && t("This phone"), kind, t("Paired on {day}", { day })].filter(Boolean);
  const forgetIt = () => forget(`/api/phones/${id}`, t("Forget that phone?"), t("It will need a new code."));
  return h(
    "li",
    h("span", h("strong", ROLE_NAMES[role]), h("span.hint", facts.join(" · "))),
    button(t("Forget"), forgetIt, ".danger"),
  );
}

const forgetAll = () =>
  forget("/api/phones", t("Forget every phone?"), t("Each one, this one too, will need a new code."));

const showPaired = redrawn(byId("paired"), (phones) => [
  h("h2", t("Paired phones")),
  h("ul.phones", phones.map(pairedPhone)),
  phones.length > 1 && button(t("Forget every paired phone"), forgetAll, ".quiet"),
]);

function invitation({ link, qr, code }) {
  const address = link.split("#")[0];
  const digits = `${code.slice(0, 3)}\u00a0${code.slice(3)}`;
  return [
    h("img.qr", { src: qr, alt: t("QR code") }),
    h("p.hint", t("Scan this, or open {address} and type {digits}. It is good for one phone.", { address, digits })),
  ];
}

const cards = [...document.querySelectorAll("[data-role]")].map((card) => ({
  card,
  draw: redrawn(card.querySelector(".invitation"), (offer) => offer && invitation(offer)),
}));

async function refresh() {
  const [phones, offers] = await Promise.all([get("/api/phones"), get("/api/phone/links")]);
  showPaired(phones);
  byId("paired").hidden = !phones.length;
  for (const { card, draw } of cards) draw(offers[card.dataset.role]);
  const offerFor = (node) => offers[node.closest("[data-role]").dataset.role];
  for (const node of document.querySelectorAll(".offered")) node.hidden = !offerFor(node);
  for (const node of document.querySelectorAll(".withheld")) node.hidden = Boolean(offerFor(node));
  byId("warning").hidden = !offers.panel;
  byId("trouble").textContent = "";
}

translatePage();
byId("let-in").addEventListener("click", () => send("PATCH", "/api/start", { takes_phones: true }).catch(complain));
repeat(new AbortController().signal, LOOK_EVERY_MS, refresh, (error) => (byId("trouble").textContent = error.message));
