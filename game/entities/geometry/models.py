"""Instances of models: mobs, block entities, items, loose blocks and flames."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.entities.collector import NO_OVERLAY, WHITE, BulkModel
from game.entities.geometry.arrays import rgba
from game.entities.geometry.context import MultiBufferSource, Output
from game.rendertypes.render_type import RenderType
from game.rendertypes.sprite_sheet import SpriteSheet
from pearl.toolkit import DefaultVertexFormat, Pose


class ModelNode(NamedTuple):
    """One instance of a model."""

    render_type: RenderType
    model: BulkModel
    state: object
    pose: Pose
    light: int
    overlay: int = NO_OVERLAY
    color: int = WHITE
    sprite: str | None = None
    outline_color: int = 0


def write_instances(out: Output, nodes: Sequence[ModelNode]) -> None:
    """Nodes that all have one render type and one model, and the silhouettes of those that glow.

    One that glows and has the colour 0 is its silhouette alone.
    """
    render_type = nodes[0].render_type
    if not nodes[0].model.vertex_count:
        return
    glowing = [node for node in nodes if node.outline_color]
    if shown := [node for node in nodes if node.color] if glowing else nodes:
        _write(out.buffers, render_type, shown, out.resources.sheet)
    if glowing and render_type.outline:
        vertices = entity_vertices(glowing, out.resources.sheet).reshape(len(glowing), -1)
        vertices["Color"] = rgba([node.outline_color for node in glowing])[:, np.newaxis]
        out.outlines.get_buffer(render_type.outline).put_bulk(vertices.ravel())


def entity_vertices(nodes: Sequence[ModelNode], sheet: SpriteSheet) -> NDArray[np.void]:
    """The vertices of nodes that all have one model, in a new array."""
    vertices = np.empty(len(nodes) * nodes[0].model.vertex_count, DefaultVertexFormat.ENTITY.dtype)
    _fill(vertices, nodes, sheet)
    return vertices


def _write(
    buffers: MultiBufferSource, render_type: RenderType, nodes: Sequence[ModelNode], sheet: SpriteSheet
) -> None:
    consumer = buffers.get_buffer(render_type)
    if render_type.format is DefaultVertexFormat.ENTITY:
        _fill(consumer.reserve(len(nodes) * nodes[0].model.vertex_count), nodes, sheet)
    else:
        consumer.put_bulk(entity_vertices(nodes, sheet))


def _fill(vertices: NDArray[np.void], nodes: Sequence[ModelNode], sheet: SpriteSheet) -> None:
    _, models, states, poses, lights, overlays, colors, sprites, _ = zip(*nodes, strict=True)
    shading = np.array((lights, overlays, colors), np.uint32)
    models[0].write(vertices, states, Pose.matrices(poses), shading[0], shading[1], shading[2])
    if sprites[0] is not None:
        rects = sheet.named_rects(sprites)[:, np.newaxis]
        uvs = vertices.reshape(len(nodes), -1)["UV0"]
        uvs *= rects[..., 2:] - rects[..., :2]
        uvs += rects[..., :2]
