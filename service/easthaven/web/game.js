// The game on the table. It is only a start and moves: the service says what they amount to.
//
// It is either the player's own, or a link's, which is only looked at and never saved.
// Opening a game saves nothing either: one's own is saved once the player does something in it.

import { replay } from "./api.js";
import { areSame, withoutUndos } from "./notation.js";
import { noteResult } from "./record.js";
import { amendGame, isBegun, isProvenLost, newGameId, ownGame, ownGames, saveGame, statusOf } from "./storage.js";

/** All that was done to a game. A step takes `removed` off the end of the moves, and puts `added` there. */
class History {
  constructor({ moves = [], done = [], undone = [] } = {}) {
    Object.assign(this, { moves, done, undone });
  }

  /** Has a step for each move. */
  static of(moves) {
    return new History({ moves, done: moves.map((move) => ({ removed: [], added: [move] })) });
  }

  /** Has one more step, which leads to these moves. */
  leadingTo(moves) {
    const firstDifference = this.moves.findIndex((move, index) => move !== moves[index]);
    const shared = firstDifference < 0 ? this.moves.length : firstDifference;
    const step = { removed: this.moves.slice(shared), added: moves.slice(shared) };
    return new History({ moves, done: [...this.done, step] });
  }

  /** Null if there is nothing to take back. */
  back() {
    const step = this.done.at(-1);
    if (!step) return null;
    const moves = withEnding(this.moves, step.added, step.removed);
    return new History({ moves, done: this.done.slice(0, -1), undone: [...this.undone, step] });
  }

  forward() {
    const step = this.undone.at(-1);
    if (!step) return null;
    const moves = withEnding(this.moves, step.removed, step.added);
    return new History({ moves, done: [...this.done, step], undone: this.undone.slice(0, -1) });
  }
}

const withEnding = (moves, old, ending) => [...moves.slice(0, moves.length - old.length), ...ending];

/** Sends "change" when it is opened, closed or has other moves, "show" for `shown`, and "loss" for `noteLoss`. */
class Game extends EventTarget {
  /** `{seed, rules}` or `{table, rules}`. Null while no game is open. */
  start = null;
  history = new History();
  /** The replay of its moves: `position`, `status`, `legal_moves`, and `rules` in full. */
  view = null;
  /** The `id`, all the `moves` and the last `status` of someone else's game. Null for the player's own. */
  link = null;
  /** The `moves` and their `view` while a solution is on the table in the game's place. */
  shown = null;
  /** The `text` and `offers` of a review that has said why the game is lost. */
  review = null;

  #facts = {};
  #position = new AbortController();
  /** When the clock would have read 0:00, had it never stopped. Null while it is stopped. */
  #clockStart = null;

  get moves() {
    return this.history.moves;
  }

  /** The game as the API takes it. */
  get request() {
    return { ...this.start, moves: this.moves };
  }

  /** What is saved of it, or would be. Another tab may have changed that. storage.js has the fields. */
  get facts() {
    return ownGame(this.#facts.id) ?? this.#facts;
  }

  get isProvenLost() {
    return isProvenLost({ ...this.facts, history: this.history });
  }

  /** As in `view`, but "lost" also where the solver has proven that. */
  get status() {
    return this.isProvenLost ? "lost" : this.view?.status;
  }

  get milliseconds() {
    const timedHere = this.#clockStart === null ? 0 : performance.now() - this.#clockStart;
    return Math.max(timedHere, this.facts.milliseconds ?? 0);
  }

  /** Aborts at the next change, which ends any question about this position. */
  get untilChanged() {
    return this.#position.signal;
  }

  /**
   * Opens the player's game with this id, or with just these moves if there is no id. Any other moves
   * are a link's. Gives the `legal` ones that stand, and the `refusal` of the first that is not.
   */
  async open({ id, moves, ...start }, signal) {
    const asked = await replay({ ...start, moves }, { signal });
    const legal = withoutUndos(moves.slice(0, asked.applied));
    const deal = JSON.stringify([start.seed ?? start.table, asked.rules]);
    const ofThisDeal = ownGames().filter((own) => own.deal === deal);
    const isAskedFor = (each) => (id ? each.id === id : areSame(each.history.moves, legal));
    const own = ofThisDeal.find((each) => each.status !== "link" && isAskedFor(each));
    const history = own ? new History(own.history) : History.of(legal);
    const view = areSame(history.moves, legal) ? asked : await replay({ ...start, moves: history.moves }, { signal });
    const watched = ofThisDeal.some((each) => each.watched);
    this.#facts = own ?? { id: newGameId(), deal, start, history, status: view.status, milliseconds: 0, watched };
    this.start = start;
    this.link = own || !legal.length ? null : { id, moves: legal, status: view.status };
    this.#become(history, view);
    return { legal, refusal: asked.error };
  }

  close() {
    this.start = this.view = this.link = this.review = null;
    this.keepTime();
    this.#facts = {};
    this.#become(new History(), null);
  }

  /** Makes a link's game, as far as it has been stepped through, a new one of the player's. */
  takeOver() {
    const origin = this.link.status === "won" && this.moves.length ? "winning link" : "link";
    const history = History.of(this.moves);
    this.#facts = { ...this.#facts, history, status: this.view.status, origin };
    this.link = null;
    this.save();
    this.#become(history, this.view);
  }

  /** Returns why the service refuses that history's moves, or null if the game now has them. */
  async goTo(history, signal) {
    const view = await replay({ ...this.start, moves: history.moves }, { signal });
    if (!view.valid) return view.error;
    // What another tab has made of this game must stay within reach of Undo.
    const saved = new History(this.facts.history);
    if (!areSame(saved.moves, this.moves)) history = saved.leadingTo(history.moves);
    this.save({ history, status: view.status, milliseconds: this.milliseconds });
    // The clock must show the very time that has gone into the record.
    if (view.status === "won") this.#clockStart = null;
    this.#become(history, view);
    return null;
  }

  /** The history in which only so many moves are left. In a link's game, Redo then goes on move by move. */
  cutTo(count) {
    if (!this.link) return this.history.leadingTo(this.moves.slice(0, count));
    let { history } = this;
    while (history.moves.length > count) history = history.back();
    return history;
  }

  /** For whatever the player does in a game. */
  save(changes) {
    this.#write(changes, saveGame);
  }

  /** The game is proven lost after these moves. */
  noteLoss(moves = this.moves, review = null) {
    if (this.isProvenLost && !review) return;
    this.review = review;
    this.#write({ lostAfter: moves }, amendGame);
    this.dispatchEvent(new Event("loss"));
  }

  show(shown) {
    this.shown = shown;
    this.dispatchEvent(new Event("show"));
  }

  /** Saves the time, and starts or stops the clock. It runs while one's own game is under way and in sight. */
  keepTime() {
    if (this.#clockStart !== null) this.#write({ milliseconds: this.milliseconds }, amendGame);
    const isInSight = !this.link && !this.shown && !document.hidden;
    const runs = isInSight && isBegun(this) && statusOf(this.facts) === "in_progress";
    this.#clockStart = runs ? performance.now() - this.facts.milliseconds : null;
  }

  #write(changes, store) {
    const before = this.facts;
    this.#facts = { ...before, ...changes };
    if (this.link) return;
    store(this.#facts);
    if (statusOf(this.#facts) !== statusOf(before)) noteResult(this.#facts);
  }

  #become(history, view) {
    Object.assign(this, { history, view, shown: null });
    this.#position.abort();
    this.#position = new AbortController();
    this.dispatchEvent(new Event("change"));
  }
}

export const game = new Game();
