// What the player's taps, drags and keys mean.

import { change, play } from "./changes.js";
import { game } from "./game.js";
import { held, hold, targetsOf } from "./hand.js";
import { History } from "./history.js";
import { say } from "./messages.js";
import { DEAL, FOUNDATION, moveOf, placeName, shortName } from "./notation.js";
import { isWatching, leaveTheSolution } from "./playback.js";
import { pileOf } from "./table.js";
import { inTurn } from "./turns.js";

const placeOf = (card) => pileOf(card)?.dataset.target;

/** While a solution is shown, the table is not the player's, and any input only brings that back. */
function act(action, name) {
  if (isWatching()) leaveTheSolution();
  else inTurn((signal) => game.view && action(signal), name);
}

export function deal() {
  act((signal) => play(DEAL, signal), DEAL);
}

export function undo() {
  act((signal) => {
    const step = game.history.done.at(-1);
    if (!step) return say("No move has been made yet.");
    const isOneMove = step.added.length === 1 && !step.removed.length;
    const text = isOneMove ? "Took back the last move." : "Back where you were.";
    return change(game.history.back(), signal, () => say(text));
  });
}

export function redo() {
  act((signal) => {
    const history = game.history.forward();
    return history ? change(history, signal, () => say("Done again.")) : say("Nothing has been undone.");
  });
}

export function restart() {
  act((signal) => {
    if (!game.moves.length) return say("No move has been made yet.");
    const text = "Back at the start of this deal. Undo brings your game back.";
    return change(game.history.leadingTo([]), signal, () => say(text));
  });
}

/** From a link's position, or an old tab's. */
export function returnToOwnGame() {
  act((signal) => change(new History(game.saved.history), signal, () => say("Back in your own game.")));
}

export function putBack() {
  act(() => {
    if (held) say(`Put ${shortName(held)} back.`);
    hold(null);
  });
}

/** Ends a drag. `target` is missing if the card was let go over no pile. */
export function drop(card, target) {
  act((signal) => (target && target !== placeOf(card) ? play(moveOf(card, target), signal) : hold(null)));
}

/** `card` is missing for a tap on an empty pile or on a card that is face down. */
export function tap(target, card) {
  act((signal) => {
    if (!held || (target === placeOf(held) && card !== held)) return choose(card);
    if (card !== held) return play(moveOf(held, target), signal);
    const targets = targetsOf(card);
    if (!targets.length) return hold(null);
    return play(moveOf(card, targets.includes(FOUNDATION) ? FOUNDATION : targets[0]), signal);
  });
}

/** A key that names a pile: put down on it, or pick up one card more from it. */
export function press(target) {
  act((signal) => {
    if (held && target !== placeOf(held)) return play(moveOf(held, target), signal);
    if (target === FOUNDATION) return say("Pick up a card first, with a key from 1 to 7.");
    const { cards } = game.view.position.columns[target - 1];
    return choose(held ? cards[cards.indexOf(held) - 1] : cards.at(-1));
  });
}

function choose(card) {
  if (game.view.status === "won") return;
  hold(card);
  if (!held) return say("No card is picked up.");
  const places = targetsOf(card).map(placeName);
  say(`${shortName(card)} ${places.length ? `can go to ${places.join(" or ")}` : "has no move"}.`);
}
