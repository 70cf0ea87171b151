import shutil
import uuid

import numpy as np
import pytest

from game.errors import InputError
from game.world.biomes import biome_id
from game.world.formats.source import open_source
from game.world.formats.summary import summarize
from tests.support import saves
from tests.support.saves import chunk, nibbles, pack_longs, section, write_nbt, write_region

GOLD = section(0, {(1, 2, 3): "gold_block"})


def world_of(tmp_path, root, **options):
    write_region(tmp_path / "region/r.0.0.mca", {(0, 0): root}, **options)
    return open_source(tmp_path)


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("compression", saves.COMPRESSIONS)
def test_every_compression(tmp_path, compression, external):
    write_region(tmp_path / "region/r.-1.2.mca", {(-3, 70): chunk(-3, 70, [GOLD])}, compression, external)
    assert open_source(tmp_path).get_block(-47, 2, 1123).path == "gold_block"


@pytest.mark.parametrize(
    "form", ["folder", "wrapped", "zip", "wrapped zip", "region folder", "file", "renamed"]
)
def test_every_way_to_name_a_world(tmp_path, form):
    world = tmp_path / "outer/My World"
    file = write_region(world / "region/r.1.0.mca", {(32, 0): chunk(32, 0, [GOLD])})
    pig = {"id": "minecraft:pig", "Pos": [513.0, 4.0, 2.0]}
    write_region(world / "entities/r.1.0.mca", {(32, 0): {"DataVersion": 3955, "Entities": [pig]}})
    path = {
        "folder": lambda: world,
        "wrapped": lambda: tmp_path,
        "zip": lambda: shutil.make_archive(tmp_path / "w", "zip", world),
        "wrapped zip": lambda: shutil.make_archive(tmp_path / "w", "zip", world.parent),
        "region folder": lambda: file.parent,
        "file": lambda: file,
        "renamed": lambda: file.rename(file.with_name("download.bin")),
    }[form]()
    opened = open_source(path)
    assert opened.is_saved
    assert opened.get_block(513, 2, 3).path == "gold_block"
    assert [entity.position for entity in opened.entities()] == [(513, 4, 2)]


@pytest.mark.parametrize(
    ("folder", "dimension"),
    [
        ("DIM-1", "minecraft:the_nether"),
        ("DIM1", "minecraft:the_end"),
        ("DIM7", "minecraft:dim7"),
        ("dimensions/minecraft/the_nether", "minecraft:the_nether"),
        ("dimensions/aether/sky/islands", "aether:sky/islands"),
    ],
)
def test_dimensions_in_both_layouts(tmp_path, folder, dimension):
    write_region(tmp_path / "region/r.0.0.mca", {(0, 0): chunk(0, 0, [section(0, fill="stone")])})
    file = write_region(tmp_path / folder / "region/r.0.0.mca", {(0, 0): chunk(0, 0, [GOLD])})
    assert open_source(tmp_path).get_block(1, 2, 3).path == "stone"
    assert open_source(tmp_path, dimension).get_block(1, 2, 3).path == "gold_block"
    assert open_source(file).dimension == open_source(tmp_path / folder).dimension == dimension
    with pytest.raises(InputError, match=f"no dimension minecraft:moon, only .*{dimension}"):
        open_source(tmp_path, "moon")


def test_a_bukkit_server_keeps_dimensions_side_by_side(tmp_path):
    write_region(tmp_path / "world/region/r.0.0.mca", {})
    write_region(tmp_path / "world_nether/DIM-1/region/r.0.0.mca", {(0, 0): chunk(0, 0, [GOLD])})
    assert open_source(tmp_path, "nether").get_block(1, 2, 3).path == "gold_block"


def test_custom_heights(tmp_path):
    world = world_of(tmp_path, chunk(0, 0, [section(-40, fill="stone"), section(63, fill="ice")]))
    assert (world.min_y, world.height) == (-640, 1664)
    assert (world.get_block(0, -640, 0).path, world.get_block(0, 1023, 0).path) == ("stone", "ice")


def test_one_region_mixes_versions(tmp_path):
    indices = np.arange(4096) % 17
    palette = [saves.palette_entry(f"water[level={level}]") for level in range(16)] + [{"Name": "stone_slab"}]

    def old(x, version, status, spanning):
        only = {"Y": 0, "Palette": palette, "BlockStates": saves.pack_longs(indices, 5, spanning)}
        return {"DataVersion": version, "Level": {"xPos": x, "zPos": 0, "Status": status, "Sections": [only]}}

    chunks = [
        saves.numbered_chunk(0, 0, {(0, 0, 1): (35, 14)}),
        old(1, 1631, "postprocessed", spanning=True),
        old(2, 2586, "full", spanning=False),
        chunk(3, 0, [section(-4, fill="deepslate"), section(0, fill="tuff")]),
        chunk(4, 0, [section(0, fill="tuff")], Status="minecraft:carvers"),
    ]
    world = open_source(write_region(tmp_path / "r.0.0.mca", {(x, 0): root for x, root in enumerate(chunks)}))
    found = [world.get_block(16 * x, 0, 1).path for x in range(5)]
    assert found == ["red_wool", "smooth_stone_slab", "stone_slab", "tuff", "air"]
    assert world.get_block(16 + 12, 0, 0).get("level") == world.get_block(32 + 12, 0, 0).get("level") == "12"
    assert world.min_y == -64


@pytest.mark.parametrize(
    ("palette", "second"),
    [
        (["minecraft:air", "minecraft:oak_log"], "oak_log[axis=y]"),
        (
            [{"": "minecraft:air"}, {"id": "minecraft:oak_log", "properties": {"axis": "x"}}],
            "oak_log[axis=x]",
        ),
        ([{"id": "minecraft:air"}, {"": "minecraft:grass_block"}], "grass_block[snowy=false]"),
    ],
)
def test_palettes_of_26_3(tmp_path, palette, second):
    only = GOLD | {"block_states": GOLD["block_states"] | {"palette": palette}}
    assert (
        str(world_of(tmp_path, chunk(0, 0, [only], DataVersion=5023)).get_block(1, 2, 3))
        == f"minecraft:{second}"
    )
    assert str(summarize(tmp_path, [(1, 2, 3)]).at[0]) == f"minecraft:{second}"


def test_a_block_entity_without_its_block_is_dropped(tmp_path):
    chest = {"id": "minecraft:chest", "x": 1, "y": 2, "z": 3}
    assert world_of(tmp_path, chunk(0, 0, [GOLD], block_entities=[chest])).get_block_entity(1, 2, 3) is None


def test_biomes_by_name(tmp_path):
    cells = {
        "palette": ["minecraft:desert", "minecraft:swamp", "mod:x"],
        "data": saves.pack_longs([0, 1] * 32, 2, False),
    }
    biomes = world_of(tmp_path, chunk(0, 0, [GOLD | {"biomes": cells}])).load_chunk(0, 0).biomes
    assert biomes[16, 0].tolist() == [biome_id("desert"), biome_id("swamp")] * 2


@pytest.mark.parametrize(
    "stored",
    [
        bytes([2] * 8 + [134] * 8) * 16,
        np.array(([2] * 8 + [6] * 8) * 16, np.int32),
        np.array([2, 2, 6, 6] * 256, np.int32),
    ],
    ids=["1.8", "1.13", "1.15"],
)
def test_biomes_by_number(tmp_path, stored):
    biomes = world_of(tmp_path, saves.numbered_chunk(0, 0, {}, Biomes=stored)).load_chunk(0, 0).biomes
    assert (biomes == [biome_id("desert")] * 2 + [biome_id("swamp")] * 2).all()


def lit_section(y, sky, **more):
    return section(y, SkyLight=nibbles([sky] * 4096), **more)


def test_stored_light_is_used(tmp_path):
    sections = [
        lit_section(3, 9, BlockLight=nibbles([4] * 4096)),
        section(2),
        section(1, {(5, 5, 5): "air"}, fill="stone"),
    ]
    world = world_of(tmp_path, chunk(0, 0, sections, isLightOn=True))
    assert [world.get_light(5, y, 5) for y in (70, 50, 35, 21)] == [(15, 0), (9, 4), (9, 0), (0, 0)]


@pytest.mark.parametrize(
    "root",
    [
        chunk(0, 0, [lit_section(0, 0, blocks={(1, 2, 3): "torch"})], isLightOn=False),
        chunk(0, 0, [section(0, {(1, 2, 3): "torch"})], isLightOn=True),
        chunk(0, 0, [section(0, {(1, 2, 3): "torch"}), lit_section(1, 15)], isLightOn=True),
    ],
    ids=["not flagged", "none stored", "a section lacks it"],
)
def test_missing_light_is_computed(tmp_path, root):
    assert world_of(tmp_path, root).get_light(1, 3, 3) == (15, 13)


def test_the_view_is_the_players_in_their_dimension(tmp_path):
    write_region(tmp_path / "region/r.0.0.mca", {(0, 0): chunk(0, 0, [section(0, fill="stone")])})
    write_region(tmp_path / "DIM-1/region/r.0.0.mca", {})
    player = {"Pos": [1.0, 2.0, 3.0], "Rotation": [90.0, 10.0], "Dimension": -1}
    write_nbt(
        tmp_path / "level.dat",
        {"Data": {"Player": player, "DayTime": 30000, "SpawnX": 4, "SpawnY": 3, "SpawnZ": 5}},
    )
    world = open_source(tmp_path / "level.dat")
    assert (world.dimension, world.viewpoint, world.time) == (
        "minecraft:the_nether",
        ((1, 3.62, 3), 90, 10),
        6000,
    )
    assert open_source(tmp_path, "overworld").viewpoint.position == (4.5, 17.62, 5.5)


def test_the_files_that_26_1_split_off_level_dat(tmp_path):
    write_region(tmp_path / "dimensions/minecraft/overworld/region/r.0.0.mca", {})
    write_nbt(tmp_path / "level.dat", {"Data": {"singleplayer_uuid": np.array([0, 0, 0, -1], np.int32)}})
    player = {"Pos": [1.0, 2.0, 3.0], "Dimension": "minecraft:overworld"}
    write_nbt(tmp_path / f"players/data/{uuid.UUID(int=2**32 - 1)}.dat", player)
    write_nbt(
        tmp_path / "data/minecraft/world_clocks.dat",
        {"data": {"minecraft:overworld": {"total_ticks": 42000}}},
    )
    world = open_source(tmp_path)
    assert (world.viewpoint.position, world.time) == ((1, 3.62, 3), 18000)


@pytest.mark.parametrize(
    ("file", "key"),
    [
        ("level.dat", "Data"),
        ("data/minecraft/weather.dat", "data"),
        ("dimensions/minecraft/overworld/data/minecraft/weather.dat", "data"),
    ],
)
def test_the_weather_is_thunder_only_while_it_rains(tmp_path, file, key):
    write_region(tmp_path / "dimensions/minecraft/overworld/region/r.0.0.mca", {})
    write_nbt(tmp_path / "level.dat", {"Data": {}})
    for raining, thundering, weather in (0, 1, "clear"), (1, 0, "rain"), (1, 1, "thunder"):
        write_nbt(tmp_path / file, {key: {"raining": raining, "thundering": thundering}})
        assert open_source(tmp_path).settings.weather == weather


def test_only_regions_in_range_are_opened(tmp_path, caplog):
    for x in range(5):
        write_region(tmp_path / f"region/r.{x}.0.mca", {(32 * x, 0): chunk(32 * x, 0, [GOLD])})
    (tmp_path / "region/r.90.0.mca").write_bytes(b"cut off")
    world = open_source(tmp_path)
    assert (0, 0) in world.chunk_positions()
    assert world.load_chunk(0, 0) is not None
    assert not caplog.records
    assert world.load_chunk(90 * 32, 0) is None
    assert "r.90.0.mca is skipped: it is cut off" in caplog.text


def test_a_chunk_is_found_after_the_game_has_moved_it(tmp_path):
    world = world_of(tmp_path, chunk(0, 0, [section(0, fill="stone")]))
    file = write_region(tmp_path / "region/r.0.0.mca", {(5, 5): chunk(5, 5, []), (0, 0): chunk(0, 0, [GOLD])})
    before = file.read_bytes()
    assert world.get_block(1, 2, 3).path == "gold_block"
    world.set_block(1, 2, 3, "air")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("fields", "is_drawn"),
    [
        ({"Status": "mobs_spawned"}, True),
        ({"Status": "decorated"}, False),
        ({"Status": "minecraft:empty", "below_zero_retrogen": {"target_status": "minecraft:spawn"}}, True),
        ({"Status": "empty", "below_zero_retrogen": {"target_status": "heightmaps"}}, True),
        ({"Status": "empty", "below_zero_retrogen": {"target_status": "carvers"}}, False),
        ({"status": "minecraft:full"}, True),
        ({"status": "minecraft:terrain"}, False),
    ],
    ids=str,
)
def test_what_counts_as_finished(tmp_path, fields, is_drawn):
    root = {"DataVersion": 3955, "xPos": 0, "zPos": 0, "sections": [GOLD], **fields}
    world = open_source(write_region(tmp_path / "r.0.0.mca", {(0, 0): root}))
    assert (world.get_block(1, 2, 3).path == "gold_block") == is_drawn


def test_a_biome_for_each_block(tmp_path):
    is_east = np.indices((16, 16, 16))[2] >= 8
    biomes = {"palette": ["desert", "swamp"], "data": pack_longs(is_east.flat, 1, spanning=False)}
    world = open_source(
        write_region(tmp_path / "r.0.0.mca", {(0, 0): chunk(0, 0, [GOLD | {"biomes": biomes}])})
    )
    assert world.load_chunk(0, 0).biomes[0, 0].tolist() == [biome_id("desert")] * 2 + [biome_id("swamp")] * 2


@pytest.mark.parametrize(("folder", "number"), [("DIM-1", -1), ("DIM7", 7)])
def test_a_dimension_by_its_number_or_folder(tmp_path, folder, number):
    write_region(tmp_path / "region/r.0.0.mca", {})
    write_region(tmp_path / folder / "region/r.0.0.mca", {(0, 0): chunk(0, 0, [GOLD])})
    write_nbt(tmp_path / "level.dat", {"Data": {"Player": {"Pos": [1.0, 2.0, 3.0], "Dimension": number}}})
    for name in None, folder, str(number):
        assert open_source(tmp_path, name).get_block(1, 2, 3).path == "gold_block"


@pytest.mark.parametrize("folder", ["", "dimensions/minecraft/overworld"])
def test_the_clock_of_the_game_and_of_a_server(tmp_path, folder):
    write_region(tmp_path / "dimensions/minecraft/overworld/region/r.0.0.mca", {})
    clocks = {"data": {"minecraft:overworld": {"total_ticks": 24_123}}}
    write_nbt(tmp_path / folder / "data/minecraft/world_clocks.dat", clocks)
    assert open_source(tmp_path).time == 123
