// All that was done to a game, so that any of it can be taken back and done again.

/** A step takes `removed` off the end of the moves, and puts `added` there. It never changes. */
export class History {
  constructor({ moves = [], done = [], undone = [] } = {}) {
    Object.assign(this, { moves, done, undone });
  }

  /** One step that leads to these moves. */
  leadingTo(moves) {
    const shared = sharedLength(this.moves, moves);
    const step = { removed: this.moves.slice(shared), added: moves.slice(shared) };
    return new History({ moves, done: [...this.done, step] });
  }

  /** The same, but with a step for each move that is new. */
  moveByMoveTo(moves) {
    const shared = sharedLength(this.moves, moves);
    if (shared === moves.length && shared === this.moves.length) return this;
    const { done } = shared < this.moves.length ? this.leadingTo(moves.slice(0, shared)) : this;
    const steps = moves.slice(shared).map((move) => ({ removed: [], added: [move] }));
    return new History({ moves, done: [...done, ...steps] });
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

export const startsWith = (moves, start) => sharedLength(moves, start) === start.length;

const withEnding = (moves, old, ending) => [...moves.slice(0, moves.length - old.length), ...ending];

function sharedLength(one, other) {
  const firstDifference = one.findIndex((move, index) => move !== other[index]);
  return firstDifference < 0 ? one.length : firstDifference;
}
