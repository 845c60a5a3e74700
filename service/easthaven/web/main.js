// Joins the parts, and shows the game.
//
// To write a front end of your own, read api.js and game.js: the rest is presentation.

import { writeAddress } from "./address.js";
import { canIWin, findTheLosingMove, hint } from "./adviser.js";
import { carryOver } from "./carry-over.js";
import { showChart } from "./chart.js";
import { saveTheTime } from "./clock.js";
import { guardAgainstDoubleClicks } from "./double-clicks.js";
import { game } from "./game.js";
import { hold } from "./hand.js";
import { showHelp } from "./help.js";
import { keepOneTabStop, listenToKeyboard } from "./keyboard.js";
import { acceptFirstOffer, say, showState } from "./messages.js";
import { FOUNDATION, counted } from "./notation.js";
import { showOdds, toggleOdds, wantsOdds } from "./odds.js";
import { newGame, openAddress } from "./opening.js";
import { findPar } from "./par.js";
import { pauseTheSolution, playback, shown } from "./playback.js";
import { deal, press, putBack, redo, restart, undo } from "./player.js";
import { cancelAnyDrag, listenToPointer } from "./pointer.js";
import { toggleMute } from "./sounds.js";
import { findings, stateOfTheGame } from "./state.js";
import { draw, markHint } from "./table.js";

const byId = (id) => document.getElementById(id);

function showOwnGame() {
  const { start } = game;
  say(null);
  for (const tool of byId("tools").children) tool.disabled = !start;
  byId("summary").textContent = start ? summaryOf(start) : "";
  if (start) writeAddress(game.record, { isNewEntry: false });
  showTable();
  findPar().then((isNews) => isNews && showHowItStands());
}

function summaryOf({ seed, rules = "default" }) {
  const name = rules.includes("=") ? "custom" : rules.replaceAll("_", " ");
  return `${name} rules · ${seed ? `seed ${seed}` : "a pasted table"}`;
}

/** The player's own, or a solution's. */
function showTable() {
  const { view, moves } = shown ?? game;
  cancelAnyDrag();
  draw(view);
  hold(null);
  markHint(null);
  keepOneTabStop();
  byId("move-count").textContent = counted(moves.length, "move");
  saveTheTime();
  showHowItStands();
}

function showHowItStands() {
  const state = shown ? null : stateOfTheGame();
  const review = state?.isUnexplained ? { "Which move lost?": () => findTheLosingMove() } : {};
  const chart = wantsOdds() && game.moves.length ? { "Odds chart": showChart } : {};
  const offers = { ...state?.offers, ...review, "Play another": chooseAGame, ...chart };
  showState(state?.text, { tone: state?.tone, offers });
  showOdds();
}

function chooseAGame() {
  pauseTheSolution();
  newGame();
}

function help() {
  pauseTheSolution();
  showHelp();
}

const buttons = {
  "new-game": chooseAGame,
  "help": help,
  "mute": toggleMute,
  "undo": undo,
  "redo": redo,
  "restart": restart,
  "hint": hint,
  "can-i-win": () => canIWin(),
};
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

guardAgainstDoubleClicks();
listenToPointer();
listenToKeyboard({
  ...Object.fromEntries([..."1234567"].map((column) => [column, () => press(column)])),
  "f": () => press(FOUNDATION),
  "d": deal,
  "escape": () => {
    cancelAnyDrag();
    putBack();
  },
  "u": undo,
  "control+z": undo,
  "r": redo,
  "control+shift+z": redo,
  "control+y": redo,
  "h": hint,
  "w": buttons["can-i-win"],
  "o": toggleOdds,
  "y": acceptFirstOffer,
  "n": chooseAGame,
  "m": toggleMute,
  "?": help,
});
game.addEventListener("change", showOwnGame);
playback.addEventListener("change", showTable);
findings.addEventListener("change", showHowItStands);
byId("show-odds").addEventListener("change", showHowItStands);
addEventListener("hashchange", openAddress);
carryOver();
openAddress();
