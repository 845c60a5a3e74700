// The game on the table. It is only a start and moves: the service says what they amount to.
//
// Opening a game saves nothing. It becomes the game in hand once the player chooses it or moves a card.

import { replay } from "./api.js";
import { History, startsWith } from "./history.js";
import { UNFINISHED_LINK, WINNING_LINK, originOf, withLine } from "./origins.js";
import { gameInHand, savedGame, takeInHand, updateGame } from "./saved-games.js";

/** Sends "change" when it is opened, closed or has other moves. */
class Game extends EventTarget {
  /** Names the deal and its rules, however an address spells them. Null while no game is open. */
  id = null;
  /** `{seed, rules}` or `{table, rules}`. */
  start = null;
  history = new History();
  /** The replay of its moves: `position`, `status`, `legal_moves`, and `rules` in full. */
  view = null;

  #openedLine = null;
  #position = new AbortController();

  get moves() {
    return this.history.moves;
  }

  /** As the API takes it. */
  get record() {
    return { ...this.start, moves: this.moves };
  }

  /** Aborts at the next change, which ends any question about this position. */
  get untilChanged() {
    return this.#position.signal;
  }

  get saved() {
    return savedGame(this.id);
  }

  get origin() {
    return originOf(this.moves, this.#lines) ?? UNFINISHED_LINK;
  }

  /** Whether the player's own game on this deal stands elsewhere, as after a link or in an old tab. */
  get isOnlyViewed() {
    const { played, history } = this.saved;
    return (played || gameInHand()?.id === this.id) && String(history.moves) !== String(this.moves);
  }

  /**
   * Takes the record up to its first illegal move. Gives that move's `error`, and whether the record
   * `hides` moves of the player's own on the same deal, which are then in the history.
   */
  async open({ moves, ...start }, signal) {
    const view = await replay({ ...start, moves }, { signal });
    this.id = JSON.stringify([start.seed ?? start.table, view.rules]);
    this.start = start;
    const { history, lines, played } = this.saved;
    const legal = moves.slice(0, view.applied);
    const origin = originOf(legal, lines) ?? (view.status === "won" ? WINNING_LINK : UNFINISHED_LINK);
    this.#openedLine = { moves: legal, origin };
    this.#become(new History(history).moveByMoveTo(legal), view);
    return { error: view.error, hides: played && !startsWith(legal, history.moves) };
  }

  close() {
    this.id = this.start = null;
    this.#become(new History(), null);
  }

  choose() {
    const { id, start, history, view } = this;
    if (gameInHand()?.id !== id) takeInHand({ id, start, isBegun: false });
    if (this.isOnlyViewed) updateGame(id, { history, status: view.status });
  }

  /** Plays more moves. Returns why the service refuses them, or null. */
  async play(more, signal) {
    const moves = [...this.moves, ...more];
    const view = await replay({ ...this.start, moves }, { signal });
    if (!view.valid) return view.error;
    // The game that these moves replace must stay within reach of Undo.
    const before = this.isOnlyViewed ? new History(this.saved.history).moveByMoveTo(this.moves) : this.history;
    const history = before.leadingTo(moves);
    const lines = withLine(this.#lines, { moves, origin: this.origin });
    takeInHand({ id: this.id, start: this.start, isBegun: true });
    updateGame(this.id, { history, status: view.status, lines, played: true });
    this.#become(history, view);
    return null;
  }

  /** Goes back or forth, as Undo does. Returns why the service refuses that history's moves, or null. */
  async goTo(history, signal) {
    const view = await replay({ ...this.start, moves: history.moves }, { signal });
    if (!view.valid) return view.error;
    const place = this.isOnlyViewed ? {} : { history, status: view.status };
    updateGame(this.id, { ...place, lines: this.#lines });
    this.#become(history, view);
    return null;
  }

  get #lines() {
    return withLine(this.saved.lines, this.#openedLine);
  }

  #become(history, view) {
    Object.assign(this, { history, view });
    this.#position.abort();
    this.#position = new AbortController();
    this.dispatchEvent(new Event("change"));
  }
}

export const game = new Game();
