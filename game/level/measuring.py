"""Where the vertices of entities and block entities lie, found by writing them as a frame would."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.entities.collector import SubmitNodeCollector
from game.entities.decorations import submit_entity
from game.entities.dispatcher import EntityRenderDispatcher
from game.entities.geometry.context import Output
from game.entities.geometry.meshes import MeshCache
from game.entities.geometry.nodes import Kind, NodeCollector
from game.entities.geometry.writers import WRITERS
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.render_type import RenderType
from game.world.entity import BlockEntity, Entity
from game.world.world import World
from pearl.toolkit import PoseStack


class Drawn(NamedTuple):
    """Meshes in drawing order; the number of each kind of entity that has no model; the items that have none."""

    meshes: list[tuple[RenderType, NDArray[Any]]]
    without_model: dict[str, int]
    missing_items: set[str]


class _Nodes(NodeCollector, SubmitNodeCollector):
    def __init__(self, meshes: MeshCache) -> None:
        super().__init__(meshes)
        self.by_kind: defaultdict[Kind, list[Any]] = defaultdict(list)

    def order(self, order: int) -> Self:
        return self

    def add(self, kind: Kind, node: Any) -> None:
        self.by_kind[kind].append(node)


def drawn_points(
    packs: LoadedPacks,
    world: World,
    frame: Frame,
    entities: Sequence[Entity],
    block_entities: Sequence[BlockEntity],
) -> NDArray[np.float64]:
    """The world position of each vertex of `drawn_meshes`."""
    meshes = drawn_meshes(packs, world, frame, entities, block_entities).meshes
    points = np.concatenate([np.empty((0, 3)), *(vertices["Position"] for _, vertices in meshes)])
    return np.asarray(points + frame.camera.position)


def drawn_meshes(
    packs: LoadedPacks,
    world: World,
    frame: Frame,
    entities: Sequence[Entity],
    block_entities: Sequence[BlockEntity],
) -> Drawn:
    """The vertices of those that the frame's camera sees, relative to it and shadows aside."""
    camera, pose_stack, nodes = frame.camera, PoseStack(), _Nodes(packs.features.meshes)
    dispatcher = EntityRenderDispatcher(packs.bakery, packs.font, packs.renderers)
    for name, pixels in packs.renderers.textures.items():
        packs.textures.register(name, pixels)
    for state in dispatcher.extract_entities(world, entities, camera, frame.ticks, shadows=False):
        submit_entity(state, pose_stack, nodes, hitbox=frame.hitboxes)
    for each in block_entities:
        if placed := dispatcher.block_entities.extract(world, each, camera, frame.ticks):
            placed.submit(pose_stack, nodes)

    meshes: list[tuple[RenderType, NDArray[Any]]] = []
    buffers = BufferSource().begin(lambda render_type, mesh: meshes.append((render_type, mesh.vertices)))
    out = Output(buffers, buffers, packs.features, camera, sorts=False)
    for kind, alike in nodes.by_kind.items():
        WRITERS[kind](out, alike)
    buffers.end_batch()
    return Drawn(meshes, dict(dispatcher.without_model), dispatcher.resources.missing_items)
