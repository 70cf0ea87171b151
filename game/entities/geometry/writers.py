"""The writer of each kind of node. Each takes any number of nodes, and starts as few batches as it can."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from types import MappingProxyType
from typing import Any

from game.entities.collector import FULL_BRIGHT
from game.entities.geometry.context import Output
from game.entities.geometry.flames import flame_layers, flame_pose
from game.entities.geometry.leashes import write_leashes
from game.entities.geometry.lines import write_hitboxes
from game.entities.geometry.models import ModelNode, write_instances
from game.entities.geometry.moving_blocks import write_moving_blocks
from game.entities.geometry.nodes import GeometryWriter, Kind
from game.entities.geometry.ordering import far_to_near
from game.entities.geometry.particles import write_particles
from game.entities.geometry.shadows import write_shadows
from game.entities.geometry.text import write_name_tags, write_texts
from game.rendertypes import sheets
from game.rendertypes.pipelines.decal import GLINT
from game.rendertypes.render_type import RenderType
from pearl.toolkit import Pose

_OPAQUE = 0xFF000000
_render_type = attrgetter("render_type")


def write_models(out: Output, nodes: Sequence[ModelNode]) -> None:
    """Opaque models, then blended layers on them, then translucent ones from far to near, then glints."""
    if len(nodes) == 1:
        write_instances(out, nodes)
        return
    opaque, layers, translucent, glints = (list[list[ModelNode]]() for _ in range(4))
    for render_type, alike in _grouped(nodes, _render_type).items():
        if render_type.sort_on_upload:
            (translucent if _lets_light_through(alike, out) else opaque).append(alike)
        elif render_type.setup.pipeline is GLINT:
            glints.append(alike)
        else:
            (layers if render_type.has_blending else opaque).append(alike)
    if out.sorts and len(translucent) > 1:  # The quads of one render type are sorted when they are uploaded.
        mixed = far_to_near((node for alike in translucent for node in alike), attrgetter("pose"), out.camera)
        translucent = [list(run) for _, run in groupby(mixed, _render_type)]
    for alike in (*opaque, *layers, *translucent, *glints):
        for instances in _grouped(alike, attrgetter("model")).values():
            write_instances(out, instances)


def _lets_light_through(alike: Sequence[ModelNode], out: Output) -> bool:
    """Most players' skins have a translucent type but no translucent texel, and so need not take turns."""
    texture = alike[0].render_type.setup.texture
    if texture is None or texture.is_sheet or out.resources.textures.is_translucent(texture.id):
        return True
    return any(node.color < _OPAQUE for node in alike)


def _grouped(nodes: Sequence[ModelNode], key: Callable[[ModelNode], Any]) -> dict[Any, list[ModelNode]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[key(node)].append(node)
    return groups


def write_flames(out: Output, nodes: Sequence[tuple[Pose, float, float]]) -> None:
    """The fire of entities of those widths and heights."""
    flames = []
    for pose, width, height in nodes:
        mesh = out.resources.meshes.flame(flame_layers(width, height))
        flames.append(
            ModelNode(sheets.CUTOUT_BLOCK, mesh, None, flame_pose(pose, width, out.camera), FULL_BRIGHT)
        )
    write_models(out, flames)


def write_custom_geometry(out: Output, nodes: Sequence[tuple[Pose, RenderType, GeometryWriter]]) -> None:
    """Let each node add its vertices, with those of one render type together and opaque types first."""
    in_order = dict.fromkeys(render_type for _, render_type, _ in nodes)
    rank = {render_type: (render_type.has_blending, index) for index, render_type in enumerate(in_order)}
    for pose, render_type, write in sorted(nodes, key=lambda node: rank[node[1]]):
        write(pose, out.buffers.get_buffer(render_type))


WRITERS: Mapping[Kind, Callable[[Output, Sequence[Any]], None]] = MappingProxyType(
    {
        Kind.HITBOX: write_hitboxes,
        Kind.SHADOW: write_shadows,
        Kind.NAME_TAG: write_name_tags,
        Kind.TEXT: write_texts,
        Kind.FLAME: write_flames,
        Kind.LEASH: write_leashes,
        Kind.MODEL: write_models,
        Kind.MODEL_PART: write_models,
        Kind.BLOCK: write_models,
        Kind.MOVING_BLOCK: write_moving_blocks,
        Kind.BLOCK_MODEL: write_models,
        Kind.ITEM: write_models,
        Kind.CUSTOM_GEOMETRY: write_custom_geometry,
        Kind.PARTICLE_GROUP: write_particles,
    }
)
