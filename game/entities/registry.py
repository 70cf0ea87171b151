"""Which renderer draws which entity or block entity. This is where users add their own."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from game.entities.collector import USUAL_REACH
from game.errors import InputError
from game.world.block_state import namespaced

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from game.assets.resources import Pixels
    from game.entities.assets import EntityAssets
    from game.entities.drawable import BlockEntityKind, BlockEntityRenderer
    from game.entities.render_state import EntityRenderer
    from game.world.entity import Entity


class EntityRenderers:
    """Pearl's own renderers, the packs' mobs, and those added here, which win. Give one to `game.Renderer`.

    What is added between two pictures shows in the second.
    """

    def __init__(self) -> None:
        self.textures: dict[str, Pixels] = {}
        """The skins added as pixels, by id."""
        self.revision = 0
        """Grows with each thing added."""
        self._entities: dict[str, EntityRenderer[Any]] = {}
        self._block_entities: dict[str, BlockEntityKind] = {}

    def add_entity(self, entity_id: str, renderer: EntityRenderer[Any]) -> None:
        """Draw the entities of this id, such as `mymod:crab`, with `renderer`."""
        from game.entities.render_state import EntityRenderer

        if not isinstance(renderer, EntityRenderer):
            raise InputError(f"{entity_id} needs a renderer such as a MobRenderer, not a {_kind(renderer)}")
        self._entities[namespaced(entity_id)] = renderer
        self.revision += 1

    def add_block_entity(
        self,
        block_entity_id: str,
        renderer: BlockEntityRenderer,
        *,
        reach: float = USUAL_REACH,
        cached: bool = True,
    ) -> None:
        """Draw the block entities of this id with `renderer`, up to `reach` blocks from their middles.

        One that looks at other blocks must not be `cached`: it is then called for every frame.
        """
        from game.entities.drawable import BlockEntityKind

        if not callable(renderer):
            raise InputError(f"{block_entity_id} needs a function of a site, not a {_kind(renderer)}")
        if not (isinstance(reach, int | float) and reach > 0):
            raise InputError(
                f"the reach of {block_entity_id} must be a number of blocks above 0, not {reach!r}"
            )
        self._block_entities[namespaced(block_entity_id)] = BlockEntityKind(renderer, reach, cached)
        self.revision += 1

    def add_texture(self, name: str, pixels: ArrayLike) -> None:
        """Supply a skin such as `mymod:entity/crab` with no pack: an RGBA Pillow image, or its array."""
        pixels = np.array(pixels, order="C")
        if pixels.ndim != 3 or pixels.shape[2] != 4 or pixels.dtype != np.uint8 or not pixels.size:
            found = f"{pixels.dtype} {pixels.shape}"
            raise InputError(f"the texture {name} must be uint8 of shape [rows, columns, 4], not {found}")
        self.textures[namespaced(name)] = pixels
        self.revision += 1

    def for_entity(self, entity: Entity, resources: EntityAssets) -> EntityRenderer[Any] | None:
        """The renderer of an entity, if there is one."""
        from game.entities.mobs.library import SpeciesLibrary

        if added := self._entities.get(entity.id):
            return added
        species = resources.kept(SpeciesLibrary).find(entity.id)
        return species.renderer(entity, resources) if species else self._own_entities.get(entity.id)

    def for_block_entity(self, block_entity_id: str) -> BlockEntityKind | None:
        """The renderer of a namespaced block-entity id, if there is one."""
        return self._block_entities.get(block_entity_id) or self._own_block_entities.get(block_entity_id)

    def reaches_far(self, block_entity_id: str) -> bool:
        """Whether a block entity may show although the section that holds it is hidden or out of view."""
        kind = self.for_block_entity(block_entity_id)
        return kind is not None and kind.reach > USUAL_REACH

    # These are imported on first use, so that a scene without mobs does not load them.
    @cached_property
    def _own_entities(self) -> dict[str, EntityRenderer[Any]]:
        from game.entities.catalogue import ENTITY_RENDERERS

        return dict(ENTITY_RENDERERS)

    @cached_property
    def _own_block_entities(self) -> dict[str, BlockEntityKind]:
        from game.entities.blocks.catalogue import BLOCK_ENTITY_RENDERERS

        return dict(BLOCK_ENTITY_RENDERERS)


def _kind(value: object) -> str:
    return type(value).__name__
