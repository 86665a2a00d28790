// How often each child would win under the rules that are ticked.
import { post } from "./api.js";
import { complain, fill, h } from "./dom.js";
import { t } from "./language.js";

/** `show` takes the players in order, each with a `name` and whether they are `younger`. */
export function odds() {
  const element = h("div.stack.odds", { role: "status" });
  let latest;

  const row = ({ name }, share) =>
    h(
      "label.row",
      h("span.grow", h("bdi", name), h("span.hint", t("wins about {wins} games in 100", { wins: Math.round(100 * share) }))),
      h("meter", { value: share }),
    );

  async function show(table, house, players) {
    const question = { table, house: [...house].sort(), younger: players.map((player) => player.younger) };
    const asked = JSON.stringify([question, players]);
    if (asked === latest) return;
    latest = asked;
    const isMixed = new Set(question.younger).size > 1;
    fill(element, isMixed && h("p.hint", t("Working out the odds…")));
    if (!isMixed) return;
    const { wins } = await post("/api/odds", question);
    if (asked !== latest) return;
    fill(
      element,
      players.map((player, seat) => row(player, wins[seat])),
      h("p.hint", t("Only the rules change the odds. The dice are always fair.")),
    );
  }

  return { element, show: (...facts) => show(...facts).catch(complain) };
}
