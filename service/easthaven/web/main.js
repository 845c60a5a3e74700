// Joins the parts, and opens the game that the address names.
//
// To write a front end of your own, read api.js and game.js: the rest is presentation.

import { DamagedAddress, readAddress, writeAddress } from "./address.js";
import { Adviser } from "./adviser.js";
import { Game } from "./game.js";
import { keepOneTabStop, listenToKeyboard } from "./keyboard.js";
import { acceptFirstOffer, say, sayFailure } from "./messages.js";
import { firstDeal, offerNewGame } from "./new-game.js";
import { FOUNDATION, counted, sentence } from "./notation.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { draw, markHint, table } from "./table.js";

const byId = (id) => document.getElementById(id);

const game = new Game({
  changed: showGame,
  busy: (isBusy) => table.setAttribute("aria-busy", isBusy),
});
const adviser = new Adviser(game, newGame);
const player = new Player(game, adviser);

function showGame() {
  const { record, view } = game;
  draw(view);
  player.hold(null);
  markHint(null);
  keepOneTabStop();
  for (const tool of byId("tools").children) tool.disabled = !record;
  byId("summary").textContent = record ? `${rulesName(record.rules)} · seed ${record.seed}` : "";
  if (!record) return;
  byId("move-count").textContent = counted(record.moves.length, "move");
  writeAddress(record, { isNewEntry: false });
}

function rulesName(rules = "default") {
  return `${typeof rules === "string" ? rules.replaceAll("_", " ") : "custom"} rules`;
}

function newGame() {
  adviser.stopWatching();
  offerNewGame(game.view?.rules, (record, text) => {
    writeAddress(record, { isNewEntry: true });
    open(() => ({ record, text }));
  });
}

function openAddress() {
  if (!location.hash) return open(firstDeal);
  return open(() => {
    const record = readAddress();
    return { record, text: record.moves.length ? "Your game is restored." : "Tap or drag a card." };
  });
}

/** `find(signal)` gives the game's record, and the text with which to greet it. */
async function open(find) {
  game.close();
  say("Dealing…", { tone: "waiting" });
  try {
    await game.inTurn(async (signal) => {
      const { record, text } = await find(signal);
      const refusal = await game.load(record);
      if (!refusal) return adviser.comment(text);
      const damage = `Move ${refusal.index + 1} in the address is illegal, so the game stops there.`;
      return say(`${damage} ${sentence(refusal.message)}`, { tone: "bad" });
    });
  } catch (error) {
    if (error instanceof DamagedAddress || ["invalid_request", "too_large"].includes(error.code)) {
      const offers = { "Start a new game": newGame };
      say(`This address is damaged: ${shortened(error.message)}`, { tone: "bad", offers });
    } else {
      sayFailure(error, () => open(find));
    }
  }
}

// The service lists every fault, which for a mangled address can fill the screen.
const shortened = (text) => (text.length > 240 ? `${text.slice(0, 240)}…` : text);

const buttons = {
  "new-game": newGame,
  "help": () => byId("help-dialog").showModal(),
  "undo": () => player.undo(),
  "restart": () => player.restart(),
  "hint": () => adviser.hint(),
  "can-i-win": () => adviser.canIWin(),
};
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

listenToPointer(player);
listenToKeyboard({
  ...Object.fromEntries([..."1234567"].map((column) => [column, () => player.press(column)])),
  "f": () => player.press(FOUNDATION),
  "d": () => player.deal(),
  "escape": () => player.putBack(),
  "u": buttons.undo,
  "control+z": buttons.undo,
  "h": buttons.hint,
  "w": buttons["can-i-win"],
  "y": acceptFirstOffer,
  "n": newGame,
  "?": buttons.help,
});
addEventListener("hashchange", openAddress);
openAddress();
