// How each of the player's games ended, oldest first, and the totals that follow from that.

import { keep, recall } from "./storage.js";

const all = () => recall("results") ?? [];
// Release 1 kept only totals. They are the baseline to which the results add.
const baseline = () => recall("record") ?? { wins: 0, streak: 0, longestStreak: 0 };

const isWinOn = (id) => (result) => result.won && result.id === id;
export const winOn = (id) => all().find(isWinOn(id));

/** A deal is won once. Winning it again can only better its `moves` or its `milliseconds`. */
export function addWin(id, moves, milliseconds) {
  const results = all();
  if (!results.some(isWinOn(id))) results.push({ id, won: true });
  const win = results.find(isWinOn(id));
  win.moves = least(win.moves, moves);
  win.milliseconds = least(win.milliseconds, milliseconds);
  keep("results", results);
}

export function addLoss(id) {
  keep("results", [...all(), { id, won: false }]);
}

export function clearResults() {
  keep("results", []);
  keep("record", null);
}

export function totals() {
  let { wins, streak, longestStreak, bestTime, fewestMoves } = baseline();
  for (const { won, moves, milliseconds, isInBaseline } of all()) {
    bestTime = least(bestTime, milliseconds);
    fewestMoves = least(fewestMoves, moves);
    if (isInBaseline) continue;
    if (won) wins += 1;
    streak = won ? streak + 1 : 0;
    longestStreak = Math.max(longestStreak, streak);
  }
  return { wins, streak, longestStreak, bestTime, fewestMoves };
}

/** Either may be undefined. */
const least = (one, other) => (one === undefined || other < one ? other : one);
