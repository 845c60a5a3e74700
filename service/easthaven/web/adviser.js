// Help for the player: hints, the solver's verdict, its solution, and the move that lost.

import { review, solve } from "./api.js";
import { HintLine } from "./hints.js";
import { say, sayFailure } from "./messages.js";
import { counted, describeMove, sentence } from "./notation.js";
import { Playback } from "./playback.js";
import { markHint } from "./table.js";

const LONGER_SEARCH = 2_000_000;

export class Adviser {
  #game;
  #newGame;
  #line = new HintLine();
  #question = new AbortController();
  #playback = null;

  constructor(game, newGame) {
    this.#game = game;
    this.#newGame = newGame;
  }

  /** Says `text`, unless the game's end matters more, and carries on a hint that is followed. */
  comment(text) {
    const { record, view } = this.#game;
    if (view.status === "won") {
      const offers = { "Play another": this.#newGame };
      say(`You won in ${counted(record.moves.length, "move")}!`, { tone: "good", offers });
    } else if (view.status === "lost") {
      this.#sayLost("This game is lost: no moves that are left make progress.");
    } else if (this.#line.next(record)) {
      this.#showHint(`${text} Next`);
    } else {
      say(text);
    }
  }

  hint() {
    this.#ask("Looking for a hint…", async (signal) => {
      if (!this.#line.next(this.#game.record)) await this.#line.fetch(this.#game, signal);
      if (this.#line.next(this.#game.record)) return this.#showHint("Hint");
      const offers = { "Ask the solver": () => this.canIWin() };
      say("No hint: no way was found to turn over a card or to win.", { offers });
    });
  }

  canIWin(budget) {
    this.#ask("Searching for a win…", async (signal) => {
      const result = await solve({ ...this.#game.record, budget }, { signal });
      if (result.verdict === "winnable") {
        this.#offerWin("Yes, you can still win.", result.solution);
      } else if (result.verdict === "unwinnable") {
        this.#sayLost("No: no sequence of moves wins from here.");
      } else {
        const searched = `${result.positions.toLocaleString("en")} positions`;
        say(`Undecided: the solver found neither a win nor a proof of loss in ${searched}.`, {
          offers: budget ? {} : { "Search longer": () => this.canIWin(LONGER_SEARCH) },
        });
      }
    });
  }

  stopWatching() {
    this.#playback?.stop();
  }

  /** Asks once earlier input has been played, without holding up later input. */
  async #ask(waitingText, question) {
    this.stopWatching();
    try {
      const signal = await this.#game.inTurn(() => {
        this.#question.abort();
        this.#question = new AbortController();
        return AbortSignal.any([this.#question.signal, this.#game.untilChanged]);
      });
      if (!this.#game.view) return;
      if (this.#game.view.status === "won") return this.comment();
      say(waitingText, { tone: "waiting" });
      await question(signal);
    } catch (error) {
      sayFailure(error, () => this.#ask(waitingText, question));
    }
  }

  #act(action) {
    this.#game.inTurn(action).catch((error) => sayFailure(error, () => this.#act(action)));
  }

  #showHint(lead) {
    const move = this.#line.next(this.#game.record);
    const { untilChanged } = this.#game;
    const play = async () => {
      // A second press, made before the first was answered, must not repeat the move.
      if (untilChanged.aborted) return;
      const refusal = await this.#game.play(move);
      this.comment(refusal ? sentence(refusal.message) : `Played ${describeMove(move)}.`);
    };
    markHint(move);
    say(`${lead}: ${describeMove(move)}.`, { offers: { "Play it": () => this.#act(play) } });
  }

  #sayLost(text) {
    const offers = { "Play another": this.#newGame };
    if (!this.#game.record.moves.length) return this.#sayNeverWinnable();
    say(text, { tone: "bad", offers: { "Which move lost?": () => this.#review(), ...offers } });
  }

  #sayNeverWinnable() {
    const offers = { "Play another": this.#newGame };
    say("This deal could never be won, so no move is to blame.", { offers });
  }

  #review() {
    this.#ask("Looking for the move that lost…", async (signal) => {
      const { record } = this.#game;
      const result = await review(record, { signal });
      if (result.unwinnable_from === 0) return this.#sayNeverWinnable();
      if (result.winnable_until === null) return say(describeReview(result));
      const goBack = async () => {
        await this.#game.load({ ...record, moves: record.moves.slice(0, result.winnable_until) });
        this.#offerWin("From here the game can be won.", result.solution);
      };
      say(describeReview(result), { offers: { "Go back there": () => this.#act(goBack) } });
    });
  }

  #offerWin(text, solution) {
    this.#playback = new Playback(this.#game, solution);
    say(`${text} The solver’s way takes ${counted(solution.length, "move")}.`, {
      tone: "good",
      offers: { "Watch the solution": () => this.#playback.start() },
    });
  }
}

// Claims no more than the review proved: a search in between may have been undecided.
function describeReview({ losing_move: losing, winnable_until: until, unwinnable_from: from }) {
  if (losing) return `Move ${losing.index + 1} lost the game: ${describeMove(losing.move)}.`;
  const proven = [];
  if (until !== null) proven.push(`It could be won after ${counted(until, "move")}.`);
  if (from !== null) proven.push(`It was lost after ${counted(from, "move")}.`);
  return ["The solver could not decide which move lost the game.", ...proven].join(" ");
}
