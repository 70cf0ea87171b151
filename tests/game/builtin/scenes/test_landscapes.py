import numpy as np
import pytest

import game
from game.builtin.scenes.catalogue import build_scene
from game.world.block_state import AIR_NAMES
from game.world.blocks import all_blocks


def test_blocks_has_one_of_every_block():
    world = build_scene("blocks").world
    world.load()
    ids = np.unique([chunk.blocks for chunk in world.loaded_chunks()])
    assert {world.states[each].name for each in ids} | AIR_NAMES == all_blocks().keys()


@pytest.mark.parametrize("name", ["village", "caves", "glass"])
def test_the_camera_is_in_lit_air(name):
    world = build_scene(name).world
    eye = [int(at // 1) for at in world.viewpoint.position]
    sky, lamps = world.get_light(*eye)
    assert world.get_block(*eye).path == "air"
    assert (sky == 0 and lamps > 0) if name == "caves" else sky == 15
    assert {state.name for state in world.states} <= all_blocks().keys()


def test_culling_draws_few_of_the_sections_of_caves():
    with game.Renderer(backend="null") as renderer:
        renderer.render("caves", size=(32, 18))
        assert 0 < renderer.stats.sections_drawn <= renderer.stats.sections_total / 10
