"""What renderers draw with, for one stack of packs: skins by whichever name they have, models and items."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cached_property
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from game.assets.bakery import MISSING_MODEL, ModelBakery
from game.assets.face_bakery import bake_elements
from game.assets.font import Font
from game.assets.items import ItemBakery
from game.assets.quads import Quads
from game.assets.resources import Pixels, qualify, resource_in, stays_inside
from game.assets.shapes.cube import Vec3
from game.assets.shapes.library import ShapeLibrary
from game.assets.shapes.shape import Shape
from game.entities.animation import Animation
from game.entities.model import Model
from game.rendertypes.render_type import RenderType
from game.world.entity import Entity
from game.world.world import World

T = TypeVar("T")

BabyProportions = tuple[Vec3, float]
"""The arguments of `Shape.as_baby`."""

_OLDER_NAMES = {
    "entity/armorstand/armorstand": ("entity/armorstand/wood",),
    "entity/banner/banner_base": ("entity/banner_base",),
    "entity/bat/bat": ("entity/bat",),
    "entity/beacon/beacon_beam": ("entity/beacon_beam",),
    "entity/chicken/chicken_temperate": ("entity/chicken/temperate_chicken", "entity/chicken"),
    "entity/enchantment/enchanting_table_book": ("entity/enchanting_table_book",),
    "entity/end_portal/end_portal": ("entity/end_portal",),
    "entity/experience/experience_orb": ("entity/experience_orb",),
    "entity/fishing/fishing_hook": ("entity/fishing_hook",),
    "entity/lead_knot/lead_knot": ("entity/lead_knot",),
    "entity/llama/llama_spit": ("entity/llama/spit",),
    "entity/minecart/minecart": ("entity/minecart",),
    "entity/player/slim/alex": ("entity/alex",),
    "entity/player/wide/steve": ("entity/steve",),
    "entity/projectiles/arrow_spectral": ("entity/projectiles/spectral_arrow",),
    "entity/projectiles/arrow_tipped": ("entity/projectiles/tipped_arrow",),
    "entity/sheep/sheep_wool": ("entity/sheep/sheep_fur",),
    "entity/shield/shield_base": ("entity/shield_base",),
    "entity/shield/shield_base_nopattern": ("entity/shield_base_nopattern",),
    "entity/signs/oak": ("entity/sign",),
    "entity/silverfish/silverfish": ("entity/silverfish",),
    "entity/spider/spider_eyes": ("entity/spider_eyes",),
    "entity/squid/squid": ("entity/squid",),
    "entity/trident/trident": ("entity/trident",),
}


class RendererLookup(Protocol):
    """How a renderer finds those of others, as a spawner finds its mob's. `EntityRenderers` is one."""

    def for_entity(self, entity: Entity, resources: EntityAssets) -> Any:
        """Its `EntityRenderer`, or None."""

    def for_block_entity(self, block_entity_id: str) -> Any:
        """Its `BlockEntityKind`, or None."""


class EntityAssets:
    """What entity renderers look up in the packs. It needs no GPU.

    It hands out the same object for the same request, which is what lets a crowd be drawn as one batch.
    """

    def __init__(self, bakery: ModelBakery, font: Font, renderers: RendererLookup) -> None:
        self.bakery = bakery
        self.font = font
        self.registries = bakery.registries()
        """What data packs define. The dispatcher sets it to that of the world that it is given."""
        self.world: World | None = None
        """The one that the dispatcher was last given."""
        self.renderers = renderers
        self.shapes = ShapeLibrary(bakery.packs)
        self._warnings: set[str] = set()
        self.missing_items: set[str] = set()
        """Those that have been submitted with the missing model since this was cleared."""
        self._kept: dict[object, Any] = {}
        self._skins: dict[tuple[str, ...], str | None] = {}
        self._models: dict[tuple[Shape, Animation | None, BabyProportions | None], Model] = {}
        self._render_types: dict[RenderType, RenderType] = {}
        self._block_models: dict[str, Quads] = {}

    @cached_property
    def items(self) -> ItemBakery:
        """The models of items."""
        return ItemBakery(self.bakery)

    def kept(self, make: Callable[[EntityAssets], T]) -> T:
        """What `make` gives for these assets. It is called once."""
        if make not in self._kept:
            self._kept[make] = make(self)
        made: T = self._kept[make]
        return made

    def warn(self, message: str) -> None:
        """Log a warning, unless it has been logged."""
        if message not in self._warnings:
            self._warnings.add(message)
            logging.getLogger(__name__).warning("%s", message)

    def find_skin(self, *names: str) -> str | None:
        """The name, of these and their older ones, under which the topmost pack has a texture."""
        if names not in self._skins:
            spellings = [each for name in names for each in (name, *_OLDER_NAMES.get(name, ()))]
            files = {
                resource_in("textures", each, ".png"): qualify(each)
                for each in spellings
                if stays_inside(each)
            }
            found = self.bakery.packs.locate(*files)
            self._skins[names] = files[found[1]] if found else None
        return self._skins[names]

    def skin(self, *names: str) -> str:
        """As `find_skin`, but the first name where no pack has any: one given as pixels, or a missing one."""
        return self.find_skin(*names) or qualify(names[0])

    def picture(self, pixels: Pixels) -> str:
        """A texture id for RGBA texels that come from no pack. The same texels always get the same id."""
        name = f"pearl:picture/{pixels.shape[1]}_{sha256(pixels.tobytes()).hexdigest()[:32]}"
        self.bakery.packs.pictures.setdefault(name, pixels)
        return name

    def model(
        self, shape: Shape, animation: Animation | None = None, baby: BabyProportions | None = None
    ) -> Model:
        """The one model of this shape and animation."""
        key = shape, animation, baby
        if key not in self._models:
            self._models[key] = Model(shape.as_baby(*baby) if baby else shape, animation)
        return self._models[key]

    def block_model(self, name: str) -> Quads:
        """The quads of a model file such as `block/item_frame`."""
        if name not in self._block_models:
            model = self.bakery.models.get(name) or MISSING_MODEL
            self._block_models[name] = bake_elements(model, self.bakery.sprites)
        return self._block_models[name]

    def shared(self, render_type: RenderType) -> RenderType:
        """The one object that equals `render_type`: the paths compare identical types fastest."""
        return self._render_types.setdefault(render_type, render_type)
