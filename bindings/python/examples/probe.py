"""Builds small tables in the directory named, and probes them one position at a time and in a batch."""

import sys

import numpy as np

import setrograde


def main(directory: str) -> None:
    setrograde.build("bridge", directory, tricks=3, progress=lambda now: print(f"{now.fraction:.0%}", file=sys.stderr))
    setrograde.build("checkers", directory, pieces=3, metric="dtw")
    tables = setrograde.Tablebase(directory)

    for card, tricks in tables.bridge.moves("N:KJ..5. QT...T 5..A.9 97.9..", strain="NT", leader="S"):
        print(f"{card} takes {tricks}")

    checkers = tables.draughts("checkers")
    print("A king traps a king:", *checkers.best_line("B:WK13:BK2"))
    pairs = np.array([(1 << a, 1 << b) for a in range(32) for b in range(32) if a != b], dtype=np.uint64)
    black, white = pairs.T
    values = checkers.values(black, white, kings=black | white, white_to_move=False)
    print(f"A king against a king wins {np.count_nonzero(values == 1)} of {len(values)} positions")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "tables")
