import itertools

import numpy as np
import pytest

import setrograde


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def king_endings():
    """Two black kings against a white one, in every place and with either side to move."""
    squares = np.array([places for places in itertools.permutations(range(32), 3) if places[0] < places[1]])
    bits = np.repeat(np.uint64(1) << squares.astype(np.uint64), 2, axis=0)
    black = bits[:, 0] | bits[:, 1]
    white = bits[:, 2]
    return black, white, black | white, np.arange(len(bits)) % 2


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    directory = tmp_path_factory.mktemp("packed")
    setrograde.build("checkers", directory, pieces=3)
    setrograde.build("bridge", directory, tricks=2, form="packed")
    return directory


def test_a_converted_directory_stands_alone(packed, tmp_path):
    before = files(packed / "checkers")
    setrograde.convert(packed, "engine", game="checkers", into=tmp_path, threads=1)
    assert files(packed / "checkers") == files(tmp_path / "checkers") == before
    assert setrograde.verify(tmp_path, level="full").passed
    expected = setrograde.Tablebase(packed).draughts().values(*king_endings())
    assert np.array_equal(setrograde.Tablebase(tmp_path).draughts().values(*king_endings()), expected)


def test_a_set_that_fits_has_the_same_values(packed, tmp_path):
    copied = setrograde.copy("checkers", packed, tmp_path / "copied", rules="none", fit=19_800)
    setrograde.build("checkers", tmp_path / "built", pieces=3, rules="none", fit=19_800)
    assert not copied.left_out and files(tmp_path / "copied/checkers") == files(tmp_path / "built/checkers")
    whole, small = (setrograde.Tablebase(folder).draughts() for folder in (packed, tmp_path / "copied"))
    assert np.array_equal(small.values(*king_endings()), whole.values(*king_endings()))
    unanswered = [np.sum(tables.calm_values(*king_endings()) == setrograde.NOT_CALM) for tables in (whole, small)]
    assert unanswered[0] < unanswered[1]
    assert "checkers/wdl-2m0k-1m0k" in setrograde.copy("checkers", packed, tmp_path / "few", fit=20_000).left_out


def test_a_plain_build_of_bridge_is_in_the_engine_form(packed, tmp_path):
    built = setrograde.build("bridge", tmp_path / "built", tricks=2)
    setrograde.convert(packed, "engine", into=tmp_path / "converted")
    converted = files(tmp_path / "converted/bridge")
    assert files(tmp_path / "built/bridge") == converted
    assert built.size == sum(map(len, converted.values()))


def test_a_repair_builds_a_lost_table_again(tmp_path):
    setrograde.build("checkers", tmp_path, pieces=2)
    before = files(tmp_path / "checkers")
    (tmp_path / "checkers/wdl-0m1k-0m1k.0000.sgt").unlink()
    (failure,) = setrograde.verify(tmp_path, level="bytes").failures
    (step,) = failure.repair
    setrograde.build(directory=tmp_path, **step.arguments)
    assert files(tmp_path / "checkers") == before


def test_only_calm_positions_get_a_calm_value(packed):
    checkers = setrograde.Tablebase(packed).draughts()
    assert checkers.calm_value("B:WK13:BK2") == "win"
    # White could take the man on 9, which cannot take back.
    assert checkers.calm_value("B:W13:B9") is checkers.calm_value("W:W13:B9") is None
    assert checkers.calm_value("W:W18,31,32:B1,2,14") is None
    with pytest.raises(setrograde.NotCoveredError):
        checkers.calm_value("W:W30,31,32:B1,2,3")
    assert checkers.calm_values([0b111], [0b111 << 29], 0, 0).tolist() == [setrograde.UNKNOWN]

    values = checkers.calm_values(*king_endings())
    is_calm = values != setrograde.NOT_CALM
    assert values.dtype == np.int8 and 0.5 < is_calm.mean() < 0.9
    assert np.array_equal(is_calm[0::2], is_calm[1::2])
    assert np.array_equal(values[is_calm], checkers.values(*king_endings())[is_calm])


def test_forms_that_there_are_not(packed, tmp_path):
    with pytest.raises(setrograde.InputError, match="packed or engine"):
        setrograde.build("checkers", tmp_path, pieces=2, form="quick")
    with pytest.raises(setrograde.InputError, match="not an option of awari"):
        setrograde.build("awari", tmp_path, stones=1, form="engine")
    with pytest.raises(setrograde.InputError, match="only the engine form"):
        setrograde.convert(packed, "packed", game="checkers")
    with pytest.raises(setrograde.RefusedError, match="none is deleted"):
        setrograde.convert(packed, "engine", game="checkers", fit=1000)
    with pytest.raises(setrograde.InputError, match="out of range"):
        setrograde.convert(packed, "engine", tricks=-1)
