"""Values in Awari, Chinese checkers and every other finite game."""

import json
from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._fields import pick

if TYPE_CHECKING:
    from . import answers

_NUMBERS: dict[object, int] = {"win": 1, "draw": 0, "loss": -1}


class ScoredMove(NamedTuple):
    """A legal move, its value for its side, what it gains at once, the position after it, and any distance."""

    move: str
    value: int
    reward: int
    position: str
    plies: int | None


class Finite:
    """A position is written as on the command line. A value is stones in Awari, and else 1, 0 or -1."""

    def __init__(self, handle: _native.Handle, game: str) -> None:
        self._handle = handle
        self._game = game

    def value(self, position: str) -> int:
        """The value for the side to move."""
        return self._handle.finite_value(self._game, position, False)[0]

    def distance(self, position: str) -> int | None:
        """The plies of best play to the end, from tables with the metric ``dtw``. Endless play has none."""
        return self._handle.finite_value(self._game, position, True)[1]

    def moves(self, position: str) -> list[ScoredMove]:
        """Every legal move, best first. Without distances, a move that keeps the value may make no progress."""
        answer: answers.FiniteAnswer = json.loads(self._handle.probe(self._game, position, line=False))
        return [pick(ScoredMove, move, value=_NUMBERS.get(move["value"], move["value"])) for move in answer["moves"]]

    def coverage(self) -> list[str]:
        """The names of the tables that are built."""
        return self._handle.finite_coverage(self._game)
