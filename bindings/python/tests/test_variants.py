"""The variants' moves, beside those of pydraughts."""

import random
import re

import draughts
import pytest

import setrograde


def ends(tables, fen):
    routes = [re.split("[-x]", scored.move) for scored in tables.moves(fen)]
    return {(route[0], route[-1]) for route in routes}


def turkish_name(square):
    return "abcdefgh"[(square - 1) % 8] + str((square - 1) // 8 + 1)


@pytest.mark.parametrize("game", ["antidraughts", "breakthrough", "frisian", "turkish"])
def test_moves_lead_where_those_of_pydraughts_do(game, tmp_path):
    setrograde.build(game, tmp_path, pieces=4, rules="none")
    tables = setrograde.Tablebase(tmp_path).draughts(game)
    generator = random.Random(1)
    kinds = [""] if game == "breakthrough" else ["", "K"]
    name = turkish_name if game == "turkish" else str
    captures = 0
    for _ in range(1000):
        first = generator.randint(9, 26)
        pieces = [(generator.choice(kinds), square) for square in generator.sample(range(first, first + 20), 4)]
        pieces = [kind + name(square) for kind, square in pieces]
        white = generator.randint(1, 3)
        fen = f"{generator.choice('WB')}:W{','.join(pieces[:white])}:B{','.join(pieces[white:])}"
        moves = draughts.Board(game, fen).legal_moves()
        assert ends(tables, fen) == {(name(move.steps_move[0]), name(move.steps_move[-1])) for move in moves}, fen
        captures += any("x" in scored.move for scored in tables.moves(fen))
    assert captures > 200
