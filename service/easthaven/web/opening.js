// Opens a game: from the address, from the last visit, or from the dialog.

import { readAddress, writeAddress } from "./address.js";
import { canIWin } from "./adviser.js";
import { chooseDeal, getRules, isBusy } from "./api.js";
import { game } from "./game.js";
import { clearTrouble, say } from "./messages.js";
import { describeDeal, offerNewGame } from "./new-game.js";
import { sentence } from "./notation.js";
import { noteGameGivenUp } from "./record.js";
import { gameInHand } from "./saved-games.js";
import { attempt, dropAllTurns, inTurn } from "./turns.js";

const RESTORED = "Your game is restored.";
const DISPLACED = "Undo leads back to your earlier game on this deal.";

export function newGame() {
  offerNewGame(game.view?.rules, (record, greeting) => {
    noteGameGivenUp();
    writeAddress(record, { isNewEntry: true });
    open(async (signal) => {
      await openRecord(record, greeting, signal);
      game.notes.chosen = true;
      game.saveNotes();
    });
    if (record.table) canIWin();
  });
}

export function openAddress() {
  open(location.hash ? openFromAddress : openLatest);
}

function open(opener) {
  dropAllTurns();
  clearTrouble();
  game.close();
  inTurn((signal) =>
    attempt((each) => {
      say("Dealing…", { tone: "waiting" });
      return opener(each);
    }, signal),
  );
}

async function openRecord(record, greeting, signal) {
  const { displaces } = await game.open(record, signal);
  if (game.view.status !== "in_progress") say(null);
  else say(displaces ? `${greeting} ${DISPLACED}` : greeting);
}

async function openLatest(signal) {
  const saved = gameInHand();
  if (saved && saved.status !== "won") {
    return openRecord({ ...saved.start, moves: saved.history.moves }, RESTORED, signal);
  }
  const deal = await chooseDeal({ winnable: true }, { signal, retries: 0 }).catch((error) => {
    if (!isBusy(error.status)) throw error;
    return chooseDeal({}, { signal });
  });
  const rules = (await getRules({ signal })).default;
  return openRecord({ seed: deal.seed, rules, moves: [] }, describeDeal(deal), signal);
}

/** Leaves out each part that the service cannot read, until it can read the rest. */
async function openFromAddress(signal) {
  let { record, hasStrayParts } = readAddress();
  let damage = hasStrayParts ? "a part of it could not be read" : null;
  for (;;) {
    try {
      return greet(await game.open(record, signal), damage);
    } catch (error) {
      if (!["invalid_request", "too_large"].includes(error.code)) throw error;
      const mended = await withoutItsFault(record, error.fault?.field ?? "", signal);
      if (!mended) return sayDamaged("it names no game that can be dealt");
      ({ record, damage } = mended);
    }
  }
}

async function withoutItsFault(record, field, signal) {
  const [name, index] = field.split(".");
  if (name === "moves" && index) {
    const damage = `it is cut short in move ${Number(index) + 1}, so the game stops there`;
    return { record: { ...record, moves: record.moves.slice(0, index) }, damage };
  }
  if (name !== "rules" || !record.rules) return null;
  const presets = Object.keys((await getRules({ signal })).presets);
  const [preset, ...others] = presets.filter((each) => each.startsWith(record.rules));
  const wholeOptions = record.rules.split(",").slice(0, -1).slice(0, 4).join(",");
  const rules = (others.length ? "" : preset) || wholeOptions || undefined;
  return { record: { ...record, rules }, damage: "its rules are cut short, so check them in Help" };
}

function greet({ error: refusal, displaces }, damage) {
  if (refusal) {
    const stop = `Move ${refusal.index + 1} in the address is illegal, so the game stops there.`;
    say(`${stop} ${sentence(refusal.message)}`, { tone: "bad" });
  } else if (damage) {
    sayDamaged(damage);
  } else if (displaces) {
    say(DISPLACED);
  } else if (game.view.status === "in_progress") {
    say(game.history.done.length ? RESTORED : "Tap or drag a card.");
  } else {
    say(null);
  }
}

function sayDamaged(how) {
  say(`This address is damaged: ${how}.`, { tone: "bad", offers: { "Start a new game": newGame } });
}
