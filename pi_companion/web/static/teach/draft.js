// The board being taught. Each change goes to the companion, and waits in this browser until it has arrived.
// Other phones may be changing it too. What they did is merged with what is waiting here.
import { get, send, Stale, Unreachable } from "../api.js";
import { games } from "../games.js";
import { t } from "../language.js";
import { merged, same } from "./merge.js";

const UNSENT = "unsent-plan";
/** A new space's id is up to this far past the last, so that two phones don't pick the same. */
const ID_SPREAD = 1e6;

export class Draft {
  /** The plan before and after each edit that can be undone. */
  #history = [];
  #queue = Promise.resolve();
  #author = Math.random().toString(36).slice(2);
  /** The plan as the companion had it when we last heard. */
  #sent;
  /** A later plan whose answer never came. */
  #perhapsSent = null;
  #onRefusal;
  #ended = false;
  /** Called when the draft has taken in what another phone did. */
  onNews = () => {};
  /** What the steps wish to remember while this page is open. */
  notes = {};

  /** `onRefusal(error)` is called if what the page shows could not be kept. This draft is then of no more use. */
  constructor(stored, onRefusal) {
    Object.assign(this, stored);
    [this.#sent, this.#onRefusal] = [structuredClone(this.plan), onRefusal];
    const waiting = JSON.parse(localStorage.getItem(UNSENT));
    localStorage.removeItem(UNSENT);
    if (waiting?.id === this.id)
      this.change((plan) => this.#become(merged(waiting.base ?? plan, waiting.plan, plan)));
  }

  get spots() {
    return this.plan.spots;
  }

  get game() {
    return games[this.plan.game];
  }

  /** Whether its special spaces are asked for by their pictures. A saved board is changed with the whole row of marks. */
  get isAskedByPictures() {
    return this.game.box.spaces.length > 0 && !this.drawn && !this.table;
  }

  /** "track", "loose" or "ring". */
  get way() {
    return this.game.taught;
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
    const first = Math.max(0, ...used) + 1 + Math.floor(Math.random() * ID_SPREAD);
    return points.map(({ x, y }, index) => ({ id: first + index, x, y, ...this.unmarked }));
  }

  /** A change that can be undone. */
  edit(alter) {
    const before = structuredClone(this.plan);
    this.change(alter);
    this.#history.push({ before, after: structuredClone(this.plan) });
  }

  /** Takes back this page's last edit, and nothing that another phone has done since. */
  undo() {
    const { before, after } = this.#history.pop();
    this.change((plan) => this.#become(merged(after, before, plan)));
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

  /** Send what is waiting, and take in what other phones have done. */
  keepUp() {
    return this.#inTurn(() => this.#sendChanges().then(() => this.#catchUp()));
  }

  /** A request that takes or drops a picture. A new one of the board may move its spaces. */
  withPictures(method, path, body) {
    return this.#inTurn(async () => this.#takeIn(await this.#request(method, path, body)));
  }

  /** The request that saves it or throws it away. Nothing is sent or asked for after that. */
  end(method, path) {
    return this.#inTurn(async () => {
      const answer = await this.#request(method, path);
      this.#ended = true;
      return answer;
    });
  }

  /** Once the draft has ended, no turn ever comes. */
  #inTurn(work) {
    const unlessEnded = () => (this.#ended ? new Promise(() => {}) : work());
    return (this.#queue = this.#queue.then(unlessEnded, unlessEnded));
  }

  /** The spaces stay the same objects, as a step may be holding one. */
  #become(plan) {
    const known = new Map(this.spots.map((spot) => [spot.id, spot]));
    const spots = plan.spots.map((spot) => Object.assign(known.get(spot.id) ?? {}, spot));
    Object.assign(this.plan, plan, { spots });
  }

  #takeIn({ plan, ...rest }) {
    const base = same(plan, this.#perhapsSent) ? plan : this.#sent;
    this.#become(merged(base, this.plan, plan));
    Object.assign(this, rest);
    [this.#sent, this.#perhapsSent] = [plan, null];
    this.#keepUnsent();
  }

  async #catchUp() {
    const { draft } = await get("/api/teach");
    if (draft?.id !== this.id)
      throw this.#giveUp(new Stale(t("That board has been saved or thrown away on another phone.")));
    const isNews = draft.revision !== this.revision;
    this.#takeIn(draft);
    if (isNews) this.onNews();
  }

  #keepUnsent() {
    const { id, plan } = this;
    if (same(plan, this.#sent)) localStorage.removeItem(UNSENT);
    else localStorage.setItem(UNSENT, JSON.stringify({ id, base: this.#sent, plan }));
  }

  async #request(method, path, body) {
    await this.#sendChanges();
    return this.#send(method, path, body).catch(async (error) => {
      if (!(error instanceof Stale)) throw error;
      await this.#catchUp();
      return this.#request(method, path, body);
    });
  }

  async #sendChanges() {
    const plan = structuredClone(this.plan);
    const changes = Object.entries(plan).filter(([key, value]) => this.#perhapsSent || !same(value, this.#sent[key]));
    if (!changes.length) return;
    try {
      ({ revision: this.revision } = await this.#send("PATCH", "", { changes: Object.fromEntries(changes) }));
    } catch (error) {
      if (error instanceof Stale) return this.#catchUp().then(() => this.#sendChanges());
      if (error instanceof Unreachable) this.#perhapsSent = plan;
      else this.#giveUp(error);
      throw error;
    }
    [this.#sent, this.#perhapsSent] = [plan, null];
    this.#keepUnsent();
  }

  #send(method, path, body) {
    const query = new URLSearchParams({ draft: this.id, revision: this.revision, author: this.#author });
    return send(method, `/api/teach${path}?${query}`, body);
  }

  #giveUp(error) {
    this.#ended = true;
    localStorage.removeItem(UNSENT);
    this.#onRefusal(error);
    return error;
  }
}
