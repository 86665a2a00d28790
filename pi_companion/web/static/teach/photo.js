// Photographing the empty board.
import { viewfinder } from "../aim.js";
import { button, h, toast } from "../dom.js";
import { t } from "../language.js";

export function photoStep(draft, about, signal) {
  const take = () => draft.withPictures("POST", "/photo");
  const retake = () =>
    take().then(() => toast(t("Taken. Check that the numbers still sit on their spaces.")));
  return {
    content: [
      h("p", t("Lay the board in full view, with room beside it to throw. Take off the pieces and the die.")),
      viewfinder(signal),
      draft.photo && button(t("Take the picture again"), retake),
    ],
    onward: draft.photo ? undefined : t("Take the picture"),
    finish: draft.photo ? undefined : take,
  };
}
