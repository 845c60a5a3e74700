// The end of a game, when there is nothing left to decide.

import { FOUNDATION, foundationCards, moveOf } from "./notation.js";

/** The moves that win by only sending cards home; none if that is not yet sure. */
export function movesHome({ columns, foundations, stock }) {
  if (stock || columns.some((column) => column.hidden)) return [];
  const [piles, home, moves] = [columns.map(({ cards }) => [...cards]), { ...foundations }, []];
  const isNext = (card) => card && foundationCards(card[1], home[card[1]] + 1).at(-1) === card;
  for (let pile; (pile = piles.find((each) => isNext(each.at(-1)))); ) {
    const card = pile.pop();
    home[card[1]] += 1;
    moves.push(moveOf(card, FOUNDATION));
  }
  return piles.every((pile) => !pile.length) ? moves : [];
}
