// After a game: a chart of its odds, with the choices that cost most and what was better.

import { ApiError, review } from "./api.js";
import { element } from "./card.js";
import { game } from "./game.js";
import { counted, describeMove } from "./notation.js";

const [WIDTH, HEIGHT] = [300, 110];
const MOST_CHOICES = 3;

const byId = (id) => document.getElementById(id);
const [dialog, chart, status] = ["chart-dialog", "chart", "chart-status"].map(byId);

export async function showChart() {
  const closing = new AbortController();
  dialog.onclose = () => closing.abort();
  chart.hidden = true;
  showStatus("Going over the game…", "waiting");
  dialog.showModal();
  try {
    // The fair part of a review does not depend on the budget, so it is given the least.
    const { request, result } = await review({ ...game.record, budget: 1 }, { signal: closing.signal });
    draw(result.fair, request.moves.length);
    showStatus("", "plain");
  } catch (error) {
    if (closing.signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    showStatus(error.message, "bad");
  }
}

function showStatus(text, tone) {
  status.textContent = text;
  status.dataset.tone = tone;
}

function draw({ steps, odds_now: oddsNow }, moveCount) {
  const pointOf = ({ index, odds }) => [(WIDTH * index) / moveCount, HEIGHT * (1 - odds)];
  const points = [...steps, { index: moveCount, odds: oddsNow }].map(pointOf);
  const costly = steps
    .map((step, number) => ({ ...step, end: steps[number + 1]?.index ?? moveCount }))
    .filter(costOf)
    .sort((one, other) => other.given_away - one.given_away)
    .slice(0, MOST_CHOICES);
  const lines = costly.length ? costly.map(describeChoice) : ["No costly choice, going by the cards that you could see."];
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
