"""Biomes and dimension types, from a world's own data packs and from those given."""

import shutil

import numpy as np
import pytest

import game
from game.assets.bakery import ModelBakery
from game.assets.tints import TintKind
from game.builtin.pack.files import open_packs
from game.world.biomes import MAX_BIOMES, PLAINS, BiomeTable
from game.world.dimensions import DIMENSION_TYPES, END, NETHER
from game.world.formats.source import open_source
from tests.support.packs import flat, folder_pack, left_out, zip_pack
from tests.support.saves import chunk, section, write_nbt, write_region

BIOME = "/data/demo/worldgen/biome/odd.json"


def biome_pack(**effects):
    return {"/pack.mcmeta": {}, BIOME: {"temperature": 0.5, "downfall": 0.5, "effects": effects}}


def save(folder, block="grass_block", **data):
    sections = [section(0, fill=block, biome="demo:odd"), section(1, biome="demo:odd")]
    write_region(folder / "region/r.0.0.mca", {(0, 0): chunk(0, 0, sections)})
    write_nbt(folder / "level.dat", {"Data": {"DataVersion": 3955, **data}})
    return folder


def registries_of(world, *packs):
    return ModelBakery(open_packs(packs)).registries(world)


def test_a_worlds_biome_tints_its_picture_as_its_data_pack_says(tmp_path):
    world = save(tmp_path / "world")
    zip_pack(world / "datapacks/red.zip", biome_pack(grass_color=0xFF8000))
    white = folder_pack(tmp_path / "white", {"textures/block/grass_block_top.png": flat(255)})
    for source in world, shutil.make_archive(tmp_path / "zipped", "zip", world):
        picture = game.render(source, pack=[white], isometric=True, size=(32, 32))
        assert np.allclose(picture.getpixel((16, 8))[:3], (255, 128, 0), atol=3)


def test_the_order_of_data_packs(tmp_path):
    world = save(tmp_path / "world", DataPacks={"Enabled": ["file/b", "file/a"], "Disabled": ["file/c"]})
    for color, name in enumerate("abc", start=1):
        folder_pack(world / "datapacks" / name, biome_pack(water_color=color))
    jar, given = (zip_pack(tmp_path / name, biome_pack(water_color=9)) for name in ("mod.jar", "given.zip"))

    def water(*packs):
        return registries_of(open_source(world), *packs).biome("demo:odd").water_color

    assert (water(), water(jar), water(given)) == (1, 1, 9)
    folder_pack(world / "datapacks/new", biome_pack(water_color=4))
    assert water() == 4


@pytest.mark.parametrize("color", [0x336699, "#336699", [0.2, 0.4, 0.6], 0x336699 - (1 << 24)])
def test_every_spelling_of_a_colour(tmp_path, color):
    files = biome_pack(foliage_color=color)
    files[BIOME]["attributes"] = {
        "minecraft:visual/sky_color": color,
        "visual/fog_color": {"modifier": "add"},
    }
    registries = registries_of(None, folder_pack(tmp_path, files))
    assert bytes(registries.biome_tints("demo:odd")[TintKind.FOLIAGE]).hex() == "336699"
    assert (registries.biome("demo:odd").sky_color, registries.biome("demo:odd").fog_color) == (
        0x336699,
        None,
    )


def test_a_biomes_climate_picks_from_the_colour_map(tmp_path):
    rows, columns = np.mgrid[:256, :256].astype(np.uint8)
    files = biome_pack() | {"textures/colormap/grass.png": np.dstack([columns, rows, rows * 0])}
    tints = registries_of(None, folder_pack(tmp_path, files)).biome_tints("demo:odd")
    assert tints[TintKind.GRASS].tolist() == [255 // 2, 255 * 3 // 4, 0]


def test_a_broken_biome_is_plains_with_one_warning(tmp_path, caplog):
    registries = registries_of(None, folder_pack(tmp_path, biome_pack(water_color="blue")))
    with left_out(caplog, r"odd\.json"):
        assert np.array_equal(registries.biome_tints("demo:odd"), registries.biome_tints("minecraft:plains"))


def test_biomes_past_the_limit_are_plains_with_one_warning(caplog):
    table = BiomeTable()
    room = MAX_BIOMES - len(table.names)
    ids = table.ids_of(f"demo:b{n}" for n in range(room + 2))
    assert (ids[room - 1 :].tolist(), len(caplog.messages)) == ([254, PLAINS, PLAINS], 1)


def with_type(kind):
    return {"WorldGenSettings": {"dimensions": {"minecraft:overworld": {"type": kind}}}}


@pytest.mark.parametrize(
    ("document", "like"),
    [
        (
            {
                "effects": "minecraft:the_nether",
                "ambient_light": 0.1,
                "has_skylight": False,
                "has_ceiling": True,
            },
            NETHER,
        ),
        ({"skybox": "none", "cardinal_light": "nether", "has_skylight": False, "has_ceiling": True}, NETHER),
        ({"skybox": "end", "has_skylight": False}, END),
    ],
)
def test_a_dimension_type_by_name_or_in_place(tmp_path, document, like):
    pack = folder_pack(tmp_path / "pack", {"/data/demo/dimension_type/odd.json": document})
    for kind in "demo:odd", document:
        world = open_source(save(tmp_path / "world", **with_type(kind)))
        assert registries_of(world, pack).dimension_type(world) == DIMENSION_TYPES[like]


def test_a_dimension_without_sky_light_has_only_its_ambient_light(tmp_path):
    def top(**kind):
        world = save(tmp_path, "white_concrete", **with_type(kind))
        return game.render(world, isometric=True, size=(32, 32)).convert("L").getpixel((16, 8))

    sunny = top(has_skylight=1)
    assert top(has_skylight=0) < sunny / 4
    assert top(has_skylight=1, fixed_time=18000) < sunny * 2 / 3
    assert top(has_skylight=0, ambient_light=1.0) == pytest.approx(sunny, abs=3)


@pytest.mark.parametrize(
    "generator",
    [
        {"generatorName": "flat"},
        {
            "WorldGenSettings": {
                "dimensions": {"minecraft:overworld": {"generator": {"type": "minecraft:flat"}}}
            }
        },
    ],
)
def test_a_superflat_world_has_sky_down_to_the_ground(tmp_path, generator):
    def below_the_horizon(**data):
        picture = game.render(save(tmp_path, **data), camera=(40, 20, 8, -90, 0), size=(32, 32), distance=8)
        return picture.convert("L").getpixel((16, 31))

    assert below_the_horizon() < 60 < 150 < below_the_horizon(**generator)
