"""Valid seeds that were probably meant as something else. The answer stays that of the seed."""

import os
import re

import click
from click.core import ParameterSource

from easthaven.cli.reading import MovesFile
from easthaven.rules.errors import quoted
from easthaven.rules.notation import CARD_MOVES, DEAL, unspaced_cards
from easthaven.rules.options import DEFAULT_PRESET, PRESETS, Rules
from easthaven.rules.seeds import is_pysol

_A_FILES_ENDING = re.compile(r"\.(txt|json|jsonl|ndjson|csv|tsv|log|md|board)$", re.IGNORECASE)
_PYSOLS_OWN_NUMBER = re.compile("[0-9]{17,20}")
_FEWEST_CARDS_OF_A_DECK = 10


def note(text: str) -> None:
    click.echo(f"easthaven: note: {text}", err=True)


def note_any_misreading(seed: str, rules: Rules) -> None:
    if advice := _advice_on(seed, rules):
        note(f"{quoted(seed)} was taken for a seed, {advice}")
    if is_pysol(seed):
        note_default_rules()


def note_default_rules() -> None:
    """For PySolFC's deals."""
    if click.get_current_context().get_parameter_source("rules") is ParameterSource.DEFAULT:
        note(f"this is under the {DEFAULT_PRESET} rules; for PySolFC's own, add --rules pysol")


def note_another_game(file: MovesFile, seed: str | None, rules: Rules) -> None:
    if seed and file.seed and file.seed != seed:
        note(f"these moves are for seed {quoted(file.seed)}, and were played on {quoted(seed)}")
    if file.rules and file.rules != rules:
        note(f"these moves were played under {rules}; for their own, add --rules {file.rules}")


def is_pysols_own_number(seed: str) -> bool:
    return bool(_PYSOLS_OWN_NUMBER.fullmatch(seed.replace("-", "")))


def _advice_on(seed: str, rules: Rules) -> str | None:
    if _A_FILES_ENDING.search(seed) or (os.path.isfile(seed) and not seed.isdigit()):
        return (
            f"not a file. For a table or a deck in it, use --table {seed}; moves come after a "
            "seed, or with --moves"
        )
    if len(unspaced_cards(seed)) >= _FEWEST_CARDS_OF_A_DECK:
        return "not cards. For a deck, use --deck"
    if is_pysols_own_number(seed) or (rules == PRESETS["pysol"] and re.fullmatch(r"ms\d+", seed)):
        return f"of our own shuffle. For PySolFC's game, write pysol:{seed}"
    if seed.lower() in PRESETS:
        return f"not rules. For those, use --rules {seed}"
    if seed.upper() in CARD_MOVES or seed.lower() == DEAL:
        return "not a move. Moves go in a file, or in standard input for -"
    return None
