"""What building, copying and verifying have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any, NamedTuple

from . import _native
from .errors import InputError


class Progress(NamedTuple):
    """How far a build has come."""

    fraction: float
    shards_done: int
    shards: int
    states_a_second: float
    seconds_left: float | None


@contextmanager
def machine(
    directory: str | PathLike[str], threads: int | None, memory: int | None, progress: Callable[[Progress], object]
) -> Iterator[_native.Machine]:
    """The settings of some long work. A number that the native half cannot hold is bad input."""

    def watch(*now: Any) -> object:
        return progress(Progress(*now))

    try:
        yield _native.Machine(directory, threads, memory, watch)
    except OverflowError as error:
        raise InputError(f"a number is out of range ({error}): give a small positive one") from error
