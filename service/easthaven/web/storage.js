// What the browser keeps for us. It may forbid that, or be full, and then nothing is kept.

const PREFIX = "easthaven-";

export function recall(name, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function keep(name, value, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The address still holds the game.
  }
}
