"""Item models: a block's model or extruded sprites, and how they are placed in each context."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import MISSING_MODEL, ModelBakery
from game.assets.elements import rotation_matrix
from game.assets.extrusion import extrude
from game.assets.face_bakery import bake_elements
from game.assets.models import DisplayTransform, Material, Model
from game.assets.quads import Layer, Quads
from game.assets.renames import texture_files
from game.assets.resources import Json, Resource, qualify, reference, resource_in, stays_inside
from game.assets.tints import WHITE, block_tint
from game.world.block_state import BlockState
from game.world.blocks import all_blocks
from game.world.upgrade import upgrade

_HANDHELD = ("sword", "axe", "shovel", "hoe", "spear", "stick", "_rod", ":mace", ":bone")
_OTHER_SPRITES = {
    "minecraft:clock": ("minecraft:clock_00",),
    "minecraft:compass": ("minecraft:compass_16",),
    "minecraft:crossbow": ("minecraft:crossbow_standby", "minecraft:bow"),
    "minecraft:enchanted_golden_apple": ("minecraft:golden_apple",),
    "minecraft:recovery_compass": ("minecraft:recovery_compass_16",),
}
"""What shows an item that has no sprite of its own name, where the packs have no model for it."""
_MAX_LAYERS = 5
_UNDYED_LEATHER, _WATER_IN_A_BOTTLE = 0xA06540, 0x385DC6


@dataclass(frozen=True, slots=True, eq=False)
class ItemModel:
    """An item's quads, within the unit cube as a block's are."""

    quads: Quads
    colors: NDArray[np.uint8]
    """Each quad's tint as RGBA."""
    display: Mapping[str, DisplayTransform]
    flat: bool
    """Whether it is made of sprites, and not a block."""
    missing: bool = False

    def transform(self, context: str) -> NDArray[np.float32]:
        """The row-vector matrix that centres the quads and places them as the model says.

        The contexts are `ground`, `fixed`, `gui`, `head`, `thirdperson_righthand`,
        `firstperson_righthand`, and those of the left hand.
        """
        placing = self.display.get(context) or self.display.get(context.replace("left", "right"))
        (x, y, z), translation, scale = placing or DisplayTransform()
        mirror = -1 if context.endswith("lefthand") else 1
        matrix = np.identity(4, np.float32)
        # Unlike an element, an item turns about z first: the inverse of the opposite turns from x to z.
        matrix[:3, :3] = np.diag(scale) @ rotation_matrix(-x, -y * mirror, -z * mirror).T
        matrix[3, :3] = np.multiply(translation, (mirror, 1, 1)) / 16 - matrix[:3, :3].sum(axis=0) / 2
        return matrix


class ItemBakery:
    """Bakes items by id. Their sprites are in the block bakery's library, so one atlas serves both."""

    def __init__(self, blocks: ModelBakery) -> None:
        self._blocks = blocks
        self._items: dict[str, ItemModel] = {}

    def bake(self, item_id: str) -> ItemModel:
        """The model of an item such as `diamond_sword`, as it is when new and at rest."""
        name = qualify(item_id)
        if name not in self._items:
            found = stays_inside(name) and (
                self._defined(name) or self._from_sprite(name) or self._from_block(name)
            )
            self._items[name] = found or replace(self._from_block_model(MISSING_MODEL), missing=True)
        return self._items[name]

    def _defined(self, name: str) -> ItemModel | None:
        """From `items/`, which came with 1.21.4, or else from `models/item/`."""

        def parse(definition: Resource) -> list[tuple[str, dict[int, int]]]:
            with definition.parsing() as document:
                return list(_resting_models(document["model"]))

        chosen = self._blocks.packs.read(parse, resource_in("items", name, ".json"))
        if chosen is None:
            chosen = [(name.replace(":", ":item/"), {})]
        found = [(self._blocks.models.get(model), tints) for model, tints in chosen]
        drawn = [(model, tints) for model, tints in found if model and model.has_geometry]
        if not drawn:
            return None
        return self._from_models([model for model, _ in drawn], _default_tints(name) | drawn[0][1])

    def _from_sprite(self, name: str) -> ItemModel | None:
        sprites = (each.replace(":", ":item/") for each in (name, *_OTHER_SPRITES.get(name, ())))
        sprite = next((each for each in sprites if self._blocks.packs.locate(*texture_files(each))), None)
        if sprite is None:
            return None
        template = "item/handheld" if name.endswith(_HANDHELD) else "item/generated"
        # A block's tint does not apply to a sprite that was drawn for its item.
        return self._flat(sprite, template, _default_tints(name) if ":leather_" in name else {})

    def _from_block(self, name: str) -> ItemModel | None:
        """For packs without item models: see-through shapes such as flowers are flat, the rest blocks."""
        if inventory := self._blocks.models.get(name.replace(":", ":block/") + "_inventory"):
            return self._from_block_model(inventory)
        if not self._blocks.knows(BlockState(name)):
            return None
        block = self._blocks.bake(BlockState(name))
        quads = block.quads()
        if not len(quads):  # A block entity draws it: a cube of its material stands for it.
            cube = replace(MISSING_MODEL, textures={"missing": Material(block.particle)})
            return self._from_block_model(cube)
        see_through = not block.ambient_occlusion and (quads["layer"] != Layer.SOLID).all()
        if see_through or not quads["shade"].any() or name.endswith("_pane"):
            return self._flat(block.particle, "item/generated", _default_tints(name))
        return ItemModel(
            quads, _colors(quads, _default_tints(name)), self._template("block/block").display, flat=False
        )

    def _template(self, name: str) -> Model:
        return self._blocks.models.get(name) or Model()

    def _flat(self, sprite: str, template: str, tints: Mapping[int, int]) -> ItemModel:
        model = replace(self._template(template), textures={"layer0": Material(sprite)}, generated=True)
        return self._from_models([model], tints)

    def _from_block_model(self, model: Model) -> ItemModel:
        display = {**self._template("block/block").display, **model.display}
        return self._from_models([replace(model, display=display)], {})

    def _from_models(self, models: list[Model], tints: Mapping[int, int]) -> ItemModel:
        baked = [bake_elements(self._with_elements(model), self._blocks.sprites) for model in models]
        quads = np.concatenate(baked)
        return ItemModel(quads, _colors(quads, tints), models[0].display, flat=models[0].generated)

    def _with_elements(self, model: Model) -> Model:
        if not model.generated:
            return model
        sprites = self._blocks.sprites
        elements = (
            element
            for index in range(_MAX_LAYERS)
            if (layer := f"layer{index}") in model.textures
            for element in extrude(sprites[sprites.id_of(model.material(layer).sprite)], layer, index)
        )
        return replace(model, elements=tuple(elements))


def _resting_models(node: Json) -> Iterator[tuple[str, dict[int, int]]]:
    """The models, with their fixed tints by index, that an item definition shows when no condition holds."""
    match node["type"].removeprefix("minecraft:"):
        case "model":
            colors = (tint.get("value", tint.get("default")) for tint in node.get("tints", []))
            yield reference(node["model"]), {i: c & WHITE for i, c in enumerate(colors) if isinstance(c, int)}
        case "composite":
            for child in node["models"]:
                yield from _resting_models(child)
        case "condition":
            yield from _resting_models(node["on_false"])
        case "select" | "range_dispatch":
            choices = node.get("cases") or node.get("entries", [])
            yield from _resting_models(node.get("fallback") or choices[0]["model"])


def _default_tints(name: str) -> dict[int, int]:
    """The game's colour for tint index 0, where no item definition gives one."""
    if name.startswith("minecraft:leather_"):
        return {0: _UNDYED_LEATHER}
    if name.endswith("potion"):
        return {0: _WATER_IN_A_BOTTLE}
    block = upgrade(BlockState(name))
    return {0: block_tint(block).color} if block.name in all_blocks() else {}


def _colors(quads: Quads, tints: Mapping[int, int]) -> NDArray[np.uint8]:
    colors = np.full((len(quads), 4), 255, np.uint8)
    for index, color in tints.items():
        colors[quads["tint"] == index, :3] = list(color.to_bytes(3))
    return colors
