// The help dialog, with the rules in force.

import { element } from "./card.js";
import { game } from "./game.js";
import { showRecord } from "./record.js";

// An option or value that a later release adds is shown by its own name.
const IN_WORDS = {
  "move=one_card": "Only the top card of a column may move.",
  "move=runs": "A run of cards, down in alternating colours, may move together.",
  "move=face_up": "Any face-up card may move, with all that lies on it.",
  "space=kings": "An empty column takes only a King.",
  "space=any": "An empty column takes any card.",
  "deal=any_time": "You may deal at any time.",
  "deal=kings_placed": "You may not deal while a King that lies on other cards could move to an empty column.",
  "deal=no_moves":
    "You may not deal while a card can go to a foundation, a King to an empty column, or a card that is out of order onto another.",
  "foundation_return=true": "A card may come back from its foundation.",
  "foundation_return=false": "A card on its foundation stays there.",
};

export function showHelp() {
  const rules = Object.entries(game.view?.rules ?? {}).map((option) => option.join("="));
  const lines = rules.map((rule) => element("li", "", IN_WORDS[rule] ?? rule));
  document.getElementById("rules-in-force").replaceChildren(...lines);
  showRecord();
  document.getElementById("help-dialog").showModal();
}
