// The choice of rules, built from GET /v1/rules.

import { element } from "./card.js";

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
    const wording = offered.wording[name];
    const choices = values.map((value) => new Option(wording.values[value].label));
    const menu = element("select", "", ...choices);
    const label = element("label", "", wording.label);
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

const spaced = (name) => name.replaceAll("_", " ");
