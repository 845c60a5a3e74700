// Gets a token from our own back end, and then plays on the service directly.

const byId = (id) => document.getElementById(id);
let opened; // the back end's answer, with the game's id and token, and the service's address

function element(tag, content, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...[content].flat());
  return made;
}

async function ask(url, options) {
  const answer = await fetch(url, options).catch(() => {
    console.warn(`${url} is away, or does not allow pages from ${location.origin}`);
  });
  const body = answer?.status < 500 && await answer.json();
  if (!body) throw new Error("the game service is down");
  if (!answer.ok) throw Object.assign(new Error(body.detail), body);
  return body;
}

function askTheService(method, path, body) {
  return ask(`${opened.service}/v1/games/${opened.id}${path}`, {
    method,
    headers: { Authorization: `Bearer ${opened.token}` },
    body: JSON.stringify(body),
  });
}

// The second click of a double click would land on whichever button has taken the first one's place.
function once(action) {
  return (click) => click.detail > 1 || action();
}

// The game may have gone on in another tab, or the contest may have closed.
async function change(...request) {
  try {
    show(await askTheService(...request));
  } catch (problem) {
    if (!["stale_version", "game_over"].includes(problem.code)) throw problem;
    const game = await askTheService("GET", "");
    show(game);
    if (problem.code !== "game_over" || ["won", "resigned"].includes(game.state)) return;
    byId("status").append(" That contest closed at midnight UTC, and there is a new deal.");
    byId("play").hidden = false;
  }
}

// The version makes a second try after an outage play nothing twice.
function play(version, move) {
  return change("POST", "/moves", { version, moves: [move] });
}

function show({ state, version, player, position, legal_moves }) {
  const home = Object.entries(position.foundations).map(([suit, count]) => `${suit} ${count}`);
  byId("status").textContent = `${player}: ${state}. Stock ${position.stock}; home ${home.join(", ")}.`;
  byId("columns").replaceChildren(...position.columns.map(({ hidden, cards }, index) => element("div", [
    String(index + 1),
    ...Array.from({ length: hidden }, () => element("span", "", "down")),
    ...cards.map((card) => element("span", card, /[DH]$/.test(card) ? "red" : "")),
  ])));
  byId("moves").replaceChildren(...legal_moves.map((move) =>
    Object.assign(element("button", move), { onclick: once(() => play(version, move)) })));
  byId("resign").hidden = state !== "playing";
  showStandings();
}

function row(cells, className) {
  return element("tr", cells.map((cell) => element("td", String(cell))), className);
}

function rowOf({ rank, player, state, home, move_count, seconds }, className) {
  return row([rank, player, state, home, move_count, seconds?.toFixed(1) ?? ""], className);
}

async function showStandings() {
  const [top, { games: [own], total }, week] = await Promise.all(["standings", "attempt", "week"].map((path) => ask(path)));
  byId("week").replaceChildren(...week.map((cells, index) => row([index + 1, ...cells])));
  const isBelow = own && !top.games.some(({ id }) => id === own.id);
  const games = isBelow ? [...top.games, own] : top.games;
  byId("standings").replaceChildren(...games.map((game) => rowOf(game, game.id === own?.id ? "own" : "")));
  byId("place").textContent = own ? `You are number ${own.rank} of ${total}.` : "";
}

async function welcome() {
  const [game] = (await ask("attempt")).games;
  if (opened) return;
  if (!game) byId("status").textContent = "You have one attempt until midnight UTC, and the clock starts when you press.";
  else if (game.ended) byId("status").textContent = `Your game is ${game.state}. Press to see it.`;
  else byId("status").textContent = "Your game has begun, and its clock is running. Press to go on.";
}

addEventListener("unhandledrejection", ({ reason }) => {
  const advice = reason.status === 409 && reason.code !== "contest_closed" ? "" : " Trying again does no harm.";
  byId("status").textContent = `That did not work: ${reason.message}.${advice}`;
});
byId("play").onclick = once(async () => {
  show(opened = await ask("play", { method: "POST" }));
  byId("play").hidden = true;
});
byId("resign").onclick = once(async () => {
  if (confirm("Resign? You will have no other attempt at today's deal.")) {
    await change("DELETE", "");
  }
});
welcome();
showStandings();
