// Whether the player's own game is won or lost. That is said for as long as it is true.

import { game } from "./game.js";
import { startsWith } from "./history.js";
import { say } from "./messages.js";
import { counted } from "./notation.js";

const STUCK = { text: "This game is lost: no moves that are left make progress." };

/** Sends "change" when the solver has told more of a loss. */
export const findings = new EventTarget();

let loss = null;

/** The game is lost after these moves, and so after any that follow them. */
export function noteLoss(moves, text, offers) {
  loss = { start: game.start, moves, text, offers };
  say(null);
  findings.dispatchEvent(new Event("change"));
}

/** Null while the game goes on. `isUnexplained` is for a loss that a review may tell more of. */
export function stateOfTheGame() {
  const { view, start, moves, notes } = game;
  if (view?.status === "won") return { text: describeWin(moves.length, notes), tone: "good" };
  const isProven = view && loss?.start === start && startsWith(moves, loss.moves);
  if (!isProven && view?.status !== "lost") return null;
  const { text, offers } = isProven ? loss : STUCK;
  const isUnexplained = !offers && (isProven ? loss.moves : moves).length > 0;
  return { text, tone: "bad", offers, isUnexplained };
}

function describeWin(count, { won, watched }) {
  const moves = counted(count, "move");
  if (watched) return `Won in ${moves}, after watching the solver. It is left out of your record.`;
  return won ? `You won in ${moves}!` : `This game has been won, in ${moves}.`;
}
