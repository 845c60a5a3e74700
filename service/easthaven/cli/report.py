"""What `solve`, `prove`, `rate` and `review` print and write."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from easthaven.analysis.batches import UNREADABLE
from easthaven.analysis.games import GameRequest, Start
from easthaven.analysis.ratings import Rating
from easthaven.analysis.reviews import Review
from easthaven.cli.batch import line_for
from easthaven.cli.drawing import draw_rating, draw_review, draw_verdict
from easthaven.cli.games import label_of
from easthaven.cli.output import whole_file
from easthaven.reading.batches import Entry
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE
from easthaven.surveys.model import (
    INVALID,
    PROVE,
    RATE,
    REVIEW,
    SOLVE,
    Result,
    SurveyedDeal,
    SurveyRequest,
)
from easthaven.surveys.writing import cells_of, columns_for, csv_lines

_AFTER_A_PROOF = {
    UNWINNABLE: "For the proof, add --json and save the output; `easthaven check` checks it.",
    UNDECIDED: "A larger --budget may tell more.",
}


class Asked(NamedTuple):
    """Has a game, with its moves in our notation, or else an error."""

    game: GameRequest | None
    entry: Entry | None = None  # in a batch
    error: dict[str, Any] | None = None
    seed: str | None = None  # of a game that has an error


def named(start: Start) -> dict[str, Any]:
    if start.seed is not None:
        return {"seed": start.seed}
    return {"deck": start.deck} if start.deck else {"table": start.first_table().as_dict()}


@dataclass(frozen=True)
class Report:
    request: SurveyRequest
    is_of_a_batch: bool
    names_decks: bool
    csv_file: Path | None
    as_json: bool

    def make(self, asked: Sequence[Asked], answers: Iterator[SurveyedDeal]) -> int:
        """Takes an answer for each game that has no error, and gives the exit status."""
        outcomes = [name for name in self.request.outcomes if name != INVALID or self.is_of_a_batch]
        tally, columns = Counter(dict.fromkeys(outcomes, 0)), self._columns()
        with ExitStack() as stack:
            if file := self.csv_file and stack.enter_context(whole_file(self.csv_file)):
                file.write(csv_lines([columns]))
            for each, deal in _paired(asked, answers):
                tally[deal.outcome] += 1
                if file:
                    file.write(csv_lines([cells_of(deal.as_dict(), columns)]))
                if self.as_json or not file:
                    click.echo(self._printed(each, deal))
        self._sum_up(tally)
        codes = {each.error["code"] for each in asked if each.error}
        return 2 if UNREADABLE in codes else int(bool(codes))

    def _columns(self) -> list[str]:
        columns = columns_for(self.request, with_lines=self.request.question == SOLVE)
        if self.is_of_a_batch:
            return columns
        own_name = {"outcome": "verdict"} if self.request.question == RATE else {}
        kept = [own_name.get(name, name) for name in columns if name not in ("id", "error")]
        return kept + ["deck"] * self.names_decks

    def _printed(self, asked: Asked, deal: SurveyedDeal) -> str:
        game, entry, result = asked.game, asked.entry, deal.result
        if entry and not (game and result):
            return line_for(entry, {"outcome": deal.outcome, "error": deal.error})
        assert game and result
        rules, moves = {"rules": game.rules.as_dict()}, {"moves": game.moves}
        if entry:
            answer = named(game) | result.as_dict() | rules | moves
            return line_for(entry, {"outcome": deal.outcome} | answer)
        if not self.as_json:
            return _drawn(game, result)
        if self.request.question == REVIEW:
            return json.dumps(result.as_dict())
        start = {"seed": game.seed} | (named(game) if self.names_decks else {})
        played = moves if game.moves or self.request.question == PROVE else {}
        return json.dumps(start | result.as_dict() | rules | played)

    def _sum_up(self, tally: Counter[str]) -> None:
        is_drawn = not (self.as_json or self.is_of_a_batch or self.csv_file)
        if self.csv_file or self.is_of_a_batch or tally.total() > 1:
            counts = ", ".join(f"{count:,} {outcome}" for outcome, count in tally.items())
            under = "" if self.is_of_a_batch else f" under {self.request.rules}"
            click.echo(counts + under, err=self.as_json or not self.csv_file)
        if is_drawn and self.request.question == PROVE:
            for verdict, next_step in _AFTER_A_PROOF.items():
                if tally[verdict]:
                    click.echo(next_step)


def _paired(
    asked: Sequence[Asked], answers: Iterator[SurveyedDeal]
) -> Iterator[tuple[Asked, SurveyedDeal]]:
    for each in asked:
        game, entry, error, seed = each
        deal = next(answers) if game else SurveyedDeal(seed, INVALID, error=error)
        deck = list(game.deck) if game and game.deck else None
        yield each, replace(deal, id=entry and entry.id, deck=deck)
    next(answers, None)  # This lets the progress bar end.


def _drawn(game: GameRequest, result: Result) -> str:
    if isinstance(result, Review):
        return draw_review(result, game.rules, len(game.moves))
    if isinstance(result, Rating):
        return draw_rating(label_of(game), game.rules, len(game.moves), result)
    return draw_verdict(label_of(game), game.rules, len(game.moves), result)
