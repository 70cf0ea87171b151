"""The RenderTypes catalogue. A `texture` is an id such as `minecraft:entity/pig/pig`, or a sheet's.

Making a type takes a few microseconds, so keep the ones that are used every frame.
"""

from game.rendertypes.pipelines import block, decal, entity, line, particle
from game.rendertypes.pipelines import text as text_pipelines
from game.rendertypes.render_type import (
    ATLAS_PREFIX,
    LayeringTransform,
    RenderSetup,
    RenderType,
    TextureBinding,
    TextureTransform,
)
from pearl.api import RenderPipeline

BLOCK_ATLAS = ATLAS_PREFIX + "blocks"
PARTICLE_ATLAS = ATLAS_PREFIX + "particles"
FONT = "pearl:font"

_NEARER = LayeringTransform.VIEW_OFFSET_Z


def _plain(name: str, pipeline: RenderPipeline, texture: str, *, sort: bool = False) -> RenderType:
    return RenderType(name, RenderSetup(pipeline, TextureBinding(texture), sort_on_upload=sort))


def _outlined(name: str, pipeline: RenderPipeline, texture: str, *, sort: bool = False) -> RenderType:
    return RenderType(
        name, RenderSetup(pipeline, TextureBinding(texture), affects_outline=True, sort_on_upload=sort)
    )


def entity_solid(texture: str) -> RenderType:
    """Opaque, whatever the texture's alpha."""
    return _outlined("entity_solid", entity.ENTITY_SOLID, texture)


def entity_cutout(texture: str) -> RenderType:
    """Opaque with holes."""
    return _outlined("entity_cutout", entity.ENTITY_CUTOUT_CULL, texture)


def entity_cutout_no_cull(texture: str) -> RenderType:
    """Opaque with holes, and seen from both sides: the type of most mobs."""
    return _outlined("entity_cutout_no_cull", entity.ENTITY_CUTOUT, texture)


def entity_smooth_cutout(texture: str) -> RenderType:
    """As `entity_cutout_no_cull`. The 1.16 level ends a batch of it, which nothing ever starts."""
    return _outlined("entity_smooth_cutout", entity.ENTITY_CUTOUT, texture)


def entity_translucent(texture: str) -> RenderType:
    """Blended, and seen from both sides."""
    return _outlined("entity_translucent", entity.ENTITY_TRANSLUCENT, texture, sort=True)


def entity_translucent_cull(texture: str) -> RenderType:
    """Blended, and seen from the front: the type of most items."""
    return _outlined("entity_translucent_cull", entity.ITEM_TRANSLUCENT, texture, sort=True)


def item_entity_translucent_cull(texture: str) -> RenderType:
    """As `entity_translucent_cull`, but with no buffer of its own on the 1.16 path."""
    return _outlined("item_entity_translucent_cull", entity.ITEM_TRANSLUCENT, texture, sort=True)


def entity_no_outline(texture: str) -> RenderType:
    """Blended layers on a surface, such as a banner's patterns, drawn in the order they were given."""
    return _plain("entity_no_outline", entity.BANNER_PATTERN, texture)


def armor_cutout_no_cull(texture: str) -> RenderType:
    """Armour, which does not turn red with its wearer."""
    setup = RenderSetup(
        entity.ARMOR_CUTOUT_NO_CULL, TextureBinding(texture), layering=_NEARER, affects_outline=True
    )
    return RenderType("armor_cutout_no_cull", setup)


def eyes(texture: str) -> RenderType:
    """Light added to a skin, as bright in the dark."""
    return _plain("eyes", entity.EYES, texture)


def energy_swirl(texture: str, speed: tuple[float, float] = (0.01, 0.01)) -> RenderType:
    """Added light that slides by `speed` textures a tick, as on a charged creeper."""
    setup = RenderSetup(
        entity.ENERGY_SWIRL, TextureBinding(texture, repeat=True), TextureTransform(speed=speed)
    )
    return RenderType("energy_swirl", setup)


def beacon_beam(texture: str, *, translucent: bool) -> RenderType:
    """A beam's core, or the glow around it. The texture repeats."""
    pipeline = block.BEACON_BEAM_TRANSLUCENT if translucent else block.BEACON_BEAM_OPAQUE
    return RenderType(
        "beacon_beam", RenderSetup(pipeline, TextureBinding(texture, repeat=True), sort_on_upload=translucent)
    )


def end_portal(texture: str) -> RenderType:
    """A window onto layers of stars."""
    return RenderType("end_portal", RenderSetup(block.END_PORTAL, TextureBinding(texture, repeat=True)))


def crumbling(texture: str) -> RenderType:
    """Cracks that darken and lighten the surface under them. The texture repeats."""
    return RenderType("crumbling", RenderSetup(decal.CRUMBLING, TextureBinding(texture, repeat=True)))


def text_page(text_type: RenderType, page: str) -> RenderType:
    """One of the three types of text, for the glyphs of another texture."""
    return _plain(text_type.name, text_type.setup.pipeline, page)


def _glint(name: str, scale: float, *, on_armor: bool = False) -> RenderType:
    newest, *older = ("glint_armor", "glint_entity") if on_armor else ("glint_item",)
    other_names = tuple(f"misc/enchanted_{each}" for each in (*older, "item_glint"))
    binding = TextureBinding(
        f"minecraft:misc/enchanted_{newest}", blur=True, repeat=True, other_names=other_names
    )
    layering = _NEARER if on_armor else LayeringTransform.NONE
    transform = TextureTransform(scale, rotation=10, speed=(-1 / 275, 1 / 75))
    return RenderType(name, RenderSetup(decal.GLINT, binding, transform, layering))


# An item's glint takes UVs across one sprite, and a model's across its whole skin.
GLINT = _glint("glint", 0.125)
GLINT_DIRECT = _glint("glint_direct", 0.125)
ARMOR_GLINT = _glint("armor_glint", 0.125, on_armor=True)
ENTITY_GLINT = _glint("entity_glint", 0.5)
ENTITY_GLINT_DIRECT = _glint("entity_glint_direct", 0.5)
ARMOR_ENTITY_GLINT = _glint("armor_entity_glint", 0.16, on_armor=True)

SOLID = _outlined("solid", block.SOLID_BLOCK, BLOCK_ATLAS)
CUTOUT = _outlined("cutout", block.CUTOUT_BLOCK, BLOCK_ATLAS)
TRANSLUCENT_NO_CRUMBLING = _plain("translucent_no_crumbling", block.TRANSLUCENT_BLOCK, BLOCK_ATLAS, sort=True)
DESTROY_TYPES = tuple(crumbling(f"minecraft:block/destroy_stage_{stage}") for stage in range(10))

TEXT = _plain("text", text_pipelines.TEXT, FONT)
TEXT_POLYGON_OFFSET = _plain("text_polygon_offset", text_pipelines.TEXT_POLYGON_OFFSET, FONT)
TEXT_SEE_THROUGH = _plain("text_see_through", text_pipelines.TEXT_SEE_THROUGH, FONT)

OPAQUE_PARTICLE = _plain("opaque_particle", particle.OPAQUE_PARTICLE, PARTICLE_ATLAS)
TRANSLUCENT_PARTICLE = _plain(
    "translucent_particle", particle.TRANSLUCENT_PARTICLE, PARTICLE_ATLAS, sort=True
)

ENTITY_SHADOW = RenderType(
    "entity_shadow",
    RenderSetup(decal.ENTITY_SHADOW, TextureBinding("minecraft:misc/shadow"), layering=_NEARER),
)
LINES = RenderType("lines", RenderSetup(line.LINES, layering=_NEARER))
LEASH = RenderType("leash", RenderSetup(line.LEASH))
LIGHTNING = RenderType("lightning", RenderSetup(line.LIGHTNING))
WATER_MASK = RenderType("water_mask", RenderSetup(decal.WATER_MASK))
