"""Several views of one level in one frame."""

from contextlib import ExitStack, closing

import numpy as np
import pytest

from game.camera import Camera
from game.level.frame import Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.profiling.profiler import Profiler
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import RenderTarget


def yard():
    """Panes in a row, between a pig and a chest at one end and two cows at the other."""
    world = World.from_array(np.ones((12, 1, 48), int), ["air", "stone"])
    for z, color in (20, "red"), (23, "blue"), (26, "lime"):
        world.set_block(6, 1, z, f"{color}_stained_glass")
    world.set_block(8, 1, 40, "chest")
    for id, x, z in ("pig", 5, 38), ("cow", 5, 8), ("cow", 8, 8):
        world.add_entity(Entity(f"minecraft:{id}", (x, 1, z)))
    return world


@pytest.mark.parametrize("features", ["submit", "buffersource"])
def test_one_frame_draws_two_views_as_each_would_be_drawn_alone(device, features):
    cameras = Camera((6.5, 1.8, 17), 0, 5), Camera((6.5, 1.8, 28), 180, 5)
    frames = [Frame(camera=camera, features=features, transparent=True) for camera in cameras]
    profiler = Profiler()
    with ExitStack() as stack:
        packs = stack.enter_context(closing(LoadedPacks(device)))
        targets = [stack.enter_context(RenderTarget(device, "view", 96, 96)) for _ in frames]
        alone = []
        for frame in frames:
            with closing(LevelRenderer(packs, yard())) as level:
                level.update_terrain(frame, profiler)
                level.draw(targets[0], frame, profiler)
                packs.system.end_frame()
                alone.append(targets[0].read_pixels())

        level = stack.enter_context(closing(LevelRenderer(packs, yard())))
        views = level.view, level.add_view()
        level.update_terrain(frames[0], profiler)
        views[1].update(frames[1], profiler)
        for target, frame, view in zip(targets, frames, views, strict=True):
            level.draw(target, frame, profiler, view)
        packs.system.end_frame()
        assert all(map(np.array_equal, (target.read_pixels() for target in targets), alone))

        assert [len(view.terrain.visible_block_entities()) for view in views] == [1, 0]
        for frame, view, count in zip(frames, views, (1, 2), strict=True):
            dispatcher = view.prepare(frame, profiler).dispatcher
            assert (
                len(dispatcher.extract_entities(level.world, level.world.entities(), frame.camera, 0))
                == count
            )
