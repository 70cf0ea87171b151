"""What entities and block entities draw, as a model's quads."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.assets.quads import quad_normals
from game.assets.resources import Pixels
from game.builds.export.glb import TO_LINEAR, VERTEX, Alpha, Glb, Look, Vertices
from game.builds.export.light import Lights
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.level.measuring import drawn_meshes
from game.pictures.stats import Stats
from game.rendertypes.render_type import RenderType
from game.world.box import BlockPos
from game.world.world import World
from pearl.api import PrimitiveTopology
from pearl.toolkit import Lighting

_CUTOFF = 0.1
_LAYER_GAP = 1 / 512
"""A renderer of models has no order of drawing, so each coat of paint on one surface is lifted by this much."""
_AMBIENT, _DIRECT = 0.4, 0.6


def add_entities(
    glb: Glb,
    world: World,
    packs: LoadedPacks,
    frame: Frame,
    origin: BlockPos,
    lights: Lights | None,
    stats: Stats,
) -> None:
    """What could not be drawn goes into `stats`. `packs` must keep its textures' texels."""
    entities = [] if frame.no_entities else world.entities()
    placed = [each for chunk in world.read_chunks() for each in chunk.block_entities.values()]
    drawn = drawn_meshes(packs, world, frame, entities, placed)
    stats.entities_without_model, stats.missing_items = drawn.without_model, sorted(drawn.missing_items)
    stats.missing_glyphs = sorted(packs.features.missing_glyphs)
    packs.features.missing_glyphs.clear()
    meshes = [(kind, vertices) for kind, vertices in drawn.meshes if _is_a_surface(kind)]
    places = _lifted(
        [vertices["Position"] + np.subtract(frame.camera.position, origin) for _, vertices in meshes]
    )
    textures: dict[str, int] = {}
    for (kind, vertices), positions in zip(meshes, places, strict=True):
        name, pixels = _texture_of(kind, packs)
        if name not in textures:
            textures[name] = glb.add_texture(name, pixels)
        uvs = (vertices["UV0"] / (pixels.shape[1::-1] if kind.sheet else 1)).clip(0, 1)
        quads = np.zeros(len(vertices), VERTEX)
        quads["position"], quads["uv"], quads["color"] = (
            positions,
            np.rint(uvs * 0xFFFF),
            _colors(vertices, lights),
        )
        modes = _alpha_modes(kind, pixels, uvs, quads)
        for mode in sorted(set(modes.tolist())):
            look = Look(name, textures[name], Alpha(mode), _CUTOFF, not kind.setup.pipeline.cull)
            glb.add_quads("entities", look, quads[np.repeat(modes == mode, 4)])


def _is_a_surface(kind: RenderType) -> bool:
    """Not so for lines and leads, nor for what slides, repeats or shows through walls, such as glint and beams."""
    texture, pipeline = kind.setup.texture, kind.setup.pipeline
    is_textured = texture is not None and not texture.repeat and "UV0" in (kind.format.dtype.names or ())
    return is_textured and kind.topology is PrimitiveTopology.QUADS and pipeline.depth_stencil is not None


def _texture_of(kind: RenderType, packs: LoadedPacks) -> tuple[str, Pixels]:
    if kind.sheet or kind.setup.texture is None:
        return "sprites", packs.features.sheet.pixels
    name = kind.setup.texture.id
    pixels = packs.textures.pixels(name)
    if "PEARL_ADDS_LIGHT" in kind.setup.pipeline.defines:  # Where it is black it adds nothing.
        return f"{name} glow", np.dstack(
            (pixels[..., :3], np.minimum(pixels[..., 3], pixels[..., :3].max(axis=2)))
        )
    return name, pixels


def _lifted(meshes: list[NDArray[np.float64]]) -> Iterator[NDArray[np.float64]]:
    """Each quad moves out by one gap for each earlier quad in the very same place that faces the same way."""
    quads = np.concatenate([np.empty((0, 3)), *meshes]).reshape(-1, 4, 3)
    normals = quad_normals(quads)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    keys = np.rint(np.hstack((quads.sum(axis=1) * 256, normals * 4)))
    places = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
    order = places.argsort(kind="stable")
    earlier = np.empty(len(order))
    earlier[order] = np.arange(len(order)) - np.searchsorted(places[order], places[order])
    points = (quads + (normals * earlier[:, None] * _LAYER_GAP)[:, None]).reshape(-1, 3)
    return iter(np.split(points, np.cumsum([len(each) for each in meshes], dtype=np.intp))[:-1])


def _colors(vertices: NDArray[Any], lights: Lights | None) -> NDArray[np.uint8]:
    fields = vertices.dtype.names or ()
    colors = vertices["Color"].astype(np.float64) if "Color" in fields else np.full((len(vertices), 4), 255.0)
    if lights is not None and "UV2" in fields:
        block, sky = vertices["UV2"].clip(0, len(lights) - 1).T
        colors[:, :3] *= lights[sky, block] / 255
    if lights is not None and "Normal" in fields:
        suns = np.array([Lighting().light0_direction, Lighting().light1_direction])
        facing = (vertices["Normal"][:, :3] / 127 @ suns.T).clip(0).sum(axis=1, keepdims=True)
        colors[:, :3] *= np.minimum(_AMBIENT + _DIRECT * facing, 1)
    rounded = np.rint(colors).astype(np.uint8)
    rounded[:, :3] = TO_LINEAR[rounded[:, :3]]
    return rounded


def _alpha_modes(
    kind: RenderType, pixels: Pixels, uvs: NDArray[np.float64], quads: Vertices
) -> NDArray[np.intp]:
    """Viewers sort blended meshes badly, so a quad is blended only if it shows a texel that needs it."""
    if not kind.has_blending:
        return np.full(
            len(quads) // 4, Alpha.MASK if "ALPHA_CUTOUT" in kind.setup.pipeline.defines else Alpha.OPAQUE
        )
    partial = np.pad((pixels[..., 3] % 255 > 0).cumsum(axis=0, dtype=np.int32).cumsum(axis=1), (1, 0))
    texels = uvs.reshape(-1, 4, 2) * pixels.shape[1::-1]
    (left, top), (right, bottom) = (
        np.floor(texels.min(axis=1) + 1e-3).astype(np.intp).T,
        np.ceil(texels.max(axis=1) - 1e-3).astype(np.intp).T,
    )
    shown = partial[bottom, right] - partial[top, right] - partial[bottom, left] + partial[top, left]
    return np.where((shown > 0) | (quads["color"][::4, 3] < 255), Alpha.BLEND, Alpha.MASK)
