// The line under the table, which screen readers announce, and the buttons that go with it.

import { ApiError } from "./api.js";

const message = document.getElementById("message");
const offerBar = document.getElementById("offers");

/** `tone` is "good", "bad" or "waiting". `offers` maps a button's label to what it does. */
export function say(text, { tone = "plain", offers = {} } = {}) {
  message.textContent = text;
  message.dataset.tone = tone;
  showOffers(Object.entries(offers));
}

export function sayFailure(error, retry) {
  if (error.name === "AbortError") return;
  if (!(error instanceof ApiError)) throw error;
  say(error.message, { tone: "bad", offers: { "Try again": retry } });
}

export function acceptFirstOffer() {
  offerBar.firstElementChild?.click();
}

// Buttons are reused, so that one keeps its focus, and a press on it, from message to message.
function showOffers(offers) {
  for (const spare of [...offerBar.children].slice(offers.length)) spare.remove();
  offers.forEach(([label, action], index) => {
    if (!offerBar.children[index]) offerBar.append(document.createElement("button"));
    const button = offerBar.children[index];
    if (button.textContent !== label) button.textContent = label;
    button.onclick = () => action();
  });
}
