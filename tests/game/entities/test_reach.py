"""How far a block entity reaches, and whether it is remembered, are its renderer's to say."""

import numpy as np
import pytest

import game
from tests.support.submissions import dispatcher_for, submit_block_entity

MAST = game.Shape([game.ModelPart("mast", [game.Cube((-8, -1000, -8), (16, 1024, 16), (0, 0))])])


def world_with_a_mast():
    world = game.World(min_y=0, height=96)
    world.set_block(0, 0, 0, "stone")
    world.add_block_entity(game.BlockEntity("demo:mast", (0, 0, 0)))
    return world


def test_one_that_reaches_far_shows_when_its_section_is_out_of_view():
    renderers, world, seen = game.EntityRenderers(), world_with_a_mast(), []
    renderers.add_texture("demo:red", np.full((32, 64, 4), (255, 0, 0, 255), np.uint8))
    with game.Renderer("opengl", renderers=renderers) as renderer:
        for reach in 2, 64:
            renderers.add_block_entity("demo:mast", lambda site: [site.place(MAST, "demo:red")], reach=reach)
            picture = renderer.render(world, size=(16, 16), camera=(0.5, 60, 4, 180, 0), transparent=True)
            seen.append(picture.getbbox() is not None)
    assert seen == [False, True]


@pytest.mark.parametrize(("cached", "calls"), [(True, 1), (False, 3)])
def test_one_that_is_not_cached_is_called_for_every_frame(cached, calls):
    renderers, world, sites = game.EntityRenderers(), world_with_a_mast(), []
    renderers.add_block_entity("demo:mast", lambda site: sites.append(site) or [], cached=cached)
    dispatcher = dispatcher_for(renderers=renderers)
    for time in range(3):
        submit_block_entity(dispatcher, world, time=time)
    assert len(sites) == calls
