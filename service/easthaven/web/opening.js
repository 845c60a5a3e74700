// Which game is on the table: that of the address, of the last visit, of the list of games, or a new one.
//
// An address is #seed=1&rules=classic&game=1kx9f3&moves=2C-2,deal. A pasted table has `table` in place of `seed`.
// Rules are a preset's name or a list of options. `game` is an id, which only the player's own browser knows.
// In any other browser the address is a link. One with no id is the player's own if a saved game has just its moves.

import { judgeTheTable } from "./advice.js";
import { chooseDeal, getRules, isBusy } from "./api.js";
import { game } from "./game.js";
import { clearTrouble, say } from "./messages.js";
import { attempt, dropAllTurns, goTo, inTurn } from "./moves.js";
import { describeDeal, offerNewGame } from "./new-game.js";
import { areSame, clockFace, counted, describeRefusal, describeStart } from "./notation.js";
import { giveUpTheLastGame } from "./record.js";
import { isBegun, newGameId, ownGames, statusOf } from "./storage.js";
import { byId, element } from "./table.js";

const FIELDS = ["seed", "table", "rules", "game", "moves"];
const STATUS_WORDS = { in_progress: "unfinished", won: "won", lost: "lost", link: "someone else’s" };
const FRESH = "Tap or drag a card.";
const RESTORED = "Your game is restored.";
const TAKEN_OVER = {
  "link": "This is now a game of your own. It sets no best time.",
  "winning link": "This game is now yours. The link showed a win, so it is left out of your record.",
};

/** Reads what it can. The service judges the start, the rules and the moves. */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const names = [...fields.keys()];
  const start = fields.get("table") ? { table: fields.get("table") } : { seed: fields.get("seed") };
  const moves = (fields.get("moves") ?? "").split(/[\s,]+/).filter(Boolean);
  const hasStrayParts = names.some((name) => !FIELDS.includes(name)) || new Set(names).size < names.length;
  return {
    address: { ...start, rules: fields.get("rules") || undefined, id: fields.get("game"), moves },
    damage: hasStrayParts ? "a part of it could not be read" : null,
  };
}

function written({ id, ...address }) {
  const fields = { ...address, game: id };
  const readable = (text) => encodeURIComponent(text).replace(/%2C|%3A|%3D/g, decodeURIComponent);
  const parts = FIELDS.filter((name) => fields[name]?.length).map((name) => `${name}=${readable(fields[name])}`);
  return `#${parts.join("&")}`;
}

const addressOf = ({ id, start, history }) => ({ ...start, id, moves: history.moves });

/** A link stays whole while it is stepped through. */
export function showAddress() {
  const { id, moves } = game.link ?? { id: game.facts.id, moves: game.moves };
  history.replaceState(null, "", written({ ...game.start, id, moves }));
}

/** Only another game adds to the browser's history, so that Back returns to the game before. */
const addToBrowserHistory = (address) => history.pushState(null, "", written(address));

export function openAddress() {
  open(location.hash ? openFromAddress : openLastUnfinished);
}

export function newGame() {
  // The dialog may have got the key, or the connection, that the game in the address lacked.
  offerNewGame(game.view?.rules, { begin, cancel: () => game.view || openAddress() });
}

export function playTheDealAgain() {
  begin(game.start, "A new game on the same deal.");
}

export function playOnFromTheLink() {
  inTurn(() => {
    if (!game.link) return;
    addToBrowserHistory(game.request);
    game.takeOver();
    say(TAKEN_OVER[game.facts.origin]);
  });
}

export function showYourGames() {
  game.keepTime();
  byId("games").replaceChildren(...ownGames().map(rowOf));
  byId("games-dialog").showModal();
}

function rowOf(own) {
  const figures = [counted(own.history.moves.length, "move"), clockFace(own.milliseconds), STATUS_WORDS[statusOf(own)]];
  const link = element("a", "", describeStart(own.start), " ", element("small", "", figures.join(" · ")));
  link.href = written(addressOf(own));
  link.setAttribute("aria-current", own.id === game.facts.id);
  link.onclick = () => byId("games-dialog").close();
  return element("li", "", link);
}

function open(opener) {
  dropAllTurns();
  clearTrouble();
  game.close();
  const deal = (signal) => {
    say("Dealing…", { tone: "waiting" });
    return opener(signal);
  };
  inTurn((signal) => attempt(deal, signal));
}

function begin(start, greeting) {
  addToBrowserHistory(start);
  open(async (signal) => {
    await openAfresh(start, greeting, signal);
    giveUpTheLastGame();
    game.save();
    if (start.table) judgeTheTable();
  });
}

async function openAfresh(start, greeting, signal) {
  await game.open({ ...start, id: newGameId(), moves: [] }, signal);
  sayIfInProgress(greeting);
}

async function openLastUnfinished(signal) {
  const own = ownGames().find((each) => statusOf(each) === "in_progress");
  if (own) {
    await game.open(addressOf(own), signal);
    return say(RESTORED);
  }
  const deal = await chooseDeal({ winnable: true }, { signal, retries: 0 }).catch((error) => {
    if (!isBusy(error.status)) throw error;
    return chooseDeal({}, { signal });
  });
  await openAfresh({ seed: deal.seed, rules: (await getRules({ signal })).default }, describeDeal(deal), signal);
  return game.save();
}

/** Leaves out each part that the service cannot read, until it can read the rest. */
async function openFromAddress(signal) {
  let { address, damage } = readAddress();
  for (;;) {
    try {
      return greet(await game.open(address, signal), damage);
    } catch (error) {
      if (!["invalid_request", "too_large"].includes(error.code)) throw error;
      const mended = await withoutItsFault(address, error.fault?.field ?? "", signal);
      if (!mended) return sayDamaged("it names no game that can be dealt");
      ({ address, damage } = mended);
    }
  }
}

async function withoutItsFault(address, field, signal) {
  const [name, index] = field.split(".");
  if (name === "moves" && index) {
    const damage = `it is cut short in move ${Number(index) + 1}, so the game stops there`;
    return { address: { ...address, moves: address.moves.slice(0, index) }, damage };
  }
  if (name !== "rules" || !address.rules) return null;
  const presets = Object.keys((await getRules({ signal })).presets);
  const [preset, ...others] = presets.filter((each) => each.startsWith(address.rules));
  const wholeOptions = address.rules.split(",").slice(0, -1).slice(0, 4).join(",");
  const rules = (others.length ? "" : preset) || wholeOptions || undefined;
  return { address: { ...address, rules }, damage: "its rules are cut short, so check them in Help" };
}

function greet({ legal, refusal }, damage) {
  if (!areSame(legal, game.moves)) {
    const goThere = (signal) => goTo(game.history.leadingTo(legal), signal, () => say("Undo brings your game back."));
    const offers = { "Go there": () => inTurn(goThere, "go there") };
    say(`${RESTORED} The address had it at ${counted(legal.length, "move")}.`, { offers });
  } else if (refusal) {
    const stop = `Move ${refusal.index + 1} in the address is illegal, so the game stops there.`;
    say(`${stop} ${describeRefusal(refusal)}`, { tone: "bad" });
  } else if (damage) {
    sayDamaged(damage);
  } else if (!game.link) {
    sayIfInProgress(isBegun(game) ? RESTORED : FRESH);
  }
}

function sayIfInProgress(text) {
  say(game.status === "in_progress" ? text : null);
}

function sayDamaged(how) {
  say(`This address is damaged: ${how}.`, { tone: "bad", offers: { "Start a new game": newGame } });
}
