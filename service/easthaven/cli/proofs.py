"""`easthaven prove` and `easthaven check`."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import IO, Any, NamedTuple

import click

from easthaven import checker
from easthaven.analysis import proofs
from easthaven.analysis.games import ONE_START
from easthaven.cli.drawing import draw_verdict
from easthaven.cli.files import name_of, text_in
from easthaven.cli.games import Given, label_of, moves_option, takes_a_game
from easthaven.cli.many_deals import (
    answers_to,
    deals_named_by,
    on_every_core,
    starts_named_by,
    takes_many_deals,
    workers_option,
)
from easthaven.cli.options import INPUT, budget_option, json_option
from easthaven.library.questions import require_the_named_game
from easthaven.reading.answers import statements_in, unwrap
from easthaven.reading.files import Value, values_in
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.game import GameRecord, play
from easthaven.rules.options import Rules
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, VERDICTS, WINNABLE

_NEXT_STEP = {
    UNWINNABLE: "For the proof, add --json and save the output; `easthaven check` checks it.",
    UNDECIDED: "A larger --budget may tell more.",
}
_LARGEST_FILE = 256 * 1024 * 1024
_FAILED = "failed"


@click.command()
@takes_a_game("[SEED]...")
@moves_option
@takes_many_deals
@budget_option(proofs.DEFAULT_PROOF_BUDGET)
@workers_option
@json_option
def prove(
    given: Given,
    moves_file: str | None,
    budget: int,
    workers: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Find for each game a proof that it is lost, or a solution. `check` reads --json's output."""
    starts = starts_named_by(given, deals_named_by([], **options))
    moves = given.games(starts[:1], moves_file)[0].moves
    question = partial(proofs.prove, budget=budget)
    found = answers_to(question, "proving", starts, given.rules, moves, workers)
    tally = Counter(dict.fromkeys(VERDICTS, 0))
    for evidence, start in zip(found, starts, strict=True):
        tally[evidence.verdict] += 1
        if as_json:
            named = {"seed": start.seed} | ({"deck": start.deck} if options["decks"] else {})
            played = GameRecord(start.first_table(), given.rules, moves).played_out()[1].moves
            game = {"rules": given.rules.as_dict(), "moves": played}
            click.echo(json.dumps(named | evidence.as_dict() | game))
        else:
            click.echo(draw_verdict(label_of(start), given.rules, len(moves), evidence))
    if starts[1:]:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in tally.items())
        click.echo(f"{counts} under {given.rules}", err=True)
    for verdict, step in _NEXT_STEP.items():
        if tally[verdict] and not as_json:
            click.echo(step)


class _Finding(NamedTuple):
    outcome: str  # the verdict that holds, or `_FAILED`
    complaint: str | None = None
    rules: str = ""
    table: str = ""
    is_whole_deal: bool = False  # whether the answer names a deal, and is about its start


@click.command()
@click.argument("file", type=INPUT)
@workers_option
def check(file: IO[bytes], workers: int | None) -> int:
    """Check the proof in FILE, or all that `prove --json` printed. Exit 1 unless each holds."""
    with text_in(file, _LARGEST_FILE) as text:
        entries = _answers_in(text)
    if not entries:
        return checker.report(text.encode(), name_of(file), require_the_named_game)
    tally: Counter[str] = Counter()
    holding = []
    for finding in on_every_core("checking", _judge, entries, workers):
        tally[finding.outcome] += 1
        if finding.complaint:
            click.echo(finding.complaint)
        elif finding.outcome != UNDECIDED:
            holding.append(finding)
    _say_what_they_are_about(holding)
    click.echo(
        f"{tally[UNWINNABLE]:,} proof(s) and {tally[WINNABLE]:,} solution(s) hold, "
        f"{tally[_FAILED]:,} do not, and {tally[UNDECIDED]:,} game(s) are undecided"
    )
    return int(bool(tally[_FAILED]) or tally[UNDECIDED] == len(entries))


def _say_what_they_are_about(holding: Sequence[_Finding]) -> None:
    """The counts alone could pass for those of so many different deals, under any rules."""
    for rules, count in Counter(finding.rules for finding in holding).items():
        click.echo(f"{count:,} hold under {rules}")
    if others := sum(not finding.is_whole_deal for finding in holding):
        click.echo(f"{others:,} of those name no seed or deck, or start after some moves")
    if repeats := len(holding) - len({(finding.rules, finding.table) for finding in holding}):
        click.echo(f"{repeats:,} of those repeat an earlier game")


def _answers_in(text: str) -> Sequence[Value]:
    """Gives none if the text is one answer or is no JSON, which the checker then reports."""
    try:
        values = values_in(text)
    except InvalidInput:
        return []
    are_lines = values[1:] and re.search(r"^\ufeff?\{.*\}\s*$", text, re.MULTILINE)
    return values if values and (values[0].unit == "item" or are_lines) else []


def _judge(value: Value) -> _Finding:
    place = f"{value.unit} {value.number}"
    try:
        if not isinstance(data := value.read(), dict):
            raise InvalidInput(f"an answer is a JSON object, not {quoted(data)}")
        if (seed := dict(statements_in(data)).get("seed")) is not None:
            place += f", seed {quoted(seed)}"
        return _shown_by(data)
    except (ValueError, checker.NotProven) as fault:
        return _Finding(_FAILED, f"{place}: {fault}")


def _shown_by(data: dict[str, Any]) -> _Finding:
    answer = unwrap(data)
    if answer.verdict == UNDECIDED:
        return _Finding(UNDECIDED)
    rules, table = answer.rules or Rules(), answer.table_now()
    if answer.verdict == WINNABLE:
        if not table:
            raise InvalidInput(ONE_START)
        ending = table.copy()
        illegal = play(ending, rules, answer.solution or ()).error
        if illegal or not ending.won:
            raise checker.NotProven(f"its solution fails: {illegal or 'it does not win'}")
    else:
        proof = checker.read(data)
        proof.check()
        require_the_named_game(data, proof)
    is_whole_deal = bool(answer.seed or answer.deck) and not answer.moves
    verdict = WINNABLE if answer.verdict == WINNABLE else UNWINNABLE
    return _Finding(verdict, None, str(rules), str(table), is_whole_deal)
