// Every call to the service: keys, retries, errors and jobs.

import { askForKey, savedKey } from "./key.js";

// Relative to this file, so that the page works under a proxy's path prefix.
const ROOT = new URL("../v1/", import.meta.url);
const TIMEOUT_MS = 30_000;
const LONGEST_RETRY_SECONDS = 5;
const POLL_SECONDS = 10;
const POLL_GAP_MS = 200;

/** `code` is the service's, or "unreachable". `message` is fit to show. */
export class ApiError extends Error {
  constructor(message, code, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export const getRules = (options) => call("GET", "rules", undefined, options);
export const chooseDeal = (request, options) => call("POST", "deals", request, options);
export const replay = (game, options) => call("POST", "replays", game, options);
export const getHint = (view, options) => call("POST", "hints", view, options);
export const solve = (game, options) => runJob("solves", game, options);
export const review = (game, options) => runJob("reviews", game, options);

export const isBusy = (status) => status === 429 || status === 503;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
    }
  } finally {
    // Frees the worker. If this fails too, the job merely runs to its end.
    if (unfinished()) send("DELETE", path).catch(() => {});
  }
  signal.throwIfAborted();
  if (job.state === "done") return job.result;
  const why = job.error?.message ?? `it was ${job.state}`;
  throw new ApiError(`The search did not finish: ${why}.`, job.error?.code ?? job.state);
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
      throw new ApiError(explain(response.status, answer), answer?.code, response.status);
    }
  }
}

async function send(method, path, body, signal) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (savedKey()) headers.Authorization = `Bearer ${savedKey()}`;
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(new URL(path, ROOT), {
      method,
      headers,
      body: JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    // A proxy's error page is no JSON.
    return { response, answer: await response.json().catch(() => null) };
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("The service cannot be reached.", "unreachable");
  }
}

function explain(status, problem) {
  if (status === 401) return "This service needs a key.";
  if (!problem?.detail) return `The service’s answer could not be read (HTTP ${status}).`;
  return isBusy(status) ? `The service cannot do that just now: ${problem.detail}` : problem.detail;
}
