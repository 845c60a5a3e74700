// The choice of rules, built from GET /v1/rules.

import { element } from "./card.js";

// Wording only. An option or value that a later release adds is shown by its own name.
const LABELS = {
  "move": "What may move",
  "move=one_card": "One card at a time",
  "move=runs": "Any run",
  "move=face_up": "Any face-up card, with all on it",
  "space": "An empty column takes",
  "space=kings": "Only a King",
  "space=any": "Any card",
  "deal": "The stock may be used",
  "deal=any_time": "At any time",
  "deal=kings_placed": "Once no King waits for a space",
  "deal=no_moves": "Only when no move is left",
  "foundation_return": "Cards may leave a foundation",
  "foundation_return=true": "Yes",
  "foundation_return=false": "No",
};
const CUSTOM = "";

const presetMenu = document.getElementById("preset");
const menus = new Map();
let catalogue = null;

/** `rules` has every option, as in a replay's answer; without it, the default is shown. */
export function showRules(offered, rules = offered.presets[offered.default]) {
  if (!catalogue) build(offered);
  showOptions(rules);
  showMatchingPreset();
}

/** A preset's name where one fits, which keeps the address short. */
export function chosenRules() {
  const options = Object.entries(chosenOptions()).map((option) => option.join("="));
  return presetMenu.value === CUSTOM ? options.join(",") : presetMenu.value;
}

/** Whether these rules, with every option, are those in the form. */
export function areChosen(rules) {
  return Object.entries(chosenOptions()).every(([name, value]) => rules[name] === value);
}

function build(offered) {
  catalogue = offered;
  const presets = Object.keys(offered.presets).map((name) => new Option(spaced(name), name));
  presetMenu.append(...presets, new Option("custom", CUSTOM));
  presetMenu.onchange = () => showOptions(offered.presets[presetMenu.value] ?? chosenOptions());

  for (const [name, values] of Object.entries(offered.options)) {
    const choices = values.map((value) => new Option(LABELS[`${name}=${value}`] ?? spaced(value)));
    const menu = element("select", "", ...choices);
    const label = element("label", "", LABELS[name] ?? spaced(name));
    label.htmlFor = menu.id = `option-${name}`;
    menu.onchange = showMatchingPreset;
    menus.set(name, menu);
    document.getElementById("options").append(label, menu);
  }
}

function showOptions(rules) {
  for (const [name, menu] of menus) menu.selectedIndex = catalogue.options[name].indexOf(rules[name]);
}

function chosenOptions() {
  const chosen = ([name, menu]) => [name, catalogue.options[name][menu.selectedIndex]];
  return Object.fromEntries([...menus].map(chosen));
}

function showMatchingPreset() {
  presetMenu.value = Object.entries(catalogue.presets).find(([, rules]) => areChosen(rules))?.[0] ?? CUSTOM;
}

const spaced = (name) => String(name).replaceAll("_", " ");
