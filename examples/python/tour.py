"""A tour of the API with a generated client:  python tour.py http://127.0.0.1:8000"""

import json
import sys

from easthaven_client import Client
from easthaven_client.api.deals import choose_deal
from easthaven_client.api.games import replay
from easthaven_client.api.hints import hint
from easthaven_client.api.solves import get_solve, submit_solve
from easthaven_client.api.surveys import get_survey, get_survey_deals, submit_survey
from easthaven_client.models import (
    DealRequest,
    Game,
    HintRequest,
    Problem,
    SearchRequest,
    SurveyRequest,
    SurveyRow,
)

client = Client(sys.argv[1])

deal = choose_deal.sync(client=client, body=DealRequest(rules="open", winnable=True))
seed, rules = deal.seed, deal.rules

moves, game = [], replay.sync(client=client, body=Game(seed=seed, rules=rules))
while line := hint.sync(client=client, body=HintRequest(game.position, rules)).moves:
    moves += line
    game = replay.sync(client=client, body=Game(seed=seed, rules=rules, moves=moves))
print(f"hints: {game.status} after {game.applied} moves")

solve = submit_solve.sync(client=client, body=SearchRequest(seed=seed, rules=rules), wait=30)
while solve.state in ("queued", "running"):
    solve = get_solve.sync(solve.id, client=client, wait=30)
print(f"solver: {solve.result.verdict}")

survey = submit_survey.sync(client=client, body=SurveyRequest(count=5, rules=rules), wait=30)
while survey.state in ("queued", "running"):
    survey = get_survey.sync(survey.id, client=client, wait=30)
print(f"survey: {survey.result.outcomes.winnable.count} of {survey.request.count} winnable")
for text in get_survey_deals.sync(survey.id, client=client).splitlines():
    row = SurveyRow.from_dict(json.loads(text))
    print(f"seed {row.seed}: {row.outcome}")

answer = submit_solve.sync(client=client, body=SearchRequest(seed="1", moves=["QS-1"]))
if isinstance(answer, Problem):
    print(f"problem: {answer.code}, {answer.error.code}")
