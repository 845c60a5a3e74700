// Opens a game: from the address, from the last visit, or from the dialog.

import { readAddress, writeAddress } from "./address.js";
import { judgeTheTable } from "./adviser.js";
import { chooseDeal, getRules, isBusy } from "./api.js";
import { game } from "./game.js";
import { clearTrouble, say } from "./messages.js";
import { describeDeal, offerNewGame } from "./new-game.js";
import { counted, sentence } from "./notation.js";
import { returnToOwnGame } from "./player.js";
import { noteGameGivenUp } from "./record.js";
import { gameInHand, savedGame } from "./saved-games.js";
import { attempt, dropAllTurns, inTurn } from "./turns.js";

const RESTORED = "Your game is restored.";

export function newGame() {
  const start = (record, greeting) => {
    writeAddress(record, { isNewEntry: true });
    open(async (signal) => {
      await openChosen(record, greeting, signal);
      if (record.table) judgeTheTable();
    });
  };
  // The dialog may have got the key, or the connection, that the game in the address lacked.
  const cancel = () => game.view || openAddress();
  offerNewGame(game.view?.rules, { start, cancel });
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

async function openChosen(record, greeting, signal) {
  const { hides } = await game.open(record, signal);
  noteGameGivenUp();
  game.choose();
  sayIfInProgress(hides ? `${greeting} Undo leads back to your earlier game on this deal.` : greeting);
}

async function openLatest(signal) {
  const inHand = gameInHand();
  const { status, history } = savedGame(inHand?.id);
  if (inHand && status !== "won") {
    await game.open({ ...inHand.start, moves: history.moves }, signal);
    return sayIfInProgress(RESTORED);
  }
  const deal = await chooseDeal({ winnable: true }, { signal, retries: 0 }).catch((error) => {
    if (!isBusy(error.status)) throw error;
    return chooseDeal({}, { signal });
  });
  const rules = (await getRules({ signal })).default;
  return openChosen({ seed: deal.seed, rules, moves: [] }, describeDeal(deal), signal);
}

/** Leaves out each part that the service cannot read, until it can read the rest. */
async function openFromAddress(signal) {
  const address = readAddress();
  let { record } = address;
  let damage = address.hasStrayParts ? "a part of it could not be read" : null;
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

function greet({ error: refusal, hides }, damage) {
  if (refusal) {
    const stop = `Move ${refusal.index + 1} in the address is illegal, so the game stops there.`;
    say(`${stop} ${sentence(refusal.message)}`, { tone: "bad" });
  } else if (damage) {
    sayDamaged(damage);
  } else if (hides) {
    const text = `Your own game on this deal is kept, at ${counted(game.saved.history.moves.length, "move")}.`;
    say(text, { offers: { "Back to my game": returnToOwnGame } });
  } else {
    sayIfInProgress(game.history.done.length ? RESTORED : "Tap or drag a card.");
  }
}

function sayIfInProgress(text) {
  say(game.view.status === "in_progress" ? text : null);
}

function sayDamaged(how) {
  say(`This address is damaged: ${how}.`, { tone: "bad", offers: { "Start a new game": newGame } });
}
