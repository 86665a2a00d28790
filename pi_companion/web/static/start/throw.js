// The first throw. The game has begun, so this step has the panel's buttons too.
import { get } from "../api.js";
import { h, redrawn } from "../dom.js";
import { t, worded } from "../language.js";
import { livePicture, repeat } from "../live.js";
import { panel } from "../panel.js";
import { Check, picture } from "./parts.js";

const LINES_SHOWN = 3;

export function throwStep({ state, signal, setReady }) {
  const [check, keys, said] = [new Check(t("Waiting for a throw…")), panel(), h("div.said")];
  const drawSaid = redrawn(said, (lines) => lines.map(({ text }) => h("p", { dir: "auto" }, text)));
  const nextTime = h("p.note.good", { hidden: true }, t("That is all. Next time it starts ready, and you only put the board down."), " ", h("a", { href: "/panel" }, t("Show the children's big buttons")));
  let thrown = null;
  repeat(signal, 300, async () => {
    const [now, view] = await Promise.all([get("/api/start"), get("/api/view")]);
    if (now.throws > state.throws) thrown ??= now.last_throw;
    if (thrown) check.show("done", t("It read the throw: {face}. You are playing!", { face: t(thrown) }));
    else if (view.fault_messages.camera) check.show("trouble", worded(view.fault_messages.camera));
    else check.show("waiting", t("Waiting for a throw…"));
    drawSaid(view.said.slice(-LINES_SHOWN));
    keys.update(view);
    nextTime.hidden = !thrown;
    setReady(Boolean(thrown));
  });
  return {
    check,
    onward: t("Done"),
    content: [
      h("div.task", picture("throw"), h("p", t("Set the pieces out as the voice says. Then let the first child throw the die beside the board, where the camera can see it."))),
      nextTime,
      h("div.beside", livePicture(signal, "annotated", t("The table, marked with what the camera has found")), h("div.stack", said, keys.element)),
    ],
  };
}
