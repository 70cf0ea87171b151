"""Runs Pearl for a long time and checks that it stays the same size.

    python tools/soak.py [--frames 10000] [--devices 100] [--backend NAME]... [--validate]

It flies through `village` with edits, resizes and reloads, and then opens and closes devices. With
`--validate`, it runs under Vulkan's validation layer, and fails on anything that the layer reports.
"""

import argparse
import gc
import os
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import game
import pearl
from game.level.loaded_packs import LoadedPacks
from game.pictures.options import parse_options
from game.pictures.sources import open_scene
from game.progress import no_progress
from game.viewer.player import turned
from game.viewer.start import first_frame
from game.viewer.viewer import Viewer
from pearl.window import Action, Key, KeyEvent

SAMPLES = 20
SECONDS_A_FRAME = 0.05
DISTANCE = 4
FRAMES_A_LAP = 1000
"""The flight is a circle, wider than the view, so that later laps can be held to earlier ones."""
LEEWAY = 1.1
LAYER_SETTINGS = Path(__file__).resolve().parents[1] / "tests/support/vk_layer_settings.txt"


class Size(NamedTuple):
    gpu_objects: int
    python_objects: int
    megabytes: float


def size_now(gpu_objects: int) -> Size:
    gc.collect()
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return Size(gpu_objects, len(gc.get_objects()), resident_pages * os.sysconf("SC_PAGE_SIZE") / 2**20)


def disturb(viewer: Viewer, world: game.World, number: int, chance: random.Random) -> None:
    """What a restless player does. Edits fall on the same few spots in each lap, since edited chunks are kept."""
    viewer.frame = replace(viewer.frame, camera=turned(viewer.frame.camera, 360 / FRAMES_A_LAP, 0))
    if number % 25 == 0:
        x, y, z = viewer.frame.camera.block_position
        world.set_block(x, y - 3, z, chance.choice(["air", "glowstone", "glass", "water", "chest", "stone"]))
    if number % 100 == 0:
        viewer.handle(KeyEvent(Key.E, Action.PRESS))
        viewer.switches.debug_text = viewer.switches.pie = viewer.switches.hitboxes = number % 200 == 0
        features = chance.choice(["submit", "buffer-source"])
        post = chance.choice([None, None, "invert"])
        viewer.frame = replace(
            viewer.frame, order_independent=number % 300 == 0, features=features, post=post
        )
    if number % 500 == 250:
        viewer.reloader.start(viewer.frame.animation_ticks)


def flight(backend: str, frames: int) -> Iterator[Size]:
    chance, size = random.Random(0), (160, 90)
    part, frame = first_frame(open_scene("village"), parse_options({"distance": DISTANCE}), no_progress)
    with pearl.create_device(backend, fallback=False) as device:
        with closing(Viewer(partial(LoadedPacks, device), part.world, frame)) as viewer:
            for number in range(1, frames + 1):
                disturb(viewer, part.world, number, chance)
                if number % 40 == 0:
                    size = chance.randrange(64, 200), chance.randrange(48, 120)
                viewer.timing.profiler.start_frame()
                viewer.advance(SECONDS_A_FRAME, lambda key: key is Key.W, size)
                viewer.draw(viewer.timing.profiler)
                viewer.end_frame()
                viewer.timing.profiler.end_frame()
                viewer.timing.note_frame(SECONDS_A_FRAME)
                if number % max(frames // SAMPLES, 1) == 0:
                    yield size_now(len(device.live_resources()))
        if faults := [
            *device.debug_messages(),
            *device.live_resources(),
            *filter(None, [viewer.reloader.error]),
        ]:
            sys.exit(f"{backend}: the flight left {faults}")


def devices(backend: str, count: int) -> Iterator[Size]:
    world = game.World.from_array(np.arange(3).reshape(3, 1, 1), ["stone", "chest", "water"])
    for number in range(1, count + 1):
        game.render(world, backend=backend, no_fallback=True, size=(32, 32))
        if number % max(count // SAMPLES, 1) == 0:
            yield size_now(0)


def is_flat(title: str, sizes: list[Size]) -> bool:
    """Whether the last quarter is as small as the second. The first is for warming up."""
    quarter = max(len(sizes) // 4, 1)
    early, late = (
        Size(*map(statistics.median, zip(*part, strict=True)))
        for part in (sizes[quarter : 2 * quarter], sizes[-quarter:])
    )
    flat = all(after <= LEEWAY * before for before, after in zip(early, late, strict=True))
    changes = (
        f"{name} {before:,.0f} -> {after:,.0f}"
        for name, before, after in zip(Size._fields, early, late, strict=True)
    )
    print(f"{title}: {', '.join(changes)}: {'flat' if flat else 'GROWING'}", flush=True)
    return flat


def under_validation() -> int:
    layer = {
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_LAYER_SETTINGS_PATH": str(LAYER_SETTINGS),
    }
    command = [sys.executable, *(word for word in sys.argv if word != "--validate")]
    done = subprocess.run(command, env=os.environ | layer, stdout=subprocess.PIPE, text=True)
    lines = done.stdout.splitlines()
    findings = [line for line in lines if "Validation Error" in line or "Validation Warning" in line]
    listening = "Validation Layer Active" in done.stdout
    print(*(line for line in lines if "gpu_objects" in line), *findings[:10], sep="\n")
    print(
        f"The validation layer has {len(findings)} findings."
        if listening
        else "The validation layer never ran."
    )
    return int(bool(done.returncode or findings or not listening))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--frames", type=int, default=10_000)
    parser.add_argument("--devices", type=int, default=100)
    parser.add_argument("--backend", action="append")
    parser.add_argument("--validate", action="store_true")
    arguments = parser.parse_args()
    if arguments.validate:
        return under_validation()
    verdicts = [
        is_flat(f"{backend}, {count:,} {unit}", list(work(backend, count)))
        for backend in arguments.backend or ["opengl", "vulkan"]
        for work, count, unit in (
            (flight, arguments.frames, "frames"),
            (devices, arguments.devices, "devices"),
        )
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
