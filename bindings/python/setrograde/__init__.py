"""Builds and probes endgame databases for Bridge and checkers, and solves Bridge deals."""

from ._batch import UNKNOWN
from .building import Built, Progress, build, convert
from .errors import DamagedError, Error, InputError, MissingError, NotCoveredError, RefusedError
from .solver import Solver, par
from .tablebase import Tablebase

__all__ = [
    "UNKNOWN",
    "Built",
    "DamagedError",
    "Error",
    "InputError",
    "MissingError",
    "NotCoveredError",
    "Progress",
    "RefusedError",
    "Solver",
    "Tablebase",
    "build",
    "convert",
    "par",
]
