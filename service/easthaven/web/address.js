// The game in the address: #seed=1&rules=classic&moves=2C-2,deal
// Rules are a preset's name or a list of options: rules=space=any,foundation_return=true
// A pasted table has `table` in place of `seed`.

const FIELDS = ["seed", "table", "rules", "moves"];

/** Reads what it can. The service judges the start, the rules and the moves. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const names = [...fields.keys()];
  const start = fields.get("table") ? { table: fields.get("table") } : { seed: fields.get("seed") };
  const moves = (fields.get("moves") ?? "").split(/[\s,]+/).filter(Boolean);
  return {
    record: { ...start, rules: fields.get("rules") || undefined, moves },
    hasStrayParts: names.some((name) => !FIELDS.includes(name)) || new Set(names).size < names.length,
  };
}

/** Only a new game adds to the browser's history, so that Back returns to the game before. */
export function writeAddress(record, { isNewEntry }) {
  const fragment = FIELDS.filter((name) => record[name]?.length)
    .map((name) => `${name}=${readable(String(record[name]))}`)
    .join("&");
  history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fragment}`);
}

const readable = (text) => encodeURIComponent(text).replace(/%2C|%3A|%3D/g, decodeURIComponent);
