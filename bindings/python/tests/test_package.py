import shutil
import sys
import threading

import numpy as np
import pytest

import setrograde

FINESSE = ("N:AQ... 32... 54... K6...", "NT", "S")


def hand(*ranks):
    return sum(1 << rank for rank in ranks)


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("tables")
    setrograde.build("bridge", directory, tricks=2)
    setrograde.build("checkers", directory, pieces=3, metric="dtw")
    return directory


def test_bridge(directory):
    tables = setrograde.Tablebase("/no/such/place", directory, mmap=False)
    tables.bridge.preload(2)
    assert tables.bridge.value(*FINESSE) == 2
    assert tables.bridge.explain(*FINESSE) == (2, "N:AQ... xx... xx... Kx...", 30, ["SA", "SK", "SQ"])
    assert tables.bridge.moves(*FINESSE, played="S4 S6") == [("SQ", 2), ("SA", 1)]
    assert len(tables.bridge.best_line(*FINESSE)) == 8
    assert tables.bridge.at_least(2, *FINESSE) == (True, [12, 15, 15, 15])
    assert tables.bridge.coverage() == (2, 2)
    finesse = [hand(14, 12), hand(3, 2), hand(5, 4), hand(13, 6)]
    longer = [hand(2, 3, 4), hand(5, 6, 7), hand(8, 9, 10), hand(11, 12, 13)]
    assert tables.bridge.values([finesse, finesse, longer], 4, [2, 0, 0]).tolist() == [2, 1, setrograde.UNKNOWN]
    assert tables.counters().misses == 1


def test_draughts(directory):
    checkers = setrograde.Tablebase(directory).draughts()
    assert checkers.outcome("B:WK13:BK2") == ("win", 11)
    assert checkers.value("B:WK1:BK32") == "draw"
    best = checkers.moves("B:WK13:BK2")[0]
    assert checkers.outcome(best.fen) == ("loss", 10)
    assert checkers.best_line("B:WK13:BK2")[0] == best.move
    assert checkers.coverage("dtw") == (3, 3, 2)
    checkers.preload(3, captures=True)
    assert checkers.values([1 << 1, 1 << 26], [1 << 12, 1 << 19], [1 << 1 | 1 << 12, 1 << 26 | 1 << 19], [0, 1])[0] == 1
    assert checkers.values([], [], [], []).shape == (0,)


def test_other_threads_run_during_a_batch(directory):
    # With no switch by the clock, the other thread can run only where the GIL is released.
    checkers, ran, go = setrograde.Tablebase(directory).draughts(), [], threading.Event()
    rows = setrograde._batch.pack(np.full(20_000, 2), 1 << 12, 2 | 1 << 12, 0)
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        checkers._handle.draughts_values("checkers", rows)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_each_failure_has_its_own_exception(directory, tmp_path):
    tables = setrograde.Tablebase(directory)
    with pytest.raises(setrograde.InputError, match="held twice"):
        tables.bridge.value("N:A... A... 2... 3...", "NT", "S")
    with pytest.raises(setrograde.InputError, match="position 1"):
        tables.draughts().values([2, 2], [1 << 12, 2], 0, 0)
    with pytest.raises(setrograde.InputError, match="integers"):
        tables.draughts().values([2.0], [4096.0], 0, 0)
    with pytest.raises(setrograde.NotCoveredError, match="build russian"):
        tables.draughts("russian").value("W:WKa1:BKh2")
    with pytest.raises(setrograde.RefusedError, match="cannot fit"):
        setrograde.build("bridge", tmp_path, tricks=13)
    shutil.copytree(directory, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "bridge/sets-2-notrump.0000.sgt"
    file.chmod(0o644)
    file.write_bytes(b"nonsense" * 9)
    with pytest.raises(setrograde.DamagedError):
        setrograde.Tablebase(tmp_path).bridge.value(*FINESSE)
    file.unlink()
    with pytest.raises(setrograde.MissingError):
        setrograde.Tablebase(tmp_path).bridge.value(*FINESSE)


def test_a_callback_can_stop_a_build(tmp_path):
    def stop(now):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        setrograde.build("bridge", tmp_path, tricks=5, progress=stop)
    seen = []
    assert setrograde.build("bridge", tmp_path, tricks=2, progress=seen.append).size > 0
    assert seen[-1].shards_done == seen[-1].shards == 4
