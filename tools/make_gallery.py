"""Draws the README's pictures into docs/images, with the built-in pack."""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps

import game

IMAGES = Path(__file__).parents[1] / "docs/images"
SMALL = 600, 450
TILE = 256
MOBS = """
    iron_golem enderman warden camel ravager horse
    villager witch zombie skeleton piglin_brute creeper
    panda polar_bear mooshroom sheep goat llama
    spider wolf fox pig turtle cat
    bee allay parrot frog axolotl chicken
"""


def village() -> Image.Image:
    return game.render("village", sun_shadows=True, time=10_300, size=(1280, 600), supersample=2)


def joined_map(folder: Path) -> Image.Image:
    game.map("village", folder, distance=9, scale=3)
    deepest = max((folder / "tiles").iterdir(), key=lambda level: int(level.name))
    tiles = {(int(file.parent.name), int(file.stem)): file for file in deepest.glob("*/*.png")}
    (left, right), (top, bottom) = ((min(axis), max(axis) + 1) for axis in zip(*tiles, strict=True))
    whole = Image.new("RGBA", ((right - left) * TILE, (bottom - top) * TILE))
    for (x, y), file in tiles.items():
        whole.paste(Image.open(file), ((x - left) * TILE, (y - top) * TILE))
    return ImageOps.fit(whole.crop(whole.getbbox()), SMALL)


def guide(folder: Path) -> Image.Image:
    steps = game.layers(
        "village", folder, crop=(9, 65, -12, 23, 70, 0), isometric=True, scale=25, supersample=2
    )
    return ImageOps.pad(Image.open(steps[-1].picture), SMALL, color="white")


def mobs() -> Image.Image:
    world, rows = game.World(), [line.split() for line in MOBS.strip().splitlines()]
    world.fill([[[0] * 80]] * 80, ["smooth_sandstone"], origin=(-35, -1, -50))
    for row, kinds in enumerate(rows):
        for column, kind in enumerate(kinds):
            world.add_entity(game.Entity(f"minecraft:{kind}", (2.2 * column, 0, 2.6 * row), (25, 0)))
    return game.render(
        world, camera=(5.5, 9, 20, 180, 30), fov=42, size=SMALL, supersample=2, sun_shadows=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pictures = {
            "village": village(),
            "map": joined_map(Path(scratch, "map")),
            "guide": guide(Path(scratch, "guide")),
            "mobs": mobs(),
        }
    for name, picture in pictures.items():
        picture.convert("RGB").save(IMAGES / f"{name}.jpg", quality=88, optimize=True)
