"""`easthaven check`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import IO, Any, NamedTuple

import click

from easthaven import checker, quick_checker
from easthaven.analysis.games import ONE_START
from easthaven.cli.files import name_of, text_in
from easthaven.cli.many_deals import stop_on_signals, with_progress, workers_option
from easthaven.cli.options import INPUT
from easthaven.library.questions import require_the_named_game
from easthaven.machine import cores
from easthaven.parallel import in_chunks
from easthaven.reading.answers import statements_in, unwrap
from easthaven.reading.files import Value, values_in
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.game import play
from easthaven.rules.options import Rules
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE

_LARGEST_FILE = 256 * 1024 * 1024
_LARGEST_CHUNK = 4
_FAILED = "failed"
_NO_RULES = "as it names no rules (`prove --url` prints lines that do)"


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
        return checker.report(
            text.encode(), name_of(file), require_the_named_game, quick_checker.check
        )
    tally: Counter[str] = Counter()
    holding = []
    stop_on_signals()
    chunks = in_chunks(
        partial(_judge_some, entries), len(entries), workers or cores(), _LARGEST_CHUNK
    )
    for finding in with_progress("checking", len(entries), chunks):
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


def _judge_some(values: Sequence[Value], indexes: range) -> list[_Finding]:
    return [_judge(values[index]) for index in indexes]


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
            assumed = "" if answer.rules else f" under {rules}, {_NO_RULES}"
            raise checker.NotProven(f"its solution fails{assumed}: {illegal or 'it does not win'}")
    else:
        proof = checker.read(data)
        quick_checker.check(proof)
        require_the_named_game(data, proof)
    is_whole_deal = bool(answer.seed or answer.deck) and not answer.moves
    verdict = WINNABLE if answer.verdict == WINNABLE else UNWINNABLE
    return _Finding(verdict, None, str(rules), str(table), is_whole_deal)
