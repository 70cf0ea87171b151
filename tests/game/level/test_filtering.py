"""The game's three ways to filter the terrain."""

import numpy as np

import game
from tests.support.pictures import flat_blocks, pixels, write_pack


def test_rgss_and_anisotropy_keep_the_stripes_that_run_away_along_a_slanting_floor(backend, tmp_path):
    files = flat_blocks(striped=(0, 0, 0, 255))
    files["test/textures/block/striped.png"][:, np.arange(16) // 4 % 2 == 0, :3] = 240
    world = game.World(min_y=0, height=16)
    for x in range(-4, 5):
        for z in range(24):
            world.set_block(x, 0, z, "test:striped")
    options = {"size": (48, 48), "camera": (0.5, 2.5, 0, 0, 8), "fov": 20, "transparent": True}
    with game.Renderer(backend, no_fallback=True, pack=write_pack(tmp_path, files)) as renderer:
        contrast = {
            mode: pixels(renderer.render(world, filtering=mode, **options))[20:24, 16:32, 0]
            .std(axis=1)
            .mean()
            for mode in ("none", "rgss", "anisotropic")
        }
    assert min(contrast["rgss"], contrast["anisotropic"]) > contrast["none"] + 10, contrast
