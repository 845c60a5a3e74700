// The game's clock. It runs from the first move, while the player's own game is on the screen and not over.

import { game } from "./game.js";
import { clockFace } from "./notation.js";
import { isWatching } from "./playback.js";
import { savedGame, updateGame } from "./saved-games.js";

const face = document.getElementById("clock");

let timed = { id: null, milliseconds: 0, runsSince: null };

/** For whenever the clock may have to start or stop. */
export function saveTheTime() {
  if (timed.runsSince !== null) updateGame(timed.id, { milliseconds: timeNow() });
  tick();
}

// Another tab may have timed the same game for longer.
function timeNow() {
  const { id, milliseconds, runsSince } = timed;
  const unsaved = runsSince === null ? 0 : performance.now() - runsSince;
  return Math.max(milliseconds + unsaved, savedGame(id).milliseconds);
}

function tick() {
  const { id, saved, view } = game;
  const milliseconds = id === timed.id ? timeNow() : saved.milliseconds;
  const isInPlay = view?.status === "in_progress" && saved.played && !game.isOnlyViewed;
  const runs = isInPlay && !isWatching() && !document.hidden;
  timed = { id, milliseconds, runsSince: runs ? performance.now() : null };
  face.textContent = clockFace(milliseconds);
}

setInterval(tick, 500);
document.addEventListener("visibilitychange", saveTheTime);
addEventListener("pagehide", saveTheTime);
