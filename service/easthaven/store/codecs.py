"""How requests, results and tables are stored as JSON.

A dataclass is stored under the names of its fields, so those names are the store's format.
"""

import json
from typing import Any

from cattrs import Converter

from easthaven.rules.notation import Move
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

compact_json = json.JSONEncoder(separators=(",", ":")).encode


def written_table(table: Table) -> list[Any]:
    return [table.columns, table.hidden, table.foundations, table.stock]


def written(value: object) -> str:
    return compact_json(_CONVERTER.unstructure(value))


def read(stored: str | bytes, as_type: Any) -> Any:
    return _CONVERTER.structure(json.loads(stored), as_type)


_CONVERTER = Converter(detailed_validation=False)
_CONVERTER.register_unstructure_hook(Rules, Rules.stored_form)
_CONVERTER.register_structure_hook(Rules, lambda stored, _: Rules.from_stored_form(stored))
_CONVERTER.register_unstructure_hook(Table, written_table)
_CONVERTER.register_structure_hook(Table, lambda stored, _: Table(*stored))
# A job's moves have been played before they are stored, so each names its card.
_CONVERTER.register_structure_hook(Move, lambda stored, _: stored)
