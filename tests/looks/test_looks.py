"""How the scenes, the entities and the block entities look with the built-in pack."""

import math

import pytest
from PIL import Image

import game
from game.builtin.scenes.catalogue import SCENES
from game.entities.blocks.catalogue import BLOCK_ENTITY_RENDERERS
from game.entities.catalogue import ENTITY_RENDERERS
from tests.support.looks import BACKDROP, CELL, References
from tests.support.mobs import OWNER, SADDLE, wearing
from tests.support.submissions import MOBS, OBJECTS

YAW, PITCH = 145, 25
SPOT = (8, 8, 8)
FEET = (8.5, 8, 8.5)

UNSEEN = {"interaction", "marker"}
NEEDED_DATA = {
    "block_display": {"block_state": {"Name": "bricks"}},
    "falling_block": {"BlockState": {"Name": "sand"}},
    "glow_item_frame": {"Item": "apple", "Facing": 3},
    "item": {"Item": "diamond_sword"},
    "item_display": {"item": "apple"},
    "item_frame": {"Item": "oak_log", "Facing": 3},
    "ominous_item_spawner": {"item": "diamond"},
    "pearl:particles": {"Particle": "flame", "Count": 30},
    "text_display": {"text": "Pearl"},
}
GEAR = {
    "mainhand": "iron_sword",
    "offhand": "shield",
    "head": "golden_helmet",
    "chest": "diamond_chestplate",
    "legs": "iron_leggings",
    "feet": "leather_boots",
}
VARIATIONS = {
    "armed zombie": ("zombie", {"equipment": GEAR}),
    "baby zombie": ("zombie", {"IsBaby": 1}),
    "calf": ("cow", {"Age": -1}),
    "charged creeper": ("creeper", {"powered": 1}),
    "blue sheep": ("sheep", {"Color": 11}),
    "sheared sheep": ("sheep", {"Sheared": 1}),
    "burning pig": ("pig", {"HasVisualFire": 1}),
    "hanging bat": ("bat", {"BatFlags": 1}),
    "sitting wolf": ("wolf", {"Sitting": 1, "variant": "rusty"} | OWNER),
    "armoured wolf": ("wolf", wearing("wolf_armor")),
    "sitting cat": ("cat", {"Sitting": 1, "variant": "calico"} | OWNER),
    "sitting fox": ("fox", {"Sitting": 1, "equipment": {"mainhand": "apple"}}),
    "sleeping fox": ("fox", {"Sleeping": 1, "Type": "snow"}),
    "flying parrot": ("parrot", {"OnGround": 0, "Variant": 2}),
    "sitting camel": ("camel", {"LastPoseTick": -1} | SADDLE),
    "saddled horse": ("horse", {"Variant": 514, "Ridden": 1} | SADDLE),
    "grazing horse": ("horse", {"EatingHaystack": 1} | wearing("diamond_horse_armor")),
    "laden llama": ("llama", {"ChestedHorse": 1} | wearing("red_carpet")),
    "saddled pig": ("pig", {"variant": "cold"} | SADDLE),
    "harness": ("happy_ghast", wearing("blue_harness")),
    "carried block": ("enderman", {"carriedBlockState": {"Name": "grass_block"}}),
    "open shulker": ("shulker", {"Peek": 100, "Color": 3}),
    "puffed fish": ("pufferfish", {"PuffState": 2}),
    "tropical fish": ("tropical_fish", {"Variant": 65536 + 256 * 3 + 1}),
    "librarian": ("villager", {"VillagerData": {"type": "swamp", "profession": "librarian", "level": 4}}),
    "sleeper": ("villager", {"SleepingX": 0}),
    "rider": ("skeleton", {"Vehicle": "spider", "LeftHanded": 1}),
    "crouching": ("mannequin", {"pose": "crouching"}),
    "Grumm": ("cow", {"CustomName": "Grumm", "variant": "warm", "Health": 10}),
    "dressed stand": ("armor_stand", {"equipment": GEAR, "ShowArms": 1}),
}

TRIM = {"minecraft:trim": {"pattern": "vex", "material": "redstone"}}
ARMS = {
    "minecraft:base_color": "blue",
    "minecraft:banner_patterns": [{"pattern": "cross", "color": "yellow"}],
}
TRIMMED = {slot: {"id": GEAR[slot], "components": TRIM} for slot in ("head", "chest", "legs", "feet")}
DECORATIONS = {
    "trims": ("armor_stand", {"equipment": TRIMMED}),
    "elytra": ("armor_stand", {"equipment": {"chest": "elytra"}}),
    "painted shield": ("item_frame", {"Item": {"id": "shield", "components": ARMS}, "Facing": 3}),
    "held trident": ("drowned", {"equipment": {"mainhand": "trident"}}),
    "large orb": ("experience_orb", {"Value": 1000}),
    "beam": ("end_crystal", {"ShowBottom": 0, "beam_target": [10, 9, 6]}),
}

WARES = {"Items": [{"id": name} for name in ("apple", "oak_log", "iron_sword")]}
TEXT = {"front_text": {"messages": ["Pearl", "draws"]}}
BLOCKS = {
    "red_banner": {"patterns": [{"pattern": "cross", "color": "white"}]},
    "blue_wall_banner[facing=south]": {},
    "beacon": {"Levels": 1},
    "red_bed[part=head]": {},
    "red_bed[part=foot]": {},
    "bell": {},
    "chest[facing=south]": {},
    "chest[facing=south,type=left]": {},
    "trapped_chest[facing=south]": {},
    "ender_chest[facing=south]": {},
    "copper_chest[facing=south]": {},
    "conduit[waterlogged=false]": {},
    "copper_golem_statue[facing=south]": {},
    "decorated_pot": {"sherds": ["angler_pottery_sherd"] * 4},
    "enchanting_table": {},
    "end_gateway": {},
    "end_portal": {},
    "oak_sign[rotation=0]": TEXT,
    "oak_wall_sign[facing=south]": TEXT,
    "oak_hanging_sign[rotation=0]": TEXT,
    "lectern[facing=south,has_book=true]": {},
    "spawner": {"SpawnData": {"entity": {"id": "pig"}}},
    "trial_spawner[trial_spawner_state=active]": {"spawn_data": {"entity": {"id": "zombie"}}},
    "purple_shulker_box": {},
    "oak_shelf[facing=south]": WARES,
    "campfire[lit=false]": WARES,
    "vault[facing=south,vault_state=active]": {"shared_data": {"display_item": "diamond"}},
    "suspicious_sand[dusted=3]": {"item": "emerald"},
    "moving_piston": {"blockState": {"Name": "sticky_piston"}, "facing": 2, "progress": 0.5, "source": 1},
    **{
        f"{head}[rotation=8]": {}
        for head in ("player_head", "creeper_head", "skeleton_skull", "dragon_head", "piglin_head")
    },
}


@pytest.fixture(scope="module")
def references(request):
    return References(request.config.getoption("--rewrite-looks"))


@pytest.fixture(scope="module")
def renderer():
    with game.Renderer("opengl", no_fallback=True) as renderer:
        yield renderer


def portrait(renderer, world, distances=(2.5, 4, 6, 10, 20, 40, 80)):
    """What stands at `SPOT`, from the front and above, and from as near as shows all of it."""
    yaw, pitch = math.radians(YAW), math.radians(PITCH)
    back = (math.sin(yaw) * math.cos(pitch), math.sin(pitch) + 0.2, -math.cos(yaw) * math.cos(pitch))
    for distance in distances:
        eye = [start + step * distance for start, step in zip(FEET, back, strict=True)]
        picture = renderer.render(
            world, size=(CELL, CELL), camera=(*eye, YAW, PITCH), fov=40, transparent=True, time=6000
        )
        if (box := picture.getbbox()) and not {0, CELL} & set(box):
            break
    assert box, "nothing was drawn"
    cell = Image.new("RGB", picture.size, BACKDROP)
    cell.paste(picture, mask=picture)
    return cell


def empty_world():
    world = game.World(min_y=0, height=32)
    world.set_block(0, 0, 0, "barrier")
    return world


def entity_portraits(renderer, subjects):
    world, cells = empty_world(), {}
    for name, (kind, data) in subjects.items():
        entity = game.Entity(kind, FEET, data=data)
        world.add_entity(entity)
        cells[name] = portrait(renderer, world)
        world.remove_entity(entity)
    return cells


def world_with_block(block, data):
    world = empty_world()
    world.set_block(*SPOT, block)
    world.get_block_entity(*SPOT).data.update(data)
    return world


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene(references, renderer, scene):
    references.check_picture(scene, renderer.render(scene, size=(320, 180)))


def test_sun_shadows(references, renderer):
    picture = renderer.render("village", size=(320, 180), distance=4, time=9300, sun_shadows=True)
    references.check_picture("sun-shadows", picture)


def test_the_weather(references, renderer):
    world = game.World.from_array([[[0] * 9]] * 9, ["grass_block"], origin=(0, 64, 0))
    world.fill([[[0] * 3] * 3] * 3, ["bricks"], origin=(3, 65, 5))

    def cell(camera=(4.5, 66.6, 0.5, 10, -5), **options):
        return renderer.render(world, size=(CELL, CELL), camera=camera, **options)

    cells = {weather: cell(weather=weather) for weather in ("clear", "rain", "thunder")}
    cells |= {"boss": cell(boss_darkening=True), "framed": cell(None, weather="rain")}
    for biome in "snowy_plains", "desert":
        world.set_biome(biome)
        cells[biome] = cell(weather="rain")
    references.check_sheet("weather", cells)


@pytest.mark.parametrize("sheet", ["mobs", "objects"])
def test_every_entity(references, renderer, sheet):
    kinds = (
        MOBS
        if sheet == "mobs"
        else sorted({*OBJECTS, *(kind.removeprefix("minecraft:") for kind in ENTITY_RENDERERS)} - UNSEEN)
    )
    subjects = {kind: (kind, NEEDED_DATA.get(kind, {})) for kind in kinds}
    references.check_sheet(sheet, entity_portraits(renderer, subjects))


def test_what_data_does_to_a_mob(references, renderer):
    references.check_sheet("variations", entity_portraits(renderer, VARIATIONS))


def test_decoration(references, renderer):
    references.check_sheet("decoration", entity_portraits(renderer, DECORATIONS))


def test_every_block_entity(references, renderer):
    worlds = {block: world_with_block(block, data) for block, data in BLOCKS.items()}
    assert {world.get_block_entity(*SPOT).id for world in worlds.values()} == set(BLOCK_ENTITY_RENDERERS)
    cells = {block: portrait(renderer, world, (3, 4.5)) for block, world in worlds.items()}
    references.check_sheet("block-entities", cells)
