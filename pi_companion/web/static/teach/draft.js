// The board being taught. Each change goes to the companion, and waits in this browser until it has arrived.
import { post, send, Unreachable } from "../api.js";
import { complain } from "../dom.js";
import { games } from "../games.js";

const UNSENT = "unsent-plan";

export class Draft {
  #history = [];
  #sending = Promise.resolve();
  #unsent = false;

  static async open() {
    const draft = Object.assign(new Draft(), await post("/api/teach"));
    const waiting = JSON.parse(localStorage.getItem(UNSENT));
    if (waiting?.id === draft.id) draft.change(() => (draft.plan = waiting.plan));
    return draft;
  }

  get spots() {
    return this.plan.spots;
  }

  get game() {
    return games[this.plan.game];
  }

  /** The keys of this game's marks of these types. */
  marks(...types) {
    return this.game.marks.filter(({ type }) => types.includes(type)).map(({ key }) => key);
  }

  /** A space's marks when it has none. */
  get unmarked() {
    const flags = this.marks("edge", "item").map((key) => [key, false]);
    return { kind: "", to: null, say: "", ...Object.fromEntries(flags) };
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** The pieces that have been shown, on spaces that are still there. */
  get shown() {
    return Object.entries(this.pieces).filter(([, { spot }]) => this.numberOf(spot) >= 0);
  }

  numberOf(id) {
    return this.spots.findIndex((spot) => spot.id === id);
  }

  /** An id that no space has, and that no piece was shown on. */
  freshId() {
    const used = [...this.spots.map(({ id }) => id), ...Object.values(this.pieces).map(({ spot }) => spot)];
    return Math.max(0, ...used) + 1;
  }

  /** A change to the spaces, which can be undone. */
  edit(alter) {
    this.#history.push(structuredClone(this.spots));
    this.change(alter);
  }

  undo() {
    this.change(() => (this.plan.spots = this.#history.pop()));
  }

  forgetHistory() {
    this.#history = [];
  }

  change(alter) {
    alter(this.plan);
    localStorage.setItem(UNSENT, JSON.stringify({ id: this.id, plan: this.plan }));
    this.#unsent = true;
    this.saved().catch((error) => error instanceof Unreachable || complain(error));
  }

  /** Resolves once the companion has the plan as it now stands. */
  saved() {
    const sendLatest = async () => {
      if (!this.#unsent) return;
      const sent = localStorage.getItem(UNSENT);
      await send("PUT", "/api/teach", { id: this.id, plan: this.plan });
      if (localStorage.getItem(UNSENT) !== sent) return;
      this.#unsent = false;
      localStorage.removeItem(UNSENT);
    };
    return (this.#sending = this.#sending.then(sendLatest, sendLatest));
  }

  /** A request that takes or drops a picture. */
  async withPictures(method, path, body) {
    await this.saved();
    const { photo, pieces } = await send(method, path, body);
    Object.assign(this, { photo, pieces });
  }
}
