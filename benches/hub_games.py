"""Plays won International endings with `setrograde hub`, through pydraughts' client, against best defence.

The engine has only wins, draws and losses. The defence is `probe`'s best move by distances. pydraughts keeps the board.
It exits with 1 if fewer than 98% of the games are won.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
from typing import Any

import draughts
from draughts.engine import HubEngine, Limit

MOST_PLIES = 1000


def probe(settings: argparse.Namespace, fen: str) -> dict[str, Any]:
    command = [settings.program, "probe", "international", fen, "--json", "--dir", settings.distances]
    answer: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return answer


def random_fen(generator: random.Random, pieces: int) -> str:
    """Every legal position with White to move, and pieces on both sides, is as likely as any other."""
    while True:
        squares = generator.sample(range(1, 51), pieces)
        placed = [(generator.choice("WB"), generator.choice(["", "K"]), square) for square in squares]
        is_legal = all(king or (square > 5 if side == "W" else square < 46) for side, king, square in placed)
        lists = [",".join(f"{king}{square}" for side, king, square in placed if side == own) for own in "WB"]
        if is_legal and all(lists):
            return f"W:W{lists[0]}:B{lists[1]}"


def won_ending(settings: argparse.Namespace, generator: random.Random) -> dict[str, Any]:
    while True:
        answer = probe(settings, random_fen(generator, settings.pieces))
        if answer["value"] == "win" and answer["plies"] >= settings.least_plies:
            return answer


def plies_to_win(settings: argparse.Namespace, engine: HubEngine, fen: str) -> int | None:
    """None if the engine lets the win go, or does not finish."""
    board = draughts.Board("standard", fen)
    engine.send("new-game")
    for plies in range(1, MOST_PLIES, 2):
        board.push(engine.play(board, Limit(movetime=settings.seconds), ponder=False).move)
        answer = probe(settings, board.fen)
        if answer["value"] != "loss":
            return None
        if not answer["moves"]:
            return plies
        board.push(draughts.Move(board, pdn_move=answer["moves"][0]["move"]))
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("values", help="a directory of tables with no distances")
    parser.add_argument("distances", help="one with --metric dtw")
    parser.add_argument("--pieces", type=int, default=5)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each move")
    parser.add_argument("--least-plies", type=int, default=1, help="pass over shorter wins")
    settings = parser.parse_args()

    # The client joins these words into a line for the shell.
    engine = HubEngine([settings.program, "hub", "--dir", shlex.quote(settings.values)])
    engine.init()
    generator = random.Random(1)
    won = played_plies = best_plies = 0
    for _ in range(settings.games):
        ending = won_ending(settings, generator)
        plies = plies_to_win(settings, engine, ending["fen"])
        print(f"{ending['fen']}\t{ending['plies']}\t{plies or 'not won'}", flush=True)
        if plies:
            won += 1
            played_plies += plies
            best_plies += ending["plies"]
    engine.quit()
    engine.p.communicate()
    print(f"Won {won} of {settings.games}, in {played_plies} plies where the shortest wins take {best_plies}")
    return int(won < 0.98 * settings.games)


if __name__ == "__main__":
    sys.exit(main())
