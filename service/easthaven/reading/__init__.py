"""All that people bring, read into the strict notation of `rules`. Nothing is dropped in silence.

Input that has two readings raises InvalidInput. What is passed over is told to a `Note`.
"""

from collections.abc import Callable

Note = Callable[[str], None]
