// A tour of the API with generated types:  node tour.js http://127.0.0.1:8000

import createClient from "openapi-fetch";
import type { components, paths } from "./easthaven.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] });
const query = { wait: 30 };
const goesOn = (job: { state: Schemas["JobState"] }) => ["queued", "running"].includes(job.state);

async function ok<T>(call: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const { seed, rules } = await ok(api.POST("/v1/deals", { body: { rules: "open", winnable: true } }));

const moves: string[] = [];
for (;;) {
  const { position, status } = await ok(api.POST("/v1/replays", { body: { seed, rules, moves } }));
  const hint = await ok(api.POST("/v1/hints", { body: { position, rules } }));
  if (hint.moves.length === 0) {
    console.log(`hints: ${status} after ${moves.length} moves`);
    break;
  }
  moves.push(...hint.moves);
}

let solve = await ok(api.POST("/v1/solves", { body: { seed, rules }, params: { query } }));
while (solve.id && goesOn(solve)) {
  solve = await ok(api.GET("/v1/solves/{job_id}", { params: { path: { job_id: solve.id }, query } }));
}
console.log(`solver: ${solve.result?.verdict}`);

const games = ["2C-2", "QS-1", "banana"].map((move) => ({ id: move, seed: "1", moves: [move] }));
const { replays } = await ok(api.POST("/v1/replays/batch", { body: { games } }));
for (const { id, error } of replays) console.log(`batch: ${id} is ${error?.code ?? "legal"}`);

const name = crypto.randomUUID();
for (const player of ["first", "second"]) await ok(api.POST("/v1/games", { body: { name, player } }));
const own = { name, player: "second", order: "time" } as const;
const standings = await ok(api.GET("/v1/games", { params: { query: own } }));
console.log(`standings: ${standings.games[0].rank} of ${standings.total}`);

const [body, header] = [{ count: 5, rules }, { "Idempotency-Key": crypto.randomUUID() }];
const first = await ok(api.POST("/v1/surveys", { body, params: { header } }));
let survey = await ok(api.POST("/v1/surveys", { body, params: { header, query } }));
console.log(`sent twice: ${new Set([first.id, survey.id]).size} survey`);
const path = { job_id: survey.id };
while (goesOn(survey)) survey = await ok(api.GET("/v1/surveys/{job_id}", { params: { path, query } }));
console.log(`survey: ${survey.result?.outcomes.winnable?.count} of ${survey.request.count} winnable`);
const rows = await ok(api.GET("/v1/surveys/{job_id}/deals", { params: { path }, parseAs: "text" }));
for (const text of rows.split("\n").filter(Boolean)) {
  const row: Schemas["SurveyRow"] = JSON.parse(text);
  console.log(`seed ${row.seed}: ${row.outcome}`);
}

const { error } = await api.POST("/v1/solves", { body: { seed: "1", moves: ["QS-1"] } });
if (error) console.log(`problem: ${error.code}, ${error.error?.code}`);
