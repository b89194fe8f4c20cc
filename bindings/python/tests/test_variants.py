"""The variants' moves, beside those of pydraughts."""

import random

import draughts
import pytest

import setrograde


@pytest.mark.parametrize("game", ["antidraughts", "breakthrough"])
def test_moves_lead_where_those_of_pydraughts_do(game, tmp_path):
    setrograde.build(game, tmp_path, pieces=4, rules="none")
    tables = setrograde.Tablebase(tmp_path).draughts(game)
    generator = random.Random(1)
    kinds = [""] if game == "breakthrough" else ["", "K"]
    captures = 0
    for _ in range(1000):
        first = generator.randint(6, 26)
        pieces = [generator.choice(kinds) + str(square) for square in generator.sample(range(first, first + 20), 4)]
        white = generator.randint(1, 3)
        fen = f"{generator.choice('WB')}:W{','.join(pieces[:white])}:B{','.join(pieces[white:])}"
        theirs = {(move.steps_move[0], move.steps_move[-1]) for move in draughts.Board(game, fen).legal_moves()}
        ours = [scored.move.replace("x", "-").split("-") for scored in tables.moves(fen)]
        assert {(int(route[0]), int(route[-1])) for route in ours} == theirs, fen
        captures += any("x" in scored.move for scored in tables.moves(fen))
    assert captures > 200
