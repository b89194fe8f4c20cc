"""Making tables."""

from collections.abc import Callable
from os import PathLike
from typing import Any, Literal, NamedTuple

from . import _native
from .draughts import Metric
from .errors import InputError


class Progress(NamedTuple):
    """How far a build has come."""

    fraction: float
    shards_done: int
    shards: int
    states_a_second: float
    seconds_left: float | None


class Built(NamedTuple):
    """What a build did."""

    shards_built: int
    shards_kept: int
    size: int
    seconds: float


def build(
    game: str,
    directory: str | PathLike[str],
    *,
    tricks: int | None = None,
    pieces: int | None = None,
    per_side: int | None = None,
    metric: Metric = "wdl",
    method: Literal["setrograde", "retrograde"] = "setrograde",
    only: str | None = None,
    form: Literal["packed", "engine"] | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
    **sizes: int,
) -> Built:
    """Builds whatever is missing, as ``setrograde build`` does.

    Each game takes the sizes that ``games()`` lists for it, such as ``stones=12``.
    Bridge ends in the engine form up to 5 tricks, and packed above that, unless ``form`` names one for all.
    ``progress`` is called several times a second. An exception in it, or Ctrl-C, stops the build with its work saved.
    """
    size = (tricks, pieces, per_side, metric, method)

    def watch(*now: Any) -> object:
        return progress(Progress(*now))

    try:
        return Built(*_native.build(game, directory, size, threads, memory, watch, list(sizes.items()), only, form))
    except OverflowError as error:
        raise InputError(
            f"a size, threads or memory is out of range ({error}): give a small positive number"
        ) from error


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

    With ``into``, it writes a directory that stands alone. ``tricks`` and ``fit`` are for Bridge.
    ``progress`` is as for ``build``.
    """

    def watch(*now: Any) -> object:
        return progress(Progress(*now))

    try:
        _native.convert(directory, to, fit, game, into, tricks, threads, memory, watch)
    except OverflowError as error:
        raise InputError(f"tricks, fit, threads or memory is out of range ({error}): give a positive number") from error


def manifest(directory: str | PathLike[str]) -> None:
    """Writes the directory's records again from the tables that are there, as ``setrograde manifest`` does."""
    _native.manifest(directory)
