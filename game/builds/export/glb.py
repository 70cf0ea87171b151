"""Writes quads as a binary glTF file."""

import json
import struct
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.assets.resources import Pixels
from game.errors import InputError
from game.kernels import kernel
from game.pictures.png import encode_png

VERTEX = np.dtype([("position", "f4", 3), ("uv", "u2", 2), ("color", "u1", 4)])
"""The texture's whole width and height are 65,535. glTF's vertex colours are linear."""
Vertices = NDArray[Any]
"""Four `VERTEX` rows for each quad, counter-clockwise from its front."""
_FIELDS: Mapping[str, Any] = VERTEX.fields or {}
_LEVELS = np.arange(256) / 255
TO_LINEAR = np.rint(
    255 * np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)
).astype(np.uint8)

_MOST_QUADS = 16_383
"""Of a primitive, so that all can share one list of 16-bit indices."""
_MAX_BYTES = (1 << 32) - 1
_BYTE, _SHORT, _FLOAT = 5121, 5123, 5126
_VERTICES, _INDICES = 34962, 34963
_NEAREST, _CLAMP = 9728, 33071
_UNLIT = "KHR_materials_unlit"


class Alpha(IntEnum):
    """glTF's alpha modes, numbered as the terrain's layers are."""

    OPAQUE = 0
    MASK = 1
    BLEND = 2


class Look(NamedTuple):
    """A material. Texels of less alpha than `cutoff` are holes in a `MASK`."""

    name: str
    texture: int
    alpha: Alpha
    cutoff: float = 0.5
    two_sided: bool = False


class Glb:
    """A scene of named meshes. With `unlit`, the vertex colours already hold the light."""

    def __init__(self, *, unlit: bool) -> None:
        self.triangles = 0
        self._unlit = unlit
        self._lists: dict[str, list[Any]] = {name: [] for name in ("bufferViews", "accessors", "images")}
        self._looks: dict[Look, int] = {}
        self._meshes: dict[str, list[Any]] = {}
        self._parts: list[memoryview] = []
        self._bytes = 0
        self._index_counts: dict[int, int] = {}

    def add_texture(self, name: str, pixels: Pixels) -> int:
        """The number that a `Look` knows it by."""
        view = self._view(encode_png(Image.fromarray(pixels)))
        return self._listed("images", name=name, bufferView=view, mimeType="image/png")

    def add_quads(self, mesh: str, look: Look, vertices: Vertices) -> None:
        """The array is kept, not copied."""
        for start in range(0, len(vertices), 4 * _MOST_QUADS):
            part = vertices[start : start + 4 * _MOST_QUADS]
            view = self._view(part.view(np.uint8).data, byteStride=VERTEX.itemsize, target=_VERTICES)
            _find_extent(part, extent := np.empty((2, 3), np.float32))
            low, high = extent.tolist()
            attributes = {
                "POSITION": self._accessor(view, part, "position", _FLOAT, min=low, max=high),
                "TEXCOORD_0": self._accessor(view, part, "uv", _SHORT, normalized=True),
                "COLOR_0": self._accessor(view, part, "color", _BYTE, normalized=True),
            }
            indices = self._index_counts.get(count := len(part) // 4 * 6)
            if indices is None:
                indices = self._index_counts[count] = self._listed("accessors")
            material = self._looks.setdefault(look, len(self._looks))
            primitive = {"attributes": attributes, "indices": indices, "material": material}
            self._meshes.setdefault(mesh, []).append(primitive)
            self.triangles += count // 3

    def finish(self, **extras: object) -> Iterator[bytes | memoryview]:
        """The file, in pieces. It must have some quads."""
        firsts = 4 * np.arange(max(self._index_counts) // 6, dtype=np.uint16)
        view = self._view(
            (firsts[:, None] + np.array([0, 1, 2, 2, 3, 0], np.uint16)).tobytes(), target=_INDICES
        )
        for count, index in self._index_counts.items():
            self._lists["accessors"][index].update(
                bufferView=view, componentType=_SHORT, count=count, type="SCALAR"
            )
        document = self._lists | {
            "asset": {"version": "2.0", "generator": "Pearl", "extras": extras},
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self._meshes)))}],
            "nodes": [{"name": name, "mesh": index} for index, name in enumerate(self._meshes)],
            "meshes": [{"name": name, "primitives": primitives} for name, primitives in self._meshes.items()],
            "materials": [self._material(look) for look in self._looks],
            "textures": [{"source": index, "sampler": 0} for index in range(len(self._lists["images"]))],
            "samplers": [{"magFilter": _NEAREST, "minFilter": _NEAREST, "wrapS": _CLAMP, "wrapT": _CLAMP}],
            "buffers": [{"byteLength": self._bytes}],
            **({"extensionsUsed": [_UNLIT]} if self._unlit else {}),
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        self._check_size(size := 28 + len(text) + self._bytes)
        yield struct.pack("<4sIII4s", b"glTF", 2, size, len(text), b"JSON") + text
        yield struct.pack("<I4s", self._bytes, b"BIN\0")
        yield from self._parts

    def _material(self, look: Look) -> dict[str, Any]:
        return {
            "name": look.name,
            "pbrMetallicRoughness": {"baseColorTexture": {"index": look.texture}, "metallicFactor": 0},
            "alphaMode": look.alpha.name,
            "doubleSided": look.two_sided,
            **({"alphaCutoff": look.cutoff} if look.alpha is Alpha.MASK else {}),
            **({"extensions": {_UNLIT: {}}} if self._unlit else {}),
        }

    def _view(self, data: bytes | memoryview, **fields: int) -> int:
        view = self._listed("bufferViews", buffer=0, byteOffset=self._bytes, byteLength=len(data), **fields)
        self._parts += memoryview(data), memoryview(bytes(-len(data) % 4))
        self._bytes += len(data) + len(self._parts[-1])
        self._check_size(self._bytes)
        return view

    def _accessor(self, view: int, part: Vertices, field: str, component: int, **more: object) -> int:
        kind, offset = _FIELDS[field][:2]
        place = {"bufferView": view, "byteOffset": offset, "count": len(part)}
        return self._listed("accessors", **place, componentType=component, type=f"VEC{kind.shape[0]}", **more)

    def _listed(self, name: str, /, **fields: object) -> int:
        self._lists[name].append(fields)
        return len(self._lists[name]) - 1

    @staticmethod
    def _check_size(size: int) -> None:
        if size > _MAX_BYTES:
            raise InputError("The model is past the 4 GB that a .glb file can hold. Export a crop.")


@kernel
def _find_extent(vertices: Vertices, extent: NDArray[np.float32]) -> None:
    for axis in range(3):
        extent[0, axis] = extent[1, axis] = vertices[0].position[axis]
    for vertex in vertices:
        for axis in range(3):
            extent[0, axis] = min(extent[0, axis], vertex.position[axis])
            extent[1, axis] = max(extent[1, axis], vertex.position[axis])
