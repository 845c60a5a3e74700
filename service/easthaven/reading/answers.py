"""Our own answers read back, and the files that may hold one in place of moves or a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from easthaven.reading.cards import parse_deck
from easthaven.reading.files import Note, from_json, is_json
from easthaven.reading.moves import VERDICT_LINE, parse_moves, parse_without_undos
from easthaven.reading.tables import SOLVITAIRES_COLUMNS, could_be_a_deck, parse_table
from easthaven.rules.errors import IllegalMove, InvalidInput, faults_within, quoted
from easthaven.rules.game import GameRecord
from easthaven.rules.notation import Move
from easthaven.rules.options import Rules, parse_rules
from easthaven.rules.seeds import parse_seed, start_of
from easthaven.rules.table import Table

_TWO_GAMES = "so it names two games: keep one, or ask for the answer again"
_READERS: dict[str, Callable[[Any], Any]] = {
    "seed": lambda seed: parse_seed(str(seed) if type(seed) is int else seed),
    "deck": parse_deck,
    "table": parse_table,
    "proven": parse_table,
    "rules": parse_rules,
    "moves": parse_moves,
    "solution": parse_without_undos,
    **dict.fromkeys(("verdict", "state", "position", "winnable_until"), lambda value: value),
}


@dataclass(frozen=True)
class Answer:
    """What a file says of its one game. Whatever it does not say is None."""

    seed: str | None = None
    deck: Sequence[str] | None = None
    table: Table | None = None
    rules: Rules | None = None
    moves: Sequence[Move] | None = None  # from the start, to the table that the rest is about
    proven: Table | None = None  # the table of its proof
    solution: Sequence[Move] | None = None
    verdict: object = None
    state: object = None
    position: object = None
    winnable_until: object = None

    def starts(self) -> list[Table]:
        named = (self.seed and start_of(self.seed), self.deck and Table.from_deck(self.deck))
        return [start for start in (*named, self.table) if start]

    def table_now(self) -> Table | None:
        """Gives the table that the answer is about, if it names one."""
        if not (starts := self.starts()):
            return self.proven
        try:
            return GameRecord(starts[0], self.rules or Rules(), self.moves or ()).table()
        except IllegalMove as fault:
            raise InvalidInput(f"the game in the file cannot be played: {fault}") from None


def unwrap(data: object) -> Answer:
    """Gives the game that a result, a job or a proof names. Refuses one that names two."""
    said: dict[str, Any] = {}
    for name, written in statements_in(data):
        with faults_within(name):
            value = _READERS[name](written)
        first = said.setdefault(name, value)
        if name != "state" and first != value and str(first) != str(value):
            raise InvalidInput(f"the file gives two values for `{name}`, {_TWO_GAMES}")
    answer = Answer(**said)
    game = f"seed {quoted(answer.seed)} in the file" if answer.seed else "the file's game"
    if len({str(start) for start in answer.starts()}) > 1:
        raise InvalidInput(f"{game} is not the deck or the table beside it, {_TWO_GAMES}")
    if (answer.proven or answer.position) and (table := answer.table_now()):
        shown = (str(answer.proven or table), answer.position or table.position())
        if shown != (str(table), table.position()):
            raise InvalidInput(f"{game}, with its moves, leads to another table, {_TWO_GAMES}")
    return answer


def statements_in(data: object) -> Iterator[tuple[str, Any]]:
    """Gives all that is said of a game at any depth, so that no part can hide behind another."""
    parts = [("", data)]
    for held_as, part in parts:
        if isinstance(part, list):
            parts += [(held_as, item) for item in part]
        elif isinstance(part, dict):
            for name, value in _fields_of(held_as, part):
                if name not in _READERS:
                    parts.append((name, value))
                elif value is not None:
                    yield name, value


def _fields_of(held_as: str, part: dict[Any, Any]) -> list[tuple[str, Any]]:
    """Gives the fields under `Answer`'s names, with what a part says by leaving one out."""
    fields = [(str(name).strip().lower(), value) for name, value in part.items()]
    if "format" in part:
        return [("proven" if name == "table" else name, value) for name, value in fields]
    if "outcome" in part and not isinstance(part.get("moves"), list | str):  # a survey's row
        names = {"outcome": "state", "line": "solution", "moves": ""}
        return [(names.get(name, name), value) for name, value in fields]
    names_a_start = any(part.get(name) is not None for name in ("seed", "deck", "table"))
    if (names_a_start or held_as == "request") and part.get("moves") is None:
        fields.append(("moves", []))
    if ("rules" in part or held_as == "request") and part.get("rules") is None:
        fields.append(("rules", Rules()))
    return fields


def moves_in(text: str, note: Note) -> Answer:
    """Reads a file of moves. All of them are in `moves`, beside any game that the file names."""
    content = from_json(text) if is_json(text) else text
    if not isinstance(content, dict) or {"from", "to"} <= content.keys():
        moves = parse_moves([content] if isinstance(content, dict) else content, note)
        said = line.groupdict() if (line := VERDICT_LINE.search(text)) else {}
        seed = None if said.get("seed") in ("deck", "table") else said.get("seed")
        rules = parse_rules(said["rules"]) if said.get("rules") else None
        return Answer(seed, rules=rules, moves=moves)
    answer = unwrap(content)
    if answer.winnable_until:
        raise InvalidInput("a review's solution starts in the middle of its game")
    if answer.solution is not None:
        before = () if answer.winnable_until == 0 else answer.moves or ()
        return replace(answer, moves=[*before, *answer.solution])
    # In a job or beside a verdict, `moves` are only those that came before the question.
    if answer.verdict or "request" in content or not isinstance(content.get("moves"), list | str):
        state = answer.verdict or answer.state
        raise InvalidInput("this answer has no moves" + f": it says {quoted(state)}" * bool(state))
    return answer


def start_in(text: str) -> Answer:
    """Reads a table, a deck or an answer, and gives exactly one of `seed`, `deck` and `table`."""
    content = from_json(text) if is_json(text) else text
    if isinstance(content, list) or (isinstance(content, str) and could_be_a_deck(content)):
        return Answer(deck=parse_deck(content))
    if not isinstance(content, dict) or {"columns", SOLVITAIRES_COLUMNS} & content.keys():
        return Answer(table=parse_table(content))
    answer = unwrap(content)
    if not (table := answer.table_now()):
        raise InvalidInput("this answer names no game: it has no seed, deck, table or proof")
    if answer.moves or not (answer.seed or answer.deck):
        return Answer(table=table, rules=answer.rules)
    return Answer(answer.seed, None if answer.seed else answer.deck, rules=answer.rules)
