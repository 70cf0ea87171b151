"""Item models: a block's model or extruded sprites, and how they are placed in each context."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import MISSING_MODEL, ModelBakery
from game.assets.elements import rotation_matrix
from game.assets.extrusion import OUTLINE_STEPS, extrude
from game.assets.face_bakery import bake_elements
from game.assets.item_colors import built_in_tints
from game.assets.item_definitions import (
    Definition,
    Pick,
    StackFacts,
    always,
    parse_item_definition,
    parse_overrides,
)
from game.assets.models import BlockModel, DisplayTransform, Material
from game.assets.quads import QUAD, Layer, Quads
from game.assets.renames import texture_files
from game.assets.resources import Json, qualify, resource_in, stays_inside
from game.world.block_state import BlockState

_HANDHELD = ("sword", "axe", "shovel", "hoe", "spear", "stick", "_rod", ":mace", ":bone")
_OTHER_SPRITES = {
    "clock": ("clock_00",),
    "compass": ("compass_16",),
    "crossbow": ("crossbow_standby",),
    "debug_stick": ("stick",),
    "enchanted_golden_apple": ("golden_apple",),
    "light": ("light_15",),
    "recovery_compass": ("recovery_compass_16",),
    "turtle_scute": ("scute",),
}
"""What shows an item that has no sprite of its own name, where the packs have no model for it."""
_TEMPLATES = {"_bed": "bed", "_banner": "banner", "_skull": "skull", "_head": "skull"}
"""By the ending of their ids: the models that place the blocks that code draws. The rest are as chests."""
_HELD_MODELS = ("minecraft:spyglass", "minecraft:trident")
"""Before 1.21.4 the game's code gave these another model in a hand."""
_MAX_LAYERS = 5
_NO_QUADS = np.empty(0, QUAD)


@dataclass(frozen=True, slots=True, eq=False)
class ItemModel:
    """An item's quads, within the unit cube as a block's are."""

    details: tuple[Quads, ...]
    """The quads with each of `OUTLINE_STEPS`. A block's are the same for all."""
    display: Mapping[str, DisplayTransform]
    flat: bool
    """Whether it is made of sprites, and not a block."""

    @property
    def quads(self) -> Quads:
        """In full detail."""
        return self.details[0]

    def transform(self, context: str) -> NDArray[np.float32]:
        """The row-vector matrix that centres the quads and places them as the model says.

        The contexts are `none`, `ground`, `fixed`, `on_shelf`, `gui`, `head`, `thirdperson_righthand`,
        `firstperson_righthand`, and those of the left hand.
        """
        like = "fixed" if context == "on_shelf" else context.replace("left", "right")
        placing = self.display.get(context) or self.display.get(like)
        (x, y, z), translation, scale = placing or DisplayTransform()
        mirror = -1 if context.endswith("lefthand") else 1
        matrix = np.identity(4, np.float32)
        # Unlike an element, an item turns about z first: the inverse of the opposite turns from x to z.
        matrix[:3, :3] = np.diag(scale) @ rotation_matrix(-x, -y * mirror, -z * mirror).T
        matrix[3, :3] = np.multiply(translation, (mirror, 1, 1)) / 16 - matrix[:3, :3].sum(axis=0) / 2
        return matrix


class ItemLayer(NamedTuple):
    """One of the models that a stack shows. The next three fields are as in a `Pick`."""

    model: ItemModel
    tints: Sequence[Json] = ()
    special: Json | None = None
    transformations: tuple[object, ...] = ()
    missing: str = ""
    """The item's id, if the model is the missing model."""


class ItemBakery:
    """Bakes items' models. Their sprites are in the block bakery's library, so one atlas serves both."""

    def __init__(self, blocks: ModelBakery) -> None:
        self._blocks = blocks
        self.definition, self._overrides = cache(self._read_definition), cache(self._read_overrides)
        self._named, self._guessed = cache(self._bake_named), cache(self._guess)

    def layers(self, item_id: str, facts: StackFacts) -> list[ItemLayer]:
        """What a stack shows. `item_id` is such as `diamond_sword`, or the stack's `item_model`."""
        name = qualify(item_id)
        if not stays_inside(name):
            return [self._missing(name)]
        if picks := self._overrides(name)(facts):
            return [self._layer(picks[0]._replace(tints=built_in_tints(name)), name)]
        if definition := self.definition(name):
            return [self._layer(pick, name) for pick in definition(facts)]
        own = name.replace(":", ":item/") + "_in_hand" * (name in _HELD_MODELS and facts.is_in_hand)
        return [
            self._layer(Pick(own, built_in_tints(name)), name) if self._named(own) else self.stand_in(name)
        ]

    def stand_in(self, name: str) -> ItemLayer:
        """For an item without a model: its sprite, or else its block."""
        return self._guessed(name) or self._missing(name)

    def _read_definition(self, name: str) -> Definition | None:
        return self._blocks.packs.read(parse_item_definition, resource_in("items", name, ".json"))

    def _read_overrides(self, name: str) -> Definition:
        """They count unless a definition is in the same pack, or in one above it."""
        packs, model = self._blocks.packs, resource_in("models/item", name, ".json")
        topmost = packs.locate(resource_in("items", name, ".json"), model)
        return (packs.read(parse_overrides, model) if topmost and topmost[1] == model else None) or always()

    def _layer(self, pick: Pick, name: str) -> ItemLayer:
        if pick.model and (model := self._named(pick.model)):
            # Before 1.21.4, a model without quads left the item to the game's code.
            is_coded = not (len(model.quads) or self.definition(name))
            special = {"type": name.removeprefix("minecraft:")} if is_coded else pick.special
            return ItemLayer(model, pick.tints, special, pick.transformations)
        if pick.special or not pick.model:
            own = self.stand_in(name)
            return own._replace(special=pick.special or own.special)
        # Packs name the game's own models, which are absent without its jar.
        folder, _, item = pick.model.partition("/")
        if folder in ("minecraft:item", "minecraft:block") and (guess := self._guessed(qualify(item))):
            return guess._replace(
                tints=guess.tints and (pick.tints or guess.tints), transformations=pick.transformations
            )
        return self._missing(name)

    def _missing(self, name: str) -> ItemLayer:
        return ItemLayer(self._missing_model, missing=name)

    @cached_property
    def _missing_model(self) -> ItemModel:
        return self._as_block(MISSING_MODEL)

    def _bake_named(self, name: str) -> ItemModel | None:
        model = self._blocks.models.get(name)
        return self._bake(model) if model else None

    def _guess(self, name: str) -> ItemLayer | None:
        others = _OTHER_SPRITES.get(name.removeprefix("minecraft:"), ())
        sprites = {
            file: sprite
            for sprite in (qualify(each).replace(":", ":item/") for each in (name, *others))
            for file in texture_files(sprite)
        }
        if found := self._blocks.packs.locate(*sprites):
            template = "item/handheld" if name.endswith(_HANDHELD) else "item/generated"
            # Only leather's sprite is left grey for a tint.
            tints = built_in_tints(name) if ":leather_" in name else ()
            return ItemLayer(self._flat(sprites[found[1]], template), tints)
        return self._from_block(name)

    def _from_block(self, name: str) -> ItemLayer | None:
        """See-through shapes such as flowers are flat, and the rest are blocks."""
        if inventory := self._blocks.models.get(name.replace(":", ":block/") + "_inventory"):
            return ItemLayer(self._as_block(inventory))
        if not self._blocks.knows(BlockState(name)):
            return None
        block, tints = self._blocks.bake(BlockState(name)), built_in_tints(name)
        quads = block.quads()
        if not len(quads):  # Code draws it. Where none does, a cube of its material stands for it.
            cube = self._as_block(replace(MISSING_MODEL, textures={"missing": Material(block.particle)}))
            template = next((each for ending, each in _TEMPLATES.items() if name.endswith(ending)), "chest")
            cube = replace(cube, display=self._template(f"item/template_{template}").display)
            return ItemLayer(cube, special={"type": name.removeprefix("minecraft:")})
        see_through = not block.ambient_occlusion and (quads["layer"] != Layer.SOLID).all()
        if see_through or not quads["shade"].any() or name.endswith("_pane"):
            return ItemLayer(self._flat(block.particle, "item/generated"), tints)
        display = self._template("block/block").display
        return ItemLayer(ItemModel((quads,) * len(OUTLINE_STEPS), display, flat=False), tints)

    def _template(self, name: str) -> BlockModel:
        return self._blocks.models.get(name) or BlockModel()

    def _flat(self, sprite: str, template: str) -> ItemModel:
        textures = {"layer0": Material(sprite)}
        return self._bake(replace(self._template(template), textures=textures, generated=True))

    def _as_block(self, model: BlockModel) -> ItemModel:
        return self._bake(replace(model, display={**self._template("block/block").display, **model.display}))

    def _bake(self, model: BlockModel) -> ItemModel:
        sprites = self._blocks.sprites
        if not model.generated:
            quads = bake_elements(model, sprites) if model.has_geometry else _NO_QUADS
            return ItemModel((quads,) * len(OUTLINE_STEPS), model.display, flat=False)
        layers = [
            (sprites[sprites.id_of(model.material(layer).sprite)], layer, index)
            for index in range(_MAX_LAYERS)
            if (layer := f"layer{index}") in model.textures
        ]

        @cache
        def with_outline(steps: int) -> Quads:
            elements = tuple(element for layer in layers for element in extrude(*layer, steps))
            return bake_elements(replace(model, elements=elements), sprites)

        side = max((max(sprite.frames.shape[1:3]) for sprite, *_ in layers), default=0)
        details = tuple(with_outline(min(steps, side)) for steps in OUTLINE_STEPS)
        return ItemModel(details, model.display, flat=True)
