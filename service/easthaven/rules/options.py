"""The four rule options and their presets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

from easthaven.rules.errors import InvalidInput, quoted


class _Value(StrEnum):
    """A value of an option. Code that depends on one matches them all, so mypy finds any gap."""

    def __repr__(self) -> str:
        return repr(self.value)


class MoveRule(_Value):
    ONE_CARD = "one_card"
    RUNS = "runs"
    FACE_UP = "face_up"


class SpaceRule(_Value):
    KINGS = "kings"
    ANY = "any"


class DealRule(_Value):
    ANY_TIME = "any_time"
    KINGS_PLACED = "kings_placed"
    NO_MOVES = "no_moves"
    NO_SPACES = "no_spaces"


OPTIONS: dict[str, tuple[Any, ...]] = {
    "move": tuple(MoveRule),
    "space": tuple(SpaceRule),
    "deal": tuple(DealRule),
    "foundation_return": (False, True),
}


class Wording(NamedTuple):
    """What a front end can show for one value of an option."""

    label: str  # to follow the option's own label, as in a menu
    sentence: str


OPTION_LABELS = {
    "move": "What may move",
    "space": "An empty column takes",
    "deal": "The stock may be used",
    "foundation_return": "Cards may leave a foundation",
}
# The API does not start unless every value is here.
WORDING: dict[tuple[str, object], Wording] = {
    ("move", MoveRule.ONE_CARD): Wording(
        "One card at a time", "Only the top card of a column may move."
    ),
    ("move", MoveRule.RUNS): Wording(
        "Any run", "A run of cards, down in alternating colours, may move together."
    ),
    ("move", MoveRule.FACE_UP): Wording(
        "Any face-up card, with all on it", "Any face-up card may move, with all that lies on it."
    ),
    ("space", SpaceRule.KINGS): Wording("Only a King", "An empty column takes only a King."),
    ("space", SpaceRule.ANY): Wording("Any card", "An empty column takes any card."),
    ("deal", DealRule.ANY_TIME): Wording("At any time", "You may deal at any time."),
    ("deal", DealRule.KINGS_PLACED): Wording(
        "Once no King waits for a space",
        "You may not deal while a King that lies on other cards could move to an empty column.",
    ),
    ("deal", DealRule.NO_MOVES): Wording(
        "Only when no move is left",
        "You may not deal while a card can go to a foundation, a King to an empty column, or a "
        "card that is out of order onto another.",
    ),
    ("deal", DealRule.NO_SPACES): Wording(
        "Only when no column is empty", "You may not deal while any column is empty."
    ),
    ("foundation_return", False): Wording("No", "A card on its foundation stays there."),
    ("foundation_return", True): Wording("Yes", "A card may come back from its foundation."),
}


@dataclass(frozen=True, init=False)
class Rules:
    """A value for each option. The defaults are the `classic` preset."""

    move: MoveRule
    space: SpaceRule
    deal: DealRule
    foundation_return: bool

    def __init__(
        self,
        move: str = MoveRule.RUNS,
        space: str = SpaceRule.KINGS,
        deal: str = DealRule.KINGS_PLACED,
        foundation_return: bool = False,
    ) -> None:
        for option, value in zip(OPTIONS, (move, space, deal, foundation_return), strict=True):
            object.__setattr__(self, option, _value_of(option, value))

    def as_dict(self) -> dict[str, Any]:
        return {
            option: value if isinstance(value, bool) else str(value)
            for option, value in vars(self).items()
        }

    def stored_form(self) -> str:
        """Spells the rules for the store, as in `runs kings kings_placed 0`.

        Stored digests rest on this spelling. A new option must leave it as it is for the rule sets
        that exist already, and add a word only for its new values.
        """
        # These are unpacked so that a new option is an error here until it is spelt.
        move, space, deal, foundation_return = vars(self).values()
        return f"{move} {space} {deal} {foundation_return:d}"

    @staticmethod
    def from_stored_form(text: str) -> "Rules":
        return _BY_STORED_FORM[text]

    def is_among(self, **values: Collection[object]) -> bool:
        """Says whether each option has a value that is named for it. One left out has none."""
        return all(value in values.get(option, ()) for option, value in vars(self).items())

    def __str__(self) -> str:
        """Gives the preset's name or the list of options. `parse_rules` reads either."""
        for name, preset in PRESETS.items():
            if preset == self:
                return name
        return ",".join(f"{option}={value}".lower() for option, value in vars(self).items())


def _value_of(option: str, given: object) -> object:
    spelt = given.lower() if isinstance(given, str) else given
    for value in OPTIONS[option]:
        # The type matters as well, since 1 == True.
        if spelt == value and isinstance(given, str | bool):
            return value
    allowed = ", ".join(str(value).lower() for value in OPTIONS[option])
    raise InvalidInput(f"{quoted(given)} is not one of {allowed}", option)


DEFAULT_PRESET = "classic"
PRESETS = {
    "classic": Rules(),
    "open": Rules("runs", "any", "any_time", False),
    "one_card": Rules("one_card", "any", "any_time", False),
    "pysol": Rules("runs", "any", "any_time", True),
    "loose": Rules("face_up", "any", "any_time", False),
}
ALL_RULES = tuple(Rules(*values) for values in product(*OPTIONS.values()))
_BY_STORED_FORM = {rules.stored_form(): rules for rules in ALL_RULES}


def parse_rules(value: object) -> Rules:
    """Reads a preset's name, a mapping of options, or a list such as `space=any,move=runs`."""
    if isinstance(value, Rules):
        return value
    if isinstance(value, str) and "=" in value:
        value = _option_list(value)
    if isinstance(value, Mapping):
        for option in value:
            if option not in OPTIONS:
                raise InvalidInput(
                    f"{quoted(option)} is no option: choose from {', '.join(OPTIONS)}"
                )
        return Rules(**{option: given for option, given in value.items() if given is not None})
    if isinstance(value, str) and value.lower() in PRESETS:
        return PRESETS[value.lower()]
    raise InvalidInput(
        f"{quoted(value)} is no preset: choose from {', '.join(PRESETS)}, or give options"
    )


def _option_list(text: str) -> dict[str, str | bool]:
    options: dict[str, str | bool] = {}
    for pair in filter(str.strip, text.split(",")):
        option, _, value = (part.strip() for part in pair.partition("="))
        if option in options:
            raise InvalidInput(f"{quoted(option)} is given twice")
        options[option] = {"true": True, "false": False}.get(value.lower(), value)
    return options
