"""The memory of 10,000 dropped stacks, with a pack whose sprites are 128 texels a side."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.harness import Result, vanilla_pack
from benchmarks.peers import measure

SIDE = 128
ITEMS = (
    "diamond_sword",
    "bow",
    "wheat",
    "string",
    "bone",
    "feather",
    "apple",
    "iron_pickaxe",
    "arrow",
    "sugar_cane",
)
DRAW = """
import sys, numpy as np, game
pack, count, *items = sys.argv[1:]
world = game.World.from_array(np.zeros((50, 1, 50), int), ["stone"])
for n in range(10_000):
    stack = {"id": items[n % len(items)], "count": int(count)}
    world.add_entity(game.Entity("item", (n % 100 / 2, 1, n // 100 / 2), data={"Item": stack}))
game.render(world, pack=[pack], size=(1920, 1080), no_fallback=True)
"""


def write_pack(folder: Path) -> Path:
    """The game's sprites, enlarged smoothly and turned a little, so that their outlines have fine steps."""
    textures = folder / "assets/minecraft/textures/item"
    textures.mkdir(parents=True)
    for name in ITEMS:
        sprite = Image.open(vanilla_pack() / f"assets/minecraft/textures/item/{name}.png").convert("RGBA")
        sprite = sprite.resize((SIDE, SIDE), Image.Resampling.BICUBIC).rotate(5)
        sprite.putalpha(sprite.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
        sprite.save(textures / f"{name}.png")
    return folder


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        pack = write_pack(Path(scratch))
        for count, what in (1, "items"), (64, "stacks of 64"):
            peak = measure(sys.executable, "-c", DRAW, pack, count, *ITEMS).megabytes
            yield Result(
                f"Memory for 10,000 dropped {what}, 128× pack", peak, "the limit", 1000, "MB", at_most=1
            )
