// Takes over, once, the games that release 1 of the page saved under "games".

import { History } from "./history.js";
import { PLAYED_HERE, UNFINISHED_LINK, WINNING_LINK, withLine } from "./origins.js";
import { takeInHand, updateGame } from "./saved-games.js";
import { keep, recall } from "./storage.js";

export function carryOver() {
  const games = recall("games");
  if (!games?.length || recall("saved-games")) return;
  const inHand = games.find(({ notes }) => notes.played || notes.chosen) ?? games[0];
  takeInHand({ id: inHand.id, start: inHand.start, isBegun: Boolean(inHand.notes.played) });
  const counted = games.filter(({ notes }) => notes.counted);
  keep("results", counted.map(({ id }) => ({ id, won: true, isInBaseline: true })));
  for (const { id, history, status, notes } of games.toReversed()) {
    const { milliseconds, played, watched } = notes;
    updateGame(id, { history, status, lines: linesOf(history, notes), milliseconds, played, watched });
  }
}

/** Every position that Undo or Redo can reach. */
function linesOf(history, { foundWon, joined }) {
  const linkOrigin = foundWon ? WINNING_LINK : UNFINISHED_LINK;
  const origin = joined ? linkOrigin : PLAYED_HERE;
  let lines = [];
  for (const direction of ["back", "forward"]) {
    for (let place = new History(history); place; place = place[direction]()) {
      lines = withLine(lines, { moves: place.moves, origin });
    }
  }
  return lines;
}
