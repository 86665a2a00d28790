// The pairing screen. A QR code's link brings a key after its #, which pairs the phone with no typing.
import { send } from "./api.js";
import { t, translatePage } from "./language.js";

translatePage();

const form = document.querySelector("form");
const outcome = document.querySelector("#outcome");

function tell(words, tone) {
  outcome.textContent = words;
  outcome.className = `note ${tone}`;
}

document.querySelector("#say").addEventListener("click", () => {
  send("POST", "/api/pair/say").then(
    () => {
      tell(t("Listen to the companion."), "good");
      form.code.focus();
    },
    (error) => tell(error.message, "bad"),
  );
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send("POST", "/api/pair", { code: form.code.value }).then(
    () => location.reload(),
    (error) => {
      tell(error.message, "bad");
      form.code.select();
    },
  );
});

if (location.hash && location.pathname !== "/") {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  send("POST", "/api/pair", { key }).then(
    () => location.replace(location.pathname),
    (error) => tell(error.message, "bad"),
  );
}

// They begin disabled, as a tap before this script had loaded would be lost.
for (const button of document.querySelectorAll("button")) button.disabled = false;
