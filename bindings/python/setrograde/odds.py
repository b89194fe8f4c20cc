"""What is found of Bridge positions in which not every card is known."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from . import answers


class Chances(NamedTuple):
    """Double-dummy chances of at least 1 trick, at least 2, and so on. They flatter guesses.

    ``intervals`` has the ends of each one's 95% interval, and ``mean_error`` is half of the mean's. Where the chances
    are exact, those have no width.
    """

    at_least: NDArray[np.float64]
    intervals: NDArray[np.float64]
    mean: float
    mean_error: float


class Plan(NamedTuple):
    """The best single plan found for some number of tricks: its chance, a bound on any plan's, and its first card."""

    low: float
    high: float
    first_card: str | None


class Odds(NamedTuple):
    """The chances of the side to move, and those after each legal card, best first.

    ``samples`` is ``None`` where they are exact. ``blind`` and ``claim``, the tricks that are safe against every
    layout, are for the side whose hands are seen, and are ``None`` unless they were asked for.
    """

    layouts: int
    samples: int | None
    overall: Chances
    moves: dict[str, Chances]
    blind: list[Plan] | None
    claim: int | None


class Extreme(NamedTuple):
    """The tricks of the side to move, and a deal with a rank for each x that gives them."""

    tricks: int
    deal: str


class Spread(NamedTuple):
    """What the order of a deal's x's can change. Unless it is ``proved``, there were too many orders to try."""

    fewest: Extreme
    most: Extreme
    proved: bool


def _chances(fields: answers.OddsAnswer | answers.CardChances) -> Chances:
    return Chances(np.array(fields["at_least"]), np.array(fields["intervals"]), fields["mean"], fields["mean_error"])


def _odds(fields: answers.OddsAnswer) -> Odds:
    plans = zip(fields.get("blind", []), fields.get("blind_cards", []), strict=True)
    return Odds(
        layouts=fields["layouts"],
        samples=fields["samples"],
        overall=_chances(fields),
        moves={scored["move"]: _chances(scored) for scored in fields["moves"]},
        blind=[Plan(low, high, card) for (low, high), card in plans] or None,
        claim=fields.get("claim"),
    )
