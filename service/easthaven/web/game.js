// The player's own game. It is only a start and moves: the service says what they amount to.

import { replay } from "./api.js";
import { History } from "./history.js";
import { saveGame, savedGame } from "./saved-games.js";

/** Sends "change" when it is opened, closed or has other moves. */
class Game extends EventTarget {
  /** `{seed, rules}` or `{table, rules}`. Null while no game is open. */
  start = null;
  history = new History();
  /** The replay of its moves: `position`, `status`, `legal_moves`, and `rules` in full. */
  view = null;
  /**
   * `milliseconds` on its clock; whether it was `played` here, or `joined` after its start; whether
   * a solution was `watched`; and whether it was `won` here.
   */
  notes = {};

  #id = null;
  #position = new AbortController();

  get moves() {
    return this.history.moves;
  }

  /** As the API takes it. */
  get record() {
    return { ...this.start, moves: this.moves };
  }

  /** Aborts at the next change, which ends any question about this position. */
  get untilChanged() {
    return this.#position.signal;
  }

  /** Takes the record up to its first illegal move, and returns that move's error, or null. */
  async open({ moves, ...start }, signal) {
    const view = await replay({ ...start, moves }, { signal });
    this.#id = JSON.stringify([start.seed ?? start.table, view.rules]);
    const saved = savedGame(this.#id);
    const before = new History(saved?.history);
    const history = before.moveByMoveTo(moves.slice(0, view.applied));
    this.start = start;
    this.notes = saved?.notes ?? { milliseconds: 0 };
    this.notes.joined ||= history !== before && history.moves.length > 0;
    this.#become(history, view);
    return view.error;
  }

  close() {
    this.save();
    this.start = null;
    this.#become(new History(), null);
  }

  /** Returns why the service refuses that history's moves, or null if it is now the game's. */
  async change(history, signal) {
    const view = await replay({ ...this.start, moves: history.moves }, { signal });
    if (!view.valid) return view.error;
    this.notes.played = true;
    this.notes.won ||= view.status === "won";
    this.#become(history, view);
    return null;
  }

  save() {
    const { start, history, notes, view } = this;
    if (start) saveGame({ id: this.#id, start, history, notes, status: view.status });
  }

  #become(history, view) {
    Object.assign(this, { history, view });
    this.#position.abort();
    this.#position = new AbortController();
    this.save();
    this.dispatchEvent(new Event("change"));
  }
}

export const game = new Game();
