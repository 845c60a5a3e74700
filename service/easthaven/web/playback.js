// Shows a solution, slowly enough to follow. The player's own game stays as it is.

import { pause, replay } from "./api.js";
import { change } from "./changes.js";
import { game } from "./game.js";
import { clearTrouble, reportFailure, say } from "./messages.js";
import { describeMove } from "./notation.js";
import { updateGame } from "./saved-games.js";
import { inTurn } from "./turns.js";

const STEP_MS = 600;

/** Sends "change" when `shown` does. */
export const playback = new EventTarget();
/** The `moves` and their `view` while a solution is on the table, and otherwise null. */
export let shown = null;

let solution = [];
let running = new AbortController();

export const isWatching = () => shown !== null;

export function watch(moves) {
  solution = [...game.moves, ...moves];
  updateGame(game.id, { watched: true });
  show({ moves: game.moves, view: game.view });
  goOn();
}

export function pauseTheSolution() {
  running.abort();
  if (!shown || shown.view.status === "won") return;
  const offers = { "Go on watching": goOn, "Back to my game": leaveTheSolution };
  say("Paused.", { offers: { ...offers, "Play on from here": playOn } });
}

export function leaveTheSolution() {
  if (!shown) return;
  running.abort();
  clearTrouble();
  show(null);
  say("Back in your own game.");
}

async function goOn() {
  running.abort();
  const { signal } = (running = new AbortController());
  say("Playing the solution…", { offers: { Pause: pauseTheSolution } });
  try {
    while (shown.view.status !== "won") {
      const moves = solution.slice(0, shown.moves.length + 1);
      show({ moves, view: await replay({ ...game.start, moves }, { signal }) });
      const left = solution.length - moves.length;
      if (!left) break;
      say(`Solution: ${describeMove(moves.at(-1))}. ${left} to go.`, { offers: { Pause: pauseTheSolution } });
      await pause(STEP_MS);
      signal.throwIfAborted();
    }
    say("That is how it is won.", { tone: "good", offers: { "Back to my game": leaveTheSolution } });
  } catch (error) {
    reportFailure(error, goOn);
  }
}

function playOn() {
  const history = game.history.leadingTo(shown.moves);
  const text = "The solver’s moves are now in your game. Undo takes them all back.";
  leaveTheSolution();
  inTurn((signal) => change(history, signal, () => say(text)));
}

function show(what) {
  shown = what;
  playback.dispatchEvent(new Event("change"));
}

game.addEventListener("change", () => {
  running.abort();
  shown = null;
});
