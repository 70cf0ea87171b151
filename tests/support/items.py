"""Item stacks resolved against packs, with no GPU."""

from pathlib import Path

from game.entities.fields import Fields
from game.entities.item_properties import StackProperties
from game.entities.items import ItemStack, ItemStackRenderState
from tests.support.submissions import dispatcher_for

NOT_BLOCKS = Path(__file__).with_name("items.txt").read_text().split()
"""The items of 26.1 whose ids are no block's, from PrismarineJS/minecraft-assets (MIT)."""


class Items:
    def __init__(self, *packs):
        self.resources = dispatcher_for(*packs).resources
        self.missing = self.resources.missing_items

    def bake(self, name):
        """The model of a plain stack."""
        facts = StackProperties(name, 1, Fields(None), "gui", self.resources)
        layer = self.resources.items.layers(name, facts)[0]
        self.missing.update(filter(None, [layer.missing]))
        return layer.model

    def resolve(self, name, context="fixed", **stored):
        item = ItemStackRenderState.resolve(
            ItemStack.read(Fields({"id": name, **stored})), context, self.resources
        )
        if item.note_missing:
            item.note_missing()
        return item

    def sprites(self, name, context="fixed", **stored):
        """The last part of the name of each piece's first sprite."""
        pieces, sprites = self.resolve(name, context, **stored).pieces, self.resources.bakery.sprites
        return [sprites[piece.details[0]["sprite"][0]].name.rpartition("/")[2] for piece in pieces]

    def tints(self, name, **stored):
        return [tint & 0xFFFFFF for tint in self.resolve(name, **stored).pieces[0].tints[:-1]]
