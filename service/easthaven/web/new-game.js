// The dialog that chooses a deal, and its rules from those of GET /v1/rules.

import { ApiError, chooseDeal, getRules, hasKey, replay } from "./api.js";
import { reportFailure, showIn } from "./messages.js";
import { sentence, spaced } from "./notation.js";
import { byId, element } from "./table.js";

const CUSTOM = "";
const PROGRAMS = { "pysol:": "PySolFC", "solvitaire:": "Solvitaire" };

const [dialog, form, kindMenu, presetMenu] = ["new-game-dialog", "new-game-form", "kind", "preset"].map(byId);
const inputs = { seed: byId("seed"), table: byId("pasted-table") };
const optionMenus = new Map();

let catalogue = null;
let search = new AbortController();

/** What was typed cannot be played, for the reason in its message. */
class BadChoice extends Error {}

/** Calls `begin(start, greeting)` once a deal is chosen, or else `cancel()`. The game in play is untouched. */
export async function offerNewGame(currentRules, { begin, cancel }) {
  try {
    catalogue = await getRules();
  } catch (error) {
    return reportFailure(error, () => offerNewGame(currentRules, { begin, cancel }));
  }
  if (!optionMenus.size) buildTheMenus();
  showRules(currentRules ?? catalogue.presets[catalogue.default]);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(begin);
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

async function submit(begin) {
  const { signal } = (search = new AbortController());
  const kind = kindMenu.value;
  showStatus("Finding a deal…", "waiting");
  try {
    const [start, greeting] = await (inputs[kind] ? checkWhatWasTyped : findDeal)(kind, signal);
    dialog.close("chosen");
    begin(start, greeting);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError || error instanceof BadChoice)) throw error;
    showStatus(error.message, "bad");
    // Locking the form took the focus from it.
    (inputs[kind] ?? byId("play")).focus();
  }
}

/** Tries a seed or a table here, so that a mistake can be corrected in the dialog. */
async function checkWhatWasTyped(kind, signal) {
  const start = { [kind]: inputs[kind].value.trim(), rules: chosenRules() };
  if (!start[kind]) throw new BadChoice(`The box for the ${kind} is empty.`);
  const { status } = await replay(start, { signal }).catch((error) => {
    if (error.status === 413) throw new BadChoice(`That is far too long to be a ${kind}.`);
    if (!error.fault) throw error;
    throw new BadChoice(sentence(`${kind === "table" ? "that cannot be a table: " : ""}${error.fault.message}`));
  });
  if (status === "won") throw new BadChoice("This table has no cards left to play.");
  return [start, describeDeal({})];
}

async function findDeal(kind, signal) {
  const rules = kind === "daily" ? catalogue.default : chosenRules();
  const today = new Date();
  // The date is UTC's, so that the whole world has one deal at a time.
  const daily = { winnable: true, name: `demo-${today.toISOString().slice(0, 10)}` };
  const request = { random: {}, winnable: { winnable: true }, daily }[kind] ?? { difficulty: kind };
  const deal = await chooseDeal({ rules, ...request }, { signal });
  const date = today.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const greeting = kind === "daily" ? `Today’s deal, for ${date} (UTC). It can be won.` : describeDeal(deal);
  return [{ seed: deal.seed, rules }, greeting];
}

function showStatus(text, tone) {
  showIn(byId("new-game-status"), text, tone);
  byId("choices").disabled = byId("play").disabled = tone === "waiting";
}

/** For any change of a choice, which also outdates what was said of the last one. */
function fitTheFields() {
  showStatus("");
  const missing = catalogue.missing_grades.find(({ rules }) => areChosen(rules))?.missing ?? [];
  for (const option of kindMenu.options) option.disabled = missing.includes(option.value);
  if (missing.includes(kindMenu.value)) kindMenu.value = "winnable";
  const isDaily = (byId("rules-fields").hidden = kindMenu.value === "daily");
  byId("kind-note").textContent = isDaily ? whoSharesTodaysDeal() : whyMissing(missing);
  for (const kind of Object.keys(inputs)) byId(`${kind}-field`).hidden = kindMenu.value !== kind;

  const program = PROGRAMS[inputs.seed.value.trim().toLowerCase().match(/^\w*:/)];
  byId("seed-offer").hidden = !program || presetMenu.value === "pysol";
  byId("seed-note").textContent = `${program} plays this deal under the pysol rules.`;
}

// A named deal belongs to an app, and each key to one app.
function whoSharesTodaysDeal() {
  const who = hasKey() ? "whose key is for the same app as yours" : "on this service";
  return `Everyone ${who} gets this deal today, and plays it under the ${catalogue.default} rules.`;
}

function whyMissing(grades) {
  if (!grades.length) return "";
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(grades);
  return `Under these rules, a deal graded ${list} is too rare to find.`;
}

function buildTheMenus() {
  const presets = Object.keys(catalogue.presets).map((name) => new Option(spaced(name), name));
  presetMenu.append(...presets, new Option("custom", CUSTOM));
  presetMenu.onchange = () => presetMenu.value === CUSTOM || showRules(catalogue.presets[presetMenu.value]);
  kindMenu.onchange = inputs.seed.oninput = inputs.table.oninput = fitTheFields;
  byId("use-its-rules").onclick = () => {
    showRules(catalogue.presets.pysol);
    byId("play").focus();
  };

  for (const [name, values] of Object.entries(catalogue.options)) {
    const wording = catalogue.wording[name];
    const menu = element("select", "", ...values.map((value) => new Option(wording.values[value].label)));
    const label = element("label", "", wording.label);
    label.htmlFor = menu.id = `option-${name}`;
    menu.onchange = () => showRules(chosenOptions());
    optionMenus.set(name, menu);
    byId("options").append(label, menu);
  }
}

/** `rules` has every option, as in a replay's answer. */
function showRules(rules) {
  for (const [name, menu] of optionMenus) menu.selectedIndex = catalogue.options[name].indexOf(rules[name]);
  presetMenu.value = Object.entries(catalogue.presets).find(([, preset]) => areChosen(preset))?.[0] ?? CUSTOM;
  fitTheFields();
}

function chosenOptions() {
  const chosen = ([name, menu]) => [name, catalogue.options[name][menu.selectedIndex]];
  return Object.fromEntries([...optionMenus].map(chosen));
}

const areChosen = (rules) => Object.entries(chosenOptions()).every(([name, value]) => rules[name] === value);

/** A preset's name where one fits, which keeps the address short. */
function chosenRules() {
  const options = Object.entries(chosenOptions()).map((option) => option.join("="));
  return presetMenu.value === CUSTOM ? options.join(",") : presetMenu.value;
}
