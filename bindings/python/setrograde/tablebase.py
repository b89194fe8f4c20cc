"""The handle on directories of tables."""

import json
from os import PathLike
from typing import Any, NamedTuple

from . import _native
from .bridge import Bridge
from .draughts import Clock, Draughts, Metric, Rules, clock_text
from .finite import Finite

Row = dict[str, int | float | str | None]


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

    def finite(self, game: str) -> Finite:
        """The tables of Awari or Chinese checkers."""
        return Finite(self._handle, game)

    def probe(
        self,
        game: str,
        position: str,
        *,
        strain: str | None = None,
        leader: str | None = None,
        played: str | None = None,
        explain: bool = False,
        metric: Metric | None = None,
        clock: Clock | None = None,
        rules: Rules | None = None,
    ) -> dict[str, Any]:
        """For any game, what ``setrograde probe --json`` prints. A game refuses the keywords of another."""
        text = self._handle.probe(
            game,
            position,
            strain=strain,
            leader=leader,
            played=played,
            explain=explain,
            metric=metric,
            clock=clock_text(clock),
            rules=rules,
        )
        answer: dict[str, Any] = json.loads(text)
        return answer

    def stats(self, game: str) -> list[Row]:
        """What a game's tables hold, as ``setrograde stats`` gives it. With no tables there are no rows."""
        return self._rows(game, counts=False)

    def counts(self, game: str) -> list[Row]:
        """The exact number of positions of each value, as ``setrograde stats --counts`` gives it."""
        return self._rows(game, counts=True)

    def _rows(self, game: str, *, counts: bool) -> list[Row]:
        columns, rows = self._handle.sheet(game, counts)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def counters(self) -> Counters:
        """How probes have fared so far."""
        return Counters(*self._handle.counters())
