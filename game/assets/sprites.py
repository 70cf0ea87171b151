"""Sprites: a texture's frames and how they are animated, numbered as they are first needed."""

from __future__ import annotations

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from game.assets.atlas_sources import AtlasSources
from game.assets.packs import Pack, PackStack
from game.assets.quads import Layer
from game.assets.renames import texture_files
from game.assets.resources import Json, Pixels, Resource, integer, qualify
from game.errors import InputError

_log = logging.getLogger(__name__)

MAX_SIDE = 4096
MAX_FRAMES = 4096
MAX_STEPS = 65536
MAX_TOTAL_TEXELS = 16384 * 16384
"""Of all the textures in use, with their frames: what the largest atlas could hold."""

_GREY_SPREAD = 24
"""The most by which the channels of a grey differ."""

MISSING_TEXTURE = "minecraft:missingno"
MISSING_SPRITE = 0
"""The id of the black and magenta sprite that stands in for absent textures."""


@dataclass(frozen=True, slots=True)
class Animation:
    """A loop of (frame, ticks) steps."""

    steps: tuple[tuple[int, int], ...]
    interpolate: bool

    def at(self, tick: int) -> tuple[int, int, float]:
        """The frame shown at a tick, the frame it fades to, and how far it has faded."""
        tick %= sum(ticks for _, ticks in self.steps)
        step = 0
        while tick >= self.steps[step][1]:
            tick -= self.steps[step][1]
            step += 1
        frame, ticks = self.steps[step]
        if not self.interpolate:
            return frame, frame, 0.0
        return frame, self.steps[(step + 1) % len(self.steps)][0], tick / ticks


@dataclass(frozen=True, eq=False)
class Sprite:
    """A texture as [frame, row, column, RGBA]."""

    name: str
    frames: Pixels
    animation: Animation | None = None
    painted: dict[int, list[Pixels]] = field(default_factory=dict, init=False, repr=False)
    """By frame: the levels as an atlas has painted them, for the next atlas."""

    @cached_property
    def layer(self) -> Layer:
        """The layer that the whole sprite needs."""
        return _layer_of(self.frames[..., 3])

    @cached_property
    def is_grey(self) -> bool:
        """Whether it has so little colour that it must be meant for a tint."""
        shown = self.frames[0][self.frames[0, ..., 3] > 0, :3]
        return not len(shown) or bool(np.median(np.ptp(shown, axis=1)) < _GREY_SPREAD)

    def layer_within(self, uv: tuple[float, ...]) -> Layer:
        """The layer that a face needs which shows the rectangle (u, v, u, v), in 0..1."""
        if self.layer is Layer.SOLID:
            return Layer.SOLID
        _, height, width, _ = self.frames.shape
        return _layer_of(self.frames[:, _span(uv[1], uv[3], height), _span(uv[0], uv[2], width), 3])


def _span(one_end: float, other_end: float, size: int) -> slice:
    low, high = sorted((one_end * size, other_end * size))
    start = min(max(math.floor(low + 1e-3), 0), size - 1)
    return slice(start, max(math.ceil(high - 1e-3), start + 1))


def _layer_of(alpha: Pixels) -> Layer:
    if alpha.min() == 255:
        return Layer.SOLID
    return Layer.TRANSLUCENT if ((alpha > 0) & (alpha < 255)).any() else Layer.CUTOUT


def missing_texture() -> Pixels:
    """The checkerboard that stands in for an absent texture."""
    pixels = np.full((16, 16, 4), (0, 0, 0, 255), np.uint8)
    pixels[:8, 8:] = pixels[8:, :8] = (248, 0, 248, 255)
    return pixels


class SpriteLibrary:
    """The sprites in use, by id. Ids are handed out in order of first use. Safe to use from threads."""

    def __init__(self, packs: PackStack) -> None:
        self.sources = AtlasSources(packs)
        self._packs = packs
        self._sprites = [Sprite(MISSING_TEXTURE, missing_texture()[None])]
        self._ids = {MISSING_TEXTURE: MISSING_SPRITE}
        self._texels = 0
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._sprites)

    def __getitem__(self, sprite_id: int) -> Sprite:
        return self._sprites[sprite_id]

    def id_of(self, name: str) -> int:
        """Loads a texture such as `block/water_still`. One that no pack has gets MISSING_SPRITE."""
        name = qualify(name)
        with self._lock:
            if name not in self._ids:
                self._ids[name] = self._load(name)
            return self._ids[name]

    def _load(self, name: str) -> int:
        source, change = self.sources.origin(name)
        files = texture_files(source) if source else []
        for pack, file in self._packs.holders(*files):
            if sprite := self._read(name, pack, file, change):
                self._sprites.append(sprite)
                return len(self._sprites) - 1
        if not self._packs.locate(*files):
            _log.warning("No pack has the texture %s.", name)
        return MISSING_SPRITE

    def _read(
        self, name: str, pack: Pack, file: str, change: Callable[[Pixels], Pixels] | None
    ) -> Sprite | None:
        """None for a broken file. The limits are checked on its header, before any memory is spent."""
        texture, texels = None, 0
        with self._packs.faults.forgiven():
            if (texture := pack.find(file)) is None:
                return None
            frame, animation = frames_and_animation(texture, None if change else self._metadata(pack, file))
            texels = self._texels + math.prod(texture.image_size())
            if texels <= MAX_TOTAL_TEXELS:
                frames = (
                    change(texture.image())[None].copy() if change else _cut_frames(texture.image(), *frame)
                )
                self._texels += frames.size // 4
                return Sprite(name, frames, animation)
        if texture and texels > MAX_TOTAL_TEXELS:
            raise InputError(
                f"{texture.source}: the textures in use are together past the limit of {MAX_TOTAL_TEXELS:,} texels;"
                " use a pack of lower resolution"
            )
        return None

    def _metadata(self, owner: Pack, texture_id: str) -> Resource | None:
        """As in the game, metadata counts only from the texture's own pack or one above it.

        A pack above that has the texture too was passed over as broken, and so is its metadata.
        """
        for pack in self._packs.packs:
            if pack is owner or (pack.has(f"{texture_id}.mcmeta") and not pack.has(texture_id)):
                metadata = pack.find(f"{texture_id}.mcmeta")
                if pack is owner:
                    return metadata
                with self._packs.faults.forgiven():
                    if texture := owner.find(texture_id):
                        frames_and_animation(texture, metadata)
                    return metadata
        return None


def frames_and_animation(
    texture: Resource, metadata: Resource | None
) -> tuple[tuple[int, int], Animation | None]:
    """The size of a frame of a block's or item's texture, and how the frames are played."""
    width, height = frame = texture.image_size()
    animation = None
    if metadata is not None:
        with metadata.parsing() as sections:
            if "animation" in sections:
                across, down = frame = _frame_size(width, height, sections["animation"])
                animation = _animation(sections["animation"], (width // across) * (height // down))
    if max(frame) > MAX_SIDE:
        raise InputError(
            f"{texture.source}: a block's or item's texture is limited to {MAX_SIDE} texels a side"
        )
    return frame, animation


def _frame_size(width: int, height: int, section: Json) -> tuple[int, int]:
    """Unless a size is given, frames are square."""
    if "width" in section or "height" in section:
        across, down = int(section.get("width") or width), int(section.get("height") or height)
    else:
        across = down = min(width, height)
    if not (0 < across <= width and 0 < down <= height):
        raise ValueError(f"frames of {across}x{down} do not fit an image of {width}x{height}")
    return across, down


def _cut_frames(image: Pixels, across: int, down: int) -> Pixels:
    """Frames run left to right and then downwards."""
    rows, columns = image.shape[0] // down, image.shape[1] // across
    grid = image[: rows * down, : columns * across].reshape(rows, down, columns, across, 4)
    return grid.swapaxes(1, 2).reshape(-1, down, across, 4)


def _animation(section: Json, frame_count: int) -> Animation | None:
    """Like the game, this drops steps that name a frame the image lacks."""
    if frame_count > MAX_FRAMES:
        raise ValueError(f"an animation is limited to {MAX_FRAMES} frames, and this has {frame_count}")
    entries = section.get("frames") or range(frame_count)
    if len(entries) > MAX_STEPS:
        raise ValueError(f"an animation is limited to {MAX_STEPS:,} steps, and this has {len(entries):,}")
    steps, defaults = [], {"time": integer(section, "frametime", 1)}
    for entry in entries:
        step = defaults | (entry if isinstance(entry, dict) else {"index": entry})
        frame, ticks = integer(step, "index"), integer(step, "time")
        if 0 <= frame < frame_count:
            steps.append((frame, max(ticks, 1)))
    return Animation(tuple(steps), bool(section.get("interpolate"))) if steps else None
