// What the player's taps, drags and keys do to the game. Whether a move is legal is always the service's word.

import { game } from "./game.js";
import { clearTrouble, reportFailure, reportWaiting, say } from "./messages.js";
import {
  DEAL, FOUNDATION, describeMove, describeRefusal, foundationCards, moveOf, partsOf, placeName, shortName, startsWith,
} from "./notation.js";
import { sound } from "./sounds.js";
import { markHeld, markHint, pileOf, table } from "./table.js";

// Past this, more input is impatience and not choice. It is dropped, with all that is waiting.
const PATIENCE_MS = 700;

/** The card that is picked up. */
export let held = null;

let queue = null;
let hintedLine = null;

// Turns. Input is dealt with one action at a time, so that quick input meets the table it was meant for.

/** `action(signal)` may be async. One with a `name` is dropped if the last one due has it too. */
export function inTurn(action, name) {
  if (queue?.isSlow || (name && queue?.turns.at(-1).name === name)) return;
  if (queue) queue.turns.push({ action, name });
  else work((queue = { turns: [{ action, name }], stop: new AbortController() }));
}

/** For use in a turn. If the service fails, the player may try `request` again, once. */
export async function attempt(request, signal) {
  try {
    await request(signal);
  } catch (error) {
    if (signal.aborted) return;
    // Later input counted on this action's success.
    queue.turns.length = 1;
    reportFailure(error, () => inTurn((again) => attempt(request, again)));
  }
}

export function dropAllTurns() {
  queue?.stop.abort();
  finish();
}

async function work(own) {
  table.setAttribute("aria-busy", true);
  try {
    for (; queue === own && own.turns.length; own.turns.shift()) {
      const impatience = setTimeout(() => queue === own && giveUpOnTheRest(), PATIENCE_MS);
      await own.turns[0].action(own.stop.signal);
      clearTimeout(impatience);
    }
  } finally {
    if (queue === own) finish();
  }
}

function giveUpOnTheRest() {
  queue.isSlow = true;
  queue.turns.length = 1;
  reportWaiting(true);
}

function finish() {
  queue = null;
  reportWaiting(false);
  table.setAttribute("aria-busy", false);
}

// Changes to the game. Each is for use in a turn.

/** Goes to another place in the game's history, and then calls `then(signal)`, unless the service refuses. */
export function goTo(history, signal, then, tune = "move") {
  const { untilChanged } = game;
  hold(null);
  return attempt(async (each) => {
    // A second try is for the table on which the first one failed.
    if (untilChanged.aborted) return;
    const refusal = await game.goTo(history, each);
    clearTrouble();
    if (refusal) return say(describeRefusal(refusal), { tone: "bad" });
    sound(game.status === "won" && !game.link ? "win" : tune);
    await then?.(each);
  }, signal);
}

function play(move, signal) {
  const before = game.view.position;
  const withMore = (moves) => game.history.leadingTo([...game.moves, ...moves]);
  const then = (each) => {
    const rest = movesHome(game.view.position);
    if (rest.length) return goTo(withMore(rest), each);
    if (game.view.status !== "in_progress") return;
    const done = narrate(move, before, game.view.position);
    return nextHint() ? showHint(`${done} Next`) : say(done);
  };
  return goTo(withMore([move]), signal, then, move === DEAL ? "deal" : "move");
}

/** The moves that win by only sending cards home; none if that is not yet sure. */
function movesHome({ columns, foundations, stock }) {
  if (stock || columns.some((column) => column.hidden)) return [];
  const [piles, home, moves] = [columns.map(({ cards }) => [...cards]), { ...foundations }, []];
  const isNext = (card) => card && foundationCards(card[1], home[card[1]] + 1).at(-1) === card;
  for (let pile; (pile = piles.find((each) => isNext(each.at(-1)))); ) {
    const card = pile.pop();
    home[card[1]] += 1;
    moves.push(moveOf(card, FOUNDATION));
  }
  return piles.every((pile) => !pile.length) ? moves : [];
}

const faceUp = (position) => position.columns.flatMap((column) => column.cards);

// Names the cards that came into sight, for those who cannot see the table.
function narrate(move, before, after) {
  const known = [...faceUp(before), partsOf(move).card];
  const shown = faceUp(after).filter((card) => !known.includes(card)).map(shortName).join(" ");
  if (move === DEAL) return `Dealt ${shown}.`;
  return `Moved ${describeMove(move)}.${shown && ` Turned over ${shown}.`}`;
}

/** A hint is a line of moves. It is kept while it is followed, which spares a request for each move. */
export function keepHint(moves) {
  hintedLine = { start: game.start, before: game.moves, whole: [...game.moves, ...moves] };
}

/** The line's next move, or undefined if it has ended, or the game has left it or is over. */
export function nextHint() {
  const [{ start, before, whole }, { moves }] = [hintedLine ?? {}, game];
  const isFollowed = start === game.start && startsWith(moves, before) && startsWith(whole, moves);
  return isFollowed && game.status === "in_progress" ? whole[moves.length] : undefined;
}

export function showHint(lead) {
  const [move, { untilChanged }] = [nextHint(), game];
  const playIt = () => inTurn((signal) => untilChanged.aborted || play(move, signal));
  markHint(move);
  say(`${lead}: ${describeMove(move)}.`, { offers: game.link ? {} : { "Play it": playIt } });
}

// The player's input.

/** While a solution is shown, the table is not the game's, and any input only brings that back. */
function act(action, name) {
  if (game.shown) stopWatching();
  else inTurn((signal) => game.view && action(signal), name);
}

function actOnCards(action, name) {
  act((signal) => (game.link ? say("To move a card, first play on from here.") : action(signal)), name);
}

export function stopWatching() {
  if (!game.shown) return;
  clearTrouble();
  game.show(null);
  say(game.link ? null : "Back in your own game.");
}

/** In a link's game nothing is undone or redone, so `text` would not be true. */
const step = (history, signal, text) => goTo(history, signal, () => say(game.link ? null : text));

export function undo() {
  act((signal) => {
    const last = game.history.done.at(-1);
    if (!last) return say("No move has been made yet.");
    const isOneMove = last.added.length === 1 && !last.removed.length;
    return step(game.history.back(), signal, isOneMove ? "Took back the last move." : "Back where you were.");
  });
}

export function redo() {
  act((signal) => {
    const history = game.history.forward();
    if (history) return step(history, signal, "Done again.");
    return say(game.link ? "That was the last move." : "Nothing has been undone.");
  });
}

export function restart() {
  act((signal) => {
    if (!game.moves.length) return say("No move has been made yet.");
    return step(game.cutTo(0), signal, "Back at the start of this deal. Undo brings your game back.");
  });
}

export function deal() {
  actOnCards((signal) => play(DEAL, signal), DEAL);
}

export function putBack() {
  act(() => {
    if (held) say(`Put ${shortName(held)} back.`);
    hold(null);
  });
}

/** Ends a drag. `target` is missing if the card was let go over no pile. */
export function drop(card, target) {
  actOnCards((signal) => (target && target !== placeOf(card) ? play(moveOf(card, target), signal) : hold(null)));
}

/** `card` is missing for a tap on an empty pile or on a card that is face down. */
export function tap(target, card) {
  actOnCards((signal) => {
    if (!held || (target === placeOf(held) && card !== held)) return choose(card);
    if (card !== held) return play(moveOf(held, target), signal);
    const targets = targetsOf(card);
    if (!targets.length) return hold(null);
    return play(moveOf(card, targets.includes(FOUNDATION) ? FOUNDATION : targets[0]), signal);
  });
}

/** A key that names a pile: put down on it, or pick up one card more from it. */
export function press(target) {
  actOnCards((signal) => {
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

const placeOf = (card) => pileOf(card)?.dataset.target;

export function hold(card) {
  held = pileOf(card) ? card : null;
  markHeld(held, targetsOf(held));
}

export function targetsOf(card) {
  const moves = (game.view?.legal_moves ?? []).map(partsOf);
  return moves.filter((move) => move.card === card).map((move) => move.target);
}
