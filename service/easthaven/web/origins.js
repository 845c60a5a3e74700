// Where a game's moves came from, which decides what a win is worth.
//
// A saved game has `lines`: each sequence of `moves` that it has reached, with its `origin`.
// A move keeps the origin of the position before it, and a deal's start is always the player's own.

import { startsWith } from "./history.js";

export const PLAYED_HERE = "played here";
export const UNFINISHED_LINK = "unfinished link";
export const WINNING_LINK = "winning link";

const BEST_FIRST = [PLAYED_HERE, UNFINISHED_LINK, WINNING_LINK];

/** Undefined if no line passes through these moves. */
export function originOf(moves, lines) {
  if (!moves.length) return PLAYED_HERE;
  return BEST_FIRST.find((origin) => lines.some((line) => covers(line, { moves, origin })));
}

export function withLine(lines, line) {
  if (lines.some((other) => covers(other, line))) return lines;
  return [...lines.filter((other) => !covers(line, other)), line];
}

const covers = (line, part) => line.origin === part.origin && startsWith(line.moves, part.moves);
