"""Draughts above the tables: solving positions, reviewing games and choosing moves."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple, cast

from . import _native
from ._fields import pick
from .draughts import Rules, Value
from .errors import InputError
from .tablebase import Tablebase

if TYPE_CHECKING:
    from . import answers


class Solution(NamedTuple):
    """What is proved for the side to move. ``value`` is ``None`` unless the bounds meet, and ``best`` is then a guess.

    They are under the rules that count moves if ``rules_checked``, and ``unlimited`` is what is proved without those.
    """

    fen: str
    value: Value | None
    at_least: Value
    at_most: Value
    best: str | None
    line: list[str]
    nodes: int
    warning: str | None
    unlimited: Value | None
    rules_checked: bool
    rule: answers.Rule | None


class Mistake(NamedTuple):
    """A move that changed the result for the side that made it. Plies count from 1, and ``fen`` is before the move.

    The ``right`` moves are proved to keep the value, and the ``unsettled`` ones may. ``move_number`` is the file's own.
    ``rule`` names the rule that counts moves, if the position after it is won but no longer fits that.
    """

    ply: int
    move: str
    fen: str
    before: Value
    after: Value
    right: list[str]
    unsettled: list[str]
    move_number: str
    rule: str | None


class Record(NamedTuple):
    """One game of a PDN file. It has the ``solution`` of its first position, or else an ``error``.

    If it was analysed, every position from ``settled_after`` plies on is settled, and ``mistakes`` has all that follow.
    Both are of the ``plies`` that could be followed: if there are more, ``stopped`` says where and why they end.
    Its ``game`` is the one that its tags name, or else the solver's. If a rule made it a draw, ``drawn_by`` names
    that, and no move past ``drawn_after`` plies is judged.
    """

    number: int
    file_line: int
    tags: dict[str, str]
    error: str | None
    solution: Solution | None
    settled_after: int | None
    mistakes: list[Mistake]
    game: str | None
    plies: int
    stopped: str | None
    drawn_after: int | None
    drawn_by: str | None


class Choice(NamedTuple):
    """A move, and the line that starts with it. ``value`` is proved, and ``score`` is a guess in hundredths of a man."""

    move: str
    line: list[str]
    value: Value | None
    score: int


def _record(answer: answers.GameAnswer) -> Record:
    if "error" in answer:
        return pick(Record, answer, mistakes=[], plies=0)
    mistakes = [pick(Mistake, mistake) for mistake in answer.get("mistakes", [])]
    return pick(Record, answer, solution=pick(Solution, answer), mistakes=mistakes)


class DraughtsSolver:
    """Searches one draughts game down to whatever ``tables`` have, and works without. ``seconds`` is for each position.

    Batches run on ``threads`` threads, or on every core for 0, and each remembers up to ``memory`` bytes. Calls release
    the GIL, and those on one solver take turns. A FEN may end in a clock, such as ``:H28``.
    """

    def __init__(
        self,
        game: str = "checkers",
        tables: Tablebase | None = None,
        *,
        threads: int = 0,
        memory: int = 256 << 20,
        rules: Rules = "federation",
    ) -> None:
        self._searcher = _native.Searcher(game, tables._handle if tables else None, memory, threads, rules)

    def solve(self, fen: str, seconds: float = 1.0) -> Solution:
        """Proves what it can of a position."""
        return self.solve_all([fen], seconds)[0]

    def solve_all(self, fens: Iterable[str], seconds: float = 1.0) -> list[Solution]:
        """The same for each position."""
        if isinstance(fens, str):
            raise InputError("solve_all takes several positions: use solve for one")
        return [
            pick(Solution, json.loads(line)) for line in self._searcher.solve_texts(list(fens), seconds).splitlines()
        ]

    def choose_move(self, fen: str, moves: Sequence[str] = (), seconds: float = 1.0) -> Choice:
        """A move to play after ``moves``. Keep one solver for a game, so that it follows its proofs."""
        line, value, score = self._searcher.choose_move(fen, moves, seconds)
        return Choice(line[0], line, cast("Value | None", value), score)

    def records(self, path: str | PathLike[str], seconds: float = 1.0, *, analyse: bool = False) -> Iterator[Record]:
        """Solves the games of a PDN file, a few at a time. With ``analyse`` it finds their mistakes."""
        reader = _native.Reader(self._searcher, path)
        while records := reader.read(self._searcher, analyse=analyse, seconds=seconds):
            yield from (_record(json.loads(record.answer)) for record in records if record.answer)

    def to_pdn(self, path: str | PathLike[str], seconds: float = 1.0) -> Iterator[bytes]:
        """The pieces of a PDN file, with its mistakes as comments and everything else kept."""
        reader = _native.Reader(self._searcher, path)
        while records := reader.read(self._searcher, annotate=True, seconds=seconds):
            yield b"".join(record.text for record in records)
