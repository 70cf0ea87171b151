"""The CPU side of a texture atlas: packing, mipmaps and animation."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.mipmaps import MIP_LEVELS, mip_chain
from game.assets.quads import Layer
from game.assets.resources import Pixels
from game.assets.sprites import Animation, Sprite, SpriteLibrary
from game.errors import InputError

BORDER = 1 << (MIP_LEVELS - 1)
"""Texels of repeated edge around each sprite: one at the smallest level, so no filter reaches a neighbour."""

_FIRST_SIZE = 1024
_BATCH_TEXELS = 1 << 20
_MOST_KEPT_TEXELS = 32 * 32
"""Keeping the levels of larger still sprites would double the memory of a pack."""


class AtlasRect(NamedTuple):
    """A rectangle of level 0. Its numbers divide by 16, so at level n it is each of them `>> n`."""

    x: int
    y: int
    width: int
    height: int

    def at_level(self, level: int) -> AtlasRect:
        """The same rectangle in a smaller level's texels."""
        return AtlasRect(*(value >> level for value in self))


@dataclass(slots=True)
class _Shelf:
    y: int
    height: int
    used: int = 0


@dataclass(slots=True)
class _Animated:
    sprite: Sprite
    animation: Animation
    cell: AtlasRect
    shown: tuple[int, int, float] | None = None

    def chain(self, frame: int) -> list[Pixels]:
        sprite = self.sprite
        if frame not in sprite.painted:
            levels = _bordered_levels(sprite.frames[frame : frame + 1], sprite.layer)
            sprite.painted[frame] = [level[0] for level in levels]
        return sprite.painted[frame]


class TextureAtlas:
    """Sprites packed into one picture with mipmaps. Safe to use from threads.

    Adding a sprite moves no other. When the atlas has to grow, `generation` changes: the
    texture must be made again, and every UV worked out before is stale. Its sides are powers of two.
    """

    def __init__(self, sprites: SpriteLibrary, max_size: int = 16384) -> None:
        self.sprites = sprites
        self.generation = 0
        self.levels = _blank_levels(min(_FIRST_SIZE, max_size), min(_FIRST_SIZE, max_size))
        """The picture at each mip level, with v = 0 at row 0."""
        self._max_size = max_size
        self._tick = 0
        self._lock = threading.RLock()
        self._cells: dict[int, AtlasRect] = {}
        self._texel_rects = np.zeros((0, 4), np.float32)
        self._shelves: list[_Shelf] = []
        self._animated: list[_Animated] = []
        self._changes: set[AtlasRect] = set()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height of level 0."""
        return self.levels[0].shape[1], self.levels[0].shape[0]

    @property
    def used_pixels(self) -> Pixels:
        """The top rows of level 0, as many as the least power of two that holds every sprite."""
        return self.levels[0][: 1 << max(sum(shelf.height for shelf in self._shelves) - 1, 0).bit_length()]

    def add(self, sprite_ids: Iterable[int]) -> None:
        """Packs those of the sprites that are not in yet, in an order that does not depend on their ids."""
        with self._lock:
            new = {int(sprite_id) for sprite_id in sprite_ids} - self._cells.keys()
            if not new:
                return
            self._texel_rects = np.pad(
                self._texel_rects, ((0, len(self.sprites) - len(self._texel_rects)), (0, 0))
            )
            alike = defaultdict(list)
            for sprite_id in sorted(new, key=lambda each: self.sprites[each].name):
                sprite, cell = self.sprites[sprite_id], self._place(sprite_id)
                if sprite.animation:
                    self._animated.append(_Animated(sprite, sprite.animation, cell))
                elif sprite.painted:
                    self._paint(cell, sprite.painted[0])
                else:
                    alike[sprite.frames.shape[1:], sprite.layer].append(sprite_id)
            for batch in alike.values():
                self._paint_still(batch)
            self.animate(self._tick)

    def texel_rects(self) -> NDArray[np.float32]:
        """[sprite id] -> (left, top, right, bottom) at level 0; zeros for a sprite that was not added."""
        return self._texel_rects

    def uv_rects(self) -> NDArray[np.float32]:
        """[sprite id] -> (u0, v0, u1, v1) for this generation."""
        with self._lock:
            return np.asarray(self._texel_rects / (self.size * 2), np.float32)

    def animate(self, tick: int) -> None:
        """Shows every animated sprite as it is at this tick."""
        with self._lock:
            self._tick = tick
            for animated in self._animated:
                moment = animated.animation.at(tick)
                if moment != animated.shown:
                    animated.shown = frame, following, fade = moment
                    chain = animated.chain(frame)
                    if fade:
                        chain = [
                            _fade(a, b, fade) for a, b in zip(chain, animated.chain(following), strict=True)
                        ]
                    self._paint(animated.cell, chain)

    def take_changes(self) -> list[AtlasRect]:
        """The regions painted since the last call, for upload."""
        with self._lock:
            changes, self._changes = sorted(self._changes), set()
            return changes

    def pixels(self, region: AtlasRect, level: int) -> Pixels:
        """A contiguous copy of a region of level 0, as it is at a mip level."""
        x, y, width, height = region.at_level(level)
        with self._lock:
            return self.levels[level][y : y + height, x : x + width].copy()

    def _place(self, sprite_id: int) -> AtlasRect:
        sprite = self.sprites[sprite_id]
        _, height, width, _ = sprite.frames.shape
        while (
            cell := self._free_cell(_round_up(width) + 2 * BORDER, _round_up(height) + 2 * BORDER)
        ) is None:
            self._grow(sprite)
        self._cells[sprite_id] = cell
        x, y = cell.x + BORDER, cell.y + BORDER
        self._texel_rects[sprite_id] = x, y, x + width, y + height
        return cell

    def _free_cell(self, width: int, height: int) -> AtlasRect | None:
        atlas_width, atlas_height = self.size
        shelf = next((s for s in self._shelves if s.height == height and s.used + width <= atlas_width), None)
        if shelf is None:
            top = sum(each.height for each in self._shelves)
            if top + height > atlas_height or width > atlas_width:
                return None
            self._shelves.append(shelf := _Shelf(top, height))
        shelf.used += width
        return AtlasRect(shelf.used - width, shelf.y, width, height)

    def _grow(self, sprite: Sprite) -> None:
        width, height = self.size
        width, height = (2 * width, height) if width == height else (width, 2 * height)
        if max(width, height) > self._max_size:
            raise InputError(
                f"{sprite.name}: the textures in use do not fit in an atlas {self._max_size} texels wide;"
                " use a pack of lower resolution"
            )
        grown = _blank_levels(width, height)
        for old, new in zip(self.levels, grown, strict=True):
            new[: old.shape[0], : old.shape[1]] = old
        self.levels = grown
        self.generation += 1

    def _paint_still(self, sprite_ids: list[int]) -> None:
        """Paints sprites of one size and layer together, to share the cost of calling numpy."""
        first = self.sprites[sprite_ids[0]]
        step = max(1, _BATCH_TEXELS // first.frames[0, ..., 0].size)
        for start in range(0, len(sprite_ids), step):
            batch = sprite_ids[start : start + step]
            chains = _bordered_levels(np.stack([self.sprites[each].frames[0] for each in batch]), first.layer)
            for index, sprite_id in enumerate(batch):
                self._paint(self._cells[sprite_id], chain := [level[index] for level in chains])
                if first.frames[0, ..., 0].size <= _MOST_KEPT_TEXELS:
                    self.sprites[sprite_id].painted[0] = chain

    def _paint(self, cell: AtlasRect, chain: list[Pixels]) -> None:
        for level, pixels in enumerate(chain):
            x, y, width, height = cell.at_level(level)
            self.levels[level][y : y + height, x : x + width] = pixels
        self._changes.add(cell)


def _blank_levels(width: int, height: int) -> list[Pixels]:
    return [np.zeros((height >> level, width >> level, 4), np.uint8) for level in range(MIP_LEVELS)]


def _round_up(side: int) -> int:
    return -(-side // BORDER) * BORDER


def _bordered_levels(images: Pixels, layer: Layer) -> list[Pixels]:
    _, height, width, _ = images.shape
    whole = _extend_edges(images, 0, _round_up(width), _round_up(height))
    chain = mip_chain(whole, cutout=layer is Layer.CUTOUT)
    return [
        _extend_edges(each, BORDER >> level, each.shape[2], each.shape[1]) for level, each in enumerate(chain)
    ]


def _extend_edges(images: Pixels, border: int, width: int, height: int) -> Pixels:
    rows = images.take(np.arange(-border, height + border), axis=1, mode="clip")
    return rows.take(np.arange(-border, width + border), axis=2, mode="clip")


def _fade(first: Pixels, second: Pixels, amount: float) -> Pixels:
    return (first * np.float32(1 - amount) + second * np.float32(amount) + 0.5).astype(np.uint8)
