"""What is found of Bridge positions in which not every card is known."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native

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
    """The best single plan found for some number of tricks.

    Where it is proved, ``low`` is its ``chance``, and no plan passes ``high``. Where it is sampled, they are the ends
    of its 95% interval.
    """

    low: float
    high: float
    first_card: str | None
    chance: float


class Outcome(NamedTuple):
    """How declarer fares double dummy: the chance to make the contract and the mean score, with their 95% errors."""

    makes: float
    interval: tuple[float, float]
    score: float
    score_error: float


class Comparison(NamedTuple):
    """What one contract or card gains over another on a board, in IMPs and as a share of the matchpoints."""

    first: str
    second: str
    imps: float
    imps_error: float
    matchpoints: float
    matchpoints_error: float


class Odds(NamedTuple):
    """The double-dummy chances of the side to move, and those after each legal card, best first.

    ``samples`` is ``None`` where they are exact. ``blind`` has the plans of the side whose hands are seen, for at least
    1 trick, at least 2, and so on, and ``plans`` has those that start with each card. The cards are ranked by the plans
    for ``plan_tricks``. Plans are either measured on ``plan_samples`` layouts, or proved, and then ``claim`` is the
    tricks that are safe against every layout. With one contract, ``outcomes`` has each card's.
    """

    layouts: int
    samples: int | None
    overall: Chances
    moves: dict[str, Chances]
    blind: list[Plan] | None
    claim: int | None
    plans: dict[str, list[Plan]]
    plan_tricks: int | None
    plan_samples: int | None
    contracts: dict[str, Outcome]
    outcomes: dict[str, Outcome]
    comparisons: list[Comparison]
    pbn: str | None


class Line(NamedTuple):
    """The best way to play one suit for some number of tricks."""

    chance: float
    words: str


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


def _plans(fields: answers.OddsAnswer | answers.CardChances, cards: list[str | None]) -> list[Plan]:
    plans = zip(fields.get("plan", []), fields.get("plan_intervals", []), cards, strict=False)
    return [Plan(low, high, card if chance > 0 else None, chance) for chance, (low, high), card in plans]


def _outcome(fields: answers.ScoredContract | answers.CardChances) -> Outcome:
    low, high = fields["makes_interval"]
    return Outcome(fields["makes"], (low, high), fields["score"], fields["score_error"])


def _odds(fields: answers.OddsAnswer) -> Odds:
    moves = {scored["move"]: scored for scored in fields["moves"]}
    tricks = fields["tricks_left"]
    return Odds(
        layouts=fields["layouts"],
        samples=fields["samples"],
        overall=_chances(fields),
        moves={card: _chances(scored) for card, scored in moves.items()},
        blind=_plans(fields, fields.get("blind_cards", [])) or None,
        claim=fields.get("claim"),
        plans={card: _plans(scored, [card] * tricks) for card, scored in moves.items() if "plan" in scored},
        plan_tricks=fields.get("plan_tricks"),
        plan_samples=fields.get("plan_samples"),
        contracts={scored["contract"]: _outcome(scored) for scored in fields.get("contracts", [])},
        outcomes={card: _outcome(scored) for card, scored in moves.items() if "makes" in scored},
        comparisons=[Comparison(**pair) for pair in fields.get("comparisons", [])],
        pbn=fields.get("pbn"),
    )


def suit(north: str, south: str) -> list[Line]:
    """The best lines in one suit, such as ``AJTxx`` opposite ``Kxxx``, for at least 1 trick, at least 2, and so on."""
    answer: answers.SuitAnswer = json.loads(_native.suit(north, south))
    return [Line(*line) for line in zip(answer["plan"], answer["lines"], strict=True)]
