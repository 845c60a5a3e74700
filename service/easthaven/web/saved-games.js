// The latest games, each with its history and its notes, kept in the browser.

import { keep, recall } from "./storage.js";

const MOST_GAMES = 20;

const all = () => recall("games") ?? [];

export const latestGame = () => all()[0];
export const savedGame = (id) => all().find((saved) => saved.id === id);

export function saveGame(game) {
  keep("games", [game, ...all().filter((other) => other.id !== game.id)].slice(0, MOST_GAMES));
}
