"""Stored verdicts, by the rules and the whole table."""

from collections.abc import Sequence
from pathlib import Path

from redis import Redis
from redis.client import Pipeline

from easthaven.rules.notation import packed, unpacked
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE, WITHDRAWN_VERSIONS, Verdict
from easthaven.store.connection import read_whole
from easthaven.store.keys import verdict_key
from easthaven.store.scripts import Scripts

MID_GAME_SECONDS = 8 * 24 * 3600

# A value is "LETTER SOLVER POSITIONS MICROSECONDS MOVES" in UTF-8. This is the store's format.
_LETTERS = {WINNABLE: "w", UNWINNABLE: "l", UNDECIDED: "?"}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}

_SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))


class Verdicts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def get(self, table: Table, rules: Rules) -> Verdict | None:
        return self.get_many([table], rules)[0]

    def get_many(self, tables: Sequence[Table], rules: Rules) -> list[Verdict | None]:
        keys = [verdict_key(table, rules) for table in tables]
        return list(map(read_verdict, read_whole(self._redis, *keys)))

    def put(self, table: Table, rules: Rules, verdict: Verdict, job_id: str = "") -> None:
        self.put_many([(table, verdict)], rules, job_id)

    def put_many(
        self,
        found: Sequence[tuple[Table, Verdict]],
        rules: Rules,
        job_id: str = "",
        pipeline: Pipeline | None = None,
    ) -> None:
        """Stores nothing if the job that has found them is deleted."""
        arguments: list[str | int] = [f" {' '.join(WITHDRAWN_VERSIONS)} ", MID_GAME_SECONDS, job_id]
        for table, verdict in found:
            figures = f"{verdict.solver} {verdict.positions} {round(verdict.seconds * 1e6)}"
            value = f"{_LETTERS[verdict.verdict]} {figures} {packed(verdict.solution or ())}"
            arguments += [value, int(table.is_start)]
        keys = [verdict_key(table, rules) for table, _ in found]
        _SCRIPTS.call(self._redis if pipeline is None else pipeline, "put", keys, arguments)

    def overturn_loss(self, table: Table, rules: Rules, solution: Sequence[str]) -> str | None:
        """Replaces a stored loss with this win, and gives the version that stored the loss."""
        key = verdict_key(table, rules)
        solver = _SCRIPTS.call(self._redis, "overturn_loss", [key], [packed(solution)])
        return solver.decode() if isinstance(solver, bytes) else None

    def shed(self, cursor: int, bytes_seen: int = 0) -> tuple[int, int]:
        """Drops some. Gives where to go on, which is 0 after the last, and how many went.

        If they take less than `bytes_seen` by now, another process has made room, and none go.
        """
        following, dropped = _SCRIPTS.call(self._redis, "shed", [], [cursor, bytes_seen])
        return int(following), dropped


def read_verdict(value: bytes | None) -> Verdict | None:
    if value is None:
        return None
    letter, solver, positions, microseconds, moves = value.decode().split(" ", 4)
    kind = _KINDS[letter]
    if kind == UNWINNABLE and solver in WITHDRAWN_VERSIONS:
        return None
    solution = unpacked(moves) if kind == WINNABLE else None
    return Verdict(kind, solution, int(positions), int(microseconds) / 1e6, True, solver)
