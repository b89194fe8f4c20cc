"""The variants' moves, beside those of pydraughts and kish."""

import random
import re

import draughts
import kish
import pytest

import setrograde


def tables_of(game, folder):
    setrograde.build(game, folder, pieces=4, rules="none")
    return setrograde.Tablebase(folder).draughts(game)


def ends(moves):
    routes = [re.split("[-x]", move) for move in moves]
    return {(route[0], route[-1]) for route in routes}


@pytest.mark.parametrize("game", ["antidraughts", "breakthrough", "frisian"])
def test_moves_lead_where_those_of_pydraughts_do(game, tmp_path):
    tables = tables_of(game, tmp_path)
    generator = random.Random(1)
    kinds = [""] if game == "breakthrough" else ["", "K"]
    captures = 0
    for _ in range(1000):
        first = generator.randint(9, 26)
        pieces = [generator.choice(kinds) + str(square) for square in generator.sample(range(first, first + 20), 4)]
        white = generator.randint(1, 3)
        fen = f"{generator.choice('WB')}:W{','.join(pieces[:white])}:B{','.join(pieces[white:])}"
        ours = [scored.move for scored in tables.moves(fen)]
        theirs = draughts.Board(game, fen).legal_moves()
        assert ends(ours) == {(str(move.steps_move[0]), str(move.steps_move[-1])) for move in theirs}, fen
        captures += any("x" in move for move in ours)
    assert captures > 200


def test_turkish_moves_lead_where_those_of_kish_do(tmp_path):
    """The Turkish kings of pydraughts 0.6.7 pass over their own pieces."""
    tables = tables_of("turkish", tmp_path)
    generator = random.Random(1)
    captures = 0
    for _ in range(5000):
        first = generator.randrange(41)
        squares = generator.sample(range(first, first + 24), 4)
        kings = [square for square in squares if not 8 <= square < 56 or generator.random() < 0.5]
        names = ["K" * (square in kings) + "abcdefgh"[square % 8] + str(square // 8 + 1) for square in squares]
        white = generator.randint(1, 3)
        mover = generator.randrange(2)
        fen = f"{'WB'[mover]}:W{','.join(names[:white])}:B{','.join(names[white:])}"
        sets = [sum(1 << square for square in part) for part in (squares[:white], squares[white:], kings)]
        ours = [scored.move for scored in tables.moves(fen)]
        theirs = kish.Board.from_bitboards(mover, *sets).actions()
        assert ends(ours) == ends(action.notation().removesuffix("=K") for action in theirs), fen
        captures += any("x" in move for move in ours)
    assert captures > 1000
