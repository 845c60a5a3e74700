// The card that is picked up.

import { game } from "./game.js";
import { partsOf } from "./notation.js";
import { markHeld, pileOf } from "./table.js";

export let held = null;

export function hold(card) {
  held = pileOf(card) ? card : null;
  markHeld(held, targetsOf(held));
}

export function targetsOf(card) {
  const moves = (game.view?.legal_moves ?? []).map(partsOf);
  return moves.filter((move) => move.card === card).map((move) => move.target);
}
