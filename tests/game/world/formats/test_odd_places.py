"""Worlds and structures as servers, mods and archivers leave them."""

import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from game.errors import InputError
from game.world.formats.source import open_source
from tests.support.saves import chunk, numbered_chunk, schematic, section, sponge, write_nbt, write_region


def world_at(folder, block="gold_block", name="region/r.0.0.mca"):
    write_region(folder / name, {(0, 0): chunk(0, 0, [section(0, fill=block)])})
    write_nbt(folder / "level.dat", {"Data": {}})
    return folder


def block_of(*source):
    return open_source(*source).get_block(0, 0, 0).path


def test_a_bukkit_world_finds_its_other_dimensions_beside_it(tmp_path):
    world = world_at(tmp_path / "lobby")
    world_at(tmp_path / "lobby_nether", "netherrack", "DIM-1/region/r.0.0.mca")
    world_at(tmp_path / "lobby_the_end", "end_stone", "DIM1/region/r.0.0.mca")
    for source in world, world / "level.dat":
        assert [block_of(source, each) for each in (None, "nether", "end")] == [
            "gold_block",
            "netherrack",
            "end_stone",
        ]


@pytest.mark.parametrize("around", ["dimensions/old/survival", "DIM_backup", "DIM1", "dimensions/a/b/c"])
def test_the_folders_around_a_world_do_not_name_its_dimension(tmp_path, around):
    world = world_at(tmp_path / around)
    for source in world, world / "region", world / "region/r.0.0.mca", tmp_path / around.split("/")[0]:
        assert open_source(source).dimension == "minecraft:overworld"


def test_region_names_in_capitals(tmp_path):
    world_at(tmp_path, name="region/R.0.0.MCA")
    assert block_of(tmp_path) == block_of(tmp_path / "region/R.0.0.MCA") == "gold_block"


def test_zip_paths_that_start_with_a_slash(tmp_path):
    region = world_at(tmp_path / "w") / "region/r.0.0.mca"
    with zipfile.ZipFile(tmp_path / "w.zip", "w") as archive:
        archive.writestr("/w/region/r.0.0.mca", region.read_bytes())
    assert block_of(tmp_path / "w.zip") == "gold_block"


@pytest.mark.parametrize("kind", ["tar", "gztar", "bztar", "xztar"])
def test_other_archives_are_named_for_what_they_are(tmp_path, kind):
    with pytest.raises(InputError, match="archive, but not a zip"):
        open_source(shutil.make_archive(tmp_path / "w", kind, world_at(tmp_path / "w")))


def test_a_zip_in_a_zip_is_named(tmp_path):
    shutil.make_archive(tmp_path / "outer/inner", "zip", world_at(tmp_path / "w"))
    with pytest.raises(InputError, match=r"unpack inner\.zip"):
        open_source(shutil.make_archive(tmp_path / "outer", "zip", tmp_path / "outer"))


def test_a_folder_that_cannot_be_read_matters_only_if_it_is_the_worlds(tmp_path, monkeypatch):
    world_at(tmp_path / "world")
    (tmp_path / "lost+found").mkdir()
    listing, locked = Path.iterdir, {"lost+found"}

    def iterdir(folder):
        if locked & set(folder.parts):
            raise PermissionError(13, "Permission denied")
        return listing(folder)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert block_of(tmp_path) == "gold_block"
    locked.add("region")
    with pytest.raises(InputError, match="Permission denied"):
        open_source(tmp_path / "world")


@pytest.mark.parametrize(
    "forge",
    [
        {
            "Registries": {
                "minecraft:blocks": {"ids": [{"K": "demo:log", "V": 300}, {"K": "minecraft:wool", "V": 35}]}
            }
        },
        {"ItemData": [{"K": "\x01demo:log", "V": 300}, {"K": "\x02demo:item", "V": 300}]},
    ],
)
def test_forges_registry_names_numbered_blocks(tmp_path, forge):
    blocks = {(0, 0, 0): (300, 2), (1, 0, 0): (35, 14)}
    write_region(tmp_path / "region/r.0.0.mca", {(0, 0): numbered_chunk(0, 0, blocks)})
    write_nbt(tmp_path / "level.dat", {"Data": {}, "FML": forge})
    assert [open_source(tmp_path).get_block(x, 0, 0).name for x in (0, 1)] == [
        "demo:log",
        "minecraft:red_wool",
    ]


def litematic(longs):
    axes = {"Position": dict.fromkeys("xyz", 0), "Size": dict.fromkeys("xyz", 2)}
    blocks = {"BlockStatePalette": [{"Name": "stone"}], "BlockStates": np.zeros(longs, np.int64)}
    return {"Regions": {"a": axes | blocks}}


@pytest.mark.parametrize(
    ("root", "warnings"),
    [
        (sponge(["stone"], [0] * 27, (2, 2, 2)), 1),
        (sponge(["stone"], [0] * 8, (2, 2, 2)), 0),
        (schematic({(0, 0, 0): (1, 0)}) | {"Width": 4}, 1),
        (litematic(9), 1),
        (litematic(2), 0),
    ],
)
def test_block_data_longer_than_the_declared_size_is_warned_of(tmp_path, caplog, root, warnings):
    assert block_of(write_nbt(tmp_path / "a", root)) == "stone"
    assert ["sheared" in message for message in caplog.messages] == [True] * warnings


@pytest.mark.filterwarnings("error")
def test_a_size_in_longs_cannot_overflow_its_limit(tmp_path):
    root = {"size": np.full(3, 2**62, np.int64), "blocks": [], "palette": []}
    with pytest.raises(InputError, match="past the limit"):
        open_source(write_nbt(tmp_path / "a.nbt", root))
