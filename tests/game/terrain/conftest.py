"""A pack of plain colours and simple shapes, so that what terrain shows can be worked out by hand."""

import json

import numpy as np
import pytest
from PIL import Image

from game.assets.bakery import ModelBakery
from game.builtin.pack.files import open_packs
from tests.support.terrain import Quads, Stage

SIDES = "down", "up", "north", "south", "west", "east"


def box(texture, start=(0, 0, 0), end=(16, 16, 16), sides=SIDES, **face):
    """An element whose faces on the block's boundary have a cullface."""
    depths = dict(
        zip(SIDES, (start[1], 16 - end[1], start[2], 16 - end[2], start[0], 16 - end[0]), strict=True)
    )
    face |= {"texture": f"#{texture}", "uv": [0, 0, 16, 16]}
    faces = {side: face | ({} if depths[side] else {"cullface": side}) for side in sides}
    return {"from": start, "to": end, "faces": faces}


def plain(*color, height=16):
    return np.full((height, 16, 4), color, np.uint8)


def speckled(seed, *, holes=False):
    pixels = np.random.default_rng(seed).integers(40, 220, (16, 16, 4), np.uint8)
    pixels[..., 3] = np.where(holes & (pixels[..., 3] < 110), 0, 255)
    return pixels


TEXTURES = {
    "white": plain(255, 255, 255, 255),
    "stone": speckled(1),
    "dirt": speckled(2),
    "rare_dirt": speckled(3),
    "holes": speckled(4, holes=True),
    "red": plain(255, 0, 0, 128),
    "blue": plain(0, 0, 255, 128),
    "blinking": np.concatenate([plain(255, 0, 0, 255), plain(0, 255, 0, 255)]),
    "water_still": plain(255, 255, 255, 180),
    "water_flow": plain(240, 240, 240, 180),
    "water_overlay": plain(200, 200, 200, 180),
    "lava_still": plain(255, 100, 0, 255),
    "lava_flow": plain(255, 80, 0, 255),
}
DIAGONAL = {"rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 45}, "shade": False}
MODELS = {
    **{
        name: [box(name)]
        for name in ("white", "stone", "dirt", "rare_dirt", "holes", "red", "blue", "blinking")
    },
    "bottom": [box("white", end=(16, 8, 16))],
    "top": [box("white", start=(0, 8, 0))],
    "tinted": [box("white", tintindex=0)],
    "leaves": [box("holes", tintindex=0)],
    "plant": [box("holes", (0, 0, 8), (16, 16, 8), ("north", "south")) | DIAGONAL],
    "beam": [box("dirt", (-16, 6, 6), (32, 10, 10))],
    "decals": [box("red", (0, 1, 0), (16, 1, end), ["up"]) | {"shade": False} for end in (8, 16, 16)],
    "facade": [box("white", sides=["east"])],
}


def shows(model, **more):
    return {"model": f"test:block/{model}", **more}


VARIANTS = {
    "stone": {"": shows("stone")},
    "dirt": {"": [shows("dirt", weight=4), shows("rare_dirt")]},
    "white_wool": {"": shows("white")},
    "glowstone": {"": shows("white")},
    "glass": {"": shows("holes")},
    "red_stained_glass": {"": shows("red")},
    "blue_stained_glass": {"": shows("blue")},
    "sea_lantern": {"": shows("blinking")},
    "oak_slab": {"type=bottom": shows("bottom"), "type=top": shows("top")},
    "grass_block": {"": shows("tinted")},
    "oak_leaves": {"": shows("leaves")},
    "birch_leaves": {"": shows("leaves")},
    "short_grass": {"": shows("plant")},
    "test:beam": {"": shows("beam")},
    "test:decals": {"": shows("decals")},
    "test:facade": {"": shows("facade")},
}


@pytest.fixture(scope="session")
def packs(tmp_path_factory):
    root = tmp_path_factory.mktemp("terrain-pack")
    materials = {name: f"minecraft:block/{name}" for name in TEXTURES}
    files = {
        f"test/models/block/{name}.json": {"textures": materials, "elements": each}
        for name, each in MODELS.items()
    }
    for block, variants in VARIANTS.items():
        namespace, _, name = block.rpartition(":")
        files[f"{namespace or 'minecraft'}/blockstates/{name}.json"] = {"variants": variants}
    files["minecraft/textures/block/blinking.png.mcmeta"] = {"animation": {"frametime": 10}}
    for path, content in files.items():
        (root / "assets" / path).parent.mkdir(parents=True, exist_ok=True)
        (root / "assets" / path).write_text(json.dumps(content))
    for name, pixels in TEXTURES.items():
        Image.fromarray(pixels).save(root / f"assets/minecraft/textures/block/{name}.png")
    with open_packs([root]) as packs:
        yield packs


@pytest.fixture(scope="session")
def mesh(packs):
    """Call it with a world for all its `Quads`."""
    bakery = ModelBakery(packs)
    return lambda world, **options: Quads(world, bakery, **options)


@pytest.fixture
def stage(device, packs):
    with Stage(device, packs) as stage:
        yield stage


@pytest.fixture
def null_stage(null_device, packs):
    with Stage(null_device, packs) as stage:
        yield stage
