// Input is dealt with one action at a time, so that quick input meets the table it was meant for.

import { reportFailure, reportWaiting } from "./messages.js";
import { table } from "./table.js";

// Past this, more input is impatience and not choice. It is dropped, with all that is waiting.
const PATIENCE_MS = 700;

let line = null;

/** `action(signal)` may be async. One with a `name` is dropped if the last one due has it too. */
export function inTurn(action, name) {
  if (line?.isSlow || (name && line?.turns.at(-1).name === name)) return;
  if (line) line.turns.push({ action, name });
  else work((line = { turns: [{ action, name }], stop: new AbortController() }));
}

/** For use in a turn. If the service fails, the player may try `request` again, once. */
export async function attempt(request, signal) {
  try {
    await request(signal);
  } catch (error) {
    if (signal.aborted) return;
    // Later input counted on this action's success.
    line.turns.length = 1;
    reportFailure(error, () => inTurn((again) => attempt(request, again)));
  }
}

export function dropAllTurns() {
  line?.stop.abort();
  finish();
}

async function work(own) {
  table.setAttribute("aria-busy", true);
  try {
    for (; line === own && own.turns.length; own.turns.shift()) {
      const impatience = setTimeout(() => line === own && giveUpOnTheRest(), PATIENCE_MS);
      await own.turns[0].action(own.stop.signal);
      clearTimeout(impatience);
    }
  } finally {
    if (line === own) finish();
  }
}

function giveUpOnTheRest() {
  line.isSlow = true;
  line.turns.length = 1;
  reportWaiting(true);
}

function finish() {
  line = null;
  reportWaiting(false);
  table.setAttribute("aria-busy", false);
}
