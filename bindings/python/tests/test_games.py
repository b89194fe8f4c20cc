import shutil
from pathlib import Path

import pytest

import setrograde

BOARD = "0,0,0,0,0,1/1,0,0,0,0,1"
WHOLE_DEAL = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5"
SMALL = {"tricks": 2, "pieces": 2, "per_side": 1, "stones": 3, "size": 4}


@pytest.fixture(scope="module")
def directory(tmp_path_factory: pytest.TempPathFactory) -> Path:
    directory = tmp_path_factory.mktemp("tables")
    for game in setrograde.games():
        setrograde.build(game.name, directory, **{size: SMALL[size] for size in game.sizes})
    return directory


@pytest.mark.parametrize("game", [game.name for game in setrograde.games()])
def test_every_game_is_built_proved_and_counted(directory: Path, game: str) -> None:
    report = setrograde.verify(directory, game, level="full")
    assert report.passed and report.seed is None
    assert any("induction" in check.what and check.checked > 0 for check in report.checks)
    tables = setrograde.Tablebase(directory)
    assert tables.counts(game) and tables.stats(game)


def test_every_family_is_probed(directory: Path) -> None:
    tables = setrograde.Tablebase(directory)
    assert tables.probe("bridge", "N:AQ... 32... 54... K6...", strain="NT", leader="S")["value"] == 2
    assert tables.probe("english", "B:WK1:BK32")["value"] == "draw"
    assert tables.probe("chinese-checkers", "4:A:c4:a2")["value"] == "win"
    awari = tables.finite("awari")
    assert awari.value(BOARD) == 3
    assert awari.moves(BOARD) == [("F", 3, 2, "0,0,0,0,0,1/0,0,0,0,0,0", None)]
    assert awari.coverage() == ["stones-0", "stones-1", "stones-2", "stones-3"]
    assert tables.counts("awari")[0] == {"stones": 1, "value": -1, "boards": 7}


def test_options_of_another_game_are_refused(directory: Path) -> None:
    tables = setrograde.Tablebase(directory)
    for refused, words in [
        (lambda: tables.probe("awari", BOARD, strain="S"), "not an option of awari"),
        (lambda: tables.finite("checkers").value("B:WK1:BK32"), "finite games are awari"),
        (lambda: tables.draughts("awari").value("B:WK1:BK32"), "draughts games are checkers"),
        (lambda: setrograde.build("awari", directory, pieces=3), "not an option of awari"),
        (lambda: setrograde.build("bridge", directory, tricks=1, metric="dtw"), "not an option of bridge"),
        (lambda: setrograde.build("awari", directory, stones=300), "too large"),
        (lambda: setrograde.build("awari", directory, stones=-1), "out of range"),
        (lambda: setrograde.verify(directory, level="most"), "unknown level"),
        (lambda: setrograde.verify(directory, samples=0), "choose from 1"),
        (lambda: setrograde.verify(directory, only="stones-3"), "name a game"),
    ]:
        with pytest.raises(setrograde.InputError, match=words):
            refused()


def test_the_repairs_end_in_a_pass(directory: Path, tmp_path: Path) -> None:
    shutil.copytree(directory, tmp_path, dirs_exist_ok=True)
    (tmp_path / "awari/stones-1.0000.sgt").chmod(0o644)
    (tmp_path / "awari/stones-1.0000.sgt").write_bytes(b"nonsense" * 9)
    (tmp_path / "awari/stray").touch()
    report = setrograde.verify(tmp_path, level="bytes")
    assert not report
    assert [failure.file for failure in report.failures] == ["awari/stray", "awari/stones-1.0000.sgt"]
    for step in (step for failure in report.failures for step in failure.repair):
        if step.action == "build":
            setrograde.build(directory=tmp_path, **step.arguments)
        else:
            step.path.unlink()
    (tmp_path / "SHA256SUMS").unlink()
    assert setrograde.verify(tmp_path, level="bytes").failures[0].repair == [("manifest", None, {})]
    setrograde.manifest(tmp_path)
    report = setrograde.verify(tmp_path, "awari", samples=50, seed=7, against=directory)
    assert report and report.seed == 7


def test_a_miss_names_only_a_build_that_is_possible(directory: Path) -> None:
    tables = setrograde.Tablebase(directory)
    with pytest.raises(setrograde.NotCoveredError, match="build chinese-checkers --size 7 --pieces 2"):
        tables.finite("chinese-checkers").value("7:A:a1,a2:g6,g7")
    for miss, words in [
        (lambda: tables.bridge.value(WHOLE_DEAL, "NT", "W"), "solver"),
        (lambda: tables.draughts().value("B:W23-32:B1-10"), "at most 9 pieces a side"),
    ]:
        with pytest.raises(setrograde.NotCoveredError, match=words) as raised:
            miss()
        assert "setrograde build" not in str(raised.value)


def test_a_newer_format_has_its_own_exception(directory: Path, tmp_path: Path) -> None:
    shutil.copytree(directory, tmp_path, dirs_exist_ok=True)
    (tmp_path / "awari/stones-3.0000.sgt").chmod(0o644)
    with (tmp_path / "awari/stones-3.0000.sgt").open("r+b") as file:
        file.seek(8)  # The format version.
        file.write(b"\3")
    with pytest.raises(setrograde.NewerFormatError) as raised:
        setrograde.Tablebase(tmp_path).finite("awari").value(BOARD)
    assert isinstance(raised.value, setrograde.RefusedError)


def test_a_finite_game_has_distances(tmp_path):
    board = "0,0,0,0,0,1/1,0,0,0,0,1"
    setrograde.build("awari", tmp_path, stones=3)
    awari = setrograde.Tablebase(tmp_path).finite("awari")
    assert awari.moves(board)[0].plies is None
    with pytest.raises(setrograde.NotCoveredError, match="--metric dtw"):
        awari.distance(board)
    setrograde.build("awari", tmp_path, stones=3, metric="dtw")
    tables = setrograde.Tablebase(tmp_path)
    plies = len(tables.probe("awari", board)["line"])
    assert tables.finite("awari").distance(board) == tables.finite("awari").moves(board)[0].plies == plies > 0


def test_a_copy_has_the_published_hashes(tmp_path):
    setrograde.build("checkers", tmp_path / "all", pieces=3)
    copied = setrograde.copy("checkers", tmp_path / "all", tmp_path / "part", pieces=2)
    assert (copied.tables, copied.files_written, copied.unfinished) == (6, 6, [])
    report = setrograde.verify(tmp_path / "part", level="bytes", published=True)
    assert report.passed and len(report.published.matched) == 6
    assert setrograde.verify(tmp_path / "part", level="bytes").published is None


def test_all_moves_takes_text():
    solver = setrograde.Solver()
    position = ("N:KJ..5. QT...T 5..A.9 97.9..", "NT", "S")
    scores = solver.all_moves([position])[0]
    cards = {
        "SHDC"[suit] + "..23456789TJQKA"[rank]: scores[suit, rank]
        for suit, rank in zip(*(scores >= 0).nonzero(), strict=True)
    }
    assert cards == dict(solver.moves(*position)) and cards["DA"] == 3
