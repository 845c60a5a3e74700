// Plays a solution on the table, slowly enough to follow.

import { pause } from "./api.js";
import { say, sayFailure } from "./messages.js";
import { describeMove, sentence } from "./notation.js";

const STEP_MS = 600;

export class Playback {
  #game;
  #remaining;
  #origin;
  #untilChanged;
  // A new token for each start, so that a loop still asleep from before a pause does not go on.
  #run = null;

  constructor(game, solution) {
    this.#game = game;
    this.#remaining = [...solution];
    this.#origin = game.record;
    this.#untilChanged = game.untilChanged;
  }

  async start() {
    const run = (this.#run = Symbol());
    this.#sayPlaying("Playing the solution…");
    try {
      while (this.#run === run) {
        await this.#game.inTurn(() => this.#run === run && this.#step());
        await pause(STEP_MS);
      }
    } catch (error) {
      this.#run = null;
      sayFailure(error, () => this.start());
    }
  }

  stop() {
    if (!this.#run) return;
    this.#run = null;
    // In turn, because one of the solution's moves may still be on its way.
    this.#act(() => {
      if (this.#untilChanged.aborted || !this.#remaining.length) return;
      const offers = { "Go on watching": () => this.start(), ...this.#wayBack() };
      say("Paused. You can play on from here.", { offers });
    });
  }

  async #step() {
    if (this.#untilChanged.aborted) {
      // Something else has changed the table, so the solution no longer applies.
      this.#run = null;
      return;
    }
    const [move] = this.#remaining;
    const refusal = await this.#game.play(move);
    this.#untilChanged = this.#game.untilChanged;
    this.#remaining.shift();
    if (!refusal && this.#remaining.length) {
      this.#sayPlaying(`Solution: ${describeMove(move)}. ${this.#remaining.length} to go.`);
      return;
    }
    this.#run = null;
    const text = refusal ? sentence(refusal.message) : "That is how it is won.";
    say(text, { tone: refusal ? "bad" : "good", offers: this.#wayBack() });
  }

  #sayPlaying(text) {
    say(text, { offers: { Pause: () => this.stop() } });
  }

  #wayBack() {
    const goBack = async () => {
      await this.#game.load(this.#origin);
      say("Back where you were.");
    };
    return { "Back to my game": () => this.#act(goBack) };
  }

  #act(action) {
    this.#game.inTurn(action).catch((error) => sayFailure(error, () => this.#act(action)));
  }
}
