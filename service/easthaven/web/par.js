// The deal's par, which is the shortest win that the solver finds. A player may beat it.

import { ApiError, rate } from "./api.js";
import { game } from "./game.js";

const pars = new Map();

/** Resolves to whether there is now more to tell of a won game. */
export async function findPar() {
  const { id, start, view, untilChanged } = game;
  if (view?.status !== "won" || pars.has(id)) return false;
  try {
    pars.set(id, (await rate(start, { signal: untilChanged })).result.par);
    return true;
  } catch (error) {
    // A win is complete without its par, so a failure is not worth a message.
    if (error instanceof ApiError || untilChanged.aborted) return false;
    throw error;
  }
}

/** Empty while the par is not known. */
export function describePar() {
  const par = pars.get(game.id);
  if (!par) return "";
  const under = par - game.moves.length;
  if (under === 0) return "That is exactly par.";
  return under > 0 ? `That beats the par of ${par}.` : `Par is ${par}.`;
}
