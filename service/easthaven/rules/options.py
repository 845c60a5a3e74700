"""The four rule options and their presets."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any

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


OPTIONS: dict[str, tuple[Any, ...]] = {
    "move": tuple(MoveRule),
    "space": tuple(SpaceRule),
    "deal": tuple(DealRule),
    "foundation_return": (False, True),
}


@dataclass(frozen=True, init=False)
class Rules:
    """One of the 36 rule sets. The defaults are the `classic` preset."""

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

    def is_among(self, **values: Collection[object]) -> bool:
        """Whether each option has a value that is named for it. An option left out has none."""
        return all(value in values.get(option, ()) for option, value in vars(self).items())

    def __str__(self) -> str:
        """The preset's name or the list of options; `parse_rules` reads either."""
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
