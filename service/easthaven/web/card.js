// How one card looks.

import { AS_TEXT, fullName, rankSymbol, suitSymbol } from "./notation.js";

const COURT_EMBLEMS = { J: "♞", Q: "♛", K: "♚" };

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function cardButton(card) {
  const [rank, suit] = card;
  const court = COURT_EMBLEMS[rank];
  const face = element(
    "span",
    court ? "face court" : "face",
    element("span", "rank", rankSymbol(rank)),
    element("span", "suit", suitSymbol(suit)),
    element("span", "emblem", court ? court + AS_TEXT : suitSymbol(suit)),
  );
  const button = element("button", "card", face);
  Object.assign(button.dataset, { card, suit });
  button.ariaLabel = fullName(card);
  return button;
}
