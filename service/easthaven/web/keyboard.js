// Shortcut keys, and the arrow keys on the table.

import { buttonsIn, piles, stock, table } from "./table.js";

/** `shortcuts` maps a key's name, in lower case, to what it does. */
export function listenToKeyboard(shortcuts) {
  addEventListener("keydown", (event) => {
    // A key held a moment too long must not deal the whole stock, or press one offer after another.
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const key = nameOf(event);
    if (key.startsWith("arrow")) {
      (table.contains(event.target) ? neighbour(event.target, key) : stock)?.focus();
    } else if (Object.hasOwn(shortcuts, key)) {
      if (!event.repeat) shortcuts[key]();
    } else {
      return;
    }
    event.preventDefault();
  });
  table.addEventListener("focusin", keepOneTabStop);
}

/** Tab passes the table in one step, since the arrows move within it. */
export function keepOneTabStop() {
  const stop = table.contains(document.activeElement) ? document.activeElement : stock;
  for (const button of table.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

/** Where a layout has another alphabet, or no digits without Shift, a key goes by its place. */
function nameOf({ key = "", code = "", ctrlKey, metaKey, shiftKey }) {
  const isLetter = code.startsWith("Key") && /[^ -~]/.test(key);
  const isDigit = code.startsWith("Digit") && !shiftKey;
  const name = (isLetter || isDigit ? code.at(-1) : key).toLowerCase();
  return ctrlKey || metaKey ? `control+${shiftKey ? "shift+" : ""}${name}` : name;
}

function neighbour(button, key) {
  const pile = button.closest(".pile");
  if (key === "arrowleft" || key === "arrowright") {
    const index = piles.indexOf(pile) + (key === "arrowleft" ? -1 : 1);
    return buttonsIn(piles.at(index % piles.length)).at(-1);
  }
  const step = key === "arrowup" ? -1 : 1;
  const inPile = buttonsIn(pile);
  const next = inPile[inPile.indexOf(button) + step];
  if (next) return next;
  const distance = (other) => Math.abs(other.offsetLeft - pile.offsetLeft);
  const otherRow = piles.filter((other) => Math.sign(other.offsetTop - pile.offsetTop) === step);
  const [nearest] = otherRow.sort((a, b) => distance(a) - distance(b));
  return nearest && buttonsIn(nearest).at(step > 0 ? 0 : -1);
}
