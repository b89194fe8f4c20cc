"""Values and distances in checkers and its variants."""

import json
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _native

Value = Literal["win", "draw", "loss"]
Metric = Literal["wdl", "dtc", "dtw"]


class Outcome(NamedTuple):
    """The result for the side to move. A draw, and the metric ``wdl``, have no plies."""

    value: Value
    plies: int | None


class ScoredMove(NamedTuple):
    """A legal move, its result for the side that makes it, and the position after it."""

    move: str
    value: Value
    plies: int | None
    fen: str


class Coverage(NamedTuple):
    """Every position of up to ``pieces`` is covered, and none past the other two."""

    pieces: int
    most_pieces: int
    most_a_side: int


class Draughts:
    """A position is a PDN FEN. Where no metric is named, the one that says most is used."""

    def __init__(self, handle: _native.Handle, game: str) -> None:
        self._handle = handle
        self._game = game

    def value(self, fen: str) -> Value:
        """The result for the side to move."""
        return self.outcome(fen, "wdl").value

    def outcome(self, fen: str, metric: Metric | None = None) -> Outcome:
        """The result, with its distance."""
        return Outcome(*self._handle.draughts_outcome((self._game, fen, metric)))

    def moves(self, fen: str, metric: Metric | None = None) -> list[ScoredMove]:
        """Every legal move, best first. By ``wdl``, a move that keeps a win may make no progress."""
        moves = self._handle.draughts_moves((self._game, fen, metric))
        return [ScoredMove(move, *outcome, after) for move, outcome, after in moves]

    def best_line(self, fen: str, metric: Metric = "dtw") -> list[str]:
        """Best play to the end of the game. A draw has no line."""
        return self._handle.draughts_line((self._game, fen, metric))

    def values(
        self, black: ArrayLike, white: ArrayLike, kings: ArrayLike, white_to_move: ArrayLike
    ) -> NDArray[np.int8]:
        """For each position 1, 0 or -1, or ``UNKNOWN``. Bit n - 1 is square n. The GIL is released meanwhile."""
        return _batch.unpack(self._handle.draughts_values(self._game, _batch.pack(black, white, kings, white_to_move)))

    def calm_value(self, fen: str) -> Value | None:
        """The result if neither side has a capture, by one read and no search. Otherwise ``None``, at once."""
        return self._handle.draughts_calm_value(self._game, fen)

    def calm_values(
        self, black: ArrayLike, white: ArrayLike, kings: ArrayLike, white_to_move: ArrayLike
    ) -> NDArray[np.int8]:
        """As ``values``, but a position in which either side has a capture gives ``NOT_CALM``."""
        rows = _batch.pack(black, white, kings, white_to_move)
        return _batch.unpack(self._handle.draughts_calm_values(self._game, rows))

    def dump(
        self,
        part: str,
        metric: Metric | None = None,
        *,
        only_move: bool = False,
        zugzwang: bool = False,
        min_plies: int | None = None,
        limit: int | None = None,
    ) -> list[dict[str, Any]]:
        """The positions of a slice such as ``1m2k-0m3k``, as ``setrograde dump --json`` gives them, up to a limit."""
        filters: _native._Filters = {"only_move": only_move, "zugzwang": zugzwang, "min_plies": min_plies}
        return [json.loads(line) for line in self._handle.draughts_dump((self._game, part, metric), filters, limit)]

    def coverage(self, metric: Metric = "wdl") -> Coverage:
        """What the tables of a metric cover."""
        return Coverage(*self._handle.draughts_coverage(self._game, metric))

    def preload(self, pieces: int, *, captures: bool = False) -> None:
        """Unpacks and keeps the values of up to so many pieces. With ``captures`` it is slower, and probes faster."""
        self._handle.draughts_preload(self._game, pieces, captures)
