"""The module `dds3` of DDS 3.1, answered by the solver of setrograde. DDS's own documentation describes each call.

Strains count from spades, with no-trump last, and seats from North. Every search releases the GIL.
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _checks, _dds3
from ._checks import NO_TRICK, NO_TRUMP, NORTH
from ._dds3 import SolverContext

if TYPE_CHECKING:
    from ._dds3 import Board, Found, Position

__all__ = [
    "SolverContext",
    "analyse_all_plays_pbn",
    "analyse_play_pbn",
    "api_root",
    "calc_all_tables_pbn",
    "calc_dd_table",
    "calc_par",
    "calc_par_from_table",
    "dealer_par",
    "initialise_static_memory",
    "initialize_static_memory",
    "module_name",
    "par",
    "set_max_threads",
    "solve_all_boards_bin",
    "solve_all_boards_pbn",
    "solve_board",
    "solve_board_pbn",
]

_EVERY_STRAIN = (0, 0, 0, 0, 0)
_NO_PAR = -1


def _future_tricks(found: Found) -> dict[str, Any]:
    nodes, cards, lists = found
    suit, rank, equals, score = map(tuple, lists)
    return {"nodes": nodes, "cards": cards, "suit": suit, "rank": rank, "equals": equals, "score": score}


def _board(position: Position, asked: Mapping[str, Any]) -> Board:
    return position, asked.get("target", -1), asked.get("solutions", 3), asked.get("mode", 0)


def _solved_play(tricks: list[int]) -> dict[str, Any]:
    return {"number": len(tricks), "tricks": tricks}


def solve_board(
    deal: Mapping[str, Any],
    target: int = -1,
    solutions: int = 3,
    mode: int = 0,
    thread_index: int = 0,
    context: SolverContext | None = None,
) -> dict[str, Any]:
    """The mover's cards and their tricks, for hands that are given as bits."""
    return _future_tricks(_dds3.solve((_checks.binary_position(deal), target, solutions, mode), context))


def solve_board_pbn(
    remain_cards: str,
    trump: int = NO_TRUMP,
    first: int = NORTH,
    current_trick_suit: Sequence[int] = NO_TRICK,
    current_trick_rank: Sequence[int] = NO_TRICK,
    target: int = -1,
    solutions: int = 3,
    mode: int = 0,
    thread_index: int = 0,
    context: SolverContext | None = None,
) -> dict[str, Any]:
    """As `solve_board`, for a deal in PBN."""
    position = _checks.position(_checks.pbn(remain_cards), trump, first, current_trick_suit, current_trick_rank)
    return _future_tricks(_dds3.solve((position, target, solutions, mode), context))


def solve_all_boards_bin(boards: Sequence[Mapping[str, Any]], max_threads: int = 0) -> list[dict[str, Any]]:
    """What `solve_board` gives for each of up to 200."""
    _checks.batch(boards)
    checked = [_board(_checks.binary_position(board), board) for board in boards]
    return [_future_tricks(found) for found in _dds3.solve_all(checked, max_threads)]


def solve_all_boards_pbn(boards: Sequence[Mapping[str, Any]], max_threads: int = 0) -> list[dict[str, Any]]:
    """What `solve_board_pbn` gives for each of up to 200."""
    _checks.batch(boards)
    checked = [_board(_checks.text_position(board), board) for board in boards]
    return [_future_tricks(found) for found in _dds3.solve_all(checked, max_threads)]


def calc_dd_table(table_deal: Mapping[str, Any]) -> dict[str, Any]:
    """Declarer's tricks, by strain and then by seat."""
    (table,) = _dds3.solve_tables([_checks.holdings(table_deal, "cards")], _EVERY_STRAIN, 0)
    return {"res_table": table}


def calc_all_tables_pbn(
    deals_pbn: Sequence[str], mode: int = _NO_PAR, trump_filter: Sequence[int] = _EVERY_STRAIN, max_threads: int = 0
) -> dict[str, Any]:
    """The table of each deal, but for the strains that the filter has a 1 for; and its par, if `mode` is a vulnerability."""
    _checks.number("mode", mode, range(_NO_PAR, len(_checks.VULNERABILITIES)))
    strains = len(_checks.STRAINS) - sum(_checks.numbers("trump_filter", trump_filter, len(_checks.STRAINS), range(2)))
    if mode != _NO_PAR and strains < len(_checks.STRAINS):
        raise ValueError("par needs every strain: leave out trump_filter, or give mode=-1")
    _checks.batch(deals_pbn, _checks.MOST_BOARDS // max(strains, 1))
    solved = _dds3.solve_tables([_checks.pbn(deal) for deal in deals_pbn], trump_filter, max_threads)
    tables = [{"res_table": table} for table in solved]
    pars = [] if mode == _NO_PAR else [par(table, mode) for table in tables]
    return {"no_of_boards": len(_checks.SEATS) * strains * len(tables), "tables": tables, "par_results": pars}


def par(table_results: Mapping[str, Any], vulnerable: int = 0) -> dict[str, Any]:
    """The par of a table, for each side bidding first. The vulnerable are neither side, both, NS or EW."""
    _checks.number("vulnerable", vulnerable, _checks.VULNERABILITIES)
    scores, contracts = _dds3.sides_par(_checks.table(table_results), vulnerable)
    return {"par_score": scores, "par_contracts_string": contracts}


calc_par_from_table = par


def calc_par(table_deal: Mapping[str, Any], vulnerable: int = 0) -> dict[str, Any]:
    """A deal's table and its `par`."""
    _checks.number("vulnerable", vulnerable, _checks.VULNERABILITIES)
    table = calc_dd_table(table_deal)
    return {"dd_table": table, "par_results": par(table, vulnerable)}


def dealer_par(table_results: Mapping[str, Any], dealer: int, vulnerable: int = 0) -> dict[str, Any]:
    """The par of a table, with the dealer bidding first."""
    _checks.number("dealer", dealer, _checks.SEATS)
    _checks.number("vulnerable", vulnerable, _checks.VULNERABILITIES)
    score, contracts = _dds3.dealers_par(_checks.table(table_results), dealer, vulnerable)
    return {"score": score, "number": len(contracts), "contracts": contracts}


def analyse_play_pbn(
    remain_cards: str,
    play: str,
    trump: int = NO_TRUMP,
    first: int = NORTH,
    current_trick_suit: Sequence[int] = NO_TRICK,
    current_trick_rank: Sequence[int] = NO_TRICK,
    thread_index: int = 0,
) -> dict[str, Any]:
    """Declarer's tricks before a play, and after each of its cards but those of the last trick."""
    position = _checks.position(_checks.pbn(remain_cards), trump, first, current_trick_suit, current_trick_rank)
    (tricks,) = _dds3.analyse_all([(position, _checks.play(play))])
    return _solved_play(tricks)


def analyse_all_plays_pbn(deals: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """What `analyse_play_pbn` gives for each of up to 200."""
    _checks.batch(deals)
    plays = [(_checks.text_position(deal), _checks.play(deal["play"])) for deal in deals]
    return [_solved_play(tricks) for tricks in _dds3.analyse_all(plays)]


def initialize_static_memory() -> None:
    """Nothing needs to be made in advance."""


# DDS has had both spellings.
initialise_static_memory = initialize_static_memory


def set_max_threads(user_threads: int = 0) -> None:
    """As in DDS, it only warns."""
    words = "set_max_threads() is deprecated, and has no effect: give max_threads to a batch"
    warnings.warn(words, DeprecationWarning, stacklevel=2)


def api_root() -> str:
    """The header that DDS's module wraps."""
    return "dds.hpp"


def module_name() -> str:
    """The name of the native half."""
    return "_dds3"
