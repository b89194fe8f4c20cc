"""The module dds3. The expected results are those of DDS 3.1's own, but for the unused slots of a batch, which it leaves unset."""

from concurrent.futures import ThreadPoolExecutor

import dds3
import pytest

FINESSE = "N:AQ... 32... 54... K6..."
WHOLE = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5"
TABLE = {"res_table": [[9, 4, 8, 4], [9, 3, 9, 3], [10, 3, 9, 3], [9, 4, 9, 4], [9, 4, 9, 4]]}
HOLDINGS = [[sum(1 << rank for rank in ranks), 0, 0, 0] for ranks in [(14, 12), (3, 2), (5, 4), (13, 6)]]
BINARY = {
    "trump": 4,
    "first": 2,
    "remain_cards": HOLDINGS,
    "current_trick_suit": (0, 0, 0),
    "current_trick_rank": [0, 0, 0],
}


def without_nodes(found):
    return {name: value for name, value in found.items() if name != "nodes"}


def test_every_way_to_solve_a_board_gives_the_same_shape():
    padding = (0,) * 12
    expected = {"cards": 1, "suit": (0, *padding), "rank": (5, *padding), "equals": (16, *padding)}
    answers = [
        dds3.solve_board(BINARY),
        dds3.solve_board(BINARY, context=dds3.SolverContext()),
        dds3.solve_board_pbn(FINESSE, first=2),
        *dds3.solve_all_boards_bin([BINARY], max_threads=1),
        *dds3.solve_all_boards_pbn([{"remain_cards": FINESSE, "first": 2}]),
    ]
    assert [without_nodes(found) for found in answers] == [{**expected, "score": (2, *padding)}] * 5


def test_threads_solve_at_once_with_or_without_contexts():
    def lead(number):
        context = dds3.SolverContext() if number % 2 else None
        return dds3.solve_board_pbn(WHOLE, first=3, solutions=1, context=context)["score"][0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lead, range(8))) == [4] * 8


def test_tables_and_par():
    par = {"par_score": ["NS 600", "EW -600"], "par_contracts_string": ["NS:NS 3N", "EW:NS 3N"]}
    assert dds3.calc_all_tables_pbn([WHOLE], mode=2) == {"no_of_boards": 20, "tables": [TABLE], "par_results": [par]}
    assert dds3.par(TABLE, 2) == dds3.calc_par_from_table(TABLE, vulnerable=2) == par
    assert dds3.dealer_par(TABLE, 0) == {"score": 400, "number": 1, "contracts": ["3N-NS"]}
    assert dds3.calc_par({"cards": HOLDINGS})["dd_table"]["res_table"][4] == [2, 0, 2, 1]


def test_a_play_is_analysed():
    solved = {"number": 4, "tricks": [0, 0, 0, 1]}
    assert dds3.analyse_play_pbn(FINESSE, "S4S6SA", first=2) == solved
    assert dds3.analyse_all_plays_pbn([{"remain_cards": FINESSE, "play": "S4S6SA", "first": 2}]) == [solved]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: dds3.solve_board({**BINARY, "trump": 5}), ValueError, "trump has invalid value 5"),
        (lambda: dds3.solve_board_pbn(FINESSE, current_trick_rank=(1, 0, 0)), ValueError, "invalid value 1"),
        (lambda: dds3.solve_board_pbn("N:A... A... K... Q..."), ValueError, "DDS error -4"),
        (lambda: dds3.solve_board_pbn("nonsense"), ValueError, "DDS error -99"),
        (lambda: dds3.solve_board_pbn(FINESSE, target=3), RuntimeError, "DDS error -3"),
        (lambda: dds3.solve_board({}), KeyError, ""),
        (lambda: dds3.solve_all_boards_bin([BINARY] * 201), ValueError, "exceeds maximum"),
        (lambda: dds3.par({"res_table": [[14] * 4] * 5}), ValueError, "DDS error -401"),
        (lambda: dds3.analyse_play_pbn(FINESSE, "SK"), RuntimeError, "DDS error -98"),
        (lambda: dds3.calc_all_tables_pbn([WHOLE], trump_filter=[1] * 5), ValueError, "DDS error -201"),
    ],
)
def test_a_fault_has_its_exception(call, kind, words):
    with pytest.raises(kind) as raised:
        call()
    assert words in str(raised.value)
