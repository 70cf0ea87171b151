"""Blocks that move through the world and are lit as its terrain is."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from game.entities.collector import MovingBlock
from game.entities.geometry.arrays import halves
from game.entities.geometry.context import Output
from game.entities.geometry.models import ModelNode, entity_vertices
from game.rendertypes import render_types
from game.world.direction import Direction
from pearl.toolkit import Pose

_TYPE_OF_LAYER = (render_types.SOLID, render_types.CUTOUT, render_types.TRANSLUCENT_NO_CRUMBLING)


def write_moving_blocks(out: Output, nodes: Sequence[tuple[Pose, MovingBlock]]) -> None:
    """One batch for each layer."""
    by_looks = defaultdict(list)
    for pose, block in nodes:
        by_looks[block.state, block.tint].append((pose, block))
    meshes = out.resources.meshes
    for looks in sorted(by_looks, key=lambda looks: meshes.block(*looks).layer):
        mesh, alike = meshes.block(*looks), by_looks[looks]
        if not len(mesh.quads):
            continue
        render_type = _TYPE_OF_LAYER[mesh.layer]
        instances = [ModelNode(render_type, mesh.shaded, None, pose, block.light) for pose, block in alike]
        vertices = entity_vertices(instances, out.resources.sheet)
        # The last column is the block's own light, which is where NO_CULLFACE, -1, points.
        lights = halves(
            [[*(block.face_lights or [block.light] * len(Direction)), block.light] for _, block in alike]
        )
        vertices.reshape(len(alike), -1, 4)["UV2"] = lights[:, mesh.quads["cullface"], np.newaxis]
        out.buffers.get_buffer(render_type).put_bulk(vertices)
