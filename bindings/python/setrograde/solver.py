"""A double-dummy solver for Bridge positions of any size."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _native
from .bridge import ScoredCard
from .errors import InputError
from .tablebase import Tablebase


class PlayedCard(NamedTuple):
    """A card, the tricks for declarer's side with best play after it, and what it cost its own side."""

    player: str
    card: str
    declarer_tricks: int
    cost: int


class Analysis(NamedTuple):
    """The tricks for the side that did not lead first, before any card, and then each card."""

    declarer_tricks: int
    cards: list[PlayedCard]


class ParContract(NamedTuple):
    """A contract at the lowest level that gives the par score. A doubled sacrifice has negative overtricks."""

    level: int
    strain: str
    declarers: str
    overtricks: int


class Par(NamedTuple):
    """The score for North-South, and the contracts that give it."""

    score: int
    contracts: list[ParContract]


class Mistake(NamedTuple):
    """A cell that a file's own double-dummy tag has wrong."""

    tag: str
    strain: str
    declarer: str
    stated: int


class Board(NamedTuple):
    """One board of a file. It has either ``tricks``, as from ``Solver.table``, or an ``error``."""

    number: int
    line: int
    name: str | None
    deal: str | None
    error: str | None
    dealer: str | None
    vulnerable: str | None
    contract: str | None
    declarer: str | None
    play: list[str]
    warnings: list[str]
    tricks: NDArray[np.int8] | None
    mistakes: list[Mistake]


class Solver:
    """Stops at those of ``tables`` that are in place, and works without. Positions are as for ``Tablebase.bridge``.

    Batches run on ``threads`` threads, or on every core for 0, and each remembers up to ``memory`` bytes. Calls release
    the GIL, and those on one solver take turns.
    """

    def __init__(self, tables: Tablebase | None = None, *, threads: int = 0, memory: int = 256 << 20) -> None:
        self._pool = _native.Pool(tables._handle if tables else None, memory, threads)

    def value(self, deal: str, strain: str, leader: str, played: str = "") -> int:
        """The tricks that the side to move takes, with the one in progress."""
        return self._pool.values([(deal, strain, leader, played)])[0]

    def values(self, positions: Iterable[tuple[str, str, str] | tuple[str, str, str, str]]) -> NDArray[np.int8]:
        """The value of each deal, strain, leader and, if given, cards played."""
        rows = [(deal, strain, leader, "".join(played)) for deal, strain, leader, *played in positions]
        return _batch.unpack(self._pool.values(rows))

    def moves(self, deal: str, strain: str, leader: str, played: str = "") -> list[ScoredCard]:
        """Every legal card, best first."""
        return [ScoredCard(*scored) for scored in self._pool.moves((deal, strain, leader, played))]

    def best_line(self, deal: str, strain: str, leader: str, played: str = "") -> list[str]:
        """Best play to the last card."""
        return self._pool.line((deal, strain, leader, played))

    def table(self, deal: str) -> NDArray[np.int8]:
        """The tricks for declarer's side: a row for each of S, H, D, C and NT, and a column for each of N, E, S, W."""
        return self.tables([deal]).reshape(5, 4)

    def tables(self, deals: Iterable[str]) -> NDArray[np.int8]:
        """The table of each deal."""
        return _batch.unpack(self._pool.tables(list(deals))).reshape(-1, 5, 4)

    def analyse(self, deal: str, strain: str, leader: str, played: str) -> Analysis:
        """The value after each card that was played."""
        tricks, cards = self._pool.analyse((deal, strain, leader, played))
        return Analysis(tricks, [PlayedCard(*card) for card in cards])

    def boards(self, path: str | PathLike[str]) -> Iterator[Board]:
        """Solves the boards of a PBN or LIN file, a few at a time."""
        reader = _native.Reader(path)
        while records := self._pool.read(reader):
            for board, tricks, mistakes, _ in records:
                if board:
                    place, deal, conditions, play = board
                    table = _batch.unpack(tricks).reshape(5, 4) if tricks else None
                    yield Board(*place, *deal, *conditions, *play, table, [Mistake(*cell) for cell in mistakes])

    def to_pbn(self, path: str | PathLike[str]) -> Iterator[bytes]:
        """The pieces of a PBN or LIN file as PBN, with an ``OptimumResultTable`` for each board that can be solved."""
        reader = _native.Reader(path)
        while records := self._pool.read(reader):
            yield b"".join(record[3] for record in records)


def par(table: ArrayLike, dealer: str = "N", vulnerable: str = "None") -> Par:
    """The par of a whole deal's table. ``vulnerable`` is None, NS, EW or All."""
    cells = np.ravel(table)
    if cells.size != 20 or not np.isin(cells, range(14)).all():
        raise InputError("a table is 20 numbers from 0 to 13: use the result of Solver.table")
    score, contracts = _native.par([int(cell) for cell in cells], dealer, vulnerable)
    return Par(score, [ParContract(*contract) for contract in contracts])
