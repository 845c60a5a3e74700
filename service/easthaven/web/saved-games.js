// The latest games, each with its history and its notes, kept in the browser.

import { keep, recall } from "./storage.js";

const MOST_GAMES = 20;

const all = () => recall("games") ?? [];

/** One that was only looked at does not take the place of one that was played. */
export const gameInHand = () => all().find(({ notes }) => notes.played || notes.chosen) ?? all()[0];
export const savedGame = (id) => all().find((saved) => saved.id === id);

export function saveGame(game) {
  keep("games", [game, ...all().filter((other) => other.id !== game.id)].slice(0, MOST_GAMES));
}
