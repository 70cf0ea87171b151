"""A world that the game goes on saving while Pearl reads it."""

import os
from pathlib import PurePosixPath

import pytest

import game
from game.world.formats.faults import FormatError
from game.world.formats.region import Region
from game.world.formats.storage import FolderStorage
from tests.support.saves import chunk, section, write_nbt, write_region

NAME = "r.0.0.mca"
STONE, GOLD = chunk(0, 0, [section(0, fill="stone")]), chunk(1, 0, [section(0, fill="gold_block")])
ONE_WAY, OTHER_WAY = {(0, 0): STONE, (1, 0): GOLD}, {(1, 0): GOLD, (0, 0): STONE}


class Saving(FolderStorage):
    """Writes the region anew before some of the reads, which are counted from 0."""

    def __init__(self, folder, saves):
        super().__init__(folder)
        self.path, self.saves, self.reads = folder / NAME, saves, -1
        write_region(self.path, ONE_WAY)

    def read(self, path, start, size):
        if chunks := self.saves(self.reads):
            write_region(self.path, chunks)
        self.reads += 1
        return super().read(path, start, size)


def first_chunk(folder, saves):
    return Region(Saving(folder, saves), PurePosixPath(NAME), (0, 0)).read((0, 0))


@pytest.mark.parametrize("there", range(4))
@pytest.mark.parametrize("back_after", [1, 2, 3, 99])
def test_a_chunk_that_moves_during_a_read_is_still_the_one_asked_for(tmp_path, there, back_after):
    assert first_chunk(tmp_path, {there: OTHER_WAY, there + back_after: ONE_WAY}.get)["xPos"] == 0


def test_a_chunk_that_never_stays_put_is_given_up(tmp_path):
    with pytest.raises(FormatError, match="keeps moving it"):
        first_chunk(tmp_path, lambda read: read % 3 == 1 and (OTHER_WAY, ONE_WAY)[read // 3 % 2])


def test_a_chunk_that_a_tool_has_moved_for_good_is_read(tmp_path):
    assert first_chunk(tmp_path, {0: {(0, 0): GOLD}}.get)["xPos"] == 1


@pytest.mark.parametrize("source", ["", "level.dat", f"region/{NAME}"])
def test_a_renderer_sees_that_the_regions_have_changed(tmp_path, source):
    def save(block, seconds):
        path = write_region(tmp_path / "region" / NAME, {(0, 0): chunk(0, 0, [section(0, fill=block)])})
        os.utime(path, (seconds, seconds))

    def red_over_blue():
        picture = renderer.render(tmp_path / source, size=(16, 16), crop="0,0,0,15,15,15")
        red, _, blue = picture.getpixel((8, 8))[:3]
        return red > blue

    write_nbt(tmp_path / "level.dat", {"Data": {"DataVersion": 3953}})
    with game.Renderer() as renderer:
        save("red_concrete", 1000)
        assert red_over_blue()
        save("blue_concrete", 2000)
        assert not red_over_blue()


@pytest.fixture
def read_world(tmp_path):
    """A Bukkit server's world with a data pack, opened in the Nether, which lies in the folder beside it."""
    for folder in "world/region", "world_nether/DIM-1/region":
        write_region(tmp_path / folder / NAME, ONE_WAY)
    write_nbt(tmp_path / "world/level.dat", {"Data": {"DataVersion": 3953}})
    (tmp_path / "world/datapacks/mine").mkdir(parents=True)
    (tmp_path / "world/datapacks/mine/pack.mcmeta").write_text("{}")
    world = game.open_source(tmp_path / "world", "the_nether")
    world.get_block(0, 0, 0)
    world.settings.data_packs[0].read("pack.mcmeta")
    return world


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        (f"world_nether/DIM-1/region/{NAME}", True),
        ("world_nether/DIM-1/region/r.1.0.mca", True),
        ("world/datapacks/mine/pack.mcmeta", True),
        ("world/datapacks/another.zip", True),
        ("world/level.dat", True),
        ("world/picture.png", False),
        (f"world/region/{NAME}", False),
    ],
)
def test_a_world_knows_when_what_it_has_read_is_changed(read_world, tmp_path, name, counts):
    assert not read_world.files_have_changed()
    (tmp_path / name).write_bytes(b"changed")
    assert read_world.files_have_changed() == counts
