// Whether the player's own game is won or lost. That is said for as long as it is true.

import { game } from "./game.js";
import { startsWith } from "./history.js";
import { counted } from "./notation.js";
import { WINNING_LINK } from "./origins.js";
import { describePar } from "./par.js";
import { winOn } from "./results.js";

const STUCK = "This game is lost: no moves that are left make progress.";
const PROVEN = "This game is lost: no sequence of moves wins from here.";

/** Sends "change" when the solver has told more of a loss. */
export const findings = new EventTarget();

let loss = null;

/** The game is lost as it stands. A review that has said why is not overwritten. */
export function noteLoss() {
  if (!isProvenLost()) note({ moves: game.moves, text: PROVEN, isUnexplained: game.moves.length > 0 });
}

/** The game is lost after these moves, for the reason in `text`. */
export function explainLoss(moves, text, offers) {
  note({ moves, text, offers });
}

/** Null while the game goes on. `isUnexplained` is for a loss that a review may tell more of. */
export function stateOfTheGame() {
  const status = game.view?.status;
  if (status === "won") return { text: describeWin(), tone: "good" };
  if (isProvenLost()) return { ...loss, tone: "bad" };
  return status === "lost" ? { text: STUCK, tone: "bad", isUnexplained: game.moves.length > 0 } : null;
}

// A game that is lost after some moves is lost after any that follow them.
const isProvenLost = () => loss !== null && loss.id === game.id && startsWith(game.moves, loss.moves);

function note(finding) {
  loss = { id: game.id, ...finding };
  findings.dispatchEvent(new Event("change"));
}

function describeWin() {
  const [news, whyLeftOut] = wordsForTheWin(counted(game.moves.length, "move"));
  return [news, describePar(), whyLeftOut].filter(Boolean).join(" ");
}

function wordsForTheWin(count) {
  const { id, start, moves, origin, saved } = game;
  const yours = `You won in ${count}!`;
  // The result is still known when the saved moves have gone.
  if (winOn(id)?.moves === moves.length) return [yours];
  if (origin === WINNING_LINK) {
    const why = "Moves from a link are left out of your record: Restart to play it yourself.";
    return [`This game has been won, in ${count}.`, why];
  }
  if (saved.watched) return [`Won in ${count}, after watching the solver.`, "It is left out of your record."];
  return start.seed ? [yours] : [yours, "A pasted table is left out of your record."];
}
