"""What held games cost: moves a second beside a bare Flask route, and memory. Needs `wrk`.

python -m benchmarks.games [--against COMMIT]
"""

import json
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median

import click

import easthaven
from benchmarks.load import bare_flask, rate, rate_of_script
from benchmarks.release import against_option, served
from benchmarks.surveys import Rows
from easthaven.config import Settings
from easthaven.maintenance import migrating
from easthaven.runtime.visiting import store_in
from harness.format_1 import leave_contest
from harness.games import Playing
from harness.report import print_table
from harness.service import Service

ROUNDS = 15
# With more processes, the rate depends on how wrk's connections happen to fall among them.
ONE_PROCESS = {"EASTHAVEN_API_PROCESSES": "1"}
GAMES_AT_ONCE = 300
GAMES_TO_WEIGH = 1000

# Each request is the next move of a game that no other request has in hand.
SCRIPT = """
local games, moves, turn = {%s}, {%s}, 0
local is_a_trial = true  -- wrk makes one request that it does not send
request = function()
  if is_a_trial then is_a_trial = false; return wrk.format() end
  local game = games[turn %% #games + 1]
  local version = 1 + math.floor(turn / #games)
  turn = turn + 1
  local body = '{"version":' .. version .. ',"moves":["' .. moves[version %% 2 + 1] .. '"]}'
  return wrk.format("POST", game[1], {Authorization = game[2]}, body)
end
"""


def to_and_fro() -> tuple[int, list[str]]:
    """A seed whose first moves include two that undo each other, after a first one."""
    for seed in range(1000):
        for first in easthaven.Game(seed, rules="open").legal_moves:
            game = easthaven.Game(seed, [first], rules="open")
            for move in game.legal_moves:
                if (
                    move[:2] == first[:2] != "de"
                    and easthaven.replay(seed, [first, move, first], rules="open").valid
                ):
                    return seed, [first, move]
    raise LookupError


def moves_a_second(service: Service, after: int) -> float:
    """`after` is odd."""
    seed, pair = to_and_fro()
    games = [Playing(service, seed=seed, rules="open") for _ in range(GAMES_AT_ONCE)]
    for game in games:
        game.play((pair * after)[:after])
    listed = ",".join(f'{{"{game.path}/moves", "Bearer {game.token}"}}' for game in games)
    return rate_of_script(service.url, SCRIPT % (listed, json.dumps(pair)[1:-1]), service.folder)


def speed(services: dict[str, Service]) -> Rows:
    body = {"version": 1, "moves": ["2C-2"]}
    shares = defaultdict(list)
    with bare_flask(**ONE_PROCESS) as bare:
        for _ in range(ROUNDS):
            bare_rate = rate(bare, body, services[""].folder)
            for after, (name, service) in product([5, 501], services.items()):
                what = f"moves a second from move {after}{name}"
                shares[what].append(moves_a_second(service, after) / bare_rate)
    for what, each in shares.items():
        yield f"{what}, as a share of the bare route's rate", f"{median(each):.3f}"


def memory(service: Service) -> Rows:
    def data() -> int:
        info = service.redis.info("memory")
        return info["used_memory"] - info["mem_clients_normal"] - info["mem_not_counted_for_evict"]

    named = {"name": "weighed", "rules": "open", "winnable": True}
    seed = service.post("/v1/deals", named).json()["seed"]
    solution = easthaven.solve(seed, rules="open").solution
    kinds = {
        "a won game": lambda _: {"seed": seed, "rules": "open"},
        "a won game by a new player in a contest": (
            lambda number: named | {"player": f"player-{number}"}
        ),
    }
    for name, body in kinds.items():
        Playing(service, **body(-1)).play(solution)  # the scripts are loaded once
        before = data()
        for number in range(GAMES_TO_WEIGH):
            Playing(service, **body(number)).play(solution)
        yield f"Redis memory for {name}", f"{(data() - before) / GAMES_TO_WEIGH:,.0f} bytes"


def ranks(folder: Path) -> Rows:
    sizes, service = (100, 100_000), Service(folder)
    with store_in(service.data_dir, None, may_be_new=True) as store:
        for size in sizes:
            leave_contest(store.redis, f"of-{size}", "127.0.0.1", size)
        migrating.prepare(store, Settings())

    def seconds_for_the_last(size: int) -> float:
        answer = service.get(f"/v1/games?name=of-{size}&player=player-{size - 1}")
        assert answer.json()["games"][0]["rank"] == size
        return answer.elapsed.total_seconds()

    with service:
        rounds = [list(map(seconds_for_the_last, sizes)) for _ in range(300)]
    ratio = median(large / small for small, large in rounds)
    yield "time for a player's rank among 100,000 games, compared with 100", f"{ratio:.2f} times"


@click.command()
@against_option
def main(against: str | None) -> None:
    with served(against, **ONE_PROCESS) as services:
        rows = [*memory(services[""]), *speed(services)]
    with tempfile.TemporaryDirectory() as folder:
        rows += ranks(Path(folder))
    print_table(["figure", "measured"], rows)


if __name__ == "__main__":
    main()
