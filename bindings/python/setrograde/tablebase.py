"""The handle on directories of tables."""

from os import PathLike
from typing import NamedTuple

from . import _native
from .bridge import Bridge
from .draughts import Draughts


class Counters(NamedTuple):
    """How probes have fared, how often a block was loaded, and the bytes kept now."""

    hits: int
    misses: int
    errors: int
    loads: int
    memory: int


class Tablebase:
    """The tables of every game in one or more directories. Share one among all threads.

    ``memory`` limits what is unpacked or preloaded. Without ``mmap`` files are read, as suits a network file system.
    """

    def __init__(
        self, directory: str | PathLike[str], *others: str | PathLike[str], memory: int = 1 << 30, mmap: bool = True
    ) -> None:
        self._handle = _native.Handle(directory, others, memory, mmap, True)
        self.bridge = Bridge(self._handle)

    def draughts(self, game: str = "checkers") -> Draughts:
        """The tables of a draughts game."""
        return Draughts(self._handle, game)

    def counters(self) -> Counters:
        """How probes have fared so far."""
        return Counters(*self._handle.counters())
