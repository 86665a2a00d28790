// Pointing the camera.
import { get } from "./api.js";
import { backTo, h, redrawn } from "./dom.js";
import { t, worded } from "./language.js";
import { livePicture, repeat } from "./live.js";

/** The live picture, with advice in plain words beneath it. */
export function viewfinder(signal) {
  const advice = h("div.stack.advice", { role: "status" });
  const draw = redrawn(advice, (all) => {
    if (all === null) return [];
    if (!all.length) return h("p.note.good", t("The picture looks good."));
    return [
      all.map((words) => h("p.note", words)),
      h("p.hint", t("This is only advice: if it looks right, go on.")),
    ];
  });
  const judge = async () => draw((await get("/api/camera/aim")).map(({ message }) => worded(message)));
  repeat(signal, 800, judge, () => draw(null));
  return [livePicture(signal, "plain", t("What the camera sees now")), advice];
}

export async function aim(signal) {
  return [
    backTo("boards", t("Boards")),
    h("h1", t("Aim the camera")),
    h("p", t("Get the whole board in view, with some bare table beside it to throw the die on.")),
    viewfinder(signal),
  ];
}
