// How the game stands: whose it is, a win and its par, a loss and its cause, or the odds and their chart.

import { ApiError, getHint, rate, review } from "./api.js";
import { game } from "./game.js";
import { showIn } from "./messages.js";
import { counted, describeMove } from "./notation.js";
import { keep, recall } from "./storage.js";
import { byId, element } from "./table.js";

const STUCK = "This game is lost: no moves that are left make progress.";
const BLOCKED = "This game is lost: an empty column blocks the deal, and no moves that are left make progress.";
const PROVEN = "This game is lost: no sequence of moves wins from here.";
const [WIDTH, HEIGHT] = [300, 110];
const MOST_CHOICES = 3;

const [oddsChoice, oddsFigure] = ["show-odds", "odds"].map(byId);
const [dialog, chart, chartStatus] = ["chart-dialog", "chart", "chart-status"].map(byId);

/** The `par` of the last `deal` that was won, which is the shortest win that the solver finds. */
let rating = {};
let oddsQuestion = new AbortController();

export function describeTheLink() {
  const [at, last] = [game.moves.length, game.link.moves.length];
  return `This is someone else’s game. ${at < last ? `Move ${at} of ${last}.` : "Undo and Redo step through it."}`;
}

/** Null while the game goes on. `isUnexplained` is for a loss that a review may tell more of. */
export function describeTheEnd() {
  if (game.status === "won") return { text: describeWin(), tone: "good" };
  if (game.status !== "lost") return null;
  if (game.isProvenLost && game.review) return { ...game.review, tone: "bad" };
  // Only a deal that is not allowed leaves a game stuck with cards in the stock.
  const stuck = game.view.position.stock ? BLOCKED : STUCK;
  return { text: game.view.status === "lost" ? stuck : PROVEN, tone: "bad", isUnexplained: game.moves.length > 0 };
}

function describeWin() {
  if (!game.moves.length) return "This table has no cards left to play.";
  const [news, whyLeftOut] = wordsForTheWin(counted(game.moves.length, "move"));
  return [news, describePar(), whyLeftOut].filter(Boolean).join(" ");
}

function wordsForTheWin(count) {
  const [{ origin, watched }, leftOut] = [game.facts, "It is left out of your record."];
  if (game.link) return [`It was won in ${count}.`];
  if (origin === "winning link") return [`Won in ${count}, from a link that showed the way.`, leftOut];
  if (watched) return [`Won in ${count}, after watching the solver.`, leftOut];
  return [`You won in ${count}!`, game.start.table && "A pasted table is left out of your record."];
}

function describePar() {
  const { deal, par, hasFailed } = rating;
  if (deal !== game.facts.deal) return "";
  if (!par) return hasFailed && "The par did not load.";
  if (par === game.moves.length) return "That is exactly par.";
  return par > game.moves.length ? `That beats the par of ${par}.` : `Par is ${par}.`;
}

/** Resolves to whether there is now more to tell of a won game. A par that failed is asked for again. */
export async function findPar() {
  const { facts: { deal }, start, moves, status, untilChanged } = game;
  if (status !== "won" || !moves.length || (rating.deal === deal && !rating.hasFailed)) return false;
  rating = {};
  const job = await rate(start, { signal: untilChanged }).catch(() => null);
  if (!untilChanged.aborted) rating = { deal, par: job?.result.par, hasFailed: !job };
  return !untilChanged.aborted;
}

export const toggleOdds = () => oddsChoice.click();
export const wantsOdds = () => oddsChoice.checked;

/** The fair player's, if the player asks for them and the game is not over. */
export async function showOdds() {
  oddsQuestion.abort();
  const { signal } = (oddsQuestion = new AbortController());
  oddsFigure.textContent = "";
  if (!wantsOdds() || game.status !== "in_progress" || game.shown) return;
  try {
    const { odds } = await getHint(game.view, { signal });
    if (odds === 0) game.noteLoss();
    else oddsFigure.textContent = `Odds ${percent(odds)}`;
  } catch {
    if (!signal.aborted) oddsFigure.textContent = "The odds did not load";
  }
}

/** Only what is sure is 100%. */
function percent(odds) {
  if (odds < 0.01) return "< 1%";
  return odds < 1 && odds > 0.99 ? "> 99%" : `${Math.round(100 * odds)}%`;
}

oddsChoice.checked = recall("odds") === true;
oddsChoice.addEventListener("change", () => keep("odds", oddsChoice.checked));

/** Marks the choices that cost most, and says what was better. */
export async function showChart() {
  const closing = new AbortController();
  dialog.onclose = () => closing.abort();
  chart.hidden = true;
  showIn(chartStatus, "Going over the game…", "waiting");
  dialog.showModal();
  try {
    // The fair part of a review does not depend on the budget, so it is given the least.
    const { request, result } = await review({ ...game.request, budget: 1 }, { signal: closing.signal });
    drawChart(result.fair, request.moves.length);
    showIn(chartStatus, "");
  } catch (error) {
    if (closing.signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    showIn(chartStatus, error.message, "bad");
  }
}

function drawChart({ steps, odds_now: oddsNow }, moveCount) {
  const pointOf = ({ index, odds }) => [(WIDTH * index) / moveCount, HEIGHT * (1 - odds)];
  const points = [...steps, { index: moveCount, odds: oddsNow }].map(pointOf);
  const costly = steps
    .map((step, number) => ({ ...step, end: steps[number + 1]?.index ?? moveCount }))
    .filter(costOf)
    .sort((one, other) => other.given_away - one.given_away)
    .slice(0, MOST_CHOICES);
  const lines = costly.map(describeChoice);
  if (!lines.length) lines.push("No costly choice, going by the cards that you could see.");
  chart.querySelector("polyline").setAttribute("points", points.join(" "));
  chart.querySelector("g").replaceChildren(...costly.map(pointOf).map(dotAt));
  chart.querySelector("ul").replaceChildren(...lines.map((line) => element("li", "", line)));
  byId("chart-end").textContent = `move ${moveCount}`;
  chart.hidden = false;
}

const costOf = (step) => Math.round(100 * step.given_away);

function describeChoice(step) {
  const moves = step.index + 1 === step.end ? `Move ${step.end}` : `Moves ${step.index + 1}–${step.end}`;
  return `${moves} cost ${counted(costOf(step), "point")}. Better: ${step.best.map(describeMove).join(", ")}.`;
}

function dotAt([cx, cy]) {
  const dot = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  for (const [name, value] of Object.entries({ cx, cy, r: 4 })) dot.setAttribute(name, value);
  return dot;
}
