"""Values and distances in checkers and its variants."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _native
from ._fields import pick

if TYPE_CHECKING:
    from . import answers

Value = Literal["win", "draw", "loss"]
Metric = Literal["wdl", "dtc", "dtw"]
Rules = Literal["federation", "none"]
# The plies since the last capture or move of a man; or those, and a material rule's greater count.
Clock = int | Sequence[int]


def clock_text(clock: Clock | None) -> str | None:
    """As the command line takes it."""
    if clock is None:
        return None
    return ",".join(map(str, clock)) if isinstance(clock, Sequence) and not isinstance(clock, str) else str(clock)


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


class Verdict(NamedTuple):
    """The result for the side to move, under the rules that count moves and without them.

    ``moves`` keep the ``value``, and to play the first each time wins within the rules. ``rule`` is the one that is
    nearest to deciding. Unless ``rules_checked``, the tables lack the rules, and the two results are the same.
    """

    value: Value
    unlimited: Value
    rules_checked: bool
    rule: answers.Rule | None
    moves: list[str]


class Coverage(NamedTuple):
    """Every position of up to ``pieces`` is covered, and none past the other two."""

    pieces: int
    most_pieces: int
    most_a_side: int


class Draughts:
    """A position is a PDN FEN. Where no metric is named, the one that says most is used.

    Only ``verdict`` obeys the rules that count moves.
    """

    def __init__(self, handle: _native.Handle, game: str) -> None:
        self._handle = handle
        self._game = game

    def value(self, fen: str) -> Value:
        """The result for the side to move."""
        return self.outcome(fen, "wdl").value

    def outcome(self, fen: str, metric: Metric | None = None) -> Outcome:
        """The result, with its distance."""
        value, plies = self._handle.draughts_outcome((self._game, fen, metric))
        return Outcome(cast(Value, value), plies)

    def moves(self, fen: str, metric: Metric | None = None) -> list[ScoredMove]:
        """Every legal move, best first. By ``wdl``, a move that keeps a win may make no progress."""
        text = self._handle.probe(self._game, fen, metric=metric, rules="none", line=False)
        answer: answers.DraughtsAnswer = json.loads(text)
        return [pick(ScoredMove, move) for move in answer["moves"]]

    def verdict(self, fen: str, clock: Clock | None = None) -> Verdict:
        """The call for an engine's root. With no ``clock`` it is that of the FEN's ``H`` field, or 0."""
        text = self._handle.probe(self._game, fen, clock=clock_text(clock), line=False)
        answer: answers.DraughtsAnswer = json.loads(text)
        keeping = [move["move"] for move in answer["moves"] if move["value"] == answer["value"]]
        return pick(Verdict, answer, moves=keeping)

    def best_line(self, fen: str, metric: Metric = "dtw") -> list[str]:
        """Best play to the end of the game. A draw has no line."""
        return self._handle.draughts_line((self._game, fen, metric))

    def values(
        self, black: ArrayLike, white: ArrayLike, kings: ArrayLike, white_to_move: ArrayLike
    ) -> NDArray[np.int8]:
        """For each position 1, 0 or -1, or ``UNKNOWN``. Bit n - 1 is square n. The GIL is released meanwhile."""
        return _batch.unpack(self._handle.draughts_values(self._game, _batch.pack(black, white, kings, white_to_move)))

    def calm_value(self, fen: str) -> Value | None:
        """The result if neither side has a capture, by one read and no search.

        Otherwise ``None``, at once; and so for a position that the tables leave out to fit a size.
        """
        return cast(Value | None, self._handle.draughts_calm_value(self._game, fen))

    def calm_values(
        self, black: ArrayLike, white: ArrayLike, kings: ArrayLike, white_to_move: ArrayLike
    ) -> NDArray[np.int8]:
        """As ``values``, but a position that ``calm_value`` has no result for gives ``NOT_CALM``."""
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
    ) -> list[answers.DumpedPosition]:
        """The positions of a slice such as ``1m2k-0m3k``, as ``setrograde dump --json`` gives them, up to a limit."""
        lines = self._handle.draughts_dump((self._game, part, metric), only_move, zugzwang, min_plies, limit)
        return [json.loads(line) for line in lines]

    def coverage(self, metric: Metric = "wdl") -> Coverage:
        """What the tables of a metric cover."""
        return Coverage(*self._handle.draughts_coverage(self._game, metric))

    def preload(self, pieces: int, *, captures: bool = False) -> None:
        """Reads in the values of up to so many pieces. With ``captures`` it unpacks them, and probes are faster."""
        self._handle.draughts_preload(self._game, pieces, captures)
