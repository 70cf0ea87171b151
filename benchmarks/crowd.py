"""The CPU time and draw calls of both entity paths, for a thousand walking mobs on the null backend."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

import pearl
from benchmarks.harness import Result, medians
from game.buffersource.path import BufferSourcePath
from game.builtin.pack.stored import DATA
from game.builtin.scenes import crowd
from game.builtin.scenes.props import GROUND
from game.camera import Camera
from game.entities.entity_path import EntityPath, FeatureFrame
from game.features.path import SubmitPath
from game.spikes.studio import Studio
from pearl.backends.null import NullBackend


def frames(
    studio: Studio,
    path: EntityPath,
    mobs: int = 1000,
    *,
    close: bool = False,
    kinds: Sequence[str] = crowd.KINDS,
) -> Callable[[], int]:
    """Each call draws the crowd one tick later, and gives the number of draw calls.

    The scene's own view is too far off for shadows. A `close` one is at eye level, where the near mobs have them.
    """
    world = crowd.build(mobs, kinds).world
    world.load()
    camera = Camera(*world.viewpoint, aspect=16 / 9)
    if close:
        camera = replace(camera, position=(0.0, GROUND + 1.62, 4.5), pitch=5.0)
    frame = FeatureFrame(world, camera, entities=world.entities())
    ticks, device = count(), studio.system.device

    def draw() -> int:
        before = device.statistics.draw_calls
        studio.draw(path, replace(frame, ticks=next(ticks)))
        return device.statistics.draw_calls - before

    return draw


def many_kinds(count: int = 80) -> list[str]:
    """Kinds spread evenly through all that there are, in the order of their ids."""
    kinds = sorted(path.stem for path in (DATA / "mobs").iterdir())
    return [kinds[index * len(kinds) // count] for index in range(count)]


def run() -> Iterator[Result]:
    with pearl.create_device(NullBackend(record=False)) as device, Studio(device, 1280, 720) as studio:
        for view, close in (" at eye level, with shadows", True), ("", False):
            submit = frames(studio, SubmitPath(studio.features, studio.dispatcher()), close=close)
            legacy = frames(studio, BufferSourcePath(studio.features, studio.dispatcher()), close=close)
            ours, theirs = medians(submit, legacy, rounds=31, clock=time.process_time)
            name = f"A frame of 1,000 mobs{view}, submit path"
            yield Result(name, ours * 1e3, "the 1.16 path", theirs * 1e3, "ms", 1 / 5)
        yield Result("Draw calls for 1,000 mobs, submit path", submit(), "the 1.16 path", legacy(), "calls")
        mixed = frames(studio, SubmitPath(studio.features, studio.dispatcher()), kinds=many_kinds())
        many, few = medians(mixed, submit, rounds=31, clock=time.process_time)
        yield Result("A frame of 1,000 mobs of 80 kinds", many * 1e3, "10 kinds", few * 1e3, "ms", 3)
        fifth = frames(studio, SubmitPath(studio.features, studio.dispatcher()), mobs=200)
        yield Result("Draw calls for 1,000 mobs, submit path", submit(), "200 mobs", fifth(), "calls", 1)
