"""A living level: what a steady frame costs, and what a long flight does to memory.

Two mesh workers beside one are in `meshing`.
"""

import dataclasses
import itertools
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing

import numpy as np

import pearl
from benchmarks.harness import Result, medians, peak_megabytes
from benchmarks.peers.bare_frame import BareFrame, calls_of, recording_device
from game.assets.quads import Layer
from game.builtin.scenes.catalogue import build_scene
from game.camera import Camera
from game.level.frame import Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.profiling.profiler import Profiler
from pearl.api import GpuDevice
from pearl.backends.null import Recorder
from pearl.toolkit import RenderTarget

SIZE = 1280, 720
FRAMES_A_TICK = 3
FLIGHT_BLOCKS = 5_000
BLOCKS_A_FRAME = 2
"""120 blocks a second: six times as fast as the game flies."""


class Village(ExitStack):
    """The scene, drawn frame after frame as a window draws it."""

    def __init__(self, device: GpuDevice, distance: int) -> None:
        super().__init__()
        self.device = self.enter_context(device)
        self.resources = self.enter_context(closing(LoadedPacks(device)))
        self.target = self.enter_context(RenderTarget(device, "frame", *SIZE))
        world = build_scene("village").world
        self.level = self.enter_context(closing(LevelRenderer(self.resources, world)))
        camera = Camera(*world.viewpoint, aspect=SIZE[0] / SIZE[1], far=2048)
        self.frame = Frame(camera=camera, resolution=SIZE, ticks=world.time, distance=distance, wait=False)

    def draw(self, **camera_changes: object) -> None:
        """One whole frame, a little later than the last."""
        camera = dataclasses.replace(self.frame.camera, **camera_changes)
        self.frame = dataclasses.replace(
            self.frame, camera=camera, ticks=self.frame.ticks + 1 / FRAMES_A_TICK
        )
        self.level.update_terrain(self.frame, Profiler())
        self.level.draw(self.target, self.frame, Profiler())
        self.resources.system.end_frame()

    def draw_and_wait(self) -> None:
        self.draw()
        with self.resources.system.encoder.create_fence() as fence:
            fence.wait()

    def draw_terrain(self, turn: float = 0.0) -> None:
        """A frame of nothing but terrain, so that no fixed cost hides how terrain's own grows."""
        camera = (
            dataclasses.replace(self.frame.camera, yaw=self.frame.camera.yaw + turn)
            if turn
            else self.frame.camera
        )
        self.level.resident.update(camera, distance=self.frame.distance)
        self.level.terrain.update(camera)
        with self.target.render_pass("terrain") as render_pass:
            self.resources.system.bind_default_uniforms(render_pass)
            for layer in Layer:
                self.level.terrain.draw(render_pass, layer)
        self.resources.system.end_frame()

    def settle(self) -> None:
        """Let everything load."""
        self.level.update_terrain(self.frame, Profiler())
        while self.level.terrain.is_busy:
            time.sleep(0.002)
            self.level.update_terrain(self.frame, Profiler())


def _null_device() -> GpuDevice:
    device = pearl.create_device("null")
    Recorder.of(device).enabled = False
    return device


def _steady_frames() -> Iterator[Result]:
    with Village(_null_device(), 4) as near, Village(_null_device(), 20) as far:
        near.settle()
        far.settle()
        few, many = (each.level.terrain.stats.sections_drawn for each in (near, far))
        if many < 10 * few:
            raise AssertionError(f"{many} sections are not ten times {few}.")
        turns = itertools.cycle((1, 1, -1, -1))
        works = {
            "a steady frame of terrain": lambda village: village.draw_terrain(),
            "the same as the camera turns": lambda village: village.draw_terrain(next(turns)),
        }
        for name, work in works.items():
            ours, theirs = medians(
                lambda work=work: work(far), lambda work=work: work(near), rounds=300, clock=time.process_time
            )
            yield Result(
                f"null backend, {many} sections: {name}", ours * 1e3, f"{few} sections", theirs * 1e3, "ms", 2
            )
        before = far.device.statistics.draw_calls
        far.draw_terrain()
        calls = far.device.statistics.draw_calls - before
        yield Result(f"terrain's draw calls for {many} sections", calls, "allowed", 30, "calls", at_most=1)


def _whole_frame() -> Result:
    with (
        Village(recording_device(), 12) as recorded,
        Village(pearl.create_device("opengl", fallback=False), 12) as real,
    ):
        for village in recorded, real:
            # The recording device is no CPU's, so it looks for no hidden blocks. Both must make the same draws.
            village.frame = dataclasses.replace(village.frame, resolution=None)
            village.settle()
            village.draw()
        calls = calls_of(recorded.device, recorded.draw)
        real.draw()
        picture, lightmap = real.target.read_pixels(), real.resources.textures.lightmap
        bare = BareFrame(calls, SIZE, {lightmap.label: real.resources.system.encoder.read_texture(lightmap)})
        ours, theirs = medians(real.draw_and_wait, bare.draw, rounds=21)
        if (np.abs(bare.pixels().astype(int) - picture).max(axis=2) > 2).mean() > 0.01:
            raise AssertionError("The bare loop drew another picture.")
    return Result(
        "OpenGL: a whole frame of village at distance 12",
        ours * 1e3,
        "bare moderngl",
        theirs * 1e3,
        "ms",
        1.2,
    )


def _flight() -> Iterator[Result]:
    with Village(_null_device(), 8) as village:
        peaks, frames, baseline = [], [], peak_megabytes()
        for x in range(0, FLIGHT_BLOCKS, BLOCKS_A_FRAME):
            start = time.perf_counter()
            village.draw(position=(x, 110.0, 0.0), yaw=270.0, pitch=20.0)
            frames.append((time.perf_counter() - start) * 1e3)
            time.sleep(max(0, start + 1 / 60 - time.perf_counter()))
            peaks.append(peak_megabytes() - baseline)
    work = f"a flight of {FLIGHT_BLOCKS:,} blocks"
    yield Result(f"{work}: memory added", peaks[-1], "half way", peaks[len(peaks) // 2], "MB", at_most=1.1)
    yield Result(
        f"{work}: 99th percentile frame", np.percentile(frames, 99), "median", statistics.median(frames), "ms"
    )


def run() -> Iterator[Result]:
    yield from _flight()  # First, while the process's peak memory is its own.
    yield from _steady_frames()
    yield _whole_frame()
