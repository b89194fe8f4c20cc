"""DDS's checks on its arguments. Callers match the words "invalid value" and "exceeds maximum", so those are kept."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._dds3 import Hands, Position

NO_TRUMP = 4
NORTH = 0
NO_TRICK = (0, 0, 0)
SEATS = SUITS = VULNERABILITIES = range(4)
STRAINS = range(5)
MOST_BOARDS = 200
_HOLDINGS = range(0x7FFC + 1)
_RANKS = (0, *range(2, 15))
_LONGEST_PBN = 79
_LONGEST_PLAY = 104


def number(name: str, value: int, allowed: Sequence[int]) -> int:
    if value not in allowed:
        choices = "0, or 2 to 14" if allowed is _RANKS else f"{allowed[0]} to {allowed[-1]}"
        raise ValueError(f"{name} has invalid value {value}: give {choices}")
    return value


def numbers(name: str, values: Sequence[int], count: int, allowed: Sequence[int] | None = None) -> Sequence[int]:
    if len(values) != count:
        raise ValueError(f"{name} must have size {count}, and has {len(values)}")
    if allowed is not None:
        for value in values:
            number(name, value, allowed)
    return values


def _rows(name: str, rows: Sequence[Sequence[int]], count: int, allowed: range | None) -> list[Sequence[int]]:
    if len(rows) != count:
        raise ValueError(f"{name} must have {count} rows, and has {len(rows)}")
    return [numbers(f"a row of {name}", row, 4, allowed) for row in rows]


def holdings(deal: Mapping[str, Any], name: str) -> list[Sequence[int]]:
    return _rows(name, deal[name], len(SEATS), _HOLDINGS)


def table(results: Mapping[str, Any]) -> list[Sequence[int]]:
    return _rows("res_table", results["res_table"], len(STRAINS), None)


def pbn(text: str) -> str:
    if len(text) > _LONGEST_PBN:
        raise ValueError(f"the PBN string is too long: give at most {_LONGEST_PBN} characters")
    return text


def play(cards: str) -> str:
    if len(cards) > _LONGEST_PLAY or len(cards) % 2:
        raise ValueError("the play must have two characters for each of at most 52 cards, as in SAS2")
    return cards


def batch(items: Sized, most: int = MOST_BOARDS) -> None:
    if len(items) > most:
        raise ValueError(f"a batch of {len(items)} exceeds maximum of {most}: split it")


def position(hands: Hands, trump: int, first: int, suits: Sequence[int], ranks: Sequence[int]) -> Position:
    return (
        hands,
        number("trump", trump, STRAINS),
        number("first", first, SEATS),
        numbers("current_trick_suit", suits, 3, SUITS),
        numbers("current_trick_rank", ranks, 3, _RANKS),
    )


def binary_position(deal: Mapping[str, Any]) -> Position:
    hands = holdings(deal, "remain_cards")
    return position(hands, deal["trump"], deal["first"], deal["current_trick_suit"], deal["current_trick_rank"])


def text_position(deal: Mapping[str, Any]) -> Position:
    suits = deal.get("current_trick_suit", NO_TRICK)
    ranks = deal.get("current_trick_rank", NO_TRICK)
    return position(pbn(deal["remain_cards"]), deal.get("trump", NO_TRUMP), deal.get("first", NORTH), suits, ranks)
