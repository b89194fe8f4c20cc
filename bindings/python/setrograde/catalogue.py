"""The games."""

from typing import NamedTuple

from . import _native


class Game(NamedTuple):
    """Its ``family`` is ``bridge``, ``draughts`` or ``finite``, and its ``sizes`` are keywords of ``build``."""

    name: str
    title: str
    family: str
    sizes: list[str]


def games() -> list[Game]:
    """Every game that can be built, probed, verified and counted."""
    return [Game(*game) for game in _native.games()]
