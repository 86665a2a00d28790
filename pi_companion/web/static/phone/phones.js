// A QR code and a link for each part that a phone may play.

import { get } from "/static/api.js";
import { translatePage } from "/static/language.js";

/** Well within the life of a code. */
const RENEW_MS = 5 * 60_000;

function show(links) {
  for (const section of document.querySelectorAll("[data-role]")) {
    const invitation = links[section.dataset.role];
    section.querySelector(".offered").hidden = !invitation;
    section.querySelector(".withheld").hidden = Boolean(invitation);
    if (!invitation) continue;
    section.querySelector(".qr").src = invitation.qr;
    section.querySelector(".offered a").href = invitation.link;
  }
  document.getElementById("warning").hidden = !links.panel;
  document.getElementById("trouble").textContent = "";
}

function renew() {
  get("/api/phone/links").then(show, (error) => (document.getElementById("trouble").textContent = error.message));
}

translatePage();
renew();
setInterval(renew, RENEW_MS);
