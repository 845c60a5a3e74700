// The player's own game. It is only a start and moves: the service says what they amount to.

import { replay } from "./api.js";
import { History, startsWith } from "./history.js";
import { saveGame, savedGame } from "./saved-games.js";

/** Sends "change" when it is opened, closed or has other moves. */
class Game extends EventTarget {
  /** `{seed, rules}` or `{table, rules}`. Null while no game is open. */
  start = null;
  history = new History();
  /** The replay of its moves: `position`, `status`, `legal_moves`, and `rules` in full. */
  view = null;
  /**
   * `milliseconds` on its clock; whether it was `chosen` in the dialog, `played` here, `joined`
   * after its start or `foundWon`; whether a solution was `watched`; and whether it was `won` here.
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

  /**
   * Takes the record up to its first illegal move. Gives that move's `error`, and whether the record
   * `displaces` other moves on the same deal, which are then in the history.
   */
  async open({ moves, ...start }, signal) {
    const view = await replay({ ...start, moves }, { signal });
    this.#id = JSON.stringify([start.seed ?? start.table, view.rules]);
    const saved = savedGame(this.#id);
    const before = new History(saved?.history);
    const history = before.moveByMoveTo(moves.slice(0, view.applied));
    const bringsMoves = history !== before && history.moves.length > 0;
    this.start = start;
    this.notes = saved?.notes ?? { milliseconds: 0 };
    this.notes.joined ||= bringsMoves;
    this.notes.foundWon ||= bringsMoves && view.status === "won" && !this.notes.won;
    this.#become(history, view);
    return { error: view.error, displaces: !startsWith(history.moves, before.moves) };
  }

  close() {
    this.saveNotes();
    this.start = null;
    this.#become(new History(), null);
  }

  /** Returns why the service refuses that history's moves, or null if it is now the game's. */
  async change(history, signal) {
    const view = await replay({ ...this.start, moves: history.moves }, { signal });
    if (!view.valid) return view.error;
    this.notes.played = true;
    this.notes.won ||= view.status === "won" && !this.notes.foundWon;
    // What another tab has made of this game must stay within reach of Undo.
    const saved = new History(savedGame(this.#id)?.history ?? this.history);
    const hasMovedOn = String(saved.moves) !== String(this.moves);
    this.#become(hasMovedOn ? saved.moveByMoveTo(history.moves) : history, view);
    return null;
  }

  saveNotes() {
    if (this.start) this.#save({});
  }

  #save(changes) {
    const saved = savedGame(this.#id);
    for (const note of ["watched", "counted"]) this.notes[note] ||= saved?.notes[note];
    const { start, history, notes, view } = this;
    saveGame({ id: this.#id, start, history, status: view.status, ...saved, notes, ...changes });
  }

  #become(history, view) {
    Object.assign(this, { history, view });
    this.#position.abort();
    this.#position = new AbortController();
    if (view) this.#save({ history, status: view.status });
    this.dispatchEvent(new Event("change"));
  }
}

export const game = new Game();
