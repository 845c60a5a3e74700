// Which games count towards the player's record. Help says the same in words.

import { game } from "./game.js";
import { PLAYED_HERE, WINNING_LINK, originOf } from "./origins.js";
import { addLoss, addWin, winOn } from "./results.js";
import { gameInHand, savedGame } from "./saved-games.js";

// A pasted table may be as easy as its player likes.
const counts = (start, { watched }, origin) => start.seed && !watched && origin !== WINNING_LINK;

/** For a move that the player has just made. */
export function noteAnyWin() {
  const { id, start, saved, origin, moves, view } = game;
  if (view.status !== "won" || !counts(start, saved, origin)) return;
  addWin(id, moves.length, origin === PLAYED_HERE ? saved.milliseconds : undefined);
}

/** For the game on the table, just before it is chosen in place of the game in hand. */
export function noteGameGivenUp() {
  const { id, start, isBegun } = gameInHand() ?? {};
  if (!isBegun || id === game.id || winOn(id)) return;
  const saved = savedGame(id);
  if (saved.status !== "won" && counts(start, saved, originOf(saved.history.moves, saved.lines))) addLoss(id);
}
