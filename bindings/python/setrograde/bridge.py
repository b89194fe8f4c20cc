"""Double-dummy values of Bridge endings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _native


class ScoredCard(NamedTuple):
    """A legal card, and the tricks that it makes for the side that plays it."""

    card: str
    tricks: int


class Bound(NamedTuple):
    """An answer, and for each suit from spades the lowest rank that mattered: 2 to 14, or 15 if none did."""

    holds: bool
    lowest_ranks: list[int]


class Explanation(NamedTuple):
    """A set of endings with one value, as a deal with ``x`` for each card whose rank does not matter."""

    value: int
    deal: str
    endings: int
    cards_that_matter: list[str]


class Coverage(NamedTuple):
    """The most tricks up to which every ending is covered."""

    tricks: int
    no_trump_tricks: int


class Bridge:
    """A position is a deal in any notation, a strain, a leader, and any cards played so far, such as ``"DA H9"``."""

    def __init__(self, handle: _native.Handle) -> None:
        self._handle = handle

    def value(self, deal: str, strain: str, leader: str, played: str = "") -> int:
        """The tricks that the side to move takes, with the one in progress."""
        return self._handle.bridge_value((deal, strain, leader, played))

    def at_least(self, tricks: int, deal: str, strain: str, leader: str) -> Bound:
        """Whether the leader's side takes at least so many tricks."""
        return Bound(*self._handle.bridge_at_least((deal, strain, leader, ""), tricks))

    def explain(self, deal: str, strain: str, leader: str, played: str = "") -> Explanation:
        """The widest set that shares the value of an ending at the start of a trick."""
        return Explanation(*self._handle.bridge_explain((deal, strain, leader, played)))

    def moves(self, deal: str, strain: str, leader: str, played: str = "") -> list[ScoredCard]:
        """Every legal card, best first."""
        return [ScoredCard(*scored) for scored in self._handle.bridge_moves((deal, strain, leader, played))]

    def best_line(self, deal: str, strain: str, leader: str, played: str = "") -> list[str]:
        """Best play to the last card."""
        return self._handle.bridge_line((deal, strain, leader, played))

    def values(self, hands: ArrayLike, strains: ArrayLike, leaders: ArrayLike) -> NDArray[np.int8]:
        """The tricks that each leader's side takes, or ``UNKNOWN``. The GIL is released meanwhile.

        ``hands`` has a row for each deal, from North, with bit ``16 * suit + rank`` for a card. Suits and strains count
        from 0 for spades to 4 for no-trump, ranks from 2 to 14, and leaders from 0 for North.
        """
        return _batch.unpack(self._handle.bridge_values(_batch.pack(*_batch.hands(hands), strains, leaders)))

    def coverage(self) -> Coverage:
        """What the tables cover."""
        return Coverage(*self._handle.bridge_coverage())

    def preload(self, tricks: int) -> None:
        """Reads and checks the tables of up to so many tricks."""
        self._handle.bridge_preload(tricks)
