// What the browser keeps for us. It may forbid that, or be full, and then only this page keeps it.

const PREFIX = "easthaven-";

const refused = new Map();

export function recall(name, area = "localStorage") {
  try {
    return JSON.parse(refused.get(name) ?? window[area].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function keep(name, value, area = "localStorage") {
  const text = JSON.stringify(value);
  try {
    window[area].setItem(PREFIX + name, text);
    refused.delete(name);
  } catch {
    refused.set(name, text);
  }
}
