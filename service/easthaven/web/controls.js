// Taps and drags by mouse, finger or pen, and the keys.

import { game } from "./game.js";
import { deal, drop, held, hold, putBack, tap, targetsOf } from "./moves.js";
import { buttonsIn, groupOf, markHeld, piles, settle, stock, table } from "./table.js";

const STILL_PX = 8;
const SLIP_PX = 20; // a press that ends this near to its start is a tap

let press = null;
let isClickSpent = false;

export function listenToPointer() {
  // Enter and Space on a button arrive here too, as clicks whose `detail` is 0.
  table.addEventListener("click", ({ target, detail }) => {
    if (!(isClickSpent && detail)) tapOn(target, detail > 1);
  });
  table.addEventListener("pointerdown", ({ target, button, pointerId, pageX, pageY }) => {
    if (press?.group) return;
    isClickSpent = false;
    press = button === 0 ? { target, card: cardAt(target), pointerId, pageX, pageY, farthest: 0 } : null;
  });
  addEventListener("pointermove", follow);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", ({ pointerId }) => pointerId === press?.pointerId && cancelAnyDrag());
}

export function cancelAnyDrag() {
  if (!press?.group) return;
  settle(press.group);
  press = null;
  hold(held);
}

const cardAt = (target) => target.closest(".card")?.dataset.card;

/** Only on a card does the second click of a double one count. */
function tapOn(target, isRepeat) {
  const [card, pile] = [cardAt(target), target.closest("[data-target]")];
  if (isRepeat && !card) return;
  if (target === stock) deal();
  else if (pile) tap(pile.dataset.target, card);
  else putBack();
}

function follow({ pointerId, pageX, pageY }) {
  if (pointerId !== press?.pointerId) return;
  const [x, y] = [pageX - press.pageX, pageY - press.pageY];
  press.farthest = Math.max(press.farthest, Math.hypot(x, y));
  if (press.farthest < STILL_PX) return;
  isClickSpent = true;
  press.group ??= game.shown || game.link ? [] : groupOf(press.card);
  if (press.group.length && press.farthest > SLIP_PX) markHeld(press.card, targetsOf(press.card));
  for (const button of press.group) {
    button.classList.add("lifted");
    button.style.translate = `${x}px ${y}px`;
  }
}

function release({ pointerId }) {
  if (pointerId !== press?.pointerId) return;
  const { target, card, group, farthest } = press;
  const place = group?.length && targetUnder(group[0]);
  cancelAnyDrag();
  press = null;
  if (!group) return;
  if (farthest <= SLIP_PX) tapOn(target, false);
  else if (group.length) drop(card, place);
}

// Goes by the card's middle, which is what people aim with. A column reaches down without end.
function targetUnder(button) {
  const face = button.firstElementChild.getBoundingClientRect();
  const [x, y] = [face.x + face.width / 2, face.y + face.height / 2];
  const reach = face.width * 0.6;
  const pile = piles.findLast((each) => {
    const box = each.getBoundingClientRect();
    return Math.abs(x - box.x - box.width / 2) < reach && y >= box.top;
  });
  return pile?.dataset.target;
}

/** The second click of a double one must not press what has just taken the first one's place. */
export function guardAgainstDoubleClicks() {
  let first = null;
  const guard = (event) => {
    const button = event.target.closest("button");
    const pressed = { button, label: button?.textContent };
    if (event.detail <= 1) {
      first = pressed;
    } else if (pressed.button !== first?.button || pressed.label !== first.label) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}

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
