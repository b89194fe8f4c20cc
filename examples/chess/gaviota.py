"""Compares the value and the distance of every 3-man position with Gaviota's tables, read through python-chess."""

import argparse
import itertools
import subprocess
import sys
from collections.abc import Iterator

import chess
import chess.gaviota


def boards(every: int) -> Iterator[chess.Board]:
    """The legal ones of so many placements, with either colour having the third man, and either to move."""
    placements = itertools.product(itertools.permutations(chess.SQUARES, 3), "QRBNPqrbnp", chess.COLORS)
    board = chess.Board.empty()
    for squares, third, turn in itertools.islice(placements, 0, None, every):
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, f"Kk{third}"), strict=True)))
        board.turn = turn
        if board.is_valid() or board.status() == chess.STATUS_IMPOSSIBLE_CHECK:
            yield board


def answer(board: chess.Board, plies: int) -> str:
    """Gaviota's signed plies as a batch writes them. It gives 0 for a mate as well as for a draw."""
    if plies == 0 and not board.is_checkmate():
        return "draw\t-"
    return f"{'win' if plies > 0 else 'loss'}\t{abs(plies)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the example's program")
    parser.add_argument("dir", help="its tables, of 3 men or more with distances")
    parser.add_argument(
        "--gaviota", default="/usr/share/gaviotatb/gtb4", help="by default, those of Debian's gaviotatb"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth placement")
    arguments = parser.parse_args()

    fens = []
    expected = []
    with chess.gaviota.open_tablebase(arguments.gaviota) as gaviota:
        for board in boards(arguments.every):
            fens.append(board.epd())
            expected.append(answer(board, gaviota.probe_dtm(board)))
    command = [arguments.program, "probe", "chess", "--metric", "dtw", "--batch", "-", "--dir", arguments.dir]
    ours = subprocess.run(command, input="\n".join(fens), stdout=subprocess.PIPE, text=True, check=True).stdout

    wrong = 0
    for fen, right, line in zip(fens, expected, ours.splitlines(), strict=True):
        if line != right:
            wrong += 1
            print(f"{fen}: {line}, where Gaviota has {right}")
    print(f"{len(fens) - wrong} of {len(fens)} positions agree")
    return 1 if wrong or not fens else 0


if __name__ == "__main__":
    sys.exit(main())
