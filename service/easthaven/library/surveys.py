"""`easthaven.survey`, which needs no service."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from easthaven.analysis.fair_play import Bot
from easthaven.library.inputs import AnyDeck, AnyRules, AnySeed, budget_from, exact
from easthaven.machine import cores
from easthaven.rules.errors import InvalidInput, parse_flag, parse_whole, quoted
from easthaven.rules.options import DEFAULT_PRESET, parse_rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.solver.verdict import UNWINNABLE, WINNABLE
from easthaven.surveys.chart import plot_decided
from easthaven.surveys.figures import Figures
from easthaven.surveys.model import (
    FAIR,
    MOST_DEALS,
    PLAYERS,
    QUESTIONS,
    SOLVE,
    SOLVER,
    SurveyedDeal,
    SurveyRequest,
    default_budget_for,
    parse_deck_list,
    parse_game_list,
    parse_seed_list,
    survey_of,
)
from easthaven.surveys.playing import LocalSurvey
from easthaven.surveys.writing import as_csv, columns_for


@dataclass(frozen=True)
class Survey(Figures):
    """`as_dict()` has the figures, as the service gives them. `rows` has one for each deal."""

    rows: list[SurveyedDeal] = field(repr=False)
    _request: SurveyRequest = field(repr=False)

    def write_csv(self, file: str | PathLike[str]) -> None:
        columns = columns_for(self._request, any(row.line for row in self.rows))
        with Path(file).open("wb") as output:
            output.writelines(as_csv(([row.as_dict()] for row in self.rows), columns))

    def plot(self, file: str | PathLike[str]) -> None:
        """Charts the share that the solver decided against the budget, as PNG, SVG or PDF."""
        request = self._request
        if (request.question, request.player) != (SOLVE, SOLVER):
            raise InvalidInput("only a survey of the solver's verdicts has a budget to chart")
        efforts = [row.positions or 0 for row in self.rows if row.outcome in (WINNABLE, UNWINNABLE)]
        plot_decided(Path(file), {str(request.rules): (efforts, request.budget)}, self.deals)


def survey(
    count: int | None = None,
    *,
    first_seed: int | None = None,
    prefix: str | None = None,
    seeds: Iterable[AnySeed] | None = None,
    decks: Iterable[AnyDeck] | None = None,
    games: Iterable[Mapping[str, Any]] | None = None,
    question: str = SOLVE,
    rules: AnyRules = DEFAULT_PRESET,
    budget: int | None = None,
    player: str | Bot = SOLVER,
    fair: bool | None = None,
    lines: bool = False,
    workers: int | None = None,
) -> Survey:
    """Asks one question of many games, on every core unless `workers` says otherwise.

    `player` is `solver`, `fair`, or a function of a position and its legal moves that gives a
    move, or None to give up. With `lines`, each row has its solution or its game.
    """
    if not callable(player) and str(player).lower() not in PLAYERS:
        raise InvalidInput(f"{quoted(player)} is not solver, fair or a function", "player")
    bot, name = (player, FAIR) if callable(player) else (None, player.lower())
    if (asked := str(question).lower()) not in QUESTIONS:
        raise InvalidInput(f"{quoted(question)} is not one of {', '.join(QUESTIONS)}", "question")
    if lines and asked != SOLVE:
        raise InvalidInput("this survey's moves are in each row's result", "lines")
    given: Any = _listed(games)
    unlabelled = list(map(_without_its_id, given)) if isinstance(given, list) else given
    request = survey_of(
        parse_rules(rules),
        default_budget_for(asked) if budget is None else budget_from(budget),
        name,
        asked,
        fair=None if fair is None else parse_flag(fair, "fair"),
        count=None if count is None else parse_whole(count, 1, MOST_DEALS, "count"),
        first_seed=first_seed and parse_whole(first_seed, 0, MAX_JSON_INTEGER, "first_seed"),
        prefix=prefix,
        seeds=None if seeds is None else parse_seed_list(_listed(seeds)),
        decks=None if decks is None else parse_deck_list(_listed(decks)),
        games=None if games is None else parse_game_list(unlabelled),
    )
    local = LocalSurvey(request, lines, bot)
    processes = cores() if workers is None else parse_whole(workers, 1, 1024, "workers")
    noted = list(chain.from_iterable(local.chunks(processes)))
    rows = list(local.deals_in(noted))
    for index, game in enumerate(given or ()):
        if isinstance(game, Mapping):
            rows[index] = replace(rows[index], id=game.get("id"))
    return Survey(**vars(local.figures_of(noted)), rows=rows, _request=request)


def _without_its_id(game: object) -> object:
    """The id stays in this process, so that it can be any object."""
    if not isinstance(game, Mapping):
        return game
    return {**game, "id": None, "seed": exact(game.get("seed"))}


def _listed(items: object) -> object:
    if isinstance(items, Iterable) and not isinstance(items, str | bytes):
        return [item if isinstance(item, Iterable) else exact(item) for item in items]
    return items
