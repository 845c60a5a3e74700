// The player's record: which games count, how each ended, and the totals. Help says the same in words.

import { clockFace } from "./notation.js";
import { isBegun, keep, ownGames, recall, statusOf } from "./storage.js";

// Release 1 kept only totals. They are the baseline to which the results add.
const NO_TOTALS = { wins: 0, streak: 0, longestStreak: 0 };

/** The wins and losses, oldest first. */
const results = () => recall("game-results") ?? [];

// A pasted table may be as easy as its player likes.
const counts = ({ start, watched, origin }) => start.seed && !watched && origin !== "winning link";

/** For one of the player's games, whose status has just changed. */
export function noteResult(own) {
  if (statusOf(own) === "won") addWin(own);
  if (statusOf(own) === "lost") addLoss(own);
}

/** For the moment before a new game is chosen. */
export function giveUpTheLastGame() {
  const [last] = ownGames();
  if (last && isBegun(last)) addLoss(last);
}

/** Takes back the game's loss. A deal is won once: to win it again can only better its moves or its time. */
function addWin(own) {
  if (!counts(own)) return;
  const all = withoutLossOf(own);
  const isOnThisDeal = (result) => result.won && result.deal === own.deal;
  if (!all.some(isOnThisDeal)) all.push({ game: own.id, deal: own.deal, won: true });
  const win = all.find(isOnThisDeal);
  win.moves = least(win.moves, own.history.moves.length);
  if (!own.origin) win.milliseconds = least(win.milliseconds, own.milliseconds);
  keep("game-results", all);
}

function addLoss(own) {
  const wasWon = own.status === "won" || results().some((result) => result.won && result.game === own.id);
  if (counts(own) && !wasWon) keep("game-results", [...withoutLossOf(own), { game: own.id, won: false }]);
}

const withoutLossOf = ({ id }) => results().filter((result) => result.won || result.game !== id);

export function clearRecord() {
  keep("game-results", []);
  keep("record", null);
}

/** Gives each figure in words, by its name. */
export function describeRecord() {
  let { wins, streak, longestStreak, bestTime, fewestMoves } = recall("record") ?? NO_TOTALS;
  for (const { won, moves, milliseconds, isInBaseline } of results()) {
    bestTime = least(bestTime, milliseconds);
    fewestMoves = least(fewestMoves, moves);
    if (isInBaseline) continue;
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
