"""A tour of the API with a generated client:  python tour.py http://127.0.0.1:8000"""

import json
import sys
from typing import TypeVar
from uuid import uuid4

from easthaven_client import Client
from easthaven_client.api.batches import replay_batch
from easthaven_client.api.deals import choose_deal
from easthaven_client.api.games import replay
from easthaven_client.api.held_games import list_games, start_game
from easthaven_client.api.hints import hint
from easthaven_client.api.solves import get_solve, submit_solve
from easthaven_client.api.surveys import get_survey, get_survey_deals, submit_survey
from easthaven_client.models import (
    BatchGameRequest,
    BatchRequest,
    ColumnMove,
    DealRequest,
    Game,
    GameOrder,
    HintRequest,
    NewGameRequest,
    Problem,
    SearchRequest,
    SurveyRequest,
    SurveyRow,
)

Answer = TypeVar("Answer")


def ok(answer: Answer | Problem | None) -> Answer:
    if answer is None or isinstance(answer, Problem):
        sys.exit(f"the service refused: {answer}")
    return answer


client = Client(sys.argv[1])

deal = ok(choose_deal.sync(client=client, body=DealRequest(rules="open", winnable=True)))
seed, rules = deal.seed, deal.rules

moves: list[ColumnMove | str] = []
game = ok(replay.sync(client=client, body=Game(seed=seed, rules=rules)))
while line := ok(hint.sync(client=client, body=HintRequest(game.position, rules))).moves:
    moves += line
    game = ok(replay.sync(client=client, body=Game(seed=seed, rules=rules, moves=moves)))
print(f"hints: {game.status} after {game.applied} moves")

solve = ok(submit_solve.sync(client=client, body=SearchRequest(seed=seed, rules=rules), wait=30))
while solve.id and solve.state in ("queued", "running"):
    solve = ok(get_solve.sync(solve.id, client=client, wait=30))
if solve.result:
    print(f"solver: {solve.result.verdict}")

logged = [BatchGameRequest(id=move, seed="1", moves=[move]) for move in ("2C-2", "QS-1", "banana")]
for checked in ok(replay_batch.sync(client=client, body=BatchRequest(logged))).replays:
    print(f"batch: {checked.id} is {checked.error.code if checked.error else 'legal'}")

name = str(uuid4())
for player in ("first", "second"):
    ok(start_game.sync(client=client, body=NewGameRequest(name=name, player=player)))
standings = ok(list_games.sync(client=client, name=name, player="second", order=GameOrder.TIME))
print(f"standings: {standings.games[0].rank} of {standings.total}")

asked, key = SurveyRequest(count=5, rules=rules), str(uuid4())
first = ok(submit_survey.sync(client=client, body=asked, idempotency_key=key))
survey = ok(submit_survey.sync(client=client, body=asked, idempotency_key=key, wait=30))
print(f"sent twice: {len({first.id, survey.id})} survey")
while survey.state in ("queued", "running"):
    survey = ok(get_survey.sync(survey.id, client=client, wait=30))
if survey.result and survey.result.outcomes.winnable:
    print(f"survey: {survey.result.outcomes.winnable.count} of {survey.request.count} winnable")
for text in ok(get_survey_deals.sync(survey.id, client=client)).splitlines():
    row = SurveyRow.from_dict(json.loads(text))
    print(f"seed {row.seed}: {row.outcome}")

answer = submit_solve.sync(client=client, body=SearchRequest(seed="1", moves=["QS-1"]))
if isinstance(answer, Problem) and answer.error:
    print(f"problem: {answer.code}, {answer.error.code}")
