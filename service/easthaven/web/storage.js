// What the browser keeps for us. It may forbid that, or be full, and then only this page keeps it.
//
// The keys, after PREFIX:
//   own-games     The player's last games. Each has:
//     id, start       its id, and its seed or table with its rules;
//     deal            the start with every rule spelt out, which is the same for all games on one deal;
//     history         its moves, with what Undo and Redo need;
//     status          as the service gave it, or "link" for someone else's game that an earlier release saved;
//     milliseconds    the time on its clock;
//     lostAfter       the moves after which it was proven lost, if it was;
//     origin          "link" or "winning link", if it was taken over from one;
//     watched         whether a solution was watched.
//   game-results  The wins and losses, in order, from which record.js works out the player's record.
//   record        The totals from release 1.0.0, to which the results add.
//   odds, muted   The player's two settings.

import { startsWith } from "./notation.js";

const PREFIX = "easthaven-";
const MOST_GAMES = 20;

const refused = new Map();

export function recall(name, area = "localStorage") {
  try {
    return JSON.parse(refused.get(name) ?? window[area].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function keep(name, value, area = "localStorage") {
  const text = JSON.stringify(value);
  try {
    window[area].setItem(PREFIX + name, text);
    refused.delete(name);
  } catch {
    refused.set(name, text);
  }
}

// The player's own games. All tabs share the list, so each write starts from a fresh read.

/** The one that the player last did anything in comes first. */
export const ownGames = () => recall("own-games") ?? [];
export const ownGame = (id) => ownGames().find((own) => own.id === id);

export const newGameId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
export const isBegun = ({ history }) => history.done.length + history.undone.length > 0;

/** A game that is proven lost after some moves is lost after any that follow them. */
export const isProvenLost = ({ history, lostAfter }) => Boolean(lostAfter) && startsWith(history.moves, lostAfter);
export const statusOf = (own) => (isProvenLost(own) ? "lost" : own.status);

/** Puts the game first. In a full list, a new one replaces a deal that was never begun, or else the oldest. */
export function saveGame(game) {
  const others = ownGames().filter((other) => other.id !== game.id);
  const neverBegun = others.findLast((own) => !isBegun(own));
  const dropped = others.length >= MOST_GAMES && !ownGame(game.id) ? neverBegun ?? others.at(-1) : null;
  keep("own-games", [game, ...others.filter((other) => other !== dropped)]);
}

/** Leaves the game in its place, or unsaved. */
export function amendGame(game) {
  if (ownGame(game.id)) keep("own-games", ownGames().map((own) => (own.id === game.id ? game : own)));
}
