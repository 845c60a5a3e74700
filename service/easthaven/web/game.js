// The game in play. It is only a seed, rules and moves: the service says what they amount to.

import { replay } from "./api.js";

export class Game {
  /** `{seed, rules, moves}`, as the API takes it. Null while no game is open. */
  record = null;
  /** The record's replay: `position`, `status`, `legal_moves`, and `rules` in full. */
  view = null;

  #listener;
  #turns = Promise.resolve();
  #waiting = 0;
  #input = new AbortController();
  #position = new AbortController();

  /** `listener` has `changed()` and `busy(isBusy)`. */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Aborts when the table next changes, which ends any question about this position. */
  get untilChanged() {
    return this.#position.signal;
  }

  /**
   * Runs `action` after all earlier ones, so that quick input meets the table that it was meant
   * for. The methods that call the service belong inside such an action.
   */
  inTurn(action) {
    const { signal } = this.#input;
    this.#listener.busy(++this.#waiting > 0);
    const turn = this.#turns.then(async () => {
      try {
        signal.throwIfAborted();
        return await action(signal);
      } catch (error) {
        // Later input counted on this action's success.
        if (!signal.aborted) this.#dropInput();
        throw error;
      } finally {
        this.#listener.busy(--this.#waiting > 0);
      }
    });
    this.#turns = turn.catch(() => {});
    return turn;
  }

  /** Leaves the game at once, with whatever was waiting to be done to it. */
  close() {
    this.#dropInput();
    this.#become(null, null);
  }

  /** Takes the record up to its first illegal move, and returns that move's error, or null. */
  async load(record) {
    const view = await replay(record, { signal: this.#input.signal });
    this.#become({ ...record, moves: record.moves.slice(0, view.applied) }, view);
    return view.error;
  }

  /** Returns why the move was refused, or null if it was made. */
  async play(move) {
    const record = { ...this.record, moves: [...this.record.moves, move] };
    const view = await replay(record, { signal: this.#input.signal });
    if (view.valid) this.#become(record, view);
    return view.error;
  }

  rewind(moveCount) {
    return this.load({ ...this.record, moves: this.record.moves.slice(0, moveCount) });
  }

  #dropInput() {
    this.#input.abort();
    this.#input = new AbortController();
  }

  #become(record, view) {
    this.record = record;
    this.view = view;
    this.#position.abort();
    this.#position = new AbortController();
    this.#listener.changed();
  }
}
