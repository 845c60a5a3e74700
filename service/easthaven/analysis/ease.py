"""How often players who cannot see hidden cards win a deal.

A whole crowd of them plays at once. At each choice it splits, and more of it takes the lines that
look better. Only a few of its parts are followed, each standing for those that were left out. Parts
that have lost give up their places, so even a very small share of wins is found.
"""

import math
from collections.abc import Callable, Iterator
from heapq import nlargest
from typing import NamedTuple

from easthaven.player.hints import chance_of, look_ahead
from easthaven.player.networks import network_for
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import COLUMNS, Table
from easthaven.solver.cost import CHEAP_POSITIONS
from easthaven.solver.encoding import Line, move_names
from easthaven.solver.search import glance_at

_PARTS_FOLLOWED = 10
_LINES_AT_A_CHOICE = 6
_HASTE = 0.6  # A line that looks worse by this much, in log-odds, is taken 1/e times as often.
_POSITIONS_TO_SEE_A_LOSS = 20
# So few parts would give many deals the same ease. The players' own odds tell those apart.
_WEIGHT_OF_THE_ODDS = 0.02
DIGITS_OF_EASE = 6


class _Part(NamedTuple):
    share: float  # of the whole crowd
    table: Table
    line: Line  # that it is about to play there


def ease_of(start: Table, rules: Rules, effort: int, checkpoint: Callable[[], None]) -> float:
    crowd, won, odds = [_Part(1.0, start, [])], 0.0, 0.0
    choices_in_a_win = sum(start.hidden) + math.ceil(len(start.stock) / COLUMNS)
    while crowd:
        split: list[_Part] = []
        for share, table in _after_their_lines(crowd):
            checkpoint()
            if not table.stock and not any(table.hidden):
                won += share * bool(glance_at(table, rules, CHEAP_POSITIONS)[0])
            elif glance_at(table, rules, _POSITIONS_TO_SEE_A_LOSS)[0] is not False:
                for taken, line, chance in _choices(table, rules, effort):
                    split.append(_Part(share * taken, table, line))
                    odds += share * taken * chance / choices_in_a_win
        crowd = list(_thinned(split))
    ease = won + _WEIGHT_OF_THE_ODDS * (odds - won) if choices_in_a_win else won
    return round(ease, DIGITS_OF_EASE)


def _after_their_lines(crowd: list[_Part]) -> list[tuple[float, Table]]:
    """Joins the parts that come to the same table."""
    joined: dict[str, tuple[float, Table]] = {}
    for share, before, line in crowd:
        table = before.copy()
        for move in move_names(line):
            table.apply(move)
        others, _ = joined.get(key := str(table), (0.0, table))
        joined[key] = others + share, table
    return list(joined.values())


def _choices(table: Table, rules: Rules, effort: int) -> list[tuple[float, Line, float]]:
    """Gives how many of the players take each line, the line, and their odds after it."""
    seen = table_seen_in(table.position())
    ahead = look_ahead(seen, rules, network_for(rules), effort, CHEAP_POSITIONS)
    ways = nlargest(_LINES_AT_A_CHOICE, ahead.ways())
    # These are rounded, since machines may differ in the last digit.
    appeals = [round(math.exp((value - ways[0][0]) / _HASTE), 9) for value, _ in ways]
    return [
        (appeal / sum(appeals), ahead.line(way), chance_of(value))
        for appeal, (value, way) in zip(appeals, ways, strict=True)
        if appeal
    ]


def _thinned(parts: list[_Part]) -> Iterator[_Part]:
    """Keeps the large parts, and picks evenly among the rest so that the total stays the same."""
    parts.sort(key=lambda part: part.share)
    places, rest = _PARTS_FOLLOWED, math.fsum(part.share for part in parts)
    while parts and (len(parts) <= places or parts[-1].share * places > rest):
        yield parts.pop()
        places, rest = places - 1, math.fsum(part.share for part in parts)
    passed = 0.5
    for part in parts:
        passed += part.share * places / rest
        if passed >= 1:
            passed -= 1
            yield part._replace(share=rest / places)
