"""Checks that the program keeps the released flags, and the JSON of every command and route.

Usage: commands.py check PROGRAM
       commands.py record RELEASED_PROGRAM     writes flags.txt and answers.txt beside this file
"""

import http.client
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parents[1] / "tests" / "format-1"
COMMANDS = ["build", "plan", "status", "probe", "solve", "convert", "stats", "dump", "verify", "serve", "completions"]
VARIANTS = ["checkers", "international", "russian", "brazilian", "italian", "pool", "giveaway"]
# A value for each placeholder of the help that does not take a number.
SAMPLES = {"SIZE": "1G", "FILE": "bridge/sets-4-trumps.0012.sgt", "ADDRESS": "127.0.0.1"}
SAMPLES |= {"SIDES": "NS", "SEAT": "N", "CARDS": "DA"}

FINESSE = "N:AQ... 32... 54... K6..."
DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
BOARDS = f"""[Board "1"]
[Deal "{DEAL}"]
[Contract "7S"]
[Declarer "N"]
[Play "E"]
HA DA CA S2
*
[DoubleDummyTricks "11111111111111111111"]

[Board "2"]
[Deal "N:nonsense"]
"""
# They run in a copy of the finished fixtures.
RUNS = [
    f"probe bridge '{FINESSE}' --strain NT --leader S --explain --json",
    f"probe bridge '{FINESSE}' --strain NT --leader S --played S4 --json",
    f"probe bridge '{FINESSE}' --strain NT --leader S --proof",
    "probe checkers B:WK27:BK20 --json",
    "probe checkers B:WK27:BK20 --metric wdl --json",
    "probe checkers B:WK27:BK20 --proof",
    "probe awari 0,0,1,0,2,0/0,0,0,0,0,1 --json",
    "probe chinese-checkers 4:A:a1:d4 --json",
    f"solve '{DEAL}' --json",
    f"solve '{FINESSE}' --strain NT --leader S --played S4 --json",
    "solve boards.pbn --analyse --check --json",
    *(f"stats {game} --json" for game in ["bridge", "checkers", "awari", "chinese-checkers"]),
    *(f"stats {game} --counts --json" for game in ["bridge", "checkers", "awari", "chinese-checkers"]),
    "plan bridge --tricks 3 --json",
    "status --json",
    "status --json --dir ../unfinished/awari",
    "verify --level bytes --json",
    "verify awari --samples 20 --seed 1 --json",
    "verify awari --level full --json",
    "verify awari --level bytes --json --dir ../damaged",
    "verify --proof ../checkers-proof.json --json",
    "verify --proof flawed.json --json",
]
QUERIES = {
    "bridge": f"deal={FINESSE}&strain=NT&leader=S&played=S4",
    "checkers": "fen=B:WK27:BK20&metric=dtw",
    "awari": "position=0,0,1,0,2,0/0,0,0,0,0,1",
    "chinese-checkers": "position=4:A:a1:d4",
}
ROUTES = [
    *(f"/api/{game}{part}?{query}" for game, query in QUERIES.items() for part in ["", "/line", "/board"]),
    *(f"/api/{game}/board" for game in VARIANTS),
    f"/api/bridge?deal={FINESSE}&strain=NT&leader=S&explain=1",
    "/api/checkers?fen=W:W21-32:B1-12",
    "/api/checkers?fen=nonsense",
    "/api/tables",
]

# The types that each path of an answer has, such as {".moves[].value": {"int"}}.
Fields = dict[str, set[str]]


def add_fields(fields: Fields, path: str, value: Any) -> None:
    fields.setdefault(path or ".", set()).add("null" if value is None else type(value).__name__)
    if isinstance(value, dict):
        for name, inner in value.items():
            add_fields(fields, f"{path}.{name}", inner)
    elif isinstance(value, list):
        for inner in value:
            add_fields(fields, f"{path}[]", inner)


def describe(status: int, text: str) -> Fields:
    fields: Fields = {"status": {str(status)}}
    for line in text.splitlines():
        add_fields(fields, "", json.loads(line))
    return fields


def lay_out(folder: Path) -> Path:
    """Makes the files that RUNS read, and returns the directory of tables."""
    shutil.copytree(FIXTURES, folder, dirs_exist_ok=True)
    tables = folder / "finished"
    shutil.copytree(tables, folder / "damaged")
    table = folder / "damaged" / "awari" / "stones-4.0000.sgt"
    table.write_bytes(table.read_bytes()[:-50] + bytes(50))
    (tables / "boards.pbn").write_text(BOARDS)
    (tables / "flawed.json").write_text(
        json.dumps(json.loads((folder / "bridge-proof.json").read_text()) | {"graphs": []})
    )
    return tables


def answers(program: str) -> Iterator[tuple[str, Fields]]:
    with tempfile.TemporaryDirectory() as folder:
        place: dict[str, Any] = {"cwd": lay_out(Path(folder)), "env": {"SETROGRADE_DIR": "."}, "text": True}
        for arguments in RUNS:
            run = subprocess.run([program, *shlex.split(arguments)], capture_output=True, check=False, **place)
            yield arguments, describe(run.returncode, run.stdout)
        with subprocess.Popen([program, "serve", "--port=0"], stdout=subprocess.PIPE, **place) as server:
            try:
                assert server.stdout
                port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
                connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
                for route in ROUTES:
                    connection.request("GET", quote(route, safe="/?&="))
                    response = connection.getresponse()
                    yield route, describe(response.status, response.read().decode())
            finally:
                server.terminate()


def flags(program: str) -> Iterator[str]:
    """A line for each command: its name, then every flag and choice that its help lists."""
    for command in COMMANDS:
        text = subprocess.run([program, command, "-h"], capture_output=True, text=True, check=True).stdout
        words = [command]
        for entry in re.split(r"\n(?= {2,6}[-<\[])", text.partition("\nExamples:")[0])[1:]:
            entry = " ".join(entry.split())
            listed = re.search(r"\[possible values: ([^]]*)", entry)
            choices = listed[1].split(", ") if listed else []
            flag = re.match(r"(--[\w-]+)(?: <(\w+)>)?", entry)
            if flag is None:
                words += choices + (["english", "american"] if "checkers" in choices else [])
            elif flag[2] is None:
                words.append(flag[1])
            else:
                words += [f"{flag[1]}={value}" for value in choices or [SAMPLES.get(flag[2], "4")]]
        yield " ".join(words)


def record(program: str) -> None:
    (HERE / "flags.txt").write_text("".join(f"{line}\n" for line in flags(program)))
    with (HERE / "answers.txt").open("w") as out:
        for question, fields in answers(program):
            print(
                question, *(f"{path}:{'|'.join(sorted(kinds))}" for path, kinds in fields.items()), sep="\t", file=out
            )


def breaks(program: str) -> Iterator[str]:
    for line in (HERE / "flags.txt").read_text().splitlines():
        command, *words = line.split()
        for word in words:
            # The word is parsed and its value is checked, and then the help ends the run.
            if subprocess.run([program, command, word, "--help"], capture_output=True, check=False).returncode != 0:
                yield f"{command} no longer takes {word}"
    today = dict(answers(program))
    for line in (HERE / "answers.txt").read_text().splitlines():
        question, *fields = line.split("\t")
        for field in fields:
            path, _, kinds = field.rpartition(":")
            now = today[question].get(path)
            if now is None:
                yield f"{question}: {path} is gone"
            # A field that was null here may have any type.
            elif kinds != "null" and not now <= set(kinds.split("|")):
                yield f"{question}: {path} is {'|'.join(sorted(now))}, and was {kinds}"


def main() -> None:
    program = str(Path(sys.argv[2]).resolve())
    if sys.argv[1] == "record":
        return record(program)
    if found := list(breaks(program)):
        sys.exit("\n".join(found))
    print(f"The program keeps the released flags, and the fields of {len(RUNS) + len(ROUTES)} answers")


if __name__ == "__main__":
    main()
