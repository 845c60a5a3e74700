"""The catalogue of rules, and rule sets as requests and answers spell them."""

from dataclasses import dataclass
from typing import Any

from marshmallow import fields

from easthaven.analysis.ease import DIFFICULTIES, grades_under
from easthaven.api.http.access import open_to_a_token
from easthaven.api.http.context import context
from easthaven.api.http.fields import TEXT, AnswerSchema, Parsed, Word, about
from easthaven.api.http.routing import Blueprint
from easthaven.api.http.vocabularies import ref
from easthaven.rules.options import (
    ALL_RULES,
    DEFAULT_PRESET,
    OPTION_LABELS,
    OPTIONS,
    PRESETS,
    WORDING,
    Rules,
    parse_rules,
)

DEFAULT_RULES = PRESETS[DEFAULT_PRESET]
# Generated clients name a module after this, and have the catalogue and replays in it.
TAG = "games"

routes = Blueprint("rules", __name__)

# `parse_rules` reads this, so it is only described here.
RULE_OPTIONS = {
    "type": "object",
    "description": "Options that are left out are those of `classic`.",
    "properties": {
        "move": {"anyOf": [ref("MoveRule"), {"type": "null"}]},
        "space": {"anyOf": [ref("SpaceRule"), {"type": "null"}]},
        "deal": {"anyOf": [ref("DealRule"), {"type": "null"}]},
        "foundation_return": {"type": ["boolean", "null"]},
    },
    "additionalProperties": False,
}


def rules_field() -> Parsed:
    description = (
        "A preset, `classic` by default; some options, as an object or as in "
        "`space=any,move=runs`; or the `rules` of an answer. Values may be in any letter case."
    )
    return Parsed(parse_rules, description, ref("Preset"), TEXT, ref("Rules"), ref("RuleOptions"))


class RulesSchema(AnswerSchema):
    move = Word("MoveRule", "Which cards can move together.", grows=True)
    space = Word("SpaceRule", "What an empty column takes.", grows=True)
    deal = Word("DealRule", "When the stock may be dealt.", grows=True)
    foundation_return = fields.Boolean(**about("Whether a card may leave its foundation."))


@dataclass(frozen=True)
class FewerGrades:
    rules: Rules
    grades: tuple[str, ...]
    missing: list[str]


@dataclass(frozen=True)
class Catalogue:
    default: str
    presets: dict[str, Rules]
    options: dict[str, tuple[Any, ...]]
    wording: dict[str, Any]
    grades: tuple[str, ...]
    missing_grades: list[FewerGrades]
    max_budget: int


class OptionValuesSchema(AnswerSchema):
    move = fields.List(Word("MoveRule", grows=True), required=True)
    space = fields.List(Word("SpaceRule", grows=True), required=True)
    deal = fields.List(Word("DealRule", grows=True), required=True)
    foundation_return = fields.List(fields.Boolean(), required=True)


class ValueWordingSchema(AnswerSchema):
    label = fields.String(**about("For a menu that has the option's label."))
    sentence = fields.String(**about("The rule, as it can be shown to a player."))


class OptionWordingSchema(AnswerSchema):
    label = fields.String(required=True)
    values = fields.Dict(
        fields.String(), fields.Nested(ValueWordingSchema), **about("By each value, as text.")
    )


class FewerGradesSchema(AnswerSchema):
    rules = fields.Nested(RulesSchema, required=True)
    grades = fields.List(Word("Difficulty", grows=True), **about("Those that can be had."))
    missing = fields.List(Word("Difficulty", grows=True), **about("Those that get a 422."))


class CatalogueSchema(AnswerSchema):
    default = fields.String(**about("The preset of a request that has no `rules`."))
    presets = fields.Dict(fields.String(), fields.Nested(RulesSchema), required=True)
    options = fields.Nested(OptionValuesSchema, required=True)
    wording = fields.Dict(
        fields.String(), fields.Nested(OptionWordingSchema), **about("Each option, in English.")
    )
    grades = fields.List(Word("Difficulty", grows=True), required=True)
    missing_grades = fields.List(
        fields.Nested(FewerGradesSchema), **about("The rule sets that do not have every grade.")
    )
    max_budget = fields.Integer(**about("The largest `budget` that your app may give."))


_MISSING_GRADES = [
    FewerGrades(rules, grades, [grade for grade in DIFFICULTIES if grade not in grades])
    for rules in ALL_RULES
    if (grades := grades_under(rules)) != DIFFICULTIES
]
_WORDING = {
    option: {
        "label": OPTION_LABELS[option],
        "values": {str(value).lower(): WORDING[option, value] for value in values},
    }
    for option, values in OPTIONS.items()
}


@routes.get("/v1/rules")
@open_to_a_token
@routes.operation("get_rules", "unauthorized", "store_unavailable", tags=[TAG])
@routes.response(200, CatalogueSchema)
def get_rules() -> Catalogue:
    """List the presets, options and grades, and your largest budget"""
    most = context().limits.max_budget
    return Catalogue(
        DEFAULT_PRESET, PRESETS, OPTIONS, _WORDING, DIFFICULTIES, _MISSING_GRADES, most
    )
