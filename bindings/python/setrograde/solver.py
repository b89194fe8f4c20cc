"""A double-dummy solver for Bridge positions of any size."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _native
from ._fields import pick
from .bridge import ScoredCard
from .errors import InputError
from .odds import Extreme, Odds, Spread, _odds
from .tablebase import Tablebase

if TYPE_CHECKING:
    from . import answers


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
    hands: object, strains: ArrayLike | None, leaders: ArrayLike | None, played: ArrayLike | None, tricks: ArrayLike = 0
) -> bytes:
    columns = cast("list[ArrayLike]", [*_batch.hands(cast(ArrayLike, hands)), strains, leaders])
    table = np.zeros((1, 0), np.uint8) if played is None else np.atleast_2d(played)
    if table.ndim != 2 or table.shape[1] > 3:
        raise InputError(f"played has the shape {table.shape}: give a row of up to three cards for each position")
    return _batch.pack(*columns, *table.T, *[0] * (3 - table.shape[1]), tricks)


def _deals(positions: Iterable[_Text] | ArrayLike) -> list[tuple[str, str, str, str]]:
    return [(deal, strain, leader, "".join(cards)) for deal, strain, leader, *cards in cast(Iterable[_Text], positions)]


def _are_arrays(strains: ArrayLike | None, leaders: ArrayLike | None, played: ArrayLike | None) -> bool:
    if strains is None and leaders is None and played is None:
        return False
    if strains is None or leaders is None:
        raise InputError("an array of hands needs both strains and leaders")
    return True


def _board(record: _native.Record, answer: answers.SolvedBoard, recorded: answers.BoardRecord) -> Board:
    return pick(
        Board,
        recorded,
        name=recorded["board"],
        deal=answer.get("deal"),
        error=record.no_table,
        play=cast("answers.RecordedBoard", recorded).get("play", []),
        tricks=None if record.no_table else np.array(answer["tricks"], np.int8).reshape(5, 4),
        mistakes=[Mistake(**cell) for cell in answer.get("wrong_cells", [])],
    )


class Solver:
    """Stops at those of ``tables`` in the engine form, and works without. Positions are as for ``Tablebase.bridge``.

    Batches run on ``threads`` threads, or on every core for 0, and each remembers up to ``memory`` bytes. Calls release
    the GIL, and those on one solver take turns.

    Arrays of positions are as for ``Tablebase.bridge.values``. ``played`` has a row for each, of the cards on the table
    as ``16 * suit + rank``, and 0 for none. A single strain, leader or row of ``played`` serves for all. Positions with
    a hand in common, as a robot's layouts have, share what is learnt.
    """

    def __init__(self, tables: Tablebase | None = None, *, threads: int = 0, memory: int = 256 << 20) -> None:
        self._searcher = _native.Searcher(None, tables._handle if tables else None, memory, threads)

    def value(self, deal: str, strain: str, leader: str, played: str = "") -> int:
        """The tricks that the side to move takes, with the one in progress."""
        return self._searcher.solve_deals([(deal, strain, leader, played)], False)[0]

    def values(
        self,
        positions: Iterable[_Text] | ArrayLike,
        strains: ArrayLike | None = None,
        leaders: ArrayLike | None = None,
        played: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """The value of each deal, strain, leader and, if given, cards played; or of each row of an array of hands."""
        if _are_arrays(strains, leaders, played):
            return _batch.unpack(_native.solve_values(self._searcher, _rows(positions, strains, leaders, played)))
        return _batch.unpack(self._searcher.solve_deals(_deals(positions), False))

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
        return _batch.unpack(_native.solve_at_least(self._searcher, rows)).astype(np.bool_)

    def all_moves(
        self,
        hands: Iterable[_Text] | ArrayLike,
        strains: ArrayLike | None = None,
        leaders: ArrayLike | None = None,
        played: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """The tricks after each card, at ``[position, suit, rank]``, of positions as for ``values``.

        A card that may not be played has -1.
        """
        if _are_arrays(strains, leaders, played):
            scores = _native.solve_moves(self._searcher, _rows(hands, strains, leaders, played))
        else:
            scores = self._searcher.solve_deals(_deals(hands), True)
        return _batch.unpack(scores).reshape(-1, 4, 16)

    def odds(
        self,
        deal: str,
        strain: str = "",
        leader: str = "",
        played: str = "",
        *,
        hidden: str | None = None,
        given: str = "",
        contract: str | Iterable[str] = (),
        vulnerable: str = "None",
        deals: str | PathLike[str] | None = None,
        write_deals: bool = False,
        samples: int = 200,
        seed: int = 1,
        double_dummy: bool = False,
        blind: bool = False,
        seconds: float | None = None,
    ) -> Odds:
        """The chances where each hand that is ``-`` is hidden. The keywords are the options of ``setrograde odds``.

        ``deals`` is the path of a file. With ``write_deals``, the answer's ``pbn`` is the text of one.
        """
        if not (0 <= samples < 1 << 32 and 0 <= seed < 1 << 64):
            raise InputError("the samples or the seed are out of range: give from 1 to 1000000 samples, and 64 bits")
        answer = self._searcher.odds(
            (deal, strain, leader, played),
            hidden=hidden,
            given=given,
            contract=contract if isinstance(contract, str) else ",".join(contract),
            vulnerable=vulnerable,
            deals=deals,
            write_deals=write_deals,
            samples=samples,
            seed=seed,
            double_dummy=double_dummy,
            blind=blind,
            seconds=seconds,
        )
        return _odds(json.loads(answer))

    def spread(self, deal: str, strain: str, leader: str, played: str = "") -> Spread:
        """The fewest and the most tricks of a deal with x's. Where those are equal, ``value`` takes such a deal too."""
        answer = json.loads(self._searcher.solve((deal, strain, leader, played)))
        if "proved" not in answer:
            return Spread(Extreme(answer["value"], deal), Extreme(answer["value"], deal), True)
        return Spread(Extreme(**answer["fewest"]), Extreme(**answer["most"]), answer["proved"])

    def _solve(self, position: tuple[str, str, str, str], *, line: bool) -> answers.BridgeAnswer:
        answer = json.loads(self._searcher.solve(position, line=line))
        if "moves" not in answer:
            raise InputError("a deal with x's has no cards to score: give each x a rank, or use spread")
        return cast("answers.BridgeAnswer", answer)

    def moves(self, deal: str, strain: str, leader: str, played: str = "") -> list[ScoredCard]:
        """Every legal card, best first."""
        moves = self._solve((deal, strain, leader, played), line=False)["moves"]
        return [ScoredCard(scored["move"], scored["value"]) for scored in moves]

    def best_line(self, deal: str, strain: str, leader: str, played: str = "") -> list[str]:
        """Best play to the last card."""
        return self._solve((deal, strain, leader, played), line=True)["line"]

    def table(self, deal: str) -> NDArray[np.int8]:
        """The tricks for declarer's side: a row for each of S, H, D, C and NT, and a column for each of N, E, S, W."""
        return self.tables([deal]).reshape(5, 4)

    def tables(self, deals: Iterable[str] | NDArray[np.uint64]) -> NDArray[np.int8]:
        """The table of each deal, or of each row of an array of hands."""
        if isinstance(deals, np.ndarray) and deals.dtype.kind in "iu":
            cells = _native.solve_tables(self._searcher, _rows(deals, 0, 0, None))
        else:
            cells = self._searcher.solve_texts(list(cast(Iterable[str], deals)))
        return _batch.unpack(cells).reshape(-1, 5, 4)

    def analyse(self, deal: str, strain: str, leader: str, played: str) -> Analysis:
        """The value after each card that was played."""
        review = self.review(deal, strain, leader, played)
        if review.stop:
            raise InputError(review.stop.cause)
        return review.analysis

    def review(self, deal: str, strain: str, leader: str, played: str) -> Review:
        """The same, with the right cards at each mistake. It stops at a card that is mistyped or not legal."""
        found: answers.Review = json.loads(self._searcher.solve((deal, strain, leader, played), analyse=True))
        analysis = Analysis(found["declarer_tricks"], [PlayedCard(**card) for card in found["cards"]])
        stop = Stop(**found["stop"]) if found["stop"] else None
        return Review(analysis, [Misplay(**mistake) for mistake in found["mistakes"]], found["lost"], stop)

    def _records(self, path: str | PathLike[str], *, annotate: bool) -> Iterator[_native.Record]:
        reader = _native.Reader(self._searcher, path)
        while records := reader.read(self._searcher, annotate=annotate):
            for record in records:
                for warning in record.warnings:
                    warnings.warn(warning, stacklevel=3)
                yield record

    def boards(self, path: str | PathLike[str]) -> Iterator[Board]:
        """Solves the boards of a file, a few at a time. What is passed over between boards gives a Python warning."""
        for record in self._records(path, annotate=False):
            if record.answer and record.recorded:
                yield _board(record, json.loads(record.answer), json.loads(record.recorded))

    def to_pbn(self, path: str | PathLike[str]) -> Iterator[bytes]:
        """The pieces of a file as PBN, with an ``OptimumResultTable`` for each board that can be solved."""
        for record in self._records(path, annotate=True):
            yield record.text


def par(table: ArrayLike, dealer: str = "N", vulnerable: str = "None") -> Par:
    """The par of a whole deal's table. ``vulnerable`` is None, NS, EW or All."""
    cells = np.ravel(table)
    if cells.size != 20 or not np.isin(cells, range(14)).all():
        raise InputError("a table is 20 numbers from 0 to 13: use the result of Solver.table")
    found: answers.Par = json.loads(_native.par([int(cell) for cell in cells], dealer, vulnerable))
    return Par(found["score"], [ParContract(**contract) for contract in found["contracts"]])
