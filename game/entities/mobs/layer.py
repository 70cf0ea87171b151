"""One pass over a mob: its body, its wool, its eyes, a piece of armour."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from game.assets.shapes.shape import Shape
from game.entities.collector import WHITE
from game.errors import InputError
from game.rendertypes import render_types
from game.rendertypes.render_type import RenderType

RENDER_TYPES: Mapping[str, Callable[[str], RenderType]] = MappingProxyType(
    {
        "cutout": render_types.entity_cutout_no_cull,
        "translucent": render_types.entity_translucent,
        "eyes": render_types.eyes,
        "energy_swirl": render_types.energy_swirl,
        "armor": render_types.armor_cutout_no_cull,
        "glint": lambda _: render_types.ARMOR_ENTITY_GLINT,
        "wings_glint": lambda _: render_types.ARMOR_GLINT,
        "body_glint": lambda _: render_types.ENTITY_GLINT,
    }
)
"""Each makes a render type from a skin's name."""


@dataclass(frozen=True)
class MobLayer:
    """A shape in a skin such as `entity/pig/pig`, tinted by an ARGB colour."""

    shape: Shape
    texture: str
    render_type: str = "cutout"
    """A key of `RENDER_TYPES`. `glint` lies on an `armor` layer, and `body_glint` on any other."""
    color: int = WHITE
    order: int = 0
    """Above 0 for a layer that lies exactly on an earlier one, which the submit path must not draw first."""
    rainbow: bool = False
    """Whether it fades through the dyes' colours in place of its own, as the wool of a sheep named `jeb_` does."""

    def __post_init__(self) -> None:
        if self.render_type not in RENDER_TYPES:
            names = ", ".join(RENDER_TYPES)
            raise InputError(
                f"the layer {self.texture} has the render type {self.render_type!r}: use {names}"
            )
        if not 0x01000000 <= self.color <= WHITE:
            raise InputError(
                f"the layer {self.texture} has the colour {self.color:#x}: use 0xAARRGGBB, with FF for opaque"
            )
