"""Finds each block entity's renderer, and remembers what that made of it."""

from collections.abc import Sequence

from game.camera import Camera
from game.entities.assets import EntityAssets
from game.entities.blocks.catalogue import BLOCK_ENTITY_RENDERERS
from game.entities.collector import Vector, pack_light
from game.entities.drawable import BlockEntityKind, BlockEntityRenderState, Drawable, Site
from game.entities.fields import Fields
from game.entities.snapshots import is_same, snapshot
from game.world.block_state import BlockState
from game.world.entity import BlockEntity
from game.world.facts import facts_of
from game.world.world import World

_MOST_REMEMBERED = 1 << 17


class BlockEntityRenderDispatcher:
    """A renderer is called again only when its block or its data has changed, unless it is not `cached`."""

    def __init__(self, resources: EntityAssets) -> None:
        self._resources = resources
        self._remembered: dict[BlockEntity, tuple[object, Sequence[Drawable]]] = {}

    def extract(
        self, world: World, block_entity: BlockEntity, camera: Camera, time: float, *, hitboxes: bool = False
    ) -> BlockEntityRenderState | None:
        """The state of a block entity at `time` ticks. None if it is out of view or has nothing to draw."""
        kind: BlockEntityKind | None = self._resources.renderers.for_block_entity(block_entity.id)
        if kind is None:
            return None
        x, y, z = block_entity.position
        eye_x, eye_y, eye_z = camera.position
        position = x - eye_x, y - eye_y, z - eye_z
        if not _in_view(camera, position, kind.reach):
            return None
        block = world.get_block(x, y, z)
        read_from, drawables = self._remembered.get(block_entity, (None, ()))
        if not (kind.cached and is_same((block, block_entity.data), read_from)):
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            site = Site(block, Fields(block_entity.data), self._resources, (x, y, z), world)
            drawables = () if _is_stray(block_entity, block) else kind.render(site)
            self._remembered[block_entity] = (block, snapshot(block_entity.data)), drawables
        if not drawables:
            return None
        sky_light, block_light = world.get_light(x, y, z)
        return BlockEntityRenderState(drawables, position, pack_light(block_light, sky_light), time, hitboxes)


def _is_stray(block_entity: BlockEntity, block: BlockState) -> bool:
    """Files keep the data of chests and signs whose blocks are long gone. The game draws none of those."""
    return block_entity.id in BLOCK_ENTITY_RENDERERS and facts_of(block).block_entity != block_entity.id


def _in_view(camera: Camera, corner: Vector, reach: float) -> bool:
    x, y, z = (axis + 0.5 for axis in corner)
    return all(a * x + b * y + c * z + d >= -reach for a, b, c, d in camera.frustum_planes.tolist())
