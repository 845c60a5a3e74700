// Help for the player: hints, the solver's verdict, and the move that lost.

import { getRules, review, solve } from "./api.js";
import { change, showHint } from "./changes.js";
import { game } from "./game.js";
import { hold } from "./hand.js";
import { fetchLine, nextHint } from "./hints.js";
import { clearTrouble, reportFailure, say } from "./messages.js";
import { counted, describeMove } from "./notation.js";
import { leaveTheSolution, watch } from "./playback.js";
import { explainLoss, noteLoss } from "./state.js";
import { inTurn } from "./turns.js";

const LONGER_SEARCH = 2_000_000;
const SEARCHING = "Searching for a win…";

let question = new AbortController();

export function hint() {
  askInTurn("Looking for a hint…", async (signal) => {
    if (!nextHint()) await fetchLine(signal);
    if (nextHint()) return showHint("Hint");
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
    const { request, result } = await review({ ...game.record, budget }, { signal });
    const isDecided = result.losing_move || result.unwinnable_from === 0;
    const offers = isDecided ? {} : await offerOfMore(request.budget, findTheLosingMove, signal);
    if (result.winnable_until !== null) {
      const history = () => game.history.leadingTo(request.moves.slice(0, result.winnable_until));
      const offer = () => offerWin("From here the game can be won.", result.solution);
      offers["Go back there"] = () => inTurn((each) => change(history(), each, offer), "go back");
    }
    say(null);
    explainLoss(game.moves.slice(0, result.unwinnable_from ?? game.moves.length), describeReview(result), offers);
  });
}

/** Asks once earlier input has been played, without holding up later input. */
function askInTurn(waitingText, asking) {
  leaveTheSolution();
  inTurn(() => ask(waitingText, asking));
}

function ask(waitingText, asking) {
  if (!game.view || game.view.status === "won") return;
  question.abort();
  question = new AbortController();
  hold(null);
  say(waitingText, { tone: "waiting" });
  asking(AbortSignal.any([question.signal, game.untilChanged])).then(clearTrouble, (error) =>
    reportFailure(error, () => askInTurn(waitingText, asking)),
  );
}

async function search({ budget, yes = "Yes, you can still win.", no = "No." }, signal) {
  const { request, result } = await solve({ ...game.record, budget }, { signal });
  if (result.verdict === "winnable") return offerWin(yes, result.solution);
  if (result.verdict === "unwinnable") {
    say(no);
    return noteLoss();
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
