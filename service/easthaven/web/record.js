// The player's record: which games count, how each ended, and the totals. Help says the same in words.

import { clockFace } from "./notation.js";
import { isBegun, keep, ownGames, recall, statusOf } from "./storage.js";

// Release 1 kept only totals. They are the baseline to which the results add.
const NO_TOTALS = { wins: 0, streak: 0, longestStreak: 0 };

/** The wins and losses, oldest first. Each names its `game` and its `deal`. */
const results = () => recall("game-results") ?? [];
const hasWon = (field, value) => results().some((result) => result.won && result[field] === value);

/** For one of the player's games, whose status has just changed. */
export function noteResult(own) {
  if (statusOf(own) === "won") {
    const milliseconds = own.origin ? undefined : own.milliseconds;
    addResult(own, { won: true, moves: own.history.moves.length, milliseconds });
  }
  if (statusOf(own) === "lost" && !hasWon("game", own.id)) addResult(own, { won: false });
}

/** For the moment before a new game is chosen. */
export function giveUpTheLastGame() {
  const [last] = ownGames();
  if (!last || statusOf(last) !== "in_progress") return;
  if (isBegun(last) && !hasWon("deal", last.deal)) addResult(last, { won: false });
}

/** A win takes back its game's losses. A pasted table is left out, as it may be as easy as its player likes. */
function addResult({ id, deal, start, watched, origin }, result) {
  if (start.table || watched || origin === "winning link") return;
  const standing = results().filter(({ won, game }) => won || game !== id || !result.won);
  keep("game-results", [...standing, { game: id, deal, ...result }]);
}

export function clearRecord() {
  keep("game-results", []);
  keep("record", null);
}

/** Gives each figure in words, by its name. */
export function describeRecord() {
  let { wins, streak, longestStreak, bestTime, fewestMoves } = recall("record") ?? NO_TOTALS;
  const dealsWon = new Set();
  for (const { deal, won, moves, milliseconds, isInBaseline } of results()) {
    bestTime = least(bestTime, milliseconds);
    fewestMoves = least(fewestMoves, moves);
    const isRepeat = won && dealsWon.has(deal);
    if (won) dealsWon.add(deal);
    if (isInBaseline || isRepeat) continue;
    if (won) wins += 1;
    streak = won ? streak + 1 : 0;
    longestStreak = Math.max(longestStreak, streak);
  }
  return {
    "Wins": wins,
    "Streak": `${streak} (longest ${longestStreak})`,
    "Best time": bestTime === undefined ? "none yet" : clockFace(bestTime),
    "Fewest moves": fewestMoves ?? "none yet",
  };
}

/** Either may be undefined. */
const least = (one, other) => (one === undefined || other < one ? other : one);
