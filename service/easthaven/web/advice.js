// Help for the player: hints, the solver's verdict, its solution played out, and the move that lost.

import { getHint, getRules, pause, replay, review, solve } from "./api.js";
import { game } from "./game.js";
import { clearTrouble, reportFailure, say } from "./messages.js";
import { goTo, hold, inTurn, keepHint, nextHint, showHint, stopWatching } from "./moves.js";
import { counted, describeMove } from "./notation.js";

const LONGER_SEARCH = 2_000_000;
const SEARCHING = "Searching for a win…";
const STEP_MS = 600;

let question = new AbortController();
let playback = new AbortController();
let solution = [];

export function hint() {
  if (game.status !== "in_progress") return;
  askInTurn("Looking for a hint…", async (signal) => {
    if (!nextHint()) {
      const { moves, odds } = await getHint(game.view, { signal });
      keepHint(moves);
      if (odds === 0) game.noteLoss();
    }
    if (nextHint()) return showHint("Hint");
    if (game.status === "lost") return say("No hint is in sight.");
    say("No hint is in sight. Asking the solver…", { tone: "waiting" });
    return search({ yes: "No hint is in sight, but the solver wins from here.", no: "No hint is in sight." }, signal);
  });
}

export function canIWin(budget) {
  askInTurn(SEARCHING, (signal) => search({ budget }, signal));
}

/** Is not the player's input, so a slow service must not drop it. */
export function judgeTheTable() {
  ask(SEARCHING, (signal) => search({}, signal));
}

export function findTheLosingMove(budget) {
  askInTurn("Looking for the move that lost…", async (signal) => {
    const { request, result } = await review({ ...game.request, budget }, { signal });
    const isDecided = result.losing_move || result.unwinnable_from === 0;
    const offers = isDecided ? {} : await offerOfMore(request.budget, findTheLosingMove, signal);
    if (result.winnable_until !== null) {
      const offer = () => offerWin("From here the game can be won.", result.solution);
      offers["Go back there"] = () => inTurn((each) => goTo(game.cutTo(result.winnable_until), each, offer), "go back");
    }
    say(null);
    const lostAfter = game.moves.slice(0, result.unwinnable_from ?? game.moves.length);
    game.noteLoss(lostAfter, { text: describeReview(result), offers });
  });
}

/** Asks once earlier input has been played, without holding up later input. */
function askInTurn(waitingText, asking) {
  stopWatching();
  inTurn(() => ask(waitingText, asking));
}

function ask(waitingText, asking) {
  if (!game.view || game.view.status === "won") return;
  question.abort();
  question = new AbortController();
  game.save();
  hold(null);
  say(waitingText, { tone: "waiting" });
  asking(question.signal).then(clearTrouble, (error) =>
    reportFailure(error, () => askInTurn(waitingText, asking)),
  );
}

async function search({ budget, yes = "Yes, you can still win.", no = "No." }, signal) {
  const { request, result } = await solve({ ...game.request, budget }, { signal });
  if (result.verdict === "winnable") return offerWin(yes, result.solution);
  if (result.verdict === "unwinnable") {
    // Before the words on whose game a link is, a bare "No." would seem to be about that.
    say(game.link ? null : no);
    return game.noteLoss();
  }
  const offers = await offerOfMore(request.budget, canIWin, signal);
  return say("Undecided: the solver found neither a win nor a proof that there is none.", { offers });
}

async function offerOfMore(budget, askAgain, signal) {
  const longer = Math.min(LONGER_SEARCH, (await getRules({ signal })).max_budget);
  return longer > budget ? { "Search longer": () => askAgain(longer) } : {};
}

function offerWin(text, solution) {
  const { untilChanged } = game;
  const offers = { "Watch the solution": () => inTurn(() => untilChanged.aborted || watch(solution)) };
  say(`${text} The solver’s way takes ${counted(solution.length, "move")}.`, { tone: "good", offers });
}

// Claims no more than the review proved: a search in between may have been undecided.
function describeReview({ losing_move: losing, winnable_until: until, unwinnable_from: from }) {
  if (from === 0) return "This deal could never be won, so no move is to blame.";
  if (losing) {
    return `Move ${losing.index + 1} lost the game: ${describeMove(losing.move)}. Only the solver sees hidden cards.`;
  }
  const proven = [];
  if (until !== null) proven.push(`It could be won after ${counted(until, "move")}.`);
  if (from !== null) proven.push(`It was lost after ${counted(from, "move")}.`);
  return ["The solver could not decide which move lost the game.", ...proven].join(" ");
}

/** Shows a solution, slowly enough to follow. The game itself stays as it is. */
function watch(moves) {
  solution = [...game.moves, ...moves];
  game.save({ watched: true });
  game.show({ moves: game.moves, view: game.view });
  goOnWatching();
}

export function pauseTheSolution() {
  playback.abort();
  if (!game.shown || game.shown.view.status === "won") return;
  const offers = { "Go on watching": goOnWatching, ...wayBack() };
  say("Paused.", { offers: game.link ? offers : { ...offers, "Play on from here": takeTheSolversMoves } });
}

const wayBack = () => ({ [game.link ? "Back to their game" : "Back to my game"]: stopWatching });

async function goOnWatching() {
  playback.abort();
  const { signal } = (playback = new AbortController());
  const offers = { Pause: pauseTheSolution };
  say("Playing the solution…", { offers });
  try {
    while (game.shown.view.status !== "won") {
      const moves = solution.slice(0, game.shown.moves.length + 1);
      game.show({ moves, view: await replay({ ...game.start, moves }, { signal }) });
      const left = solution.length - moves.length;
      if (!left) break;
      say(`Solution: ${describeMove(moves.at(-1))}. ${left} to go.`, { offers });
      await pause(STEP_MS);
      signal.throwIfAborted();
    }
    say("That is how it is won.", { tone: "good", offers: wayBack() });
  } catch (error) {
    reportFailure(error, goOnWatching);
  }
}

function takeTheSolversMoves() {
  const history = game.history.leadingTo(game.shown.moves);
  const text = "The solver’s moves are now in your game. Undo takes them all back.";
  stopWatching();
  inTurn((signal) => goTo(history, signal, () => say(text)));
}

game.addEventListener("show", () => game.shown || playback.abort());
game.addEventListener("change", () => {
  question.abort();
  playback.abort();
});
