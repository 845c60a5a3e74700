// Every change to the player's game. Whether a move is legal is always the service's word.

import { movesHome } from "./finish.js";
import { game } from "./game.js";
import { hold } from "./hand.js";
import { nextHint } from "./hints.js";
import { say } from "./messages.js";
import { DEAL, describeMove, partsOf, sentence, shortName } from "./notation.js";
import { markHint } from "./table.js";
import { attempt, inTurn } from "./turns.js";

export function play(move, signal) {
  return change(game.history.leadingTo([...game.moves, move]), signal, async (before, again) => {
    const rest = movesHome(game.view.position);
    if (rest.length) await game.change(game.history.leadingTo([...game.moves, ...rest]), again);
    if (game.view.status !== "in_progress") return;
    const done = narrate(move, before, game.view.position);
    if (nextHint()) showHint(`${done} Next`);
    else say(done);
  });
}

/** For use in a turn. `then(position before, signal)` is called if the history is accepted. */
export function change(history, signal, then) {
  const { untilChanged, view } = game;
  hold(null);
  return attempt(async (each) => {
    // A second try is for the table on which the first one failed.
    if (untilChanged.aborted) return;
    const refusal = await game.change(history, each);
    if (refusal) say(sentence(refusal.message), { tone: "bad" });
    else await then(view.position, each);
  }, signal);
}

export function showHint(lead) {
  const [move, { untilChanged }] = [nextHint(), game];
  const playIt = () => inTurn((signal) => untilChanged.aborted || play(move, signal));
  markHint(move);
  say(`${lead}: ${describeMove(move)}.`, { offers: { "Play it": playIt } });
}

const faceUp = (position) => position.columns.flatMap((column) => column.cards);

// Names the cards that came into sight, for those who cannot see the table.
function narrate(move, before, after) {
  const known = [...faceUp(before), partsOf(move).card];
  const shown = faceUp(after).filter((card) => !known.includes(card)).map(shortName).join(" ");
  if (move === DEAL) return `Dealt ${shown}.`;
  return `Moved ${describeMove(move)}.${shown && ` Turned over ${shown}.`}`;
}
