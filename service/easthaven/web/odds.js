// The fair player's odds, if the player asks for them: now, and after the game as a chart.

import { review } from "./api.js";
import { game } from "./game.js";
import { askForAHint } from "./hints.js";
import { counted, describeMove } from "./notation.js";
import { isWatching } from "./playback.js";
import { noteLoss, stateOfTheGame } from "./state.js";
import { keep, recall } from "./storage.js";

const choice = document.getElementById("show-odds");
const figure = document.getElementById("odds");
const chart = document.getElementById("chart");
const [WIDTH, HEIGHT] = [120, 32];

let question = new AbortController();

export const toggleOdds = () => choice.click();

export async function showOdds() {
  question.abort();
  const { signal } = (question = new AbortController());
  figure.textContent = "";
  chart.hidden = true;
  if (!choice.checked || !game.view || isWatching()) return;
  try {
    const { odds } = await askForAHint(signal);
    figure.textContent = `Odds ${percent(odds)}`;
    if (odds === 0 && !stateOfTheGame()) return noteLoss(game.moves, "This game is lost: no moves can win it.");
    // The fair part of a review does not depend on the budget, so it is given the least.
    if (stateOfTheGame() && game.moves.length) {
      drawChart((await review({ ...game.record, budget: 1 }, { signal })).result.fair);
    }
  } catch (error) {
    if (error.name !== "AbortError") figure.textContent ||= "Odds unknown";
  }
}

/** Only what is sure is 0% or 100%. */
function percent(odds) {
  if (odds > 0 && odds < 0.01) return "< 1%";
  return odds < 1 && odds > 0.99 ? "> 99%" : `${Math.round(100 * odds)}%`;
}

function drawChart({ steps, odds_now }) {
  const odds = [...steps.map((step) => step.odds), odds_now];
  const points = odds.map((each, index) => [(WIDTH * index) / steps.length, HEIGHT * (1 - each)]);
  const costliest = steps.reduce((one, other) => (other.given_away > one.given_away ? other : one));
  const cost = Math.round(100 * costliest.given_away);
  const number = steps.indexOf(costliest);
  const [x, y] = points[number];
  chart.querySelector("polyline").setAttribute("points", points.join(" "));
  const mark = chart.querySelector("circle");
  for (const [name, value] of Object.entries({ cx: x, cy: y, r: cost ? 3.5 : 0 })) mark.setAttribute(name, value);
  const caption = chart.querySelector("figcaption");
  const [first, last] = [costliest.index + 1, steps[number + 1]?.index ?? game.moves.length];
  const moves = first === last ? `Move ${first}` : `Moves ${first}–${last}`;
  caption.textContent = cost ? `${moves} cost ${counted(cost, "point")}` : "No costly choice";
  caption.title = cost ? `Better: ${costliest.best.map(describeMove).join(", ")}` : "";
  chart.hidden = false;
}

choice.checked = recall("odds") === true;
choice.addEventListener("change", () => {
  keep("odds", choice.checked);
  showOdds();
});
