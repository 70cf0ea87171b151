"""Wavefront OBJ files, as mods use them for blocks: one unit a block, with textures named in an MTL file."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.packs import PackStack
from game.assets.quads import NO_TINT
from game.assets.resources import Resource, reference
from game.errors import InputError

MAX_OBJ_BYTES = 8 << 20
_LARGEST_NUMBER = 1e4
_WHOLE_TEXTURE = ((0, 0), (0, 1), (1, 1), (1, 0))


class Surface(NamedTuple):
    """Quads that share a group and a material. A triangle is a quad whose last two corners are the same."""

    group: str
    texture: str
    """A sprite's name, or `#variable`."""
    tint: int
    corners: NDArray[np.float64]
    """[quad, corner, axis], in sixteenths of a block."""
    uvs: NDArray[np.float64]

    def flipped(self) -> Surface:
        """With its texture upside down."""
        return self._replace(uvs=self.uvs * (1, -1) + (0, 1))


def read_obj(packs: PackStack, file: str, *, flip_v: bool, materials: str = "") -> tuple[Surface, ...] | None:
    """The surfaces in a file such as `mod:models/block/wheel.obj`. `materials` names another MTL file."""

    def library(name: str) -> dict[str, tuple[str, int]]:
        beside = name if ":" in name else posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
        return packs.read(_parse_materials, reference(materials or beside)) or {}

    return packs.read(lambda resource: _parse(resource, library, flip_v), file)


def _statements(resource: Resource) -> Iterator[tuple[int, str, list[str]]]:
    if len(resource.data) > MAX_OBJ_BYTES:
        raise InputError(f"{resource.source}: OBJ and MTL files are limited to {MAX_OBJ_BYTES >> 20} MB")
    for number, line in enumerate(resource.text().splitlines(), 1):
        if len(words := line.split()) > 1:
            yield number, words[0], words[1:]


def _parse_materials(resource: Resource) -> dict[str, tuple[str, int]]:
    """Each material's texture and tint index."""
    materials, name = {"": ("", NO_TINT)}, ""
    for number, keyword, words in _statements(resource):
        try:
            if keyword == "newmtl":
                materials[name := " ".join(words)] = "", NO_TINT
            # Forge before 1.13 took the ambient map too.
            elif keyword == "map_Kd" or (keyword == "map_Ka" and not materials[name][0]):
                texture = words[-1]
                materials[name] = texture if texture[0] == "#" else reference(texture), materials[name][1]
            elif keyword.endswith("forge_TintIndex"):
                materials[name] = materials[name][0], min(max(int(words[0]), NO_TINT), 127)
        except ValueError as error:
            raise InputError(f"{resource.source}:{number}: {error}") from None
    return materials


def _parse(
    resource: Resource, library: Callable[[str], dict[str, tuple[str, int]]], flip_v: bool
) -> tuple[Surface, ...]:
    points: list[tuple[float, ...]] = []
    uvs: list[tuple[float, ...]] = []
    materials: dict[str, tuple[str, int]] = {}
    quads: dict[tuple[str, str], list[list[tuple[float, ...]]]] = {}
    faces: list[tuple[int, tuple[str, str], list[tuple[int, int | None]]]] = []
    group = material = ""
    number = 0
    try:
        for number, keyword, words in _statements(resource):
            match keyword:
                case "v":
                    points.append(_numbers(words, 3))
                case "vt":
                    u, v = _numbers([*words, "0"], 2)
                    uvs.append((u, 1 - v if flip_v else v))
                case "f":
                    indices = [_indices(word, len(points), len(uvs)) for word in words]
                    faces.append((number, (group, material), indices))
                case "o" | "g":
                    group = " ".join(words)
                case "usemtl":
                    material = " ".join(words)
                case "mtllib":
                    materials |= library(" ".join(words))
        # Last, since a face may name points and texture coordinates that are further down.
        for number, surface, indices in faces:  # noqa: B007
            corners = [
                (*points[point], *(_WHOLE_TEXTURE[place % 4] if uv is None else uvs[uv]))
                for place, (point, uv) in enumerate(indices)
            ]
            quads.setdefault(surface, []).extend(_fan(corners))
    except (ValueError, IndexError) as error:
        raise InputError(f"{resource.source}:{number}: not a valid OBJ statement ({error})") from None
    surfaces = []
    for (group, material), rows in quads.items():
        texture, tint = materials.get(material, ("", NO_TINT))
        table = np.array(rows).reshape(-1, 4, 5)
        # Forge lets a model's `textures` name a material that has no texture of its own.
        surfaces.append(Surface(group, texture or f"#{material}", tint, table[..., :3] * 16, table[..., 3:]))
    return tuple(surfaces)


def _numbers(words: list[str], count: int) -> tuple[float, ...]:
    values = tuple(float(words[index]) for index in range(count))
    if not all(abs(value) < _LARGEST_NUMBER for value in values):
        raise ValueError("a number is out of range")
    return values


def _indices(word: str, points: int, uvs: int) -> tuple[int, int | None]:
    """From 0, for `point/uv/normal`, which count from 1, or back from the last so far."""
    point, uv, *_ = (int(part or 0) for part in f"{word}/".split("/"))
    if not point or point < -points or uv < -uvs:
        raise ValueError(f"there is no corner {word}")
    return _from_zero(point, points), _from_zero(uv, uvs) if uv else None


def _from_zero(index: int, count: int) -> int:
    return index - 1 if index > 0 else count + index


def _fan(corners: list[tuple[float, ...]]) -> Iterator[list[tuple[float, ...]]]:
    for second in range(1, len(corners) - 1, 2):
        yield [corners[0], corners[second], corners[second + 1], corners[min(second + 2, len(corners) - 1)]]
