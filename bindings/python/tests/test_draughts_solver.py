import os
import signal
import threading

import pytest

import setrograde

SHOT = "W:W19,27,31:B5,12,17"
OPENING = "B:W21-32:B1-12"


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    setrograde.build("checkers", folder, pieces=3, metric="dtw")
    return setrograde.Tablebase(folder)


def test_a_guess_is_never_a_value(tables):
    solver = setrograde.DraughtsSolver("checkers", tables)
    solution = solver.solve(SHOT, 60)
    assert (solution.value, solution.at_least, solution.best) == ("win", "win", solution.line[0])
    ending, opening = solver.solve_all(["W:WK18,K19:BK1", OPENING], 0)
    assert ending.value == "win"
    assert (opening.value, opening.at_least, opening.at_most, opening.line) == (None, "loss", "win", [])


def test_bad_input_is_refused():
    solver = setrograde.DraughtsSolver()
    with pytest.raises(setrograde.InputError, match="position 1"):
        solver.solve_all([SHOT, "W:W99:B1"])
    with pytest.raises(setrograde.InputError, match="use solve"):
        solver.solve_all(SHOT)
    with pytest.raises(setrograde.InputError, match="no time limit"):
        solver.solve(SHOT, float("nan"))
    with pytest.raises(setrograde.InputError, match="not legal"):
        solver.choose_move(OPENING, ["11-18"])
    with pytest.raises(setrograde.InputError, match="draughts games are"):
        setrograde.DraughtsSolver("awari")


def test_a_move_is_chosen_after_those_played():
    choice = setrograde.DraughtsSolver().choose_move(OPENING, ["11-15", "22-18"], 0.05)
    assert (choice.move, choice.value) == ("15x22", None)


def test_a_file_is_reviewed_and_written_back(tables, tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text('[Event "é"]\n[FEN "W:WK18,K19:BK10"]\n1. 18-14 10x17 *\n\n1. 11-18 *\n', encoding="utf-16")
    solver = setrograde.DraughtsSolver("checkers", tables)
    good, bad = solver.records(path, analyse=True)
    assert (good.tags["Event"], good.solution.value, good.settled_after) == ("é", "win", 0)
    assert [(found.ply, found.move, found.before) for found in good.mistakes] == [(1, "18-14", "win")]
    assert (bad.number, bad.solution) == (2, None)
    assert "11-18" in bad.error
    assert b"18-14 {setrograde: " in b"".join(solver.to_pdn(path))


def test_a_record_names_its_game_and_says_where_it_stops(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text('[GameType "25"]\n[FEN "W:Wc3:Be5"]\n30. cd4 e:c3 31. oops *\n[Variant "Thai"]\n*\n')
    stopped, other = setrograde.DraughtsSolver().records(path, analyse=True)
    assert (stopped.game, stopped.plies) == ("russian", 2)
    assert stopped.stopped.startswith("at move 31")
    assert [(found.move_number, found.move) for found in stopped.mistakes] == [("30.", "c3-d4")]
    assert "Thai" in other.error
    with pytest.raises(setrograde.InputError, match="cut short"):
        setrograde.DraughtsSolver().solve("W:W18:B1,")


def test_ctrl_c_ends_a_search():
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        setrograde.DraughtsSolver(threads=2).solve_all([OPENING] * 4, 3600)


def test_a_dump_is_filtered(tables):
    found = tables.draughts().dump("0m2k-0m1k", only_move=True, limit=3)
    assert len(found) == 3
    for row in found:
        assert [move.move for move in tables.draughts().moves(row["fen"]) if move.value == "win"] == [row["move"]]


def test_the_rules_that_count_moves_are_obeyed_except_by_the_hot_calls(tables):
    trap = "B:WK13:BK2"
    checkers = tables.draughts("checkers")
    in_time = checkers.verdict(trap, clock=69)
    assert (in_time.value, in_time.moves, in_time.rule["needed"]) == ("win", ["2-6"], 11)
    late = checkers.verdict(f"{trap}:H70")
    assert (late.value, late.unlimited, late.rules_checked) == ("draw", "win", True)
    assert checkers.value(f"{trap}:H70") == "win"
    assert tables.probe("checkers", trap, clock=70)["value"] == "draw"
    assert tables.probe("checkers", trap, clock=70, rules="none")["value"] == "win"
    assert setrograde.DraughtsSolver("checkers", tables).solve(f"{trap}:H70").value == "draw"
    assert setrograde.DraughtsSolver("checkers", tables, rules="none").solve(f"{trap}:H70").value == "win"
