// Shortcut keys, and the arrow keys on the table.

import { buttonsIn, piles, stock, table } from "./table.js";

/** `shortcuts` maps a key's name, in lower case, to what it does. */
export function listenToKeyboard(shortcuts) {
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const key = (event.ctrlKey || event.metaKey ? "control+" : "") + event.key.toLowerCase();
    if (key.startsWith("arrow") && table.contains(event.target)) {
      neighbour(event.target, key)?.focus();
    } else if (Object.hasOwn(shortcuts, key)) {
      // A key held a moment too long must not deal the whole stock.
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
