"""Checking tables."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from . import _native
from .building import Progress
from .errors import InputError


class Check(NamedTuple):
    """One kind of check. For a sample with no failure, ``rules_out`` is an error rate, at 95% confidence."""

    what: str
    checked: int
    failed: int
    unsettled: int
    rules_out: float | None


class Step(NamedTuple):
    """One step of a repair.

    ``set aside`` and ``remove`` are of ``path``, which is read-only. ``build`` is
    ``build(directory=..., **step.arguments)``, and ``manifest`` is ``manifest(directory)``.
    """

    action: Literal["set aside", "remove", "build", "manifest"]
    path: Path | None
    arguments: dict[str, Any]


class Failure(NamedTuple):
    """Something wrong with a file, and what mends it. A wrong value comes with its position."""

    file: str
    block: int | None
    cause: str
    position: str | None
    stored: str | None
    right: str | None
    repair: list[Step]


class Report(NamedTuple):
    """What was checked and what was wrong, in the order in which to mend it."""

    passed: bool
    checks: list[Check]
    failures: list[Failure]
    notes: list[str]
    seed: int | None

    def __bool__(self) -> bool:
        """Whether it passed. As a mere tuple it would be true either way."""
        return self.passed


def _step(step: _native._Step) -> Step:
    arguments: dict[str, Any] = {}
    if step["build"] is not None:
        game, keywords = step["build"]
        arguments = {"game": game, **keywords, **dict(keywords["sizes"])}
        del arguments["sizes"]
    return Step(step["action"], None if step["path"] is None else Path(step["path"]), arguments)


def verify(
    directory: str | PathLike[str],
    game: str | None = None,
    *,
    level: Literal["bytes", "sample", "full"] = "sample",
    samples: int = 10_000,
    seed: int | None = None,
    only: str | None = None,
    against: str | PathLike[str] | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
) -> Report:
    """Checks one game, or all that have tables, as ``setrograde verify`` does. Damage is reported, not raised.

    ``progress`` follows the level ``full``. An exception in it, or Ctrl-C, stops that proof with its work saved.
    """
    keywords: _native._VerifyKeywords = {
        "game": game,
        "level": level,
        "samples": samples,
        "seed": seed,
        "only": only,
        "against": against,
    }
    try:
        found = _native.verify(directory, keywords, threads, memory, lambda *now: progress(Progress(*now)))
    except OverflowError as error:
        raise InputError(f"samples, seed, threads or memory is out of range ({error}): give a positive one") from error
    checks = [Check(*check) for check in found["checks"]]
    failures = [Failure(*fields, [_step(step) for step in steps]) for fields, steps in found["repairs"]]
    return Report(not failures, checks, failures, found["notes"], found["seed"])
