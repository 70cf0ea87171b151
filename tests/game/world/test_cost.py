"""What a world costs follows its chunks, and not the space between them."""

import shutil

import numpy as np
import pytest

import game
from game.world.formats.region import Region
from game.world.formats.source import open_source
from game.world.middle import NEAREST_TRIED, middle_of
from tests.support.saves import chunk, pack_longs, palette_entry, section, write_nbt, write_region


def land(x, z):
    return chunk(x, z, [section(4, {(15, 15, 8): "glowstone"}, fill="stone")])


def void(x, z):
    return chunk(x, z, [section(4)])


@pytest.fixture
def calls(monkeypatch):
    """How often a region has been opened, and a chunk read."""
    counts = {"__init__": 0, "read": 0}
    for name in counts:

        def counted(*arguments, name=name, method=getattr(Region, name)):  # noqa: B008
            counts[name] += 1
            return method(*arguments)

        monkeypatch.setattr(Region, name, counted)
    return counts


def test_chunks_far_apart_are_drawn(tmp_path):
    for region in 0, 400:
        write_region(tmp_path / f"region/r.{region}.0.mca", {(32 * region, 0): land(32 * region, 0)})
    with game.Renderer("null") as renderer:
        renderer.render(tmp_path, size=(32, 32))
        assert (renderer.stats.sections_drawn, renderer.stats.triangles) == (2, 2 * 3 * 256 * 2)


def test_a_litematics_regions_may_lie_far_apart(tmp_path):
    block = {
        "Size": {"x": 1, "y": 1, "z": 1},
        "BlockStatePalette": [palette_entry("air"), palette_entry("stone")],
        "BlockStates": pack_longs([1], 2, spanning=True),
    }
    regions = {str(at): block | {"Position": {"x": at, "y": 0, "z": -at}} for at in (8, 100_008)}
    path = tmp_path / "far.litematic"
    write_nbt(path, {"Version": 6, "MinecraftDataVersion": 3955, "Regions": regions})
    with game.Renderer("null") as renderer:
        renderer.render(path, size=(32, 32))
        assert (renderer.stats.sections_drawn, renderer.stats.triangles) == (2, 2 * 3 * 2)


def test_the_one_build_in_a_void_is_found_without_reading_the_void(tmp_path, calls):
    chunks = {at: void(*at) for at in np.ndindex(18, 18)} | {(17, 1): land(17, 1)}
    write_region(tmp_path / "region/r.0.0.mca", chunks)
    world = open_source(tmp_path)
    calls["read"] = 0
    assert middle_of(world) == (17, 1)
    assert (calls["read"], world.loaded_chunks()) == (NEAREST_TRIED + 1, [])


def test_a_picture_of_many_regions_opens_few(tmp_path, calls):
    first = write_region(tmp_path / "r.0.0.mca", {(0, 0): land(0, 0)})
    (tmp_path / "world/region").mkdir(parents=True)
    for x, z in np.ndindex(15, 15):
        shutil.copy(first, tmp_path / f"world/region/r.{x}.{z}.mca")
    assert middle_of(open_source(tmp_path / "world")) == (7 * 32, 7 * 32)
    calls["__init__"] = 0
    game.render(tmp_path / "world", backend="null", size=(32, 32), distance=2)
    assert calls["__init__"] < 30


def test_a_void_shares_its_arrays_until_light_or_an_edit_reaches_it(tmp_path):
    write_region(tmp_path / "region/r.0.0.mca", {(x, 0): void(x, 0) if x else land(0, 0) for x in range(6)})
    world = open_source(tmp_path)
    world.load()
    one, other = world.chunk(3, 0), world.chunk(5, 0)
    assert one.blocks is other.blocks
    assert one.light is other.light
    assert world.get_light(16, 79, 8) == (15, 14)
    world.set_block(56, 70, 8, "glowstone")
    assert [world.get_light(x, 70, 8)[1] for x in (57, 64, 89)] == [14, 7, 0]
    assert world.get_block(88, 70, 8).path == "air"
