// The dialog that chooses a deal.

import { ApiError, chooseDeal, getRules, replay } from "./api.js";
import { reportFailure } from "./messages.js";
import { areChosen, chosenRules, showRules } from "./rules-form.js";

const byId = (id) => document.getElementById(id);
const [dialog, form, kindMenu] = ["new-game-dialog", "new-game-form", "kind"].map(byId);
const BAD_SEED = "A seed is letters and digits with no spaces, or pysol: or solvitaire: and the number of that program's game.";

let catalogue = null;
let search = new AbortController();

/** Calls `start(record, greeting)` once a deal is chosen, or else `cancel()`. The game in play is untouched. */
export async function offerNewGame(currentRules, { start, cancel }) {
  try {
    catalogue = await getRules();
  } catch (error) {
    return reportFailure(error, () => offerNewGame(currentRules, { start, cancel }));
  }
  showRules(catalogue, currentRules);
  fitTheFields();
  showStatus("", "plain");
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(start);
  };
  dialog.returnValue = "";
  dialog.onclose = () => {
    search.abort();
    if (dialog.returnValue !== "chosen") cancel();
  };
  dialog.showModal();
}

export function describeDeal({ difficulty, winnable }) {
  if (difficulty) return `A deal graded ${difficulty}. It can be won.`;
  return winnable ? "This deal can be won. Tap or drag a card." : "A new deal. Tap or drag a card.";
}

async function submit(start) {
  const { signal } = (search = new AbortController());
  const kind = kindMenu.value;
  const rules = kind === "daily" ? catalogue.default : chosenRules();
  showStatus("Finding a deal…", "waiting");
  try {
    const [cards, greeting] = await findDeal(kind, rules, signal);
    dialog.close("chosen");
    start({ ...cards, moves: [] }, greeting);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    showStatus(explain(error), "bad");
    // Locking the form took the focus from it.
    (form.querySelector(":is(input, textarea):enabled") ?? byId("play")).focus();
  }
}

async function findDeal(kind, rules, signal) {
  if (kind === "seed" || kind === "table") {
    const start = { [kind]: byId(kind === "seed" ? "seed" : "pasted-table").value.trim(), rules };
    // Tried here, so that a mistake can be corrected in the dialog.
    await replay(start, { signal });
    return [start, describeDeal({})];
  }
  const today = new Date();
  // The date is UTC's, so that the whole world has one deal at a time.
  const daily = { winnable: true, name: `demo-${today.toISOString().slice(0, 10)}` };
  const request = { random: {}, winnable: { winnable: true }, daily }[kind] ?? { difficulty: kind };
  const deal = await chooseDeal({ rules, ...request }, { signal });
  const date = today.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const greeting = kind === "daily" ? `Today’s deal, for ${date} (UTC). It can be won.` : describeDeal(deal);
  return [{ seed: deal.seed, rules }, greeting];
}

function explain({ message, fault }) {
  const field = fault?.field.split(".")[0];
  if (field === "table") return `That cannot be a table: ${fault.message}.`;
  return field === "seed" ? BAD_SEED : message;
}

function showStatus(text, tone) {
  byId("new-game-status").textContent = text;
  byId("new-game-status").dataset.tone = tone;
  byId("choices").disabled = byId("play").disabled = tone === "waiting";
}

function fitTheFields() {
  const isDaily = kindMenu.value === "daily";
  byId("rules-fields").hidden = isDaily;
  const missing = catalogue.missing_grades.find(({ rules }) => areChosen(rules))?.missing ?? [];
  for (const option of kindMenu.options) option.disabled = missing.includes(option.value);
  if (missing.includes(kindMenu.value)) kindMenu.value = "winnable";
  byId("kind-note").textContent = isDaily ? `Everyone plays it under the ${catalogue.default} rules.` : whyMissing(missing);
  for (const [kind, input] of [["seed", "seed"], ["table", "pasted-table"]]) {
    byId(`${kind}-field`).hidden = byId(input).disabled = kindMenu.value !== kind;
  }
}

function whyMissing(grades) {
  if (!grades.length) return "";
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(grades);
  return `Under these rules, a deal graded ${list} is too rare to find.`;
}

form.addEventListener("change", fitTheFields);
