"""Draws whatever a test submits, through either entity path, with flat colours that can be worked out."""

import json

import numpy as np
import pytest
from PIL import Image

import pearl
from game.assets.shapes.cube import Cube
from game.assets.shapes.shape import ModelPart, Shape
from game.buffersource.path import BufferSourcePath
from game.camera import Camera
from game.entities.entity_path import FeatureFrame
from game.entities.model import Model
from game.entities.registry import EntityRenderers
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.features.path import SubmitPath
from game.rendertypes import render_types
from game.spikes.studio import Studio
from game.world.entity import Entity
from game.world.world import World

SIDE = 64
PIXELS_A_BLOCK = 16
FRONT = Camera((0.0, 0.0, 8.0), yaw=180.0, ortho_height=SIDE / PIXELS_A_BLOCK)
"""Has the origin in the middle of the picture, with x to the right and y up."""
GREY = (128, 128, 128)
SOUTH_LIGHT = 0.4 + 0.6 * 0.56592
"""What the level's two lights leave of a face that looks at that camera."""

CUBE = Model(Shape([ModelPart("cube", [Cube((-8, -8, -8), (16, 16, 16), (0, 0))])]))
WHITE_SKIN = render_types.entity_solid("minecraft:white")
GLASS_SKIN = render_types.entity_translucent_cull("minecraft:half")

_TEXTURES = {
    "white": (255, 255, 255, 255),
    "half": (255, 255, 255, 128),
    "other_half": (255, 255, 255, 128),
    "block/white": (255, 255, 255, 255),
    "block/green": (0, 255, 0, 255),
    "block/fire_0": (255, 128, 0, 255),
    "block/fire_1": (255, 128, 0, 255),
    "block/destroy_stage_9": (64, 64, 64, 255),
    "misc/shadow": (0, 0, 0, 255),
    "misc/enchanted_glint_item": (0, 0, 128, 255),
    "misc/enchanted_glint_armor": (0, 0, 128, 255),
}


class Scripted(EntityRenderer):
    def __init__(self, script):
        self.script = script

    def extract(self, entity, resources):
        return EntityRenderState(width=0.0, height=0.0, reach=100.0)

    def submit(self, state, pose_stack, collector):
        self.script(pose_stack, collector)


def write_pack(folder):
    """Flat textures, and `stone` as a white cube."""
    assets = folder / "assets/minecraft"
    for name, color in _TEXTURES.items():
        (assets / "textures" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGBA", (16, 16), color).save(assets / f"textures/{name}.png")
    sides = ("down", "up", "north", "south", "west", "east")
    faces = {side: {"texture": "#all", "cullface": side, "tintindex": 0} for side in sides}
    model = {
        "textures": {"all": "block/white"},
        "elements": [{"from": [0] * 3, "to": [16] * 3, "faces": faces}],
    }
    files = {"models/block/stone": model, "blockstates/stone": {"variants": {"": {"model": "block/stone"}}}}
    for name, content in files.items():
        (assets / name).parent.mkdir(parents=True, exist_ok=True)
        (assets / f"{name}.json").write_text(json.dumps(content))
    return folder


@pytest.fixture(scope="module")
def studio(backend, tmp_path_factory):
    pack = write_pack(tmp_path_factory.mktemp("pack"))
    with pearl.create_device(backend, fallback=False) as device, Studio(device, SIDE, SIDE, [pack]) as studio:
        yield studio
        assert device.debug_messages() == []


@pytest.fixture(params=[SubmitPath, BufferSourcePath])
def path_type(request):
    return request.param


def scripted(studio, path_type, script, camera=FRONT, world=None, **frame):
    """A path and a frame with one entity at the origin, which `script(pose_stack, collector)` draws."""
    renderers = EntityRenderers()
    renderers.add_entity("test:scripted", Scripted(script))
    path = path_type(studio.features, studio.dispatcher(renderers))
    return path, FeatureFrame(
        world or World(), camera, entities=[Entity("test:scripted", (0, 0, 0))], **frame
    )


def picture(studio, path_type, script, **frame):
    studio.draw(*scripted(studio, path_type, script, **frame))
    return studio.target.read_pixels()[..., :3].astype(int)


def at(pixels, x, y):
    """The colour at a point of the plane that FRONT looks at."""
    return tuple(pixels[int(SIDE / 2 - y * PIXELS_A_BLOCK), int(SIDE / 2 + x * PIXELS_A_BLOCK)])


def near(color, levels=1.5):
    return pytest.approx(tuple(color), abs=levels)


def painted(pixels):
    """Where the backdrop does not show."""
    return (np.abs(pixels - GREY) > 2).any(axis=2)
