// The pairing screen, which stands in for any page that this phone may not open.
// A QR code's link brings a key after its #, which pairs the phone with no typing.
import { get, post } from "./api.js";
import { t, translatePage } from "./language.js";

const ROLES = {
  "grown-up": {
    page: "/",
    purpose: t("This page shows a camera in your home, so only someone who can hear the companion may open it."),
  },
  panel: {
    page: "/panel",
    purpose: t("With the panel's code, this phone becomes the child's buttons and nothing more."),
    become: t("Make this phone the child's panel"),
    standing: t("This phone is the child's panel."),
  },
  camera: {
    page: "/camera",
    purpose: t("With the camera's code, this phone becomes the camera and nothing more."),
    become: t("Make this phone the camera"),
    standing: t("This phone is the camera."),
  },
};
const WHY_FORGOTTEN = {
  "by-a-grown-up": t("A grown-up told the companion to forget this phone. To use it again, pair it again."),
  "to-make-room": t("So many phones have been paired since this one that it was forgotten. Pair it again."),
  "by-an-upgrade": t("The companion has been updated, and now keeps each phone to one job, over a private connection. Pair this phone once more."),
};

const byId = (id) => document.getElementById(id);
const form = document.querySelector("form");
const wanted = Object.keys(ROLES).find((role) => ROLES[role].page === location.pathname) ?? "grown-up";

function tell(words, tone) {
  byId("outcome").textContent = words;
  byId("outcome").className = `note ${tone}`;
  byId("outcome").scrollIntoView({ block: "nearest" });
}

const complain = (error) => tell(error.message, "bad");
const enter = ({ role }) => location.replace(ROLES[role].page);

/** It is taken out of the address, so that it is neither bookmarked nor passed on. */
function takeKey() {
  // The grown-up's page names its screens after the # too.
  const key = location.pathname === "/" ? "" : location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  return key;
}

function show({ role, forgotten }) {
  const standing = ROLES[role]?.standing;
  byId("standing").textContent = standing ?? WHY_FORGOTTEN[forgotten] ?? "";
  Object.assign(byId("back"), { hidden: !standing, href: ROLES[role]?.page });
  byId("become").hidden = role !== "grown-up";
  form.hidden = role === "grown-up";
  byId("say").hidden = role === "panel";
  byId("by-the-menu").hidden = role !== "panel";
  document.querySelector("main").hidden = false;
}

async function arrive(byItself) {
  const key = takeKey();
  const standing = await get("/api/pair");
  // A link from another app may come without the cookie, and so land here needlessly.
  if (standing.role === "own-screen" || standing.role === wanted) return enter({ role: wanted });
  // A child who presses Back has not asked for this screen.
  if (standing.role === "panel" && byItself && !key) return enter(standing);
  show(standing);
  if (key) enter(await post("/api/pair", { key }));
}

function failToArrive(error) {
  document.querySelector("main").hidden = false;
  complain(error);
}

translatePage();
byId("purpose").textContent = ROLES[wanted].purpose;
const becoming = byId("become").querySelector("button");
becoming.textContent = ROLES[wanted].become ?? "";
becoming.addEventListener("click", () => post("/api/pair/become", { role: wanted }).then(enter, complain));

byId("say").addEventListener("click", () => {
  post("/api/pair/say", { role: wanted }).then(() => {
    tell(t("Listen to the companion."), "good");
    form.code.focus();
  }, complain);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  post("/api/pair", { code: form.code.value }).then(enter, (error) => {
    complain(error);
    form.code.select();
  });
});

// A link that differs only after its # loads nothing in a tab that is already open.
addEventListener("hashchange", () => arrive(false).catch(failToArrive));
arrive(performance.getEntriesByType("navigation")[0]?.type !== "navigate").catch(failToArrive);
