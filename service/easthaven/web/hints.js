// A hint is a line of moves. Asking afresh after each one could lead in circles, so the line
// is kept for as long as the player follows it.

import { getHint } from "./api.js";

export class HintLine {
  #start = null;
  #moves = [];

  async fetch({ record, view }, signal) {
    const { moves } = await getHint({ position: view.position, rules: view.rules }, { signal });
    this.#start = record;
    this.#moves = moves;
  }

  /** The line's next move, or undefined if it has ended or the game has left it. */
  next({ seed, rules, moves }) {
    const start = this.#start;
    if (seed !== start?.seed || rules !== start.rules) return undefined;
    const line = [...start.moves, ...this.#moves];
    const onLine = moves.length >= start.moves.length && moves.every((m, i) => m === line[i]);
    return onLine ? line[moves.length] : undefined;
  }
}
