import pytest

import setrograde

DEAL = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5"
FINESSE = ("N:AQ... 32... 54... K6...", "NT", "S")


def test_a_whole_deal():
    solver = setrograde.Solver()
    table = solver.table(DEAL)
    assert table[:, 0].tolist() == [9, 9, 10, 9, 9]
    assert setrograde.par(table, "E", "NS") == (600, [(3, "NT", "NS", 0)])
    assert solver.value(DEAL, "NT", "W") == solver.moves(DEAL, "NT", "W")[0].tricks == 4
    analysis = solver.analyse(DEAL, "NT", "W", " ".join(solver.best_line(DEAL, "NT", "W")))
    assert [card.declarer_tricks for card in analysis.cards] == [9] * 52


def test_batches_with_tables(tmp_path):
    setrograde.build("bridge", tmp_path, tricks=2)
    setrograde.convert(tmp_path, "in-place")
    tables = setrograde.Tablebase(tmp_path)
    solver = setrograde.Solver(tables, threads=2)
    assert solver.values([FINESSE, (*FINESSE, "S4 S6 SA")] * 20).tolist() == [2, 1] * 20
    assert solver.tables([FINESSE[0]] * 40).shape == (40, 5, 4)
    assert solver.analyse(*FINESSE, "S4 S6 SA").cards[2] == ("N", "SA", 1, 1)
    assert tables.counters().hits > 0
    with pytest.raises(setrograde.InputError, match="deal 1: the hands are unequal"):
        solver.tables([DEAL, "N:AQ... 3... 54... K6..."])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file(tmp_path, encoding):
    path = tmp_path / "hands.pbn"
    path.write_text(f'[Board "2"]\n[Deal "{FINESSE[0]}"]\n[DoubleDummyTricks "{"0" * 20}"]\n\n[Deal "N:A"]\n', encoding)
    good, bad = setrograde.Solver().boards(path)
    assert (good.name, good.dealer, good.tricks[4, 2], good.error) == ("2", "E", 2, None)
    assert ("DoubleDummyTricks", "NT", "S", 0) in good.mistakes
    assert (bad.number, bad.line, bad.tricks) == (2, 5, None) and "1 hands" in bad.error
    assert b"\nS NT  2\n" in b"".join(setrograde.Solver().to_pbn(path))
    with pytest.raises(setrograde.InputError, match="check the path"):
        next(setrograde.Solver().boards(tmp_path / "absent.pbn"))
