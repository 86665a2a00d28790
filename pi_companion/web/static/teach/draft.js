// The board being taught. Each change goes to the companion, and waits in this browser until it has arrived.
import { send, Stale, Unreachable } from "../api.js";
import { toast } from "../dom.js";
import { games } from "../games.js";
import { t } from "../language.js";

const UNSENT = "unsent-plan";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Draft {
  #history = [];
  #queue = Promise.resolve();
  #author = Math.random().toString(36).slice(2);
  /** The plan as the companion has it. */
  #sent;
  #onRefusal;

  /** `onRefusal(error)` is called if what the page shows could not be kept. This draft is then of no more use. */
  constructor({ author, ...stored }, onRefusal) {
    Object.assign(this, stored);
    [this.#sent, this.#onRefusal] = [structuredClone(this.plan), onRefusal];
    const waiting = JSON.parse(localStorage.getItem(UNSENT));
    localStorage.removeItem(UNSENT);
    if (waiting?.id !== this.id) return;
    if ((waiting.revision ?? 0) === this.revision || waiting.author === author) {
      this.change((plan) => Object.assign(plan, waiting.plan));
    } else toast(t("This board was changed on another phone. Here it is as it stands now."), "bad");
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

  isMarked(spot) {
    return Object.entries(this.unmarked).some(([key, none]) => (spot[key] ?? none) !== none);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** The pieces that a saved board knew, then those that have been shown on spaces that are still there. */
  get shown() {
    const fresh = Object.entries(this.pieces).filter(([, { spot }]) => this.numberOf(spot) >= 0);
    return [...this.kept.map((piece) => [piece, {}]), ...fresh];
  }

  numberOf(id) {
    return this.spots.findIndex((spot) => spot.id === id);
  }

  /** Plain spaces at these points, with ids that no space has and that no piece was shown on. */
  freshSpots(points) {
    const used = [...this.spots.map(({ id }) => id), ...Object.values(this.pieces).map(({ spot }) => spot)];
    const first = Math.max(0, ...used) + 1;
    return points.map(({ x, y }, index) => ({ id: first + index, x, y, ...this.unmarked }));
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
    this.#keepUnsent();
    this.saved().catch(() => {});
  }

  /** Resolves once the companion has the plan as it now stands. */
  saved() {
    return this.#inTurn(() => this.#sendChanges());
  }

  /** A request about this draft, which is refused if another phone has changed it. */
  request(method, path, body) {
    return this.#inTurn(() => this.#sendChanges().then(() => this.#send(method, path, body)));
  }

  /** A request that takes or drops a picture. A new one of the board may move its spaces. */
  withPictures(method, path, body) {
    return this.#inTurn(async () => {
      await this.#sendChanges();
      const { photo, pieces, faces, kept, revision, plan } = await this.#send(method, path, body);
      if (photo.stamp !== this.photo?.stamp)
        this.plan.spots = structuredClone((this.#sent.spots = plan.spots));
      Object.assign(this, { photo, pieces, faces, kept, revision });
    });
  }

  #inTurn(work) {
    return (this.#queue = this.#queue.then(work, work));
  }

  #keepUnsent() {
    const { id, revision, plan } = this;
    if (same(plan, this.#sent)) localStorage.removeItem(UNSENT);
    else localStorage.setItem(UNSENT, JSON.stringify({ id, revision, author: this.#author, plan }));
  }

  async #sendChanges() {
    const plan = structuredClone(this.plan);
    const changes = Object.entries(plan).filter(([key, value]) => !same(value, this.#sent[key]));
    if (!changes.length) return;
    try {
      ({ revision: this.revision } = await this.#send("PATCH", "", { changes: Object.fromEntries(changes) }));
    } catch (error) {
      if (error instanceof Unreachable)
        this.#sent = {}; // It may or may not have arrived.
      else if (!(error instanceof Stale)) this.#giveUp(error);
      throw error;
    }
    this.#sent = plan;
    this.#keepUnsent();
  }

  async #send(method, path, body) {
    const query = new URLSearchParams({ draft: this.id, revision: this.revision, author: this.#author });
    try {
      return await send(method, `/api/teach${path}?${query}`, body);
    } catch (error) {
      if (error instanceof Stale) this.#giveUp(error);
      throw error;
    }
  }

  #giveUp(error) {
    this.#sent = this.plan;
    this.#keepUnsent();
    this.#onRefusal(error);
  }
}
