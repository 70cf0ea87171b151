import csv
import json

import pytest

import game
from game.builds.placing import items_for_block
from game.cli.app import run
from game.world.blocks import all_blocks
from tests.support.saves import sponge, write_nbt


def needed(*states, **options):
    world = game.World()
    for x, state in enumerate(states):
        world.set_block(x, 0, 0, state)
    return {name.removeprefix("minecraft:"): n for name, n in game.materials(world, **options).items.items()}


@pytest.mark.parametrize(
    ("states", "items"),
    [
        (["oak_door[half=lower]", "oak_door[half=upper]"], {"oak_door": 1}),
        (["red_bed[part=foot]", "red_bed[part=head]"], {"red_bed": 1}),
        (["peony[half=lower]", "peony[half=upper]", "oak_stairs[half=top]"], {"peony": 1, "oak_stairs": 1}),
        (["oak_slab[type=double]", "oak_slab[type=top]"], {"oak_slab": 3}),
        (
            ["candle[candles=3]", "snow[layers=5]", "sea_pickle[pickles=2]"],
            {"candle": 3, "snow": 5, "sea_pickle": 2},
        ),
        (
            ["wall_torch", "torch", "soul_wall_torch", "stone_brick_wall"],
            {"torch": 2, "soul_torch": 1, "stone_brick_wall": 1},
        ),
        (["oak_wall_hanging_sign", "zombie_wall_head"], {"oak_hanging_sign": 1, "zombie_head": 1}),
        (
            ["redstone_wire", "tripwire", "carrots", "wheat"],
            {"redstone": 1, "string": 1, "carrot": 1, "wheat_seeds": 1},
        ),
        (["potted_poppy", "potted_azalea_bush"], {"flower_pot": 2, "poppy": 1, "azalea": 1}),
        (["red_candle_cake", "lava_cauldron"], {"cake": 1, "red_candle": 1, "cauldron": 1, "lava_bucket": 1}),
        (["water", "water[level=3]", "oak_fence[waterlogged=true]"], {"water_bucket": 1, "oak_fence": 1}),
        (["piston[extended=true]", "piston_head", "fire", "nether_portal"], {"piston": 1}),
        (
            ["glow_lichen[up=true,north=true]", "end_portal_frame[eye=true]"],
            {"glow_lichen": 2, "end_portal_frame": 1, "ender_eye": 1},
        ),
        (["grass_path", "mod:slab[type=double]"], {"dirt": 1, "mod:slab": 2}),
    ],
)
def test_items_and_not_blocks(states, items):
    assert needed(*states) == items


def test_what_a_block_is_placed_with_is_in_the_games_pack(vanilla_pack):
    assets = vanilla_pack("26.1") / "assets/minecraft"
    known = {file.stem for folder in ("textures/item", "blockstates") for file in (assets / folder).iterdir()}
    given = {item for block in all_blocks().values() for item in items_for_block(block.default_state)}
    assert len(given) > 1000
    assert {item.removeprefix("minecraft:") for item in given} <= known
    assert not [item for item in given if "_wall_" in item or "potted" in item]


def test_the_options_choose_a_part():
    assert needed("stone", "dirt", "sand", "sand", crop=(1, 0, 0, 3, 0, 0), hide=["dirt"]) == {"sand": 2}
    with pytest.raises(game.InputError, match="size is for pictures"):
        needed("stone", size=(1, 1))


def test_entities_that_are_placed_count():
    world = game.World()
    for kind in "item_frame", "item_frame", "pig", "hopper_minecart":
        world.add_entity(game.Entity(f"minecraft:{kind}", (0, 0, 0)))
    assert game.materials(world).items == {"minecraft:item_frame": 2, "minecraft:hopper_minecart": 1}
    assert game.materials(world, no_entities=True).items == {}


def test_stacks_and_shulker_boxes():
    listed = game.Materials(
        {"minecraft:stone": 27 * 64 + 2 * 64 + 5, "minecraft:oak_sign": 17, "minecraft:red_bed": 22}
    )
    assert [row[2:] for row in listed.rows()] == [(64, 1, 2, 5), (16, 0, 1, 1), (1, 0, 22, 0)]
    assert [row.packed for row in listed.rows()] == ["1 box + 2 stacks + 5", "1 stack + 1", ""]
    assert listed.shulker_boxes == 2  # 30 + 2 + 22 slots fill exactly two.
    assert game.Materials(listed.items | {"minecraft:dirt": 1}).shulker_boxes == 3


def test_the_command_needs_no_gpu_and_keeps_names_as_text(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("pearl.create_device", None)
    odd = '=sum(1,"2"):\x1b'
    file = str(write_nbt(tmp_path / "a.schem", sponge(["stone", odd], [0, 0, 1], (3, 1, 1))))

    def printed(*flags):
        assert run(["materials", file, *flags]) == 0
        return capsys.readouterr().out

    assert json.loads(printed("--json"))["items"] == {"minecraft:stone": 2, odd: 1}
    rows = list(csv.DictReader(printed("--csv").splitlines()))
    assert [(row["item"], row["count"]) for row in rows] == [
        ("minecraft:stone", "2"),
        ("'" + odd[:-1] + r"\x1b", "1"),
    ]
    assert printed().split()[:2] == ["2", "minecraft:stone"]


def test_an_old_boat_is_of_its_wood():
    world = game.World()
    for kind, data in ("boat", {}), ("boat", {"Type": "birch"}), ("chest_boat", {"Type": "bamboo"}):
        world.add_entity(game.Entity(kind, (0, 0, 0), data=data))
    assert [row[:3] for row in game.materials(world).rows()] == [
        (f"minecraft:{item}", 1, 1) for item in ("bamboo_chest_raft", "birch_boat", "oak_boat")
    ]


def test_a_mods_item_stacks_to_64_whatever_its_name():
    assert [row.stack_size for row in game.Materials({"mod:flower_bed": 1, "mod:road_sign": 1}).rows()] == [
        64,
        64,
    ]
