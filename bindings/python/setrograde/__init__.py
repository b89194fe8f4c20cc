"""Builds, probes and verifies endgame databases for Bridge, draughts and other games, and searches beyond them."""

from ._batch import NOT_CALM, UNKNOWN
from ._machine import Progress
from .building import Built, Copied, build, convert, copy, manifest
from .catalogue import Game, games
from .draughts_solver import DraughtsSolver
from .errors import DamagedError, Error, InputError, MissingError, NewerFormatError, NotCoveredError, RefusedError
from .odds import suit
from .solver import Solver, par
from .tablebase import Tablebase
from .verifying import Report, verify

__all__ = [
    "NOT_CALM",
    "UNKNOWN",
    "Built",
    "Copied",
    "DamagedError",
    "DraughtsSolver",
    "Error",
    "Game",
    "InputError",
    "MissingError",
    "NewerFormatError",
    "NotCoveredError",
    "Progress",
    "RefusedError",
    "Report",
    "Solver",
    "Tablebase",
    "build",
    "convert",
    "copy",
    "games",
    "manifest",
    "par",
    "suit",
    "verify",
]
