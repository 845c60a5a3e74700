// Brings what an earlier release of the page saved into today's form, by one step for each form.

import { startsWith } from "./notation.js";
import { keep, newGameId, recall } from "./storage.js";

export function carryOver() {
  if (recall("own-games")) return;
  if (recall("games")?.length && !recall("saved-games")) fromRelease1();
  if (recall("saved-games") || recall("in-hand")) fromRelease2();
}

/** Release 1 kept a game for each deal, with `notes`, and only the totals of the record. */
function fromRelease1() {
  const games = recall("games");
  const { id, start } = games.find(({ notes }) => notes.played || notes.chosen) ?? games[0];
  keep("in-hand", { id, start });
  keep("results", games.filter(({ notes }) => notes.counted).map(({ id }) => ({ id, won: true, isInBaseline: true })));
  keep("saved-games", games.map(({ id, history, status, notes }) => {
    const linkOrigin = notes.foundWon ? "winning link" : "unfinished link";
    const lines = [{ moves: history.moves, origin: notes.joined ? linkOrigin : "played here" }];
    return { ...notes, id, history, status, lines };
  }));
}

/** Release 2 kept a game for each deal, with `lines` that said where its moves came from. Its `id` was the deal. */
function fromRelease2() {
  const [saved, inHand] = [recall("saved-games") ?? [], recall("in-hand")];
  const current = inHand ? [{ ...saved.find(({ id }) => id === inHand.id), ...inHand }] : [];
  const isTouched = ({ played, watched, history }) => played || watched || history.moves.length;
  const games = [...current, ...saved.filter((game) => game.id !== inHand?.id && isTouched(game))].map(gameOfRelease2);
  const idOf = (deal) => games.find((game) => game.deal === todaysDeal(deal))?.id;
  const results = recall("results") ?? [];
  keep("game-results", results.map(({ id, ...result }) => ({ ...result, game: idOf(id), deal: todaysDeal(id) })));
  keep("own-games", games);
}

function gameOfRelease2(saved) {
  const { id, milliseconds = 0, played, watched, lines = [] } = saved;
  const deal = todaysDeal(id);
  const start = { ...startOf(deal), ...(saved.start && { rules: saved.start.rules }) };
  const history = { moves: [], done: [], undone: [], ...saved.history };
  const origin = originOf(history.moves, lines);
  // Both releases saved a link that was only looked at. It stays within reach, as someone else's.
  const status = origin && !played ? "link" : saved.status ?? "in_progress";
  return { id: newGameId(), deal, start, history, status, milliseconds, watched, origin };
}

/** Respells a seed that would now be refused as a range, and a table that marks no card as face down. */
function todaysDeal(deal) {
  const [cards, options] = JSON.parse(deal);
  const hasLooseDigits = /^pysol:(?!#\d{4}(-\d{4})+$)/i.test(cards);
  const startOfStock = /^[^#\n]*?((stock|talon) *:(\W*==>)?|==>)/im;
  const marked = /<(?!==)/.test(cards) ? cards : cards.replace(startOfStock, "$& <>");
  return JSON.stringify([hasLooseDigits ? cards.replace(/(\d)\D+(?=\d)/g, "$1") : marked, options]);
}

function originOf(moves, lines) {
  const origins = lines.filter((line) => startsWith(line.moves, moves)).map((line) => line.origin);
  if (!moves.length || origins.includes("played here")) return undefined;
  return origins.includes("winning link") && !origins.includes("unfinished link") ? "winning link" : "link";
}

const PRESETS_OF_RELEASE_2 = {
  "runs,kings,kings_placed,false": "classic",
  "runs,any,any_time,false": "open",
  "one_card,any,any_time,false": "one_card",
  "runs,any,any_time,true": "pysol",
  "face_up,any,any_time,false": "loose",
};

function startOf(deal) {
  const [cards, options] = JSON.parse(deal);
  const spelt = Object.entries(options).map((option) => option.join("=")).join(",");
  const isSeed = /^([\w.-]+|(pysol|solvitaire):.*)$/i.test(cards);
  return { [isSeed ? "seed" : "table"]: cards, rules: PRESETS_OF_RELEASE_2[Object.values(options)] ?? spelt };
}
