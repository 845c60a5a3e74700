// Every change to the player's game. Whether a move is legal is always the service's word.

import { movesHome } from "./finish.js";
import { game } from "./game.js";
import { hold } from "./hand.js";
import { nextHint } from "./hints.js";
import { clearTrouble, say } from "./messages.js";
import { DEAL, describeMove, partsOf, sentence, shortName } from "./notation.js";
import { noteAnyWin } from "./record.js";
import { sound } from "./sounds.js";
import { markHint } from "./table.js";
import { attempt, inTurn } from "./turns.js";

/** For use in a turn. */
export function play(move, signal) {
  const before = game.view.position;
  return propose((each) => game.play([move], each), signal, (each) => {
    sound(move === DEAL ? "deal" : "move");
    if (game.view.status === "won") return celebrate();
    const rest = movesHome(game.view.position);
    if (rest.length) return propose((again) => game.play(rest, again), each, celebrate);
    if (game.view.status === "lost") return;
    const done = narrate(move, before, game.view.position);
    if (nextHint()) showHint(`${done} Next`);
    else say(done);
  });
}

/** For use in a turn. Goes to another place in the game's history, and then calls `then`. */
export function change(history, signal, then) {
  return propose((each) => game.goTo(history, each), signal, () => {
    sound("move");
    then();
  });
}

/** `request(signal)` gives the service's refusal. If there is none, `then(signal)` is called. */
function propose(request, signal, then) {
  const { untilChanged } = game;
  hold(null);
  return attempt(async (each) => {
    // A second try is for the table on which the first one failed.
    if (untilChanged.aborted) return;
    const refusal = await request(each);
    clearTrouble();
    if (refusal) say(sentence(refusal.message), { tone: "bad" });
    else await then(each);
  }, signal);
}

function celebrate() {
  noteAnyWin();
  sound("win");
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
