"""The jobs of the benchmark `interfaces`, through Python: client.py JOB TABLES LINES NEW. It prints the seconds."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import setrograde
from setrograde import DraughtsSolver, Solver, Tablebase


def jobs(directory: str, lines: list[list[str]], new: str) -> dict[str, Callable[[], object]]:
    tables = Tablebase(directory)
    checkers = tables.draughts("checkers")
    awari = tables.finite("awari")
    solver = Solver(tables, threads=1)
    player = DraughtsSolver("checkers", tables, threads=1)
    firsts = [line[0] for line in lines]
    size = firsts[0]
    return {
        "values-bridge": lambda: [tables.bridge.value(deal, strain, leader) for deal, strain, leader in lines],
        "values-checkers": lambda: [checkers.value(fen) for fen in firsts],
        "values-awari": lambda: [awari.value(position) for position in firsts],
        "probe-bridge": lambda: [tables.bridge.moves(deal, strain, leader) for deal, strain, leader in lines],
        "probe-checkers": lambda: [checkers.moves(fen) for fen in firsts],
        "probe-awari": lambda: [awari.moves(position) for position in firsts],
        "solve-tables": lambda: solver.tables(firsts),
        "solve-cards": lambda: solver.all_moves([(deal, strain, leader) for deal, strain, leader in lines]),
        "solve-checkers": lambda: [player.solve(fen) for fen in firsts],
        "play-checkers": lambda: [player.choose_move(fen) for fen in firsts],
        "odds": lambda: [solver.odds(deal, "NT", "S", hidden=hidden, double_dummy=True) for deal, hidden in lines],
        "build": lambda: setrograde.build("checkers", new, pieces=int(size), threads=1),
        "copy": lambda: setrograde.copy("checkers", directory, new, pieces=int(size), threads=1),
        "convert": lambda: setrograde.convert(directory, "packed", into=new, tricks=int(size), threads=1),
        "manifest": lambda: setrograde.manifest(directory),
        "stats": lambda: tables.stats(size),
        "dump": lambda: checkers.dump(size),
        "verify-bytes": lambda: setrograde.verify(directory, size, level="bytes", threads=1),
        "verify-sample": lambda: setrograde.verify(directory, size, samples=500, seed=1, threads=1),
    }


def main() -> None:
    name, directory, file, new = sys.argv[1:]
    lines = [line.split("\t") for line in Path(file).read_text().splitlines()]
    job = jobs(directory, lines, new).get(name)
    if job:
        started = time.process_time()
        job()
        print(time.process_time() - started)


if __name__ == "__main__":
    main()
