// Taps and drags, by mouse, finger or pen.

import { held, hold, targetsOf } from "./hand.js";
import { isWatching } from "./playback.js";
import { deal, drop, putBack, tap } from "./player.js";
import { groupOf, markHeld, piles, settle, stock, table } from "./table.js";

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
  press.group ??= isWatching() ? [] : groupOf(press.card);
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
