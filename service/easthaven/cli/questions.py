"""`easthaven solve`, `prove`, `rate` and `review`. Each is a survey, of one game or of many."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import click

from easthaven.analysis.batches import error_for, game_in
from easthaven.analysis.games import GameRequest, Start
from easthaven.cli.batch import batch_option, entries_in, placed
from easthaven.cli.games import Given, moves_option, takes_a_game
from easthaven.cli.many_deals import (
    deals_named_by,
    refuse_to_overwrite,
    starts_named_by,
    stop_on_signals,
    takes_many_deals,
    url_option,
    with_progress,
    workers_option,
)
from easthaven.cli.options import OUTPUT, Command, budget_option, json_option
from easthaven.cli.report import Asked, Report, named
from easthaven.machine import cores
from easthaven.reading.batches import Entry
from easthaven.rules.errors import IllegalMove, InvalidInput, quoted
from easthaven.rules.options import Rules
from easthaven.surveys.model import (
    PROVE,
    RATE,
    REVIEW,
    SOLVE,
    SurveyedDeal,
    SurveyRequest,
    default_budget_for,
    survey_of,
)
from easthaven.surveys.playing import LocalSurvey

_DOING = {SOLVE: "solving", PROVE: "proving", RATE: "rating", REVIEW: "reviewing"}


def _asks(question: str) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in (
            json_option,
            click.option("--csv", "csv_file", type=OUTPUT, help="Write a row for each game."),
            url_option,
            workers_option,
            budget_option(default_budget_for(question)),
            batch_option,
        ):
            command = option(command)
        return command

    return decorate


@click.command()
@takes_a_game("[SEED]...")
@moves_option
@takes_many_deals
@_asks(SOLVE)
def solve(given: Given, **options: Any) -> int:
    """Say whether each game can be won, and how."""
    return _ask(SOLVE, given, **options)


@click.command()
@takes_a_game("[SEED]...")
@moves_option
@takes_many_deals
@_asks(PROVE)
def prove(given: Given, **options: Any) -> int:
    """Find for each game a proof that it is lost, or a solution. `check` reads --json's output."""
    return _ask(PROVE, given, **options)


@click.command()
@takes_a_game("[SEED]...")
@moves_option
@takes_many_deals
@_asks(RATE)
def rate(given: Given, **options: Any) -> int:
    """Give each game its par, its grade and its ease."""
    return _ask(RATE, given, **options)


@click.command()
@takes_a_game("SEED FILE")
@click.option("--no-fair", is_flag=True, help="Only find the losing move, which is quicker.")
@_asks(REVIEW)
def review(given: Given, no_fair: bool, **options: Any) -> int:
    """Find the move in FILE that lost the game, and weigh luck against play."""
    return _ask(REVIEW, given, fair=not no_fair, **options)


def _ask(
    question: str,
    given: Given,
    *,
    batch: IO[bytes] | None,
    budget: int | None,
    workers: int | None,
    url: str | None,
    csv_file: Path | None,
    as_json: bool,
    fair: bool | None = None,
    **deals: Any,
) -> int:
    """Gives the exit status."""
    if url and workers:
        raise click.UsageError("--workers is for this machine, and cannot be given with --url")
    if batch:
        if any(value is not None and value is not False for value in deals.values()):
            raise click.UsageError("with --batch, each line of the file names its own game")
        refuse_to_overwrite([batch], [csv_file])
        asked = [_read(entry, given.rules) for entry in entries_in(batch, given)]
    elif question == REVIEW:
        start, moves_file = given.split(1, 1)
        asked = _after_the_moves([start], given, moves_file)
    else:
        moves_file = deals.pop("moves_file")
        starts = starts_named_by(given, deals_named_by([csv_file], **deals))
        asked = _after_the_moves(starts, given, moves_file)

    games = [json.dumps(_as_sent(each.game, given.rules)) for each in asked if each.game]
    most = budget or default_budget_for(question)
    request = survey_of(given.rules, most, question=question, fair=fair, games=games)
    has_a_deck = any(each.game and each.game.deck for each in asked[:1])
    names_decks = bool(deals.get("decks")) or (has_a_deck and question == RATE)
    report = Report(request, bool(batch), names_decks, csv_file, as_json)
    return report.make(asked, _answers(request, budget, workers, url))


def _read(entry: Entry, rules: Rules) -> Asked:
    """The engine could judge the game, but a file may be at fault in more ways than a request."""
    game = None
    try:
        game = game_in(entry, rules)
        return Asked(replace(game, moves=game.game().played_out()[1].moves), entry)
    except (InvalidInput, IllegalMove) as fault:
        return Asked(None, entry, placed(error_for(fault), entry), game.seed if game else None)


def _after_the_moves(starts: Sequence[Start], given: Given, moves_file: str | None) -> list[Asked]:
    games = [GameRequest(**vars(start), rules=given.rules) for start in starts]
    for index, record in enumerate(given.games(starts, moves_file) if moves_file else ()):
        try:
            games[index] = replace(games[index], moves=record.played_out()[1].moves)
        except IllegalMove as fault:
            if starts[1:] and starts[index].seed:
                raise InvalidInput(f"for seed {quoted(starts[index].seed)}, {fault}") from None
            raise
    return list(map(Asked, games))


def _as_sent(game: GameRequest, usual_rules: Rules) -> dict[str, Any]:
    own_rules = {} if game.rules == usual_rules else {"rules": game.rules.as_dict()}
    return named(game) | own_rules | ({"moves": game.moves} if game.moves else {})


def _answers(
    request: SurveyRequest, budget: int | None, workers: int | None, url: str | None
) -> Iterator[SurveyedDeal]:
    if not request.count:
        return iter(())
    if url or request.count > 1:
        stop_on_signals()
    if url:
        from easthaven.cli.survey_jobs import deals_from  # Its libraries are slow to load.

        return deals_from(url, request, budget)
    survey = LocalSurvey(request, with_lines=request.question == SOLVE)
    chunks = survey.chunks(workers or cores())
    return survey.deals_in(with_progress(_DOING[request.question], request.count, chunks))
