"""Checking tables."""

from __future__ import annotations

import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from . import _native
from ._fields import pick
from ._machine import Progress, machine

if TYPE_CHECKING:
    from . import answers

_Action = Literal["set aside", "remove", "build", "manifest"]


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

    action: _Action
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


class Comparison(NamedTuple):
    """The files that have a published hash, those that have another, and those of which nothing is published."""

    matched: list[str]
    different: list[str]
    unlisted: list[str]


class Report(NamedTuple):
    """What was checked and what was wrong, in the order in which to mend it."""

    passed: bool
    checks: list[Check]
    failures: list[Failure]
    notes: list[str]
    seed: int | None
    published: Comparison | None

    def __bool__(self) -> bool:
        """Whether it passed. As a mere tuple it would be true either way."""
        return self.passed


def _step(step: _native.Step) -> Step:
    arguments: dict[str, Any] = {}
    if part := step.part:
        arguments = {
            name: getattr(part, name) for name in ("game", "metric", "method", "only", "form", "rules")
        } | part.sizes
    return Step(cast(_Action, step.action), step.path, arguments)


def verify(
    directory: str | PathLike[str],
    game: str | None = None,
    *,
    level: Literal["bytes", "sample", "full"] = "sample",
    samples: int = 10_000,
    seed: int | None = None,
    only: str | None = None,
    against: str | PathLike[str] | None = None,
    published: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
) -> Report:
    """Checks one game, or all that have tables, as ``setrograde verify`` does. Damage is reported, not raised.

    With ``published``, each file is compared with the hashes of our own builds.
    ``progress`` follows the level ``full``. An exception in it, or Ctrl-C, stops that proof with its work saved.
    """
    with machine(directory, threads, memory, progress) as settings:
        text, repairs = _native.verify(settings, game, level, samples, seed, only, against, published)
    found: answers.Findings = json.loads(text)
    failures = [
        pick(Failure, failure, repair=[_step(step) for step in steps])
        for failure, steps in zip(found["failures"], repairs, strict=True)
    ]
    checks = [Check(**check) for check in found["checks"]]
    compared = Comparison(**found["published"]) if found["published"] else None
    return Report(found["passed"], checks, failures, found["notes"], found["seed"], compared)
