// The game's clock. It runs from the first move, while the game is on the screen and not over.

import { game } from "./game.js";
import { clockFace } from "./notation.js";
import { isWatching } from "./playback.js";

const face = document.getElementById("clock");

let running = null; // the notes of the game that is being timed, and since when

export function tick() {
  const now = performance.now();
  if (running) running.notes.milliseconds += now - running.since;
  const runs = game.view?.status === "in_progress" && game.notes.played && !isWatching() && !document.hidden;
  running = runs ? { notes: game.notes, since: now } : null;
  face.textContent = clockFace(game.notes.milliseconds ?? 0);
}

function tickAndSave() {
  const wasRunning = running !== null;
  tick();
  if (wasRunning) game.saveNotes();
}

setInterval(tick, 500);
document.addEventListener("visibilitychange", tickAndSave);
addEventListener("pagehide", tickAndSave);
