// What the player does to the game. Whether a move is legal is always the service's word.

import { say, sayFailure } from "./messages.js";
import {
  DEAL, FOUNDATION, describeMove, moveOf, partsOf, placeName, sentence, shortName,
} from "./notation.js";
import { draw, markHeld, pileOf } from "./table.js";

export class Player {
  #game;
  #adviser;
  #held = null;

  constructor(game, adviser) {
    this.#game = game;
    this.#adviser = adviser;
  }

  deal() {
    this.#act(() => this.#play(DEAL));
  }

  undo() {
    this.#act(() => this.#rewind(this.#game.record.moves.length - 1, "Took back the last move."));
  }

  restart() {
    this.#act(() => this.#rewind(0, "Back at the start of this deal."));
  }

  pickUp(card) {
    this.#act(() => this.hold(card));
  }

  putBack() {
    this.#act(() => {
      if (this.#held) say(`Put ${shortName(this.#held)} back.`);
      this.hold(null);
    });
  }

  /** Ends a drag. `target` is missing if the card was let go over no pile. */
  async drop(card, target) {
    await this.#act(async () => {
      this.hold(null);
      if (target && target !== placeOf(card)) await this.#play(moveOf(card, target));
    });
    draw(this.#game.view);
  }

  /** `card` is missing for a tap on an empty pile or on a card that is face down. */
  tap(target, card) {
    this.#act(async () => {
      const held = this.#held;
      if (!held || (target === placeOf(held) && card !== held)) return this.#choose(card);
      if (card === held) return this.#playAnywhere(card);
      const moved = await this.#play(moveOf(held, target));
      // The player may have meant to take this card instead.
      if (!moved && this.#targetsOf(card).length) this.hold(card);
    });
  }

  /** A key that names a pile: put down on it, or pick up one card more from it. */
  press(target) {
    this.#act(() => {
      const held = this.#held;
      if (held && target !== placeOf(held)) return this.#play(moveOf(held, target));
      if (target === FOUNDATION) return say("Pick up a card first, with a key from 1 to 7.");
      const { cards } = this.#game.view.position.columns[target - 1];
      return this.#choose(held ? cards[cards.indexOf(held) - 1] : cards.at(-1));
    });
  }

  hold(card) {
    this.#held = pileOf(card) ? card : null;
    markHeld(this.#held, this.#targetsOf(this.#held));
  }

  #act(action) {
    this.#adviser.stopWatching();
    return this.#game
      .inTurn(() => this.#game.view && action())
      .catch((error) => sayFailure(error, () => this.#act(action)));
  }

  #targetsOf(card) {
    const moves = (this.#game.view?.legal_moves ?? []).map(partsOf);
    return moves.filter((move) => move.card === card).map((move) => move.target);
  }

  #choose(card) {
    this.hold(card);
    if (!this.#held) return say("No card is picked up.");
    const places = this.#targetsOf(card).map(placeName);
    const prospects = places.length ? `can go to ${places.join(" or ")}` : "has no move";
    say(`${shortName(card)} ${prospects}.`);
  }

  #playAnywhere(card) {
    const targets = this.#targetsOf(card);
    if (!targets.length) return this.hold(null);
    return this.#play(moveOf(card, targets.includes(FOUNDATION) ? FOUNDATION : targets[0]));
  }

  async #play(move) {
    const before = this.#game.view.position;
    const refusal = await this.#game.play(move);
    if (refusal) {
      this.hold(null);
      say(sentence(refusal.message), { tone: "bad" });
    } else {
      this.#adviser.comment(narrate(move, before, this.#game.view.position));
    }
    return !refusal;
  }

  async #rewind(moveCount, text) {
    const { record } = this.#game;
    if (!record.moves.length) return say("No move has been made yet.");
    await this.#game.rewind(moveCount);
    const redo = async () => {
      await this.#game.load(record);
      this.#adviser.comment("Back where you were.");
    };
    say(text, { offers: { Redo: () => this.#act(redo) } });
  }
}

const placeOf = (card) => pileOf(card)?.dataset.target;
const faceUp = (position) => position.columns.flatMap((column) => column.cards);

// Names the cards that came into sight, for those who cannot see the table.
function narrate(move, before, after) {
  const known = [...faceUp(before), partsOf(move).card];
  const shown = faceUp(after).filter((card) => !known.includes(card)).map(shortName).join(" ");
  if (move === DEAL) return `Dealt ${shown}.`;
  return `Moved ${describeMove(move)}.${shown && ` Turned over ${shown}.`}`;
}
