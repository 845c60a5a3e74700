// The API's notation for cards ("TH") and moves ("6D-3", "AS-F", "deal"), and how the page puts things into words.

export const DEAL = "deal";
export const FOUNDATION = "F";
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

const RANKS = "A23456789TJQK";
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

// Keeps phones from drawing a symbol as an emoji.
export const AS_TEXT = "\uFE0E";

export const rankSymbol = (rank) => (rank === "T" ? "10" : rank);
export const suitSymbol = (suit) => SUIT_SYMBOLS[suit] + AS_TEXT;
export const shortName = ([rank, suit]) => rankSymbol(rank) + suitSymbol(suit);
export const fullName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
export const foundationCards = (suit, count) => [...RANKS.slice(0, count)].map((r) => r + suit);
export const moveOf = (card, target) => `${card}-${target}`;
export const placeName = (target) => (target === FOUNDATION ? "its foundation" : `column ${target}`);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const startsWith = (moves, start) => start.every((move, index) => move === moves[index]);
export const areSame = (moves, others) => String(moves) === String(others);
export const spaced = (name) => name.replaceAll("_", " ");

export function withoutUndos(moves) {
  const standing = [];
  for (const move of moves) {
    if (/^undo/i.test(move)) standing.pop();
    else standing.push(move);
  }
  return standing;
}

export function partsOf(move) {
  const [card, target] = move.split("-");
  return { card, target };
}

export function describeMove(move) {
  if (move === DEAL) return "deal from the stock";
  const { card, target } = partsOf(move);
  return `${shortName(card)} to ${placeName(target)}`;
}

export function describeStart({ seed, rules = "default" }) {
  return `${rules.includes("=") ? "custom" : spaced(rules)} rules · ${seed ? `seed ${seed}` : "a pasted table"}`;
}

/** Makes a sentence of a refusal such as "QS does not fit on 7S". */
export const describeRefusal = ({ message }) => sentence(message.replace(/\b[A2-9TJQK][CDHS]\b/g, shortName));
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

export function clockFace(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
