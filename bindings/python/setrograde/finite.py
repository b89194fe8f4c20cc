"""Values in Awari, Chinese checkers and every other finite game."""

from typing import NamedTuple

from . import _native


class ScoredMove(NamedTuple):
    """A legal move, its value for the side that makes it, what it gains at once, and the position after it."""

    move: str
    value: int
    reward: int
    position: str


class Finite:
    """A position is written as on the command line. A value is stones in Awari, and else 1, 0 or -1."""

    def __init__(self, handle: _native.Handle, game: str) -> None:
        self._handle = handle
        self._game = game

    def value(self, position: str) -> int:
        """The value for the side to move."""
        return self._handle.finite_value(self._game, position)

    def moves(self, position: str) -> list[ScoredMove]:
        """Every legal move, best first. Without distances, a move that keeps the value may make no progress."""
        return [ScoredMove(*move) for move in self._handle.finite_moves(self._game, position)]

    def coverage(self) -> list[str]:
        """The names of the tables that are built."""
        return self._handle.finite_coverage(self._game)
