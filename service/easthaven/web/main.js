// Joins the parts, and shows the game and Help.
//
// To write a front end of your own, read api.js and game.js: the rest is presentation.

import { canIWin, findTheLosingMove, hint, pauseTheSolution } from "./advice.js";
import { getRules } from "./api.js";
import { carryOver } from "./carry-over.js";
import {
  cancelAnyDrag, guardAgainstDoubleClicks, keepOneTabStop, listenToKeyboard, listenToPointer,
} from "./controls.js";
import { game } from "./game.js";
import { acceptFirstOffer, say, showState } from "./messages.js";
import { deal, hold, press, putBack, redo, restart, undo } from "./moves.js";
import { FOUNDATION, clockFace, counted, describeStart } from "./notation.js";
import { newGame, openAddress, playOnFromTheLink, playTheDealAgain, showAddress, showYourGames } from "./opening.js";
import { clearRecord, describeRecord } from "./record.js";
import { toggleMute } from "./sounds.js";
import { describeTheEnd, describeTheLink, findPar, showChart, showOdds, toggleOdds, wantsOdds } from "./status.js";
import { byId, draw, element, markHint } from "./table.js";

function showGame() {
  const { start } = game;
  say(null);
  for (const tool of byId("tools").children) tool.disabled = !start;
  byId("summary").textContent = start ? describeStart(start) : "";
  if (start) showAddress();
  findPar().then((isNews) => isNews && showHowItStands());
  showTable();
}

/** The game's, or a solution's. */
function showTable() {
  const { view, moves } = game.shown ?? game;
  cancelAnyDrag();
  draw(view);
  hold(null);
  markHint(null);
  keepOneTabStop();
  byId("move-count").textContent = counted(moves.length, "move");
  showHowItStands();
}

function showHowItStands() {
  const [end, link] = game.shown ? [] : [describeTheEnd(), game.link];
  const offers = {
    ...(link && !end && { "Play on from here": playOnFromTheLink }),
    ...end?.offers,
    ...(end?.isUnexplained && { "Which move lost?": () => findTheLosingMove() }),
    ...(end && !link && { "Play another": actions["new-game"] }),
    ...(end && wantsOdds() && game.moves.length && { "Odds chart": showChart }),
  };
  showState([link && describeTheLink(), end?.text].filter(Boolean).join(" "), { tone: end?.tone, offers });
  if (end) markHint(null);
  byId("hint").disabled = game.status !== "in_progress";
  game.keepTime();
  showClock();
  showOdds();
}

function showClock() {
  byId("clock").textContent = game.link ? "" : clockFace(game.milliseconds);
}

async function showHelp() {
  const [rules, list] = [Object.entries(game.view?.rules ?? {}), byId("rules-in-force")];
  list.replaceChildren();
  showRecord();
  byId("help-dialog").showModal();
  if (!rules.length) return;
  // The rest of Help must open even while the service is away.
  const wording = (await getRules().catch(() => null))?.wording;
  const lines = rules.map(([name, value]) => wording?.[name].values[value].sentence ?? `${name}=${value}`);
  list.replaceChildren(...lines.map((line) => element("li", "", line)));
}

function showRecord() {
  const rowOf = ([name, value]) => [element("dt", "", name), element("dd", "", value)];
  byId("record").replaceChildren(...Object.entries(describeRecord()).flatMap(rowOf));
  const clear = byId("clear-record");
  clear.textContent = "Clear my record";
  clear.onclick = () => {
    clear.textContent = "Yes, clear it for good";
    clear.onclick = () => {
      clearRecord();
      showRecord();
    };
  };
}

/** A solution must not play on unseen, behind a dialog. */
const pausing = (showDialog) => () => {
  pauseTheSolution();
  showDialog();
};

/** By the id of the button. */
const actions = {
  "new-game": pausing(newGame),
  "your-games": pausing(showYourGames),
  "help": pausing(showHelp),
  "mute": toggleMute,
  "undo": undo,
  "redo": redo,
  // A win is left as it is, with its time.
  "restart": () => (game.status === "won" && !game.link ? playTheDealAgain() : restart()),
  "hint": hint,
  "can-i-win": () => canIWin(),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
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
  "w": actions["can-i-win"],
  "o": toggleOdds,
  "y": acceptFirstOffer,
  "n": actions["new-game"],
  "g": actions["your-games"],
  "m": toggleMute,
  "?": actions.help,
});
game.addEventListener("change", showGame);
game.addEventListener("show", showTable);
game.addEventListener("loss", showHowItStands);
byId("show-odds").addEventListener("change", showHowItStands);
addEventListener("hashchange", openAddress);
for (const event of ["visibilitychange", "pagehide"]) addEventListener(event, () => game.keepTime(), { capture: true });
setInterval(showClock, 500);
carryOver();
openAddress();
