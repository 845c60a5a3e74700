"""Valid seeds that were probably meant as something else. The answer stays that of the seed."""

import os
import re
from collections.abc import Sequence

import click
from click.core import ParameterSource

from easthaven.analysis.games import Start
from easthaven.cli.files import note
from easthaven.reading.answers import Answer
from easthaven.reading.cards import unspaced_cards
from easthaven.reading.lists import is_a_range
from easthaven.rules.cards import CARDS
from easthaven.rules.errors import quoted
from easthaven.rules.notation import CARD_MOVES, DEAL
from easthaven.rules.options import DEFAULT_PRESET, PRESETS, Rules
from easthaven.rules.seeds import program_of

_A_FILES_ENDING = re.compile(r"\.(txt|json|jsonl|ndjson|csv|tsv|log|md|board)$", re.IGNORECASE)
_PYSOLS_OWN_NUMBER = re.compile("[0-9]{17,20}")
_A_RESPELT_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)+|[0-9.]{1,8}E[0-9]{1,2}", re.IGNORECASE)
_MS = re.compile("ms[0-9]+")
_WITHOUT_ITS_COLON = re.compile("(pysol|solvitaire)[-_.]?([0-9]+)", re.IGNORECASE)
_FEWEST_CARDS_OF_A_DECK = 10
_CARDS = {*CARDS, *(card.replace("T", "10") for card in CARDS)}


def note_misreadings(seeds: Sequence[str], rules: Rules) -> None:
    """Warns of the first seed that looks like something else, such as a file's name."""
    if len(seeds) >= _FEWEST_CARDS_OF_A_DECK and all(seed.upper() in _CARDS for seed in seeds):
        note("each card was taken for a seed. For a deck, use --deck, with quotes around it")
    for seed in seeds:
        if advice := _advice_on(seed, rules):
            note(f"{quoted(seed)} was taken for a seed, {advice}")
            break
    if program := next(filter(None, map(program_of, seeds)), None):
        note_default_rules(f"{program}'s")


def note_default_rules(of: str, meant: Rules = PRESETS["pysol"]) -> None:
    source = click.get_current_context().get_parameter_source("rules")
    if source is ParameterSource.DEFAULT and meant != PRESETS[DEFAULT_PRESET]:
        note(f"this is under the {DEFAULT_PRESET} rules; for {of} own, add --rules {meant}")


def note_another_game(file: Answer, starts: Sequence[Start], rules: Rules) -> None:
    own = {str(table) for table in file.starts()}
    if own and any(str(start.first_table()) not in own for start in starts):
        game = f"seed {quoted(file.seed)}" if file.seed else "the file's own deck or table"
        note(f"these moves are for {game}, and were played on another game")
    if file.rules and file.rules != rules:
        note(f"these moves were played under {rules}; for their own, add --rules {file.rules}")


def _advice_on(seed: str, rules: Rules) -> str | None:
    is_under_pysol = rules == PRESETS["pysol"]
    if _A_FILES_ENDING.search(seed) or (not seed.isdigit() and os.path.isfile(seed)):
        return (
            f"not a file. For a table or a deck in it, use --table {seed}; moves come after a "
            "seed, or with --moves"
        )
    if len(unspaced_cards(seed)) >= _FEWEST_CARDS_OF_A_DECK:
        return "not cards. For a deck, use --deck, or --decks in a survey"
    if _PYSOLS_OWN_NUMBER.fullmatch(seed.replace("-", "")) or (
        is_under_pysol and _MS.fullmatch(seed)
    ):
        return f"of our own shuffle. For PySolFC's game, write pysol:{seed}"
    if parts := _WITHOUT_ITS_COLON.fullmatch(seed):
        meant = f"{parts[1].lower()}:{parts[2]}"
        return f"of our own shuffle. For {program_of(meant)}'s game, write {meant}"
    if _A_RESPELT_NUMBER.fullmatch(seed):
        return "as it is written. It is another deal than any whole number's"
    if is_a_range(seed):
        return "not a range. For many deals, use --count"
    if seed.lower() == "solvitaire":
        return "of our own shuffle. For Solvitaire's deal N, write solvitaire:N"
    if seed.lower() in PRESETS:
        return f"not rules. For those, use --rules {seed}"
    if seed.upper() in CARD_MOVES or seed.lower() == DEAL:
        return "not a move. Moves go in a file, or in standard input for -"
    return None
