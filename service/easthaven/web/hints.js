// A hint is a line of moves. Asking afresh after each one could lead in circles, so the line
// is kept for as long as the player follows it.

import { getHint } from "./api.js";
import { game } from "./game.js";
import { startsWith } from "./history.js";

let line = null;

export const askForAHint = (signal) =>
  getHint({ position: game.view.position, rules: game.view.rules }, { signal });

export async function fetchLine(signal) {
  const { moves } = await askForAHint(signal);
  line = { start: game.start, before: game.moves, whole: [...game.moves, ...moves] };
}

/** The line's next move, or undefined if it has ended or the game has left it. */
export function nextHint() {
  const { start, moves } = game;
  const isFollowed = line?.start === start && startsWith(moves, line.before) && startsWith(line.whole, moves);
  return isFollowed ? line.whole[moves.length] : undefined;
}
