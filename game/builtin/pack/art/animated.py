"""Animated textures, as strips of frames that loop, and the cracks of a block that is being broken."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from game.assets.resources import Json, Pixels
from game.builtin.pack.art.fields import RADIUS, SIZE, Field, X, Y, cells, noise, shift
from game.builtin.pack.art.paint import toned

_FRAMES = 16
_PHASES = np.arange(_FRAMES)[:, None, None] * 2 * np.pi / _FRAMES
_WATER, _WATER_ALPHA = 0x98E4C8, 182
"""Leaning to green, so that the biomes' blues come out as a clear azure."""
_LAVA = (0xA82C0C, 0xC8440E, 0xDC6014, 0xEC841E, 0xF8AC34, 0xFCD460)
_FIRE = (0xC8440E, 0xEC7C1A, 0xF8AC30, 0xFCD860, 0xFFF4C0)
_SOUL_FIRE = (0x14748C, 0x20A4B8, 0x48D0DC, 0x94ECF0, 0xE4FFFF)


def _churning(seed: str, across: float, down: float) -> Field:
    """Noise that changes smoothly from frame to frame."""
    waves: Field = noise(seed, across, down) * np.cos(_PHASES) + noise((seed, 2), across, down) * np.sin(
        _PHASES
    )
    return waves


def _sliding(field: Field, step: int) -> Field:
    """The field moving down by `step` texels a frame."""
    return np.stack([shift(field, 0, step * frame) for frame in range(_FRAMES)])


def _flowing(seed: str, down: float) -> Field:
    """The game shows half of a flowing sprite on each face, so it holds four tiles."""
    return np.tile(_sliding(noise(seed, 0.9, down), 1), (1, 2, 2))


def _strip(frames: Pixels) -> Pixels:
    return frames.reshape(-1, *frames.shape[2:])


def _graded(colors: tuple[int, ...], heat: Field) -> Pixels:
    """The colours by heat, from 0 to 1."""
    palette = np.array([[*color.to_bytes(3), 255] for color in colors], np.uint8)
    graded: Pixels = palette[(heat * len(colors)).astype(int).clip(0, len(colors) - 1)]
    return graded


def _water(waves: Field) -> Pixels:
    crests = waves > 1.45
    return _strip(toned(_WATER, 0.42 * waves + 1.6 * crests, _WATER_ALPHA + 16 * crests))


def _lava(waves: Field) -> Pixels:
    return _strip(_graded(_LAVA, 0.5 + 0.2 * waves))


def _fire(seed: str, colors: tuple[int, ...], narrowing: float = 0) -> Pixels:
    tongues = 0.2 * _sliding(noise(seed, 0.9, 1.8), -1) + 0.07 * _churning(seed, 0.8, 1)
    heat = (Y - 3.5) / 12 + tongues - narrowing * ((X - 7.5) / 7.5) ** 2
    frames = _graded(colors, heat)
    frames[heat < 0] = 0
    return _strip(frames)


def _portal() -> Pixels:
    swirl = np.sin(2 * np.arctan2(Y - 7.5, X - 7.5) + 0.9 * RADIUS - _PHASES) + 0.5 * _churning(
        "portal", 1, 1
    )
    return _strip(toned(0x7428D4, 2.4 * swirl, 200))


def _destroy_stage(stage: int) -> Pixels:
    """Cracks that spread from the centre. They multiply the block's colours, with mid grey for no change."""
    shards = cells("cracks", 3 if stage < 7 else 4)
    cracks = (shards != shift(shards, 1, 0)) | (shards != shift(shards, 0, 1))
    cracks &= RADIUS + noise("reach", 1) < 2.5 + stage
    pixels = np.zeros((SIZE, SIZE, 4), np.uint8)
    pixels[shift(cracks, 0, 1)] = (150, 150, 150, 255)
    pixels[cracks] = (56, 56, 56, 255)
    return pixels


def _metadata(frame_time: int, *, interpolate: bool = False) -> Json:
    return {"animation": {"frametime": frame_time, "interpolate": interpolate}}


_FIRES = {
    **{f"fire_{n}": partial(_fire, f"fire {n}", _FIRE) for n in range(2)},
    **{f"soul_fire_{n}": partial(_fire, f"soul {n}", _SOUL_FIRE) for n in range(2)},
    "campfire_fire": partial(_fire, "campfire", _FIRE, 1.1),
    "soul_campfire_fire": partial(_fire, "campfire", _SOUL_FIRE, 1.1),
}
TEXTURES: dict[str, Callable[[], Pixels]] = {
    "water_still": lambda: _water(_churning("water", 2, 0.7)),
    "water_flow": lambda: _water(_flowing("water", 2.5)),
    "water_overlay": lambda: toned(_WATER, 0.3 * noise("water", 2), _WATER_ALPHA),
    "lava_still": lambda: _lava(_churning("lava", 1.5, 1.2)),
    "lava_flow": lambda: _lava(_flowing("lava", 2)),
    "nether_portal": _portal,
    **_FIRES,
    **{f"destroy_stage_{stage}": partial(_destroy_stage, stage) for stage in range(10)},
}
METADATA = {
    "water_still": partial(_metadata, 4),
    "water_flow": partial(_metadata, 1),
    "lava_still": partial(_metadata, 8, interpolate=True),
    "lava_flow": partial(_metadata, 4),
    "nether_portal": partial(_metadata, 2),
    **{name: partial(_metadata, 1) for name in _FIRES},
}
