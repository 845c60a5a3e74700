// The player's own record, kept in the browser.

import { element } from "./card.js";
import { game } from "./game.js";
import { clockFace } from "./notation.js";
import { keep, recall } from "./storage.js";

const stored = () => recall("record") ?? { wins: 0, streak: 0, longestStreak: 0 };
// A pasted table may be as easy as its player likes.
const counts = ({ start, notes }) => start?.seed && !notes.watched && !notes.foundWon && !notes.counted;

export function noteAnyWin() {
  const { notes, moves, view } = game;
  if (view?.status !== "won" || !notes.won || !counts(game)) return;
  const record = stored();
  record.wins += 1;
  record.streak += 1;
  record.longestStreak = Math.max(record.longestStreak, record.streak);
  record.fewestMoves = Math.min(record.fewestMoves ?? Infinity, moves.length);
  if (!notes.joined) record.bestTime = Math.min(record.bestTime ?? Infinity, notes.milliseconds);
  keep("record", record);
  notes.counted = true;
  game.saveNotes();
}

export function noteGameGivenUp() {
  if (counts(game) && game.notes.played) keep("record", { ...stored(), streak: 0 });
}

export function showRecord() {
  const { wins, streak, longestStreak, bestTime, fewestMoves } = stored();
  const figures = {
    "Wins": wins,
    "Streak": `${streak} (longest ${longestStreak})`,
    "Best time": bestTime === undefined ? "none yet" : clockFace(bestTime),
    "Fewest moves": fewestMoves ?? "none yet",
  };
  const rows = Object.entries(figures).map(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  document.getElementById("record").replaceChildren(...rows.flat());
}
