// The dialog that chooses a deal.

import { ApiError, chooseDeal, getRules, isBusy, replay } from "./api.js";
import { sayFailure } from "./messages.js";
import { chosenRules, showRules } from "./rules-form.js";

const dialog = document.getElementById("new-game-dialog");
const form = document.getElementById("new-game-form");
const kindMenu = document.getElementById("kind");
const seedInput = document.getElementById("seed");
const status = document.getElementById("new-game-status");

let catalogue = null;
let search = new AbortController();

/** Calls `start(record, text)` once a deal is chosen. Until then the game in play is untouched. */
export async function offerNewGame(currentRules, start) {
  try {
    catalogue ??= await getRules();
  } catch (error) {
    return sayFailure(error, () => offerNewGame(currentRules, start));
  }
  showRules(catalogue, currentRules);
  showSeedField();
  showStatus("", "plain");
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(start);
  };
  dialog.showModal();
}

/** For a first visit: a winnable deal, or any deal if no worker can find one. */
export async function firstDeal(signal) {
  let deal;
  try {
    deal = await chooseDeal({ winnable: true }, { signal, retries: 0 });
  } catch (error) {
    if (!isBusy(error.status)) throw error;
    deal = await chooseDeal({}, { signal });
  }
  return { record: { seed: deal.seed, moves: [] }, text: describeDeal(deal) };
}

async function submit(start) {
  search.abort();
  search = new AbortController();
  showStatus("Finding a deal…", "waiting");
  try {
    const rules = chosenRules();
    const deal = await findDeal(kindMenu.value, rules, search.signal);
    dialog.close();
    start({ seed: deal.seed, rules, moves: [] }, describeDeal(deal));
  } catch (error) {
    if (error instanceof ApiError) showStatus(error.message, "bad");
    else if (error.name !== "AbortError") throw error;
  }
}

async function findDeal(kind, rules, signal) {
  if (kind !== "seed") return chooseDeal({ rules, ...requestFor(kind) }, { signal });
  const seed = seedInput.value.trim();
  // Tried here, so that a bad seed can be corrected in the dialog.
  await replay({ seed, rules }, { signal });
  return { seed };
}

function requestFor(kind) {
  if (kind === "random") return {};
  if (kind === "winnable") return { winnable: true };
  // The date is UTC's, so that the whole world has one deal at a time.
  const today = new Date().toISOString().slice(0, 10);
  return kind === "daily" ? { winnable: true, name: `demo-${today}` } : { difficulty: kind };
}

function describeDeal({ name, difficulty, winnable }) {
  if (name) return `Today’s deal, ${name}. It can be won.`;
  if (difficulty) return `A deal graded ${difficulty}. It can be won.`;
  return winnable ? "This deal can be won. Tap or drag a card." : "A new deal. Tap or drag a card.";
}

function showStatus(text, tone) {
  status.textContent = text;
  status.dataset.tone = tone;
}

function showSeedField() {
  seedInput.disabled = kindMenu.value !== "seed";
  document.getElementById("seed-field").hidden = seedInput.disabled;
}

kindMenu.addEventListener("change", showSeedField);
dialog.addEventListener("close", () => search.abort());
