"""The two ways in which input can be wrong: it means nothing, or the rules forbid it."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

Item = TypeVar("Item")


class InvalidInput(ValueError):
    """Text that is no card, move, seed, deck, table, position or set of rules."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.message = message
        self.path = path  # where in a list or object the fault lies

    def within(self, *path: str | int) -> "InvalidInput":
        """Gives the same fault, with the path to it from further out."""
        return InvalidInput(self.message, *path, *self.path)

    def __str__(self) -> str:
        where = (f"item {step + 1}" if isinstance(step, int) else step for step in self.path)
        return ": ".join([*where, self.message])


class IllegalMove(ValueError):
    """A well-formed move that the rules forbid. `index` counts from 0.

    `move` is in our notation. One from a column that names no card is as it was sent.
    """

    def __init__(self, move: Any, code: str, message: str, index: int = 0) -> None:
        super().__init__(move, code, message, index)
        self.move = move
        self.code = code
        self.message = message
        self.index = index

    def __str__(self) -> str:
        return f"move {self.index + 1} ({self.move}) is illegal: {self.message}"

    def as_dict(self) -> dict[str, Any]:
        return {"index": self.index, "move": self.move, "code": self.code, "message": self.message}


@contextmanager
def faults_within(*path: str | int) -> Iterator[None]:
    """Puts this path before that of any fault in the input."""
    try:
        yield
    except InvalidInput as fault:
        raise fault.within(*path) from None


def quoted(value: object) -> str:
    """Quotes someone's input for a message: short, on one line and printable."""
    return reprlib.repr(value)


def parse_whole(value: object, least: int, most: int, *path: str | int) -> int:
    if type(value) is not int or not least <= value <= most:
        message = f"must be a whole number from {least} to {most}, not {quoted(value)}"
        raise InvalidInput(message, *path)
    return value


def parse_flag(value: object, *path: str | int) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(f"must be true or false, not {quoted(value)}", *path)
    return value


def parse_each(items: Sequence[Any], parse: Callable[[Any], Item]) -> list[Item]:
    parsed = []
    for index, item in enumerate(items):
        try:
            parsed.append(parse(item))
        except InvalidInput as fault:
            raise fault.within(index) from None
    return parsed


def fields_of(value: object, names: tuple[str, ...], *path: str | int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidInput(f"must be an object with {', '.join(names)}, not {quoted(value)}", *path)
    for name in (*value, *names):
        if name not in names:
            raise InvalidInput(f"is not one of {', '.join(names)}", *path, name)
        if name not in value:
            raise InvalidInput("is required", *path, name)
    return value
