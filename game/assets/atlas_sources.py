"""The files of `atlases/`, which say where a sprite comes from when it is not simply the texture of its name."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from game.assets.pack_metadata import id_pattern
from game.assets.packs import PackStack
from game.assets.renames import texture_files
from game.assets.resources import Json, Pixels, qualify, reference

ATLASES = ("blocks", "items", "armor_trims")
"""Those of the game's atlases that models and equipment take sprites from. The last is read only for trims."""


class Origin(NamedTuple):
    """The texture behind a sprite, or None if the sprite is filtered out, and what is done to its texels."""

    texture: str | None
    change: Callable[[Pixels], Pixels] | None = None


_Source: TypeAlias = Callable[[str], Origin | None]


class AtlasSources:
    """As in the game, the sources of every pack count, and a later one overrides an earlier one."""

    def __init__(self, packs: PackStack) -> None:
        self._packs = packs
        self._atlases: dict[str, list[_Source]] = {}

    def origin(self, sprite: str) -> Origin:
        """Unlike the game, Pearl lets a sprite that no source names be the texture of that name."""
        sprite = qualify(sprite)
        answers = [
            found
            for sources in map(self._atlas, ATLASES if "trim" in sprite else ATLASES[:-1])
            if (found := next(filter(None, (s(sprite) for s in sources)), None))
        ]
        return max(answers, key=lambda origin: origin.texture is not None, default=Origin(sprite))

    def image(self, sprite: str) -> Pixels | None:
        """A sprite's texels, with all its frames, or None if no pack gives it."""
        texture, change = self.origin(sprite)
        pixels = self._texture(texture) if texture else None
        return change(pixels) if change and pixels is not None else pixels

    def _atlas(self, name: str) -> list[_Source]:
        """Its sources, the last first."""
        if name not in self._atlases:
            sources: list[_Source] = []
            for resource in self._packs.find_all(f"atlases/{name}.json"):
                with self._packs.faults.forgiven(), resource.parsing() as document:
                    sources += [self._source(each) for each in reversed(document["sources"])]
            self._atlases[name] = sources
        return self._atlases[name]

    def _source(self, section: Json) -> _Source:
        match section["type"].removeprefix("minecraft:"):
            case "directory":
                return self._directory(section["source"].strip("/"), str(section["prefix"]))
            case "single":
                texture = reference(section["resource"])
                return self._fixed({qualify(section.get("sprite", texture)): Origin(texture)})
            case "filter":
                matches = id_pattern(section["pattern"])
                return lambda sprite: Origin(None) if matches(sprite) else None
            case "unstitch":
                texture, grid = reference(section["resource"]), [section.get(f"divisor_{a}", 1) for a in "xy"]
                regions = section["regions"]
                return self._fixed(
                    {qualify(r["sprite"]): Origin(texture, _cutter(r, *grid)) for r in regions}
                )
            case "paletted_permutations":
                key, separator = reference(section["palette_key"]), section.get("separator", "_")
                return self._fixed(
                    {
                        f"{texture}{separator}{suffix}": Origin(
                            texture, self._painter(key, reference(palette))
                        )
                        for texture in map(reference, section["textures"])
                        for suffix, palette in section["permutations"].items()
                    }
                )
        return lambda sprite: None  # A mod's own kind.

    def _fixed(self, origins: dict[str, Origin]) -> _Source:
        return lambda sprite: self._if_present(origins.get(sprite))

    def _directory(self, folder: str, prefix: str) -> _Source:
        reference(folder)

        def find(sprite: str) -> Origin | None:
            namespace, path = sprite.split(":", 1)
            texture = f"{namespace}:{f'{folder}/{path.removeprefix(prefix)}'.lstrip('/')}"
            return self._if_present(Origin(texture)) if path.startswith(prefix) else None

        return find

    def _if_present(self, origin: Origin | None) -> Origin | None:
        return (
            origin
            if origin and origin.texture and self._packs.locate(*texture_files(origin.texture))
            else None
        )

    def _texture(self, name: str) -> Pixels | None:
        return self._packs.image(*texture_files(name))

    def _painter(self, key: str, palette: str) -> Callable[[Pixels], Pixels]:
        def paint(pixels: Pixels) -> Pixels:
            old, new = self._texture(key), self._texture(palette)
            return pixels if old is None or new is None else repainted(pixels, old, new)

        return paint


def repainted(pixels: Pixels, key: Pixels, palette: Pixels) -> Pixels:
    """Each colour of `key` replaced by the one at its place in `palette`. Their alphas multiply."""
    painted = pixels.copy()
    for old, new in zip(key.reshape(-1, 4)[:256], palette.reshape(-1, 4), strict=False):
        if old[3]:
            where = (pixels[..., :3] == old[:3]).all(axis=-1)
            painted[where, :3] = new[:3]
            painted[where, 3] = pixels[where, 3].astype(np.uint16) * new[3] // 255
    return painted


def _cutter(region: Json, columns: float, rows: float) -> Callable[[Pixels], Pixels]:
    if not (columns > 0 and rows > 0):
        raise ValueError("a divisor must be more than 0")
    left, width = (float(region[key]) / columns for key in ("x", "width"))
    top, height = (float(region[key]) / rows for key in ("y", "height"))
    if not (0 <= left < 1 and 0 <= top < 1 and 0 < width <= 1 and 0 < height <= 1):
        raise ValueError(f"the region {region['sprite']} lies outside its texture")

    def cut(pixels: Pixels) -> Pixels:
        down, across, _ = pixels.shape
        x, y = int(left * across + 1e-6), int(top * down + 1e-6)
        return pixels[y : y + max(int(height * down + 1e-6), 1), x : x + max(int(width * across + 1e-6), 1)]

    return cut
