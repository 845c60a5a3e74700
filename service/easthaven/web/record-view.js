// The record in Help, and the button that clears it.

import { element } from "./card.js";
import { clockFace } from "./notation.js";
import { clearResults, totals } from "./results.js";

const clear = document.getElementById("clear-record");

export function showRecord() {
  const { wins, streak, longestStreak, bestTime, fewestMoves } = totals();
  const figures = {
    "Wins": wins,
    "Streak": `${streak} (longest ${longestStreak})`,
    "Best time": bestTime === undefined ? "none yet" : clockFace(bestTime),
    "Fewest moves": fewestMoves ?? "none yet",
  };
  const rows = Object.entries(figures).map(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  document.getElementById("record").replaceChildren(...rows.flat());
  clear.textContent = "Clear my record";
  clear.onclick = askToConfirm;
}

function askToConfirm() {
  clear.textContent = "Yes, clear it for good";
  clear.onclick = () => {
    clearResults();
    showRecord();
  };
}
