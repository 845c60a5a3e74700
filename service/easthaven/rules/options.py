"""The four rule options and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from easthaven.rules.errors import InvalidInput, shown

OPTIONS: dict[str, tuple[Any, ...]] = {
    "move": ("one_card", "runs", "face_up"),
    "space": ("kings", "any"),
    "deal": ("any_time", "kings_placed", "no_moves"),
    "foundation_return": (False, True),
}


@dataclass(frozen=True)
class Rules:
    """One of the 36 rule sets. The defaults are the `classic` preset."""

    move: str = "runs"
    space: str = "kings"
    deal: str = "kings_placed"
    foundation_return: bool = False

    def __post_init__(self) -> None:
        for option, values in OPTIONS.items():
            value = getattr(self, option)
            # The type matters as well, since 1 == True.
            if not isinstance(value, type(values[0])) or value not in values:
                allowed = ", ".join(str(each).lower() for each in values)
                raise InvalidInput(f"{shown(value)} is not one of {allowed}", option)

    @property
    def key(self) -> str:
        """The rules as the store's keys spell them, which must never change."""
        return f"{self.move} {self.space} {self.deal} {self.foundation_return:d}"

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def __str__(self) -> str:
        """The preset's name or the list of options; `parse_rules` reads either."""
        for name, preset in PRESETS.items():
            if preset == self:
                return name
        return ",".join(f"{option}={value}".lower() for option, value in vars(self).items())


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
                    f"{shown(option)} is no option: choose from {', '.join(OPTIONS)}"
                )
        return Rules(**value)
    if isinstance(value, str) and value in PRESETS:
        return PRESETS[value]
    raise InvalidInput(
        f"{shown(value)} is no preset: choose from {', '.join(PRESETS)}, or give options"
    )


def _option_list(text: str) -> dict[str, str | bool]:
    options: dict[str, str | bool] = {}
    for pair in filter(str.strip, text.split(",")):
        option, _, value = (part.strip() for part in pair.partition("="))
        if option in options:
            raise InvalidInput(f"{shown(option)} is given twice")
        options[option] = {"true": True, "false": False}.get(value.lower(), value)
    return options
