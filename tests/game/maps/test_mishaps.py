"""A map survives damage to its tiles, and a slip of the user's."""

import pytest

import game
from game.cli.commands import dispatch
from tests.support.maps import land, tiles, write_world


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path / "world", [land(4, 4), land(20, 4)])


def test_an_emptied_or_damaged_tile_is_drawn_again(world, tmp_path, caplog):
    out = tmp_path / "map"
    game.map(world, out, scale=1)
    whole = tiles(out)
    (out / "tiles/20/0/0.png").write_bytes(b"")
    (out / "tiles/20/1/0.png").write_bytes(whole[20, 1, 0][:-30])
    game.map(world, out, scale=1)
    assert tiles(out)[20, 0, 0] == whole[20, 0, 0]
    assert "0.png is damaged" in caplog.text
    game.map(world, out, scale=1)
    assert tiles(out) == whole


@pytest.mark.parametrize("name", ["map.json", "ledger.sqlite", "Index.html", "tiles/20/0/0.png", "."])
def test_the_figures_cannot_replace_a_part_of_the_map(world, tmp_path, capsys, name):
    out = tmp_path / "map"
    assert dispatch(["map", str(world), "-o", str(out), "--stats", str(out / name)]) == 2
    assert "this is part of the map" in capsys.readouterr().err
    assert not out.exists()


def test_a_map_of_nothing_says_so(world, tmp_path, caplog):
    assert game.map(world, tmp_path / "map", crop=(9000, 0, 9000, 9010, 5, 9010)).tiles_drawn == 0
    assert "No blocks are in range" in caplog.text


@pytest.mark.parametrize("name", ["odd", "file", "file/below"])
def test_a_place_that_cannot_hold_a_map_is_bad_input(world, tmp_path, name):
    (tmp_path / "odd/map.json").mkdir(parents=True)
    (tmp_path / "file").touch()
    with pytest.raises(game.InputError, match="folder"):
        game.map(world, tmp_path / name)
