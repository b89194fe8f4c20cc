"""A double-dummy solver for Bridge positions of any size."""

import json
import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _native
from .bridge import ScoredCard
from .errors import InputError
from .odds import Extreme, Odds, Spread, _odds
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


class Misplay(NamedTuple):
    """A card that cost tricks, its place in the play from 1, and every card that would have cost none."""

    number: int
    player: str
    card: str
    cost: int
    right: list[str]


class Stop(NamedTuple):
    """The first card that was not followed, by its place in the play from 1, and why."""

    number: int
    cause: str


class Review(NamedTuple):
    """An analysis, its mistakes, and the tricks that each seat's cards cost in all, as far as any ``stop``."""

    analysis: Analysis
    mistakes: list[Misplay]
    lost: dict[str, int]
    stop: Stop | None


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


_Text = tuple[str, str, str] | tuple[str, str, str, str]


def _rows(
    hands: ArrayLike, strains: ArrayLike, leaders: ArrayLike, played: ArrayLike | None, tricks: ArrayLike = 0
) -> bytes:
    table = np.zeros((1, 0), np.uint8) if played is None else np.atleast_2d(played)
    if table.ndim != 2 or table.shape[1] > 3:
        raise InputError(f"played has the shape {table.shape}: give a row of up to three cards for each position")
    return _batch.pack(*_batch.hands(hands), strains, leaders, *table.T, *[0] * (3 - table.shape[1]), tricks)


def _tell_warnings(reader: _native.Reader) -> None:
    for warning in reader.take_warnings():
        warnings.warn(warning, stacklevel=3)


class Solver:
    """Stops at those of ``tables`` in the engine form, and works without. Positions are as for ``Tablebase.bridge``.

    Batches run on ``threads`` threads, or on every core for 0, and each remembers up to ``memory`` bytes. Calls release
    the GIL, and those on one solver take turns.

    Arrays of positions are as for ``Tablebase.bridge.values``. ``played`` has a row for each, of the cards on the table
    as ``16 * suit + rank``, and 0 for none. A single strain, leader or row of ``played`` serves for all. Positions with
    a hand in common, as a robot's layouts have, share what is learnt.
    """

    def __init__(self, tables: Tablebase | None = None, *, threads: int = 0, memory: int = 256 << 20) -> None:
        self._pool = _native.Pool(tables._handle if tables else None, memory, threads)

    def value(self, deal: str, strain: str, leader: str, played: str = "") -> int:
        """The tricks that the side to move takes, with the one in progress."""
        return self._pool.values([(deal, strain, leader, played)])[0]

    def values(
        self,
        positions: Iterable[_Text] | ArrayLike,
        strains: ArrayLike | None = None,
        leaders: ArrayLike | None = None,
        played: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """The value of each deal, strain, leader and, if given, cards played; or of each row of an array of hands."""
        if strains is not None and leaders is not None:
            rows = _rows(cast(ArrayLike, positions), strains, leaders, played)
            return _batch.unpack(_native.solve_values(self._pool, rows))
        if strains is not None or leaders is not None or played is not None:
            raise InputError("an array of hands needs both strains and leaders")
        texts = cast(Iterable[_Text], positions)
        return _batch.unpack(
            self._pool.values([(deal, s, leader, "".join(cards)) for deal, s, leader, *cards in texts])
        )

    def at_least(
        self,
        tricks: ArrayLike,
        hands: ArrayLike,
        strains: ArrayLike,
        leaders: ArrayLike,
        played: ArrayLike | None = None,
    ) -> NDArray[np.bool_]:
        """For each position of an array, whether the side to move takes at least its number of tricks."""
        rows = _rows(hands, strains, leaders, played, tricks)
        return _batch.unpack(_native.solve_at_least(self._pool, rows)).astype(np.bool_)

    def all_moves(
        self, hands: ArrayLike, strains: ArrayLike, leaders: ArrayLike, played: ArrayLike | None = None
    ) -> NDArray[np.int8]:
        """The tricks after each card, at ``[position, suit, rank]``. A card that may not be played has -1."""
        rows = _rows(hands, strains, leaders, played)
        return _batch.unpack(_native.solve_moves(self._pool, rows)).reshape(-1, 4, 16)

    def odds(
        self,
        deal: str,
        strain: str,
        leader: str,
        played: str = "",
        *,
        hidden: str | None = None,
        given: str = "",
        samples: int = 200,
        seed: int = 1,
        blind: bool = False,
        seconds: float = 5.0,
    ) -> Odds:
        """The chances where each hand that is ``-`` is hidden. The keywords are the options of ``setrograde odds``."""
        if not (0 <= samples < 1 << 32 and 0 <= seed < 1 << 64):
            raise InputError("the samples or the seed are out of range: give from 1 to 1000000 samples, and 64 bits")
        asked = {"hidden": hidden, "given": given, "samples": samples, "seed": seed, "blind": blind, "seconds": seconds}
        return _odds(json.loads(_native.odds(self._pool, (deal, strain, leader, played), dict(asked))))

    def spread(self, deal: str, strain: str, leader: str, played: str = "") -> Spread:
        """The fewest and the most tricks of a deal with x's. Where those are equal, ``value`` takes such a deal too."""
        (fewest, most), proved = _native.spread(self._pool, (deal, strain, leader, played))
        return Spread(Extreme(*fewest), Extreme(*most), proved)

    def moves(self, deal: str, strain: str, leader: str, played: str = "") -> list[ScoredCard]:
        """Every legal card, best first."""
        return [ScoredCard(*scored) for scored in self._pool.moves((deal, strain, leader, played))]

    def best_line(self, deal: str, strain: str, leader: str, played: str = "") -> list[str]:
        """Best play to the last card."""
        return self._pool.line((deal, strain, leader, played))

    def table(self, deal: str) -> NDArray[np.int8]:
        """The tricks for declarer's side: a row for each of S, H, D, C and NT, and a column for each of N, E, S, W."""
        return self.tables([deal]).reshape(5, 4)

    def tables(self, deals: Iterable[str] | NDArray[np.uint64]) -> NDArray[np.int8]:
        """The table of each deal, or of each row of an array of hands."""
        if isinstance(deals, np.ndarray) and deals.dtype.kind in "iu":
            cells = _native.solve_tables(self._pool, _rows(deals, 0, 0, None))
        else:
            cells = self._pool.tables(list(cast(Iterable[str], deals)))
        return _batch.unpack(cells).reshape(-1, 5, 4)

    def analyse(self, deal: str, strain: str, leader: str, played: str) -> Analysis:
        """The value after each card that was played."""
        tricks, cards = self._pool.analyse((deal, strain, leader, played))
        return Analysis(tricks, [PlayedCard(*card) for card in cards])

    def review(self, deal: str, strain: str, leader: str, played: str) -> Review:
        """The same, with the right cards at each mistake. It stops at a card that is mistyped or not legal."""
        found = json.loads(self._pool.review((deal, strain, leader, played)))
        analysis = Analysis(found["declarer_tricks"], [PlayedCard(**card) for card in found["cards"]])
        stop = Stop(**found["stop"]) if found["stop"] else None
        return Review(analysis, [Misplay(**mistake) for mistake in found["mistakes"]], found["lost"], stop)

    def boards(self, path: str | PathLike[str]) -> Iterator[Board]:
        """Solves the boards of a file, a few at a time. What is passed over between boards gives a Python warning."""
        reader = _native.Reader(path)
        while records := self._pool.read(reader):
            _tell_warnings(reader)
            for board, tricks, mistakes, _ in records:
                if board:
                    place, deal, conditions, play = board
                    table = _batch.unpack(tricks).reshape(5, 4) if tricks else None
                    yield Board(*place, *deal, *conditions, *play, table, [Mistake(*cell) for cell in mistakes])

    def to_pbn(self, path: str | PathLike[str]) -> Iterator[bytes]:
        """The pieces of a file as PBN, with an ``OptimumResultTable`` for each board that can be solved."""
        reader = _native.Reader(path)
        while records := self._pool.read(reader):
            _tell_warnings(reader)
            yield b"".join(record[3] for record in records)


def par(table: ArrayLike, dealer: str = "N", vulnerable: str = "None") -> Par:
    """The par of a whole deal's table. ``vulnerable`` is None, NS, EW or All."""
    cells = np.ravel(table)
    if cells.size != 20 or not np.isin(cells, range(14)).all():
        raise InputError("a table is 20 numbers from 0 to 13: use the result of Solver.table")
    score, contracts = _native.par([int(cell) for cell in cells], dealer, vulnerable)
    return Par(score, [ParContract(*contract) for contract in contracts])
