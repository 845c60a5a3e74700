// Draws a position, and marks cards and piles on it.

import {
  AS_TEXT, DEAL, FOUNDATION, SUIT_NAMES, counted, foundationCards, fullName, partsOf, rankSymbol, suitSymbol,
} from "./notation.js";

const COURT_EMBLEMS = { J: "♞", Q: "♛", K: "♚" };
const GLIDE = { duration: 220, easing: "ease-out" };

export const byId = (id) => document.getElementById(id);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const table = byId("table");
export const stock = byId("stock");

const foundations = Object.fromEntries(Object.keys(SUIT_NAMES).map(addFoundation));
const columns = ["1", "2", "3", "4", "5", "6", "7"].map(addColumn);
// A card keeps its button, so that focus and motion can follow it from pile to pile.
const buttons = new Map();
let stockDrawn = 0;

export const piles = [stock.parentElement, ...Object.values(foundations), ...columns];
export const buttonsIn = (pile) => [...pile.querySelectorAll("button:not([inert])")];
export const pileOf = (card) => buttons.get(card)?.parentElement;

/** The card's button and those that lie on it. */
export function groupOf(card) {
  if (!pileOf(card)) return [];
  const all = buttonsIn(pileOf(card));
  return all.slice(all.indexOf(buttons.get(card)));
}

export function draw(view) {
  table.hidden = !view;
  if (!view) return;
  const focused = document.activeElement;
  const focusedPile = focused.closest(".pile");
  withGlide(() => arrange(view.position), view.position.stock < stockDrawn);
  table.classList.toggle("won", view.status === "won");
  if (focusedPile) {
    const stays = focused.isConnected && !focused.hasAttribute("inert");
    (stays ? focused : buttonsIn(focusedPile).at(-1)).focus({ preventScroll: true });
  }
}

/** Ends these cards' drag. They glide back, unless a move takes them elsewhere first. */
export function settle(group) {
  withGlide(() => {
    for (const button of group) {
      button.classList.remove("lifted");
      button.style.translate = "";
    }
  });
}

export function markHeld(card, targets) {
  const group = card ? groupOf(card) : [];
  mark("held", group);
  mark("target", targets.map((target) => landingPlace(card, target)));
  for (const button of buttons.values()) button.setAttribute("aria-pressed", group.includes(button));
}

export function markHint(move) {
  const { card, target } = move && move !== DEAL ? partsOf(move) : {};
  mark("hinted", move === DEAL ? [stock] : groupOf(card));
  mark("hint-target", card ? [landingPlace(card, target)] : []);
}

function mark(className, marked) {
  for (const button of table.querySelectorAll("button")) {
    button.classList.toggle(className, marked.includes(button));
  }
}

function landingPlace([, suit], target) {
  return buttonsIn(target === FOUNDATION ? foundations[suit] : columns[target - 1]).at(-1);
}

function arrange(position) {
  stockDrawn = position.stock;
  stock.textContent = position.stock || "";
  stock.setAttribute("aria-label", `Deal: ${counted(position.stock, "card")} in the stock`);
  stock.classList.toggle("empty", !position.stock);

  for (const [suit, pile] of Object.entries(foundations)) {
    // The card under the top one is there only to be seen while the top one moves.
    const shown = foundationCards(suit, position.foundations[suit]).slice(-2).map(buttonFor);
    if (shown.length > 1) shown[0].toggleAttribute("inert", true);
    fill(pile, shown);
  }
  table.style.setProperty("--longest", Math.max(...position.columns.map(({ cards }) => cards.length)));
  position.columns.forEach(({ hidden, cards }, index) => {
    const pile = columns[index];
    const backs = [...pile.querySelectorAll(".back")].slice(0, hidden);
    while (backs.length < hidden) backs.push(element("div", "back"));
    fill(pile, [...backs, ...cards.map(buttonFor)]);
    pile.setAttribute("aria-label", `Column ${index + 1}, ${hidden} face down`);
    pile.style.setProperty("--hidden", hidden);
    pile.style.setProperty("--covered", Math.max(cards.length - 1, 1));
  });
}

// Leaves alone what is in place already, since moving an element ends a touch on it.
function fill(pile, contents) {
  const [slot, ...present] = pile.children;
  slot.toggleAttribute("inert", contents.length > 0);
  for (const child of present) if (!contents.includes(child)) child.remove();
  contents.forEach((child, index) => {
    const occupant = pile.children[index + 1] ?? null;
    if (occupant !== child) pile.insertBefore(child, occupant);
  });
}

function buttonFor(card) {
  if (!buttons.has(card)) buttons.set(card, cardButton(card));
  const button = buttons.get(card);
  button.removeAttribute("inert");
  return button;
}

function addFoundation(suit, index) {
  const label = `Foundation of ${SUIT_NAMES[suit]}`;
  const pile = addPile("foundation", FOUNDATION, label, suitSymbol(suit));
  pile.style.setProperty("--order", index);
  return [suit, pile];
}

function addColumn(number) {
  return addPile("column", number, `Column ${number}`, "");
}

function addPile(kind, target, label, symbol) {
  const slot = element("button", "slot", symbol);
  slot.setAttribute("aria-label", `${label}, empty`);
  const pile = element("div", `pile ${kind}`, slot);
  pile.setAttribute("role", "group");
  pile.setAttribute("aria-label", label);
  pile.dataset.target = target;
  return table.appendChild(pile);
}

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function cardButton(card) {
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
  button.setAttribute("aria-label", fullName(card));
  return button;
}

/** Cards glide to where `change` puts them. One that was not on the table is dealt from the stock, or turned over. */
function withGlide(change, isDeal) {
  if (reducedMotion.matches) return change();
  const cards = () => [...table.querySelectorAll(".card")];
  const before = new Map(cards().map((card) => [card, card.getBoundingClientRect()]));
  change();
  for (const card of cards()) {
    for (const earlier of card.getAnimations()) earlier.cancel();
    const from = before.get(card) ?? (isDeal && stock.getBoundingClientRect());
    const to = card.getBoundingClientRect();
    if (!from) {
      card.animate({ transform: ["scaleX(0)", "none"] }, GLIDE);
    } else if (from.x !== to.x || from.y !== to.y) {
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
      card.animate({ transform: [start, "none"], zIndex: [10, 10] }, GLIDE);
    }
  }
}
