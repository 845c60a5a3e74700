// The fair player's odds of winning from here, if the player asks for them.

import { game } from "./game.js";
import { askForAHint } from "./hints.js";
import { isWatching } from "./playback.js";
import { noteLoss, stateOfTheGame } from "./state.js";
import { keep, recall } from "./storage.js";

const choice = document.getElementById("show-odds");
const figure = document.getElementById("odds");

let question = new AbortController();

export const toggleOdds = () => choice.click();
export const wantsOdds = () => choice.checked;

export async function showOdds() {
  question.abort();
  const { signal } = (question = new AbortController());
  figure.textContent = "";
  if (!wantsOdds() || !game.view || isWatching()) return;
  try {
    const { odds } = await askForAHint(signal);
    figure.textContent = `Odds ${percent(odds)}`;
    if (odds === 0 && !stateOfTheGame()) noteLoss();
  } catch (error) {
    if (error.name !== "AbortError") figure.textContent = "Odds unknown";
  }
}

/** Only what is sure is 0% or 100%. */
function percent(odds) {
  if (odds > 0 && odds < 0.01) return "< 1%";
  return odds < 1 && odds > 0.99 ? "> 99%" : `${Math.round(100 * odds)}%`;
}

choice.checked = recall("odds") === true;
choice.addEventListener("change", () => keep("odds", choice.checked));
