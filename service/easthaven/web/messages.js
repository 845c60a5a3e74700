// The line under the table, which screen readers announce, and the buttons that go with it.
//
// It has three parts, and none replaces another: trouble with the service, which stays until that
// answers; a remark on the last action; and the game's state, which stays while it is true.
// Their offers come in that order, so that the first one is about what has just happened.

import { ApiError } from "./api.js";

const message = document.getElementById("message");
const offerBar = document.getElementById("offers");
const WAITING = { text: "Waiting for the service…", tone: "waiting", offers: {} };

let [isWaiting, trouble, state, remark] = [false, null, null, null];

/** `tone` is "good", "bad" or "waiting". `offers` maps a button's label to what it does. */
export function say(text, { tone, offers = {} } = {}) {
  remark = text ? { text, tone, offers } : null;
  show();
}

export function showState(text, { tone, offers = {} } = {}) {
  state = text ? { text, tone, offers } : null;
  show();
}

export function reportWaiting(waiting) {
  isWaiting = waiting;
  show();
}

export function reportFailure(error, retry) {
  if (error.name === "AbortError") return;
  if (!(error instanceof ApiError)) throw error;
  const once = () => {
    clearTrouble();
    retry();
  };
  trouble = { text: error.message, tone: "bad", offers: { "Try again": once } };
  say(null);
}

export function clearTrouble() {
  trouble = null;
  show();
}

export function acceptFirstOffer() {
  offerBar.firstElementChild?.click();
}

/** For a line of status, such as a dialog has. */
export function showIn(line, text, tone = "plain") {
  if (line.textContent !== text) line.textContent = text;
  line.dataset.tone = tone;
}

function show() {
  const parts = [isWaiting ? WAITING : trouble, remark, state].filter(Boolean);
  showIn(message, parts.map((part) => part.text).join(" "), parts.find((part) => part.tone)?.tone);
  showOffers(Object.assign({}, ...parts.map((part) => part.offers)));
}

// Buttons are reused, so that one keeps its focus, and a press on it, from message to message.
function showOffers(offers) {
  const entries = Object.entries(offers);
  offerBar.parentElement.classList.toggle("with-several-offers", entries.length > 1);
  for (const spare of [...offerBar.children].slice(entries.length)) spare.remove();
  entries.forEach(([label, action], index) => {
    if (!offerBar.children[index]) offerBar.append(document.createElement("button"));
    const button = offerBar.children[index];
    if (button.textContent !== label) button.textContent = label;
    button.onclick = () => action();
  });
}
