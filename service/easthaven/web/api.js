// Every call to the service: keys, retries, errors and jobs.

import { keep, recall } from "./storage.js";

// Relative to this file, so that the page works under a proxy's path prefix.
const ROOT = new URL("../v1/", import.meta.url);
const TIMEOUT_MS = 30_000;
const LONGEST_RETRY_SECONDS = 5;
const POLL_SECONDS = 3;
const POLL_GAP_MS = 200;

const BUSY = "The service cannot do that just now: it is busy.";
const NO_SOLVER = "The service cannot do that just now: its solver is not running.";
const WORDING = {
  unreachable: "The service cannot be reached.",
  unauthorized: "This service needs a key.",
  queue_full: BUSY,
  too_busy: BUSY,
  no_worker: NO_SOLVER,
  store_unavailable: NO_SOLVER,
  deal_not_ready: "No such deal was found in time.",
  out_of_memory: "The search was too large for the service.",
  cancelled: "The search was stopped by whoever runs the service.",
};

/** `message` is for a player. `fault` is the `field` and `message` of a request that was wrong. */
export class ApiError extends Error {
  constructor(code, status, fault) {
    super(WORDING[code] ?? (status > 501 ? WORDING.unreachable : "The service could not do that."));
    Object.assign(this, { code, status, fault });
  }
}

const [keyDialog, keyInput, keyStatus] = ["key-dialog", "key", "key-status"].map((id) => document.getElementById(id));

let catalogue = null;
let key = recall("key", "sessionStorage");
let askingForKey = null;

export const getRules = async (options) => (catalogue ??= await call("GET", "rules", undefined, options));
export const chooseDeal = (request, options) => call("POST", "deals", request, options);
export const replay = (game, options) => call("POST", "replays", game, options);
export const getHint = ({ position, rules }, options) => call("POST", "hints", { position, rules }, options);
export const solve = (game, options) => runJob("solves", game, options);
export const rate = (game, options) => runJob("ratings", game, options);
export const review = (game, options) => runJob("reviews", game, options);

export const hasKey = () => Boolean(key);
export const isBusy = (status) => status === 429 || status === 503;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Gives the job once it is done. */
async function runJob(kind, body, { signal }) {
  // Sent without the signal or a wait: we need the id in order to cancel the job.
  let job = await call("POST", kind, body);
  const path = `${kind}/${job.id}`;
  const unfinished = () => job.state === "queued" || job.state === "running";
  try {
    while (unfinished()) {
      job = await call("GET", `${path}?wait=${POLL_SECONDS}`, undefined, { signal });
      // A busy service may answer at once, however long we offered to wait.
      if (unfinished()) await pause(POLL_GAP_MS);
      if (unfinished()) await requireAWorker(signal);
    }
  } finally {
    // Frees the worker. If this fails too, the job merely runs to its end.
    if (unfinished()) send("DELETE", path).catch(() => {});
  }
  signal.throwIfAborted();
  if (job.state === "done") return job;
  throw new ApiError(job.error?.code ?? job.state);
}

// A job waits for ever for a worker, and a player should not.
async function requireAWorker(signal) {
  const { response, answer } = await send("GET", "../readyz", undefined, signal);
  if (answer?.code === "no_worker") throw new ApiError(answer.code, response.status);
}

/** Once `signal` aborts this always throws, so no caller can act on a stale answer. */
async function call(method, path, body, { signal, retries = 2 } = {}) {
  for (;;) {
    const { response, answer } = await send(method, path, body, signal);
    signal?.throwIfAborted();
    if (response.ok && answer) return answer;
    if (isBusy(response.status) && retries-- > 0) {
      const seconds = Number(response.headers.get("Retry-After")) || 1;
      await pause(1000 * Math.min(seconds, LONGEST_RETRY_SECONDS));
    } else if (response.status !== 401 || !(await askForKey())) {
      signal?.throwIfAborted();
      throw new ApiError(answer?.code, response.status, answer?.errors?.[0]);
    }
  }
}

async function send(method, path, body, signal) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (key) headers.Authorization = `Bearer ${key}`;
  const request = new AbortController();
  const abort = () => request.abort();
  const timeout = setTimeout(abort, TIMEOUT_MS);
  signal?.addEventListener("abort", abort);
  try {
    signal?.throwIfAborted();
    const options = { method, headers, body: JSON.stringify(body), signal: request.signal };
    const response = await fetch(new URL(path, ROOT), options);
    // A proxy's error page is no JSON.
    return { response, answer: await response.json().catch(() => null) };
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("unreachable");
  } finally {
    clearTimeout(timeout);
    signal?.removeEventListener("abort", abort);
  }
}

/** Resolves to whether a key was given. Calls that are refused together share one prompt. */
function askForKey() {
  askingForKey ??= new Promise((resolve) => {
    keyStatus.textContent = key ? "That key was not accepted." : "";
    keyDialog.returnValue = "";
    keyDialog.onclose = () => {
      askingForKey = null;
      keyInput.value = "";
      resolve(keyDialog.returnValue === "given");
    };
    keyDialog.showModal();
  });
  return askingForKey;
}

keyDialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (keyInput.value.trim()) {
    key = keyInput.value.trim();
    keep("key", key, "sessionStorage");
    keyDialog.close("given");
  } else {
    keyStatus.textContent = "That is only spaces, and no key.";
  }
});
