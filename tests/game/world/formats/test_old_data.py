"""Blocks and entities from before 1.13, and the older forms of entities' fields."""

import pytest

from game.world.block_state import BlockState
from game.world.blocks import all_blocks
from game.world.formats.entity_tags import read_block_entity, read_entity
from game.world.formats.entity_upgrade import upgrade_block_entity, upgrade_entity
from game.world.formats.legacy_blocks import numbered_block
from game.world.formats.legacy_names import named_block
from game.world.formats.source import open_source
from game.world.formats.summary import summarize
from tests.support.saves import chunk, numbered_chunk, schematic, section, sponge, write_nbt, write_region

HERE, NORTH, SOUTH, WEST, EAST = (2, 2, 2), (2, 2, 1), (2, 2, 3), (1, 2, 2), (3, 2, 2)
ABOVE, BELOW = (2, 3, 2), (2, 1, 2)
STONE, FENCE, WIRE = (1, 0), (85, 0), (55, 0)


def agrees(state, text):
    wanted = BlockState.parse(text)
    return state.name == wanted.name and set(wanted.properties) <= set(state.properties)


def test_every_vanilla_number_is_a_block_of_today():
    states = {numbered_block(number, data) for number in [*range(253), 255] for data in range(16)}
    assert {state.name for state in states} <= set(all_blocks())


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ({HERE: (300, 0)}, "unknown:block_300"),
        ({HERE: (31, 1)}, "short_grass"),
        ({HERE: (149, 13)}, "comparator[facing=west,mode=subtract,powered=true]"),
        ({HERE: (51, 0), EAST: (5, 0), WEST: STONE}, "fire[east=true,west=false]"),
        ({HERE: (51, 0), EAST: (5, 0), BELOW: STONE}, "fire[east=false]"),
        (
            {HERE: FENCE, NORTH: FENCE, EAST: STONE, SOUTH: (18, 0), WEST: (113, 0)},
            "oak_fence[north=true,east=true,south=false,west=false]",
        ),
        ({HERE: FENCE, EAST: (107, 0), NORTH: (107, 0)}, "oak_fence[east=true,north=false]"),
        (
            {HERE: (102, 0), EAST: (101, 0), WEST: (20, 0), NORTH: FENCE},
            "glass_pane[east=true,west=true,north=false]",
        ),
        (
            {HERE: (139, 0), EAST: STONE, WEST: (139, 0)},
            "cobblestone_wall[east=low,west=low,north=none,up=false]",
        ),
        ({HERE: (139, 0), EAST: STONE}, "cobblestone_wall[east=low,up=true]"),
        ({HERE: (107, 0), EAST: (139, 0)}, "oak_fence_gate[in_wall=true]"),
        ({HERE: (53, 0)}, "oak_stairs[facing=east,shape=straight]"),
        ({HERE: (53, 0), EAST: (67, 3)}, "oak_stairs[shape=outer_left]"),
        ({HERE: (53, 0), WEST: (53, 2)}, "oak_stairs[shape=inner_right]"),
        ({HERE: (53, 0), WEST: (53, 2), SOUTH: (53, 0)}, "oak_stairs[shape=straight]"),
        ({HERE: (53, 0), EAST: (53, 7)}, "oak_stairs[shape=straight]"),
        ({HERE: (64, 8), BELOW: (64, 6)}, "oak_door[half=upper,facing=west,open=true,hinge=left]"),
        ({HERE: (64, 1), ABOVE: (64, 8)}, "oak_door[half=lower,facing=south,hinge=left]"),
        ({HERE: (175, 10), BELOW: (175, 4)}, "rose_bush[half=upper]"),
        ({HERE: (54, 2), EAST: (54, 2)}, "chest[facing=north,type=left]"),
        ({HERE: (54, 2), EAST: (146, 2)}, "chest[type=single]"),
        ({HERE: (2, 0), ABOVE: (78, 0)}, "grass_block[snowy=true]"),
        ({HERE: WIRE, EAST: STONE, (3, 3, 2): WIRE}, "redstone_wire[east=up,west=side,north=none]"),
        ({HERE: WIRE, NORTH: (76, 5), (1, 1, 2): WIRE}, "redstone_wire[north=side,west=side,east=none]"),
        ({HERE: (93, 0), EAST: (94, 3)}, "repeater[locked=true]"),
        ({HERE: (132, 0), EAST: (132, 0)}, "tripwire[east=true,west=false]"),
        ({HERE: (199, 0), BELOW: (121, 0), EAST: (200, 0)}, "chorus_plant[down=true,east=true,up=false]"),
        ({HERE: (106, 1), ABOVE: STONE}, "vine[south=true,up=true]"),
        ({HERE: (105, 7), WEST: (103, 0)}, "attached_melon_stem[facing=west]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_connections(tmp_path, blocks, expected):
    assert agrees(
        open_source(write_nbt(tmp_path / "a.schematic", schematic(blocks))).get_block(*HERE), expected
    )


def test_connections_cross_chunks_and_regions(tmp_path):
    write_region(tmp_path / "r.0.0.mca", {(0, 0): numbered_chunk(0, 0, {(0, 1, 15): FENCE})})
    write_region(tmp_path / "r.-1.0.mca", {(-1, 0): numbered_chunk(-1, 0, {(15, 1, 15): FENCE})})
    world = open_source(tmp_path)
    assert agrees(world.get_block(0, 1, 15), "oak_fence[west=true,east=false,south=false]")
    assert agrees(world.get_block(-1, 1, 15), "oak_fence[west=false,east=true]")


@pytest.mark.parametrize("kind", ["schematic", "region"])
@pytest.mark.parametrize(
    ("block", "fields", "expected"),
    [
        ((26, 8), {"id": "minecraft:bed", "color": 11}, "blue_bed[part=head]"),
        ((177, 3), {"id": "Banner", "Base": 1}, "red_wall_banner[facing=south]"),
        ((144, 1), {"id": "Skull", "SkullType": 4, "Rot": 9}, "creeper_head[rotation=9]"),
        ((144, 5), {"id": "Skull", "SkullType": 1}, "wither_skeleton_wall_skull[facing=east]"),
        ((140, 0), {"id": "FlowerPot", "Item": "minecraft:red_flower", "Data": 2}, "potted_allium"),
        ((140, 0), {"id": "FlowerPot", "Item": 81, "Data": 0}, "potted_cactus"),
        ((140, 3), {"id": "FlowerPot", "Item": "minecraft:air"}, "flower_pot"),
    ],
)
def test_what_block_entities_held_moves_into_the_block(tmp_path, kind, block, fields, expected):
    tags = [{"x": 2, "y": 2, "z": 2, **fields}]
    if kind == "region":
        path = write_region(
            tmp_path / "r.0.0.mca", {(0, 0): numbered_chunk(0, 0, {HERE: block}, TileEntities=tags)}
        )
    else:
        path = write_nbt(tmp_path / "a.schematic", schematic({HERE: block}, TileEntities=tags))
    assert agrees(open_source(path).get_block(*HERE), expected)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("stone[variant=stone]", "stone"),
        ("stone[variant=granite]", "granite"),
        ("stone[variant=smooth_granite]", "polished_granite"),
        ("planks[variant=dark_oak]", "dark_oak_planks"),
        ("planks[variant=oak]", "oak_planks"),
        ("log[axis=x,variant=birch]", "birch_log[axis=x]"),
        ("log[axis=y,variant=oak]", "oak_log[axis=y]"),
        ("stained_hardened_clay[color=blue]", "blue_terracotta"),
        ("stone_slab[half=top,variant=stone]", "smooth_stone_slab[type=top]"),
        ("stone_slab[half=bottom,variant=stone_brick]", "stone_brick_slab[type=bottom]"),
        ("stone_slab[half=bottom,variant=brick]", "brick_slab[type=bottom]"),
        ("double_stone_slab[seamless=false,variant=stone]", "smooth_stone_slab[type=double]"),
        ("double_stone_slab[seamless=false,variant=quartz]", "quartz_slab[type=double]"),
        ("stonebrick[variant=mossy_stonebrick]", "mossy_stone_bricks"),
        ("torch[facing=up]", "torch"),
        ("torch[facing=west]", "wall_torch[facing=west]"),
        ("unlit_redstone_torch[facing=up]", "redstone_torch[lit=false]"),
        ("stone_button[facing=up,powered=false]", "stone_button[face=floor]"),
        ("stone_button[facing=north,powered=false]", "stone_button[face=wall,facing=north]"),
        ("lever[facing=down_z,powered=true]", "lever[face=ceiling,powered=true]"),
        ("stone_stairs[facing=north,half=top]", "cobblestone_stairs[facing=north,half=top]"),
        ("tallgrass[type=tall_grass]", "short_grass"),
        ("quartz_block[variant=lines_z]", "quartz_pillar[axis=z]"),
        ("powered_repeater[delay=3,facing=east]", "repeater[delay=3,facing=east,powered=true]"),
        ("sticky_piston[extended=true,facing=up]", "sticky_piston[extended=true,facing=up]"),
        ("snow", "snow_block"),
    ],
)
def test_names_from_before_the_flattening(old, new):
    assert agrees(named_block(BlockState.parse(old)), new)


def entities(version, **fields):
    return upgrade_entity(read_entity({"Pos": [1.0, 2.0, 3.0], **fields}), version)


def block_entity(version, **fields):
    return upgrade_block_entity(read_block_entity({"x": 0, "y": 0, "z": 0, **fields}), version)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CaveSpider", "cave_spider"),
        ("PigZombie", "zombified_piglin"),
        ("minecraft:villager_golem", "iron_golem"),
    ],
)
def test_old_entity_ids(old, new):
    assert entities(None, id=old)[0].id == f"minecraft:{new}"


@pytest.mark.parametrize(
    ("version", "fields"),
    [
        (None, {"Equipment": [{"id": 261, "Count": 1}, {}, {}, {}, {"id": "minecraft:wool", "Damage": 14}]}),
        (
            2586,
            {
                "HandItems": [{"id": "minecraft:bow"}, {}],
                "ArmorItems": [{}, {}, {}, {"id": "minecraft:red_wool"}],
            },
        ),
        (4790, {"equipment": {"mainhand": {"id": "minecraft:bow"}, "head": {"id": "minecraft:red_wool"}}}),
    ],
)
def test_equipment(version, fields):
    bow, wool = ({"tag": {"Damage": damage}} if version is None else {} for damage in (0, 14))
    assert entities(version, id="Skeleton", **fields)[0].data == {
        "equipment": {
            "mainhand": {"id": "minecraft:bow", "count": 1, **bow},
            "head": {"id": "minecraft:red_wool", "count": 1, **wool},
        }
    }


def test_falling_blocks_frames_and_riders():
    (sand,) = entities(None, id="FallingSand", Block="minecraft:sand", Data=1)
    assert sand.data["BlockState"] == {"Name": "minecraft:red_sand", "Properties": {}}
    assert entities(1343, id="minecraft:item_frame", Facing=1)[0].data["Facing"] == 4
    jockey = entities(
        3700, id="minecraft:spider", Passengers=[{"id": "minecraft:skeleton", "Pos": [70.0, 2.5, 9.0]}]
    )
    assert [(each.id, each.position) for each in jockey[1:]] == [("minecraft:skeleton", (1, 2.5, 3))]


def test_riders_whose_height_is_elsewhere_take_their_vehicles_seats():
    far = {"Pos": [70.0, 90.0, 9.0]}
    boat, first, second = entities(
        3700, id="minecraft:oak_boat", Passengers=[{"id": "villager", **far}, {"id": "zombie"}]
    )
    assert first.position == pytest.approx((1, 2.1875, 3.2))
    assert second.position == pytest.approx((1, 2.1875 - 0.7, 2.4))
    assert (boat.data["Ridden"], first.data["Vehicle"]) == (1, "minecraft:oak_boat")


def test_before_1_9_a_rider_held_its_vehicle():
    rider, pig = entities(None, id="Creeper", Riding={"id": "Pig"})
    assert (rider.data["Vehicle"], pig.position) == ("minecraft:pig", pytest.approx((1, 2 - 0.87, 3)))


@pytest.mark.parametrize(("version", "dye"), [(1343, 1), (1631, 14)])
def test_banner_patterns(version, dye):
    banner = block_entity(version, id="Banner", Patterns=[{"Pattern": "cr", "Color": dye}])
    assert banner.data == {"patterns": [{"pattern": "minecraft:cross", "color": "red"}]}


@pytest.mark.parametrize(("version", "red", "blue"), [(1343, 1, 4), (1631, 14, 11)])
def test_a_shields_dyes(version, red, blue):
    cloth = {"Base": blue, "Patterns": [{"Pattern": "cr", "Color": red}]}
    shield = {"id": "minecraft:shield", "tag": {"BlockEntityTag": cloth}}
    (item,) = entities(version, id="item", Item=shield)
    today = {"Base": 11, "Patterns": [{"Pattern": "cr", "Color": 14}]}
    assert item.data["Item"]["tag"]["BlockEntityTag"] == today


@pytest.mark.parametrize(
    "fields",
    [
        {"EntityId": "CaveSpider"},
        {"SpawnData": {"id": "CaveSpider"}},
        {"SpawnData": {"entity": {"id": "cave_spider"}}},
    ],
)
def test_spawners(fields):
    assert block_entity(None, id="MobSpawner", **fields).data == {
        "SpawnData": {"entity": {"id": "minecraft:cave_spider"}}
    }


def row_of(path, length):
    return [state.name for state in summarize(path, [(x, 0, 0) for x in range(length)]).at]


@pytest.mark.parametrize(
    "high_bits",
    [
        {"AddBlocks": b"\x10\x20"},
        {"AddBlocks": b"\x01\x02", "WEOffsetX": 0},
        {"Add": b"\x01\x00\x02"},
        {"AddBlocks": b"\x01\x00\x02"},
    ],
    ids=["MCEdit", "WorldEdit", "old Schematica", "a byte each"],
)
def test_numbers_past_255_as_each_tool_packs_them(tmp_path, high_bits):
    root = schematic({(x, 0, 0): STONE for x in range(3)}, (3, 1, 1), **high_bits)
    names = row_of(write_nbt(tmp_path / "a", root), 3)
    assert names == ["unknown:block_257", "minecraft:stone", "unknown:block_513"]


@pytest.mark.parametrize("key", ["SchematicaMapping", "BlockMapping", "BlockIDs"])
def test_a_schematic_that_names_its_numbers(tmp_path, key):
    numbers = {"minecraft:wool": 1, "IronChest:iron_chest": 2, "mod:odd_stairs": 3, "minecraft:fence": 4}
    mapping = {str(number): name for name, number in numbers.items()} if key == "BlockIDs" else numbers
    root = schematic({(x, 0, 0): (x + 1, 14) for x in range(4)}, (4, 1, 1), **{key: mapping})
    names = row_of(write_nbt(tmp_path / "a", root), 4)
    assert names == ["minecraft:red_wool", "ironchest:iron_chest", "mod:odd_stairs", "minecraft:oak_fence"]


def test_a_sponge_schematic_with_the_old_names(tmp_path):
    root = sponge(
        ["minecraft:planks[variant=birch]", "minecraft:fence", "minecraft:grass"], [0, 1, 2], (3, 1, 1), 1
    )
    path = write_nbt(tmp_path / "a", root)
    assert row_of(path, 3) == ["minecraft:birch_planks", "minecraft:oak_fence", "minecraft:grass_block"]
    assert agrees(open_source(path).get_block(1, 0, 0), "oak_fence[east=true,west=true,north=false]")
    assert summarize(path).data_version is None


@pytest.mark.parametrize("was_played_in", [False, True])
def test_a_converted_chunk_is_joined_until_the_game_has_done_so(tmp_path, was_played_in):
    sections = [section(-1, fill="deepslate"), section(0, {HERE: "oak_fence", EAST: "oak_fence"})]
    pending = {} if was_played_in else {"UpgradeData": {"Indices": {"0": [546, 547]}}}
    world = open_source(write_region(tmp_path / "r.0.0.mca", {(0, 0): chunk(0, 0, sections, **pending)}))
    assert (world.get_block(*HERE).get("east") == "true") != was_played_in
    assert world.get_block(0, -1, 0).path == "deepslate"
