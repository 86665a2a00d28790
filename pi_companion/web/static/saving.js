// Controls that show the companion's settings as they are, whoever changed them and whether or not that worked.
import { get, send } from "./api.js";
import { complain, toast } from "./dom.js";
import { t } from "./language.js";
import { repeat } from "./live.js";

/** Put a value into a control, unless somebody is typing there. */
export function showValue(control, value) {
  if (control.dataset.typing) return;
  if (control.type === "checkbox") control.checked = value;
  else control.value = value ?? "";
}

/** Call `save(value)` once the grown-up has finished with a control. */
export function onEdit(control, save) {
  control.addEventListener("input", () => (control.dataset.typing = "yes"));
  control.addEventListener("blur", () => delete control.dataset.typing);
  control.addEventListener("change", () => {
    delete control.dataset.typing;
    save(control.type === "checkbox" ? control.checked : control.value);
  });
  return control;
}

export class LiveSettings {
  #queue = Promise.resolve();
  #begun = 0;
  #ended = 0;

  /** `show(settings)` is called whenever they are known afresh, and after each change, made or refused. */
  constructor(signal, settings, show) {
    Object.assign(this, { settings, show });
    repeat(signal, 2000, () => this.#refresh());
  }

  /** Changes go one after another. `body()` is asked for when this one's turn comes, and `made()` follows it. */
  change(path, body, made = () => {}) {
    this.#begun++;
    const sendIt = async () => {
      const { settings, stored } = await send("PATCH", path, body());
      this.settings = settings;
      made();
      if (stored) toast(t("Saved"));
      else toast(t("Changed, but not stored. It will be lost if the companion is switched off now."), "bad");
    };
    const settle = () => {
      if (++this.#ended < this.#begun) return;
      this.show(this.settings);
      this.#refresh().catch(() => {});
    };
    return (this.#queue = this.#queue.then(sendIt).catch(complain).then(settle));
  }

  async #refresh() {
    const endedBefore = this.#ended;
    const { settings } = await get("/api/view");
    if (this.#begun === endedBefore) this.show((this.settings = settings));
  }
}
