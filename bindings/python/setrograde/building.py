"""Making tables."""

from collections.abc import Callable
from os import PathLike
from typing import Literal, NamedTuple, SupportsIndex

from . import _native
from ._machine import Progress, machine
from .draughts import Metric, Rules


class Built(NamedTuple):
    """What a build did."""

    shards_built: int
    shards_kept: int
    size: int
    seconds: float


class Copied(NamedTuple):
    """What a copy did. It has neither the ``unfinished`` tables nor those ``left_out`` to fit a size."""

    tables: int
    files_written: int
    files_kept: int
    size: int
    unfinished: list[str]
    left_out: list[str]


def _given(sizes: dict[str, int | None]) -> dict[str, SupportsIndex]:
    return {name: size for name, size in sizes.items() if size is not None}


def build(
    game: str,
    directory: str | PathLike[str],
    *,
    metric: Metric = "wdl",
    method: Literal["setrograde", "retrograde"] = "setrograde",
    only: str | None = None,
    form: Literal["packed", "engine"] | None = None,
    rules: Rules | None = None,
    fit: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
    shard_size: int | None = None,
    **sizes: int | None,
) -> Built:
    """Builds whatever is missing, as ``setrograde build`` does.

    Each game takes the sizes that ``games()`` lists for it, such as ``tricks=4`` or ``stones=12``.
    Bridge ends in the engine form up to 5 tricks, and packed above that, unless ``form`` names one for all.
    In draughts, ``rules="none"`` leaves out what the rules that count moves need. ``fit`` is as for ``copy``.
    ``progress`` is called several times a second. An exception in it, or Ctrl-C, stops the build with its work saved.
    """
    with machine(directory, threads, memory, progress) as settings:
        part = _native.Part(game, _given(sizes), metric, method, only, form, rules)
        return Built(*_native.build(settings, part, shard_size, fit))


def copy(
    game: str,
    directory: str | PathLike[str],
    into: str | PathLike[str],
    *,
    metric: Metric | None = None,
    method: Literal["setrograde", "retrograde"] | None = None,
    only: str | None = None,
    form: Literal["packed", "engine"] | None = None,
    rules: Rules | None = None,
    fit: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
    **sizes: int | None,
) -> Copied:
    """Copies what ``build`` makes with the same keywords, or all of a game, as ``setrograde copy`` does.

    With ``fit``, it writes the quickest set of at most so many bytes. That has every position if it can.
    """
    with machine(directory, threads, memory, progress) as settings:
        part = _native.Part(game, _given(sizes), metric, method, only, form, rules)
        return Copied(*_native.copy(settings, part, into, fit))


def convert(
    directory: str | PathLike[str],
    to: Literal["packed", "engine"],
    *,
    game: str = "bridge",
    into: str | PathLike[str] | None = None,
    tricks: int | None = None,
    fit: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
) -> None:
    """Changes the form of Bridge or draughts tables, as ``setrograde convert`` does.

    With ``into``, it writes a directory that stands alone. ``tricks`` is for Bridge. ``fit`` is as for ``copy``,
    but deletes no table.
    ``progress`` is as for ``build``.
    """
    with machine(directory, threads, memory, progress) as settings:
        _native.convert(settings, game, to, into, tricks, fit)


def manifest(directory: str | PathLike[str]) -> None:
    """Writes the directory's records again from the tables that are there, as ``setrograde manifest`` does."""
    _native.manifest(directory)
