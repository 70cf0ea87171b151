"""Frames with sun shadows, beside the same frames without."""

import dataclasses
from collections.abc import Iterator
from functools import partial

import game
import pearl
from benchmarks.harness import Result, medians
from benchmarks.terrain import SIZE, Village

AT_MOST = 2.5
DISTANCE = 12
FRAMES = 30
"""Half a second of a window's, in which the sun takes one step."""


def _frames(village: Village, shadows: bool, turn: float, stride: float) -> None:
    start = village.frame
    village.frame = dataclasses.replace(start, sun_shadows=shadows)
    for _ in range(FRAMES):
        camera = village.frame.camera
        x, y, z = camera.position
        camera = dataclasses.replace(camera, position=(x + stride, y, z), yaw=camera.yaw + turn)
        village.frame = dataclasses.replace(village.frame, camera=camera)
        village.draw_and_wait()
    village.frame = dataclasses.replace(start, ticks=village.frame.ticks)


def _window(backend: str) -> Iterator[Result]:
    with Village(pearl.create_device(backend, fallback=False), DISTANCE) as village:
        village.frame = dataclasses.replace(village.frame, sun_shadows=True)
        village.settle()
        for motion, turn, stride in ("standing", 0, 0), ("flying and turning", 1, 0.18):
            runs = (partial(_frames, village, shadows, turn, stride) for shadows in (True, False))
            ours, plain = (1e3 * seconds / FRAMES for seconds in medians(*runs, rounds=3))
            yield Result(
                f"Sun shadows in the window, {motion}, {backend}", ours, "none", plain, "ms", AT_MOST
            )


def _further_pictures(backend: str) -> Iterator[Result]:
    with game.Renderer(backend, no_fallback=True) as renderer:
        for name, scene, options in (
            ("village", "village", {}),
            ("village, framed", "village", {"isometric": True, "distance": 4}),
            ("crowd", "crowd", {}),
        ):
            draw = partial(renderer.render, scene, size=SIZE, **options)
            ours, plain = medians(partial(draw, sun_shadows=True), draw, rounds=5)
            yield Result(
                f"Sun shadows in a further picture of {name}, {backend}",
                1e3 * ours,
                "none",
                1e3 * plain,
                "ms",
                AT_MOST,
            )


def _first_pictures(backend: str) -> Iterator[Result]:
    draw = partial(game.render, "village", backend=backend, no_fallback=True, size=SIZE)
    ours, plain = medians(partial(draw, sun_shadows=True), draw, rounds=3)
    yield Result(f"Sun shadows in a first picture of village, {backend}", ours, "none", plain, "s", AT_MOST)


def run() -> Iterator[Result]:
    for backend in "opengl", "vulkan":
        yield from _window(backend)
        yield from _first_pictures(backend)
        yield from _further_pictures(backend)
