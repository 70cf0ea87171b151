"""Turns a model's elements into quads, and turns quads as a block state asks."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.assets.elements import CORNERS, NORMALS, TEXTURE_AXES, Element, ElementFace, Matrix, rotation_matrix
from game.assets.models import BlockModel
from game.assets.obj_models import Surface
from game.assets.quads import NO_CULLFACE, QUAD, Layer, Quads, quad_normals
from game.assets.root_transforms import transformed
from game.assets.sprites import SpriteLibrary

_AT_END = (CORNERS @ TEXTURE_AXES + NORMALS[:, None]) > 0
"""[face, corner, axis]: whether the corner takes the box's end and not its start."""
_UV_COLUMNS = np.array([np.roll([(0, 1), (0, 3), (2, 3), (2, 1)], -turns, axis=0) for turns in range(4)])
"""[turns, corner]: where in (u0, v0, u1, v1) the corner finds its u and v."""


def bake_elements(model: BlockModel, sprites: SpriteLibrary) -> Quads:
    """The model's quads. Faces without area are left out."""
    if not (model.surfaces or model.children):
        return _bake_boxes(model, sprites)
    pieces = list(model.pieces())
    meshes = (_bake_surface(piece, surface, sprites) for piece in pieces for surface in piece.surfaces)
    return np.concatenate([*(_bake_boxes(piece, sprites) for piece in pieces), *meshes], dtype=QUAD)


def _bake_surface(model: BlockModel, surface: Surface, sprites: SpriteLibrary) -> Quads:
    quads = np.zeros(len(surface.uvs), QUAD)
    sprite_id = sprites.id_of(model.material_of(surface).sprite)
    fields = sprite_id, sprites[sprite_id].layer, NO_CULLFACE, surface.tint, True
    quads[["sprite", "layer", "cullface", "tint", "shade"]] = fields
    # A sprite in an atlas cannot repeat, so a face is moved onto the first repeat.
    quads["uv"] = (surface.uvs - np.floor(surface.uvs.mean(axis=1, keepdims=True))).clip(0, 1)
    return _placed(model, quads, surface.corners)


def _bake_boxes(model: BlockModel, sprites: SpriteLibrary) -> Quads:
    faces = [(element, face) for element in model.elements for face in element.faces]
    quads = np.zeros(len(faces), QUAD)
    if not faces:
        return quads
    quads[["sprite", "layer", "cullface", "tint", "shade", "emission"]] = [
        (*_sprite_and_layer(model, face, sprites), face.cullface, face.tint, element.shade, element.emission)
        for element, face in faces
    ]
    rectangles = np.array([face.uv for _, face in faces]) / 16
    quads["uv"] = rectangles[
        np.arange(len(faces))[:, None, None], _UV_COLUMNS[[face.turns for _, face in faces]]
    ]
    return _placed(model, quads, np.concatenate([_corners(element) for element in model.elements]))


def _placed(model: BlockModel, quads: Quads, corners: Matrix) -> Quads:
    if model.transforms:
        corners = transformed(corners / 16, model.transforms) * 16
        quads["cullface"] = NO_CULLFACE  # A face may have left the side that would hide it.
    normals = quad_normals(corners)
    quads["position"] = corners / 16
    quads["face"] = _nearest_direction(normals)
    return quads[normals.any(axis=1)]


def rotate_quads(quads: Quads, x: int, y: int, z: int, *, uvlock: bool) -> Quads:
    """Turns quads clockwise about the block's centre by multiples of 90 degrees, about x, then y, then z.

    With `uvlock` the textures stay aligned with the world.
    """
    matrix, directions, uv_turns = _quarter_turn(x, y, z)
    turned = quads.copy()
    positions = (quads["position"] - 0.5) @ matrix + 0.5
    uvs = (quads["uv"] - 0.5) @ uv_turns[quads["face"]] + 0.5 if uvlock else quads["uv"]
    turned["face"] = faces = directions[quads["face"]]
    turned["cullface"] = directions[quads["cullface"]]
    # Start again at each face's top left, so that all blocks split their faces along the same diagonal.
    first = (positions @ TEXTURE_AXES[faces].sum(axis=1)[..., None]).argmin(axis=1)
    order = np.arange(len(quads))[:, None], (first + np.arange(4)) % 4
    turned["position"], turned["uv"] = positions[order], uvs[order]
    return turned


@cache
def _quarter_turn(x: int, y: int, z: int) -> tuple[Matrix, NDArray[np.intp], Matrix]:
    """The matrix; where each direction goes (the last entry serves NO_CULLFACE); each face's UV turn."""
    matrix = rotation_matrix(-x, -y, -z)
    directions = _nearest_direction(NORMALS @ matrix)
    uv_turns = TEXTURE_AXES @ matrix @ TEXTURE_AXES[directions].swapaxes(1, 2)
    return matrix, np.append(directions, NO_CULLFACE), uv_turns


def _sprite_and_layer(model: BlockModel, face: ElementFace, sprites: SpriteLibrary) -> tuple[int, Layer]:
    material = model.material(face.texture)
    sprite_id = sprites.id_of(material.sprite)
    if material.force_translucent:
        return sprite_id, Layer.TRANSLUCENT
    return sprite_id, sprites[sprite_id].layer_within(tuple(value / 16 for value in face.uv))


def _corners(element: Element) -> Matrix:
    corners = np.where(_AT_END[[face.direction for face in element.faces]], element.end, element.start)
    if element.transform is None:
        return corners
    turned: Matrix = (corners - element.origin) @ element.transform + element.origin
    return turned


def _nearest_direction(normals: Matrix) -> NDArray[np.intp]:
    nearest: NDArray[np.intp] = (normals @ NORMALS.T).round(6).argmax(axis=1)
    return nearest
