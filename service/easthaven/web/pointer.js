// Taps and drags, by mouse, finger or pen.

import { groupOf, piles, stock, table } from "./table.js";

const DRAG_THRESHOLD_PX = 8;

export function listenToPointer(player) {
  let press = null;
  let justDragged = false;

  // Enter and Space on a button arrive here too, as clicks whose `detail` is 0.
  table.addEventListener("click", ({ target, detail }) => {
    if (justDragged && detail) return;
    if (target === stock) return player.deal();
    const pile = target.closest("[data-target]");
    if (pile) player.tap(pile.dataset.target, target.closest(".card")?.dataset.card);
    else player.putBack();
  });

  table.addEventListener("pointerdown", ({ target, button, pointerId, pageX, pageY }) => {
    if (press?.group) return;
    justDragged = false;
    const card = target.closest(".card")?.dataset.card;
    press = card && button === 0 ? { card, pointerId, pageX, pageY } : null;
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const [x, y] = [event.pageX - press.pageX, event.pageY - press.pageY];
    if (!press.group) {
      if (Math.hypot(x, y) < DRAG_THRESHOLD_PX) return;
      press.group = groupOf(press.card);
      player.pickUp(press.card);
    }
    for (const button of press.group) {
      button.classList.add("dragged", "lifted");
      button.style.translate = `${x}px ${y}px`;
    }
  });

  function release(event) {
    if (event.pointerId !== press?.pointerId) return;
    const { card, group } = press;
    press = null;
    if (!group?.length) return;
    justDragged = true;
    // The cards stay lifted where they were dropped until the service has answered.
    for (const button of group) button.classList.remove("dragged");
    player.drop(card, event.type === "pointerup" ? targetUnder(group[0]) : undefined);
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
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
