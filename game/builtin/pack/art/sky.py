"""What is in the sky and what falls from it. The sun and moon are on black, to be added to the sky."""

from __future__ import annotations

import numpy as np

from game.assets.resources import Pixels
from game.builtin.pack.art.fields import Field, noise, uniform
from game.builtin.pack.art.paint import toned

_SIDE = 32
_DOWN, _ACROSS = np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2
_DISTANCE = (_ACROSS**4 + _DOWN**4) ** 0.25
"""From the centre, by a measure whose circles are rounded squares."""
_CLOUD_SIDE = 256
_FALL_WIDTH, _FALL_HEIGHT = 64, 256


def _light(color: int, strength: Field) -> Field:
    light: Field = np.array(list(color.to_bytes(3))) * strength[..., None]
    return light


def _opaque(rgb: Field) -> Pixels:
    return np.dstack([rgb.clip(0, 255), np.full(rgb.shape[:2], 255)]).astype(np.uint8)


def _halo() -> Field:
    halo: Field = (1 - np.hypot(_ACROSS, _DOWN) / 15.5).clip(0) ** 2
    return halo


def _sun() -> Pixels:
    return _opaque(
        _light(0xFFB850, 1.1 * _halo())
        + _light(0xFFD878, _DISTANCE < 4.4)
        + _light(0xFFFFFF, _DISTANCE < 3.2)
    )


def _moon(phase: int) -> Pixels:
    """Phase 0 is full and 4 is new."""
    angle = phase * np.pi / 4
    across = (_ACROSS / 4.2).clip(-1, 1)
    sunlit = np.sqrt(1 - across**2) * np.cos(angle) - across * np.sin(angle) > 0
    face = np.where(sunlit, 1 - 0.22 * (noise("seas", 0.9, size=_SIDE) > 0.5), 0.1) * (_DISTANCE < 4.2)
    return _opaque(_light(0xDCE2EE, face) + _light(0x24304C, _halo() * (1 + np.cos(angle))))


def _moon_phases() -> Pixels:
    return np.vstack([np.hstack([_moon(4 * row + column) for column in range(4)]) for row in range(2)])


def _clouds() -> Pixels:
    """Each opaque texel is one cell of cloud."""
    cover = noise("clouds", 2.4, 1.8, _CLOUD_SIDE) + 0.3 * noise("wisps", 0.8, size=_CLOUD_SIDE) > 0.95
    return np.repeat(cover[..., None], 4, axis=2).astype(np.uint8) * 255


def _end_sky() -> Pixels:
    return toned(0x6C5C8C, 2 * noise("end", 2, size=128) + 5 * uniform("static", 128, 128) - 2.5)


def _falling(color: int, count: int, mark: Field) -> Pixels:
    """A sheet that tiles, with a mark of these alphas in each of `count` bands, some fainter than others."""
    pixels = np.zeros((_FALL_HEIGHT, _FALL_WIDTH, 4), np.uint8)
    pixels[..., :3] = list(color.to_bytes(3))
    down, across = np.indices(mark.shape)
    for band, (x, y, faintness) in enumerate(uniform(color, count, 3)):
        rows, columns = down + int((band + y) * _FALL_HEIGHT / count), across + int(x * _FALL_WIDTH)
        pixels[rows % _FALL_HEIGHT, columns % _FALL_WIDTH, 3] = mark * (1 - 0.35 * faintness)
    return pixels


def _rain() -> Pixels:
    return _falling(0x6C8CD0, 26, np.linspace(50, 210, 14)[:, None])


def _snow() -> Pixels:
    return _falling(0xFFFFFF, 24, np.array([(70, 255, 70), (255, 255, 255), (70, 255, 70)]))


TEXTURES = {
    "sun": _sun,
    "moon_phases": _moon_phases,
    "clouds": _clouds,
    "end_sky": _end_sky,
    "rain": _rain,
    "snow": _snow,
}
