// The latest games, one for each deal, and which of them is in hand.
//
// All tabs share these. So a tab keeps no copy, and writes only the fields that it has changed.

import { keep, recall } from "./storage.js";

const MOST_GAMES = 20;
const UNTOUCHED = { history: { moves: [] }, lines: [], milliseconds: 0, played: false, watched: false };

const all = () => recall("saved-games") ?? [];

/** Its `history`, `status`, `lines` and `milliseconds`, and whether it was `played` or a solution `watched`. */
export const savedGame = (id) => ({ ...UNTOUCHED, ...all().find((saved) => saved.id === id) });

export function updateGame(id, changes) {
  const latest = [{ ...savedGame(id), ...changes, id }, ...all().filter((other) => other.id !== id)];
  const inHand = gameInHand();
  keep("saved-games", latest.filter((saved, index) => index < MOST_GAMES || saved.id === inHand?.id));
}

/** The game that was last chosen or played: its `id` and `start`, and whether it `isBegun`. */
export const gameInHand = () => recall("in-hand");
export const takeInHand = (game) => keep("in-hand", game);
