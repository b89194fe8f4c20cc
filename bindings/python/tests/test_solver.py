import numpy as np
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


def bits(*ranks):
    return sum(1 << rank for rank in ranks)


def test_arrays_of_layouts():
    solver = setrograde.Solver(threads=2)
    onside = [bits(14, 12), bits(3, 2), bits(5, 4), bits(13, 6)]
    offside = [bits(14, 12), bits(13, 2), bits(5, 4), bits(3, 6)]
    hands = np.array([onside, offside] * 20, np.uint64)
    assert solver.values(hands, 4, 2).tolist() == [2, 1] * 20
    assert solver.at_least(2, hands, 4, 2, played=[4, 6]).tolist() == [True, False] * 20
    scores = solver.all_moves(hands, 4, 2, played=np.array([[4, 6, 0]] * 40))
    assert scores.shape == (40, 4, 16) and (scores >= 0).sum() == 80
    assert scores[:2, 0, [14, 12]].tolist() == [[1, 2], [1, 1]]
    assert (solver.tables(hands)[0] == solver.table(FINESSE[0])).all()
    with pytest.raises(setrograde.InputError, match="position 0: South is to play"):
        solver.all_moves(hands, 4, 2, played=[14])


def test_odds():
    solver = setrograde.Solver()
    odds = solver.odds("N:AJ3... - KT2... -", "NT", "S", hidden="Q98765...", blind=True)
    assert (odds.layouts, odds.samples, odds.claim, odds.blind[2][:2]) == (20, None, 2, (0.5, 0.5))
    assert odds.overall.at_least.tolist() == [1, 1, 1] and set(odds.moves) == {"SK", "ST", "S2"}
    sampled = solver.odds(
        "N:AKQJ.AKQ.AK2.A32 - 5432.J32.543.654 -", "NT", "S", given="W spades 4+", samples=5, double_dummy=True
    )
    assert sampled.samples == 5 and sampled.blind is None and sampled.overall.intervals[0, 0] < 1
    with pytest.raises(setrograde.InputError, match="no layout"):
        solver.odds("N:AJ3... - KT2... -", "NT", "S", hidden="Q98765...", given="W hearts 1+")


def test_plans_contracts_and_one_suit(tmp_path):
    solver = setrograde.Solver()
    guess = solver.odds("N:AJx... - KTx... -", "NT", "S", hidden="Qxxxxx...")
    assert (guess.plan_tricks, guess.plans["SK"][2].chance, guess.blind[2].chance) == (3, 0.5, 0.5)

    slam = "N:AKQJ.AKQ.AKQ.AKQ - 5432.432.432.432 -"
    sampled = solver.odds(slam, contract=["6NT by S", "7NT by S"], vulnerable="NS", samples=3, write_deals=True)
    assert sampled.contracts["7NT by S"].score == 2220 and sampled.comparisons[0][:3] == ("7NT by S", "6NT by S", 13)
    path = tmp_path / "deals.pbn"
    path.write_text(sampled.pbn, encoding="utf-16")
    scored = solver.odds(slam, contract="7NT by S", deals=path)
    assert (scored.samples, scored.contracts["7NT by S"].makes) == (3, 1)
    assert setrograde.suit("AQ", "xx")[1] == (0.5, "Lead low from South to the queen.")


def test_small_cards_and_other_notations():
    solver = setrograde.Solver()
    assert solver.value("N:AQ... xx... xx... Kx...", "NT", "S") == solver.value("H N:AQ:32:54:K6", "NT", "S") == 2
    spread = solver.spread("N:Ax... xx... xx... xx...", "NT", "S")
    assert [solver.value(order.deal, "NT", "S") for order in spread[:2]] == [1, 2]
    with pytest.raises(setrograde.InputError, match="order of the x's matters"):
        solver.table("N:Ax... xx... xx... xx...")
    review = solver.review(*FINESSE, "S4 S6 SA")
    assert review.mistakes == [(3, "N", "SA", 1, ["SQ"])] and review.lost["N"] == 1


@pytest.mark.filterwarnings("error")
def test_packed_tables_are_left_as_they_are(tmp_path):
    setrograde.build("bridge", tmp_path, tricks=3, only="notrump", form="packed")
    before = (tmp_path / "SHA256SUMS").read_text()
    assert setrograde.Solver(setrograde.Tablebase(tmp_path)).value(DEAL, "NT", "W") == 4
    assert (tmp_path / "SHA256SUMS").read_text() == before


def test_what_is_passed_over_between_boards_is_a_warning(tmp_path):
    path = tmp_path / "hands.pbn"
    path.write_text(f'stray\n\n[Deal "{FINESSE[0]}"]\n')
    with pytest.warns(UserWarning, match="line 1: text that is no tag"):
        assert len(list(setrograde.Solver().boards(path))) == 1


def test_a_review_says_where_it_stops():
    review = setrograde.Solver().review(*FINESSE, "S4 S6 SA SZ S5")
    assert [mistake.card for mistake in review.mistakes] == ["SA"]
    assert review.stop.number == 4 and '"SZ" is not a card' in review.stop.cause
    assert setrograde.Solver().review(*FINESSE, "S4 S6").stop is None


def test_a_heading_gives_the_conditions(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(f"Dealer: West, game all\n{FINESSE[0]}\n")
    (board,) = setrograde.Solver().boards(path)
    assert (board.dealer, board.vulnerable, board.warnings) == ("W", "All", [])
