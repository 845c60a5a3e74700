// The game in the address: #seed=1&rules=classic&moves=2C-2,deal
// Rules are a preset's name or a list of options: rules=space=any,foundation_return=true

const FIELDS = ["seed", "rules", "moves"];

export class DamagedAddress extends Error {}

/** Checks only the shape. The service judges the seed, the rules and the moves. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.get("seed")) throw new DamagedAddress("it names no seed");
  const names = [...fields.keys()];
  if (names.some((name) => !FIELDS.includes(name)) || new Set(names).size < names.length) {
    throw new DamagedAddress("it may hold only seed, rules and moves, once each");
  }
  return {
    seed: fields.get("seed"),
    rules: fields.get("rules") ? parseRules(fields.get("rules")) : undefined,
    moves: (fields.get("moves") ?? "").split(/[\s,]+/).filter(Boolean),
  };
}

/** Only a new game adds to the history, so that Back returns to the game before. */
export function writeAddress({ seed, rules, moves }, { isNewEntry }) {
  const fields = [["seed", seed], ["rules", rules && rulesText(rules)], ["moves", moves.join(",")]];
  const fragment = fields
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${readable(value)}`)
    .join("&");
  history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fragment}`);
}

const readable = (text) => encodeURIComponent(text).replace(/%2C|%3A|%3D/g, decodeURIComponent);

function rulesText(rules) {
  if (typeof rules === "string") return rules;
  return Object.entries(rules).map((option) => option.join("=")).join(",");
}

function parseRules(text) {
  if (!text.includes("=")) return text;
  return Object.fromEntries(text.split(",").map(parseOption));
}

function parseOption(text) {
  const [name, value, ...extra] = text.split("=");
  if (!value || extra.length) throw new DamagedAddress("each rule must be written option=value");
  return [name, value === "true" || value === "false" ? value === "true" : value];
}
