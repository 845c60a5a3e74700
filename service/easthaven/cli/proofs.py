"""`easthaven prove` and `easthaven check`."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import IO, Any, NamedTuple

import click

from easthaven import checker, quick_checker
from easthaven.analysis import proofs
from easthaven.cli.drawing import draw_verdict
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
from easthaven.cli.reading import blaming, from_json, name_of, text_of
from easthaven.library.inputs import game_from
from easthaven.library.questions import require_the_named_game
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.game import GameRecord, play
from easthaven.rules.notation import parse_moves
from easthaven.rules.options import parse_rules
from easthaven.rules.sheets import lines_in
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
            played = GameRecord(start.first_table(), given.rules, moves).played_out()[1]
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


class _Entry(NamedTuple):
    """One answer among many. It is read only when it is checked, so a bad one stops no other."""

    place: str
    read: Callable[[], Any]


class _Finding(NamedTuple):
    outcome: str  # the verdict that holds, or `_FAILED`
    complaint: str | None = None
    rules: str = ""
    table: str = ""  # in any form, since it serves only to find repeats
    is_whole_deal: bool = False  # whether the answer names a deal, and is about its start


@click.command()
@click.argument("file", type=INPUT)
@workers_option
def check(file: IO[bytes], workers: int | None) -> int:
    """Check the proof in FILE, or all that `prove --json` printed. Exit 1 unless each holds."""
    with blaming(file):
        text = text_of(file, _LARGEST_FILE)
    if not (entries := _entries_in(text)):
        return checker.report(
            text.encode(), name_of(file), require_the_named_game, quick_checker.check
        )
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


def _entries_in(text: str) -> Sequence[_Entry]:
    """Gives the items of an array or the lines of JSON, and none if the text is neither."""
    try:
        whole = from_json(text)
    except InvalidInput:
        lines = [(number, line.strip("\ufeff \t\r\n")) for number, line in lines_in(text)]
        entries = [_Entry(f"line {n}", partial(from_json, line)) for n, line in lines if line]
        return entries if entries[1:] and any(_is_an_object(line) for _, line in lines) else []
    items = whole if isinstance(whole, list) else []
    return [_Entry(f"item {n + 1}", partial(items.__getitem__, n)) for n in range(len(items))]


def _is_an_object(line: str) -> bool:
    return line.startswith("{") and line.endswith("}")


def _judge(entry: _Entry) -> _Finding:
    place, read = entry
    try:
        answer = read()
        if not isinstance(answer, dict):
            raise InvalidInput(f"an answer is a JSON object, not {quoted(answer)}")
        if (seed := _flattened(answer).get("seed")) is not None:
            place += f", seed {quoted(seed)}"
        return _shown_by(answer)
    except (ValueError, checker.NotProven) as fault:
        return _Finding(_FAILED, f"{place}: {fault}")


def _flattened(answer: dict[str, Any]) -> dict[str, Any]:
    """Gives a job's request and result side by side, as `prove` prints them."""
    request, result = answer.get("request"), answer.get("result")
    return request | result if isinstance(request, dict) and isinstance(result, dict) else answer


def _shown_by(answer: dict[str, Any]) -> _Finding:
    said = _flattened(answer)
    verdict, seed, deck, moves = map(said.get, ("verdict", "seed", "deck", "moves"))
    if verdict == UNDECIDED:
        return _Finding(UNDECIDED)
    if verdict == WINNABLE:
        game = game_from(seed, deck, said.get("table"), said.get("rules"), moves or [])
        rules, table = game.rules, game.table()
        ending = table.copy()
        illegal = play(ending, rules, parse_moves(said.get("solution") or [])).error
        if illegal or not ending.won:
            raise checker.NotProven(f"its solution fails: {illegal or 'it does not win'}")
        shown: object = table
    else:
        proof = checker.read(answer)
        quick_checker.check(proof)
        require_the_named_game(answer, proof)
        verdict, rules, shown = UNWINNABLE, parse_rules(proof.rules), proof.start
    is_whole_deal = (seed is not None or deck is not None) and not moves
    return _Finding(verdict, None, str(rules), str(shown), is_whole_deal)
