"""The variants in which Minecraft 26.3 compiles each core shader, and what it gives them. Nothing draws with these.

The facts are from the reference in carlodrift/minecraft-vanilla-shaders.
"""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from game.rendertypes.layouts import BLOCK, SAMPLER
from pearl.api import BindGroupLayout, ColorTargetState, ColorWrite, GpuFormat, RenderPipeline, VertexFormat
from pearl.toolkit import DefaultVertexFormat


class GameProgram(NamedTuple):
    """A core shader. `variants` has each pipeline's defines by its name, and a star if OIT has stages of it."""

    inputs: str
    uniforms: str
    variants: Mapping[str, str]
    fragment: str = ""
    """The name of its fragment shader, where that is another program's."""


_CUT, _FACES = "ALPHA_CUTOUT=0.1", "ALPHA_CUTOUT=0.1 PER_FACE_LIGHTING"
_SLIDING = f"{_CUT} APPLY_TEXTURE_MATRIX NO_CARDINAL_LIGHTING NO_OVERLAY"
_BLOCK, _ENTITY = "Position Color UV0 UV2", "Position Color UV0 UV1 UV2 Normal"
_MODEL = "Fog Lighting Sampler0 Sampler1 Sampler2"
_TERRAIN = {"solid_terrain": "", "cutout_terrain": "ALPHA_CUTOUT=0.5", "translucent_terrain": f"* {_CUT}"}

PROGRAMS = MappingProxyType(
    {
        "terrain": GameProgram(
            _BLOCK,
            "Fog TerrainUniform ChunkSection Sampler0 Sampler2",
            _TERRAIN | {f"{name}_multidraw": f"{each} MULTIDRAW_TERRAIN" for name, each in _TERRAIN.items()},
        ),
        "block": GameProgram(
            _BLOCK,
            "Fog Sampler0 Sampler2",
            {"solid_block": "", "cutout_block": "ALPHA_CUTOUT=0.5", "translucent_block": f"* {_CUT}"},
        ),
        "entity": GameProgram(
            _ENTITY,
            _MODEL,
            {
                "entity_solid": "",
                "entity_solid_glint": "GLINT",
                "entity_cutout_dissolve": f"{_FACES} DISSOLVE",
                "entity_translucent": f"* {_FACES}",
                "entity_translucent_cull": f"* {_CUT}",
                "entity_translucent_emissive": f"* {_FACES} EMISSIVE",
                "armor_cutout_no_cull": f"{_FACES} NO_OVERLAY",
                "armor_cutout_no_cull_glint": f"{_FACES} NO_OVERLAY GLINT",
                "banner_pattern": "NO_OVERLAY",
                "end_crystal_beam": f"{_CUT} NO_OVERLAY",
                "breeze_wind": f"* {_SLIDING}",
                "energy_swirl": f"* {_SLIDING} EMISSIVE",
                "eyes": "* EMISSIVE NO_CARDINAL_LIGHTING NO_OVERLAY",
            },
        ),
        "item": GameProgram(
            _ENTITY,
            _MODEL,
            {
                "item_translucent": f"* {_CUT}",
                "item_translucent_glint": f"* {_CUT} GLINT",
                "item_translucent_glint_special": f"* {_CUT} GLINT GLINT_SPECIAL",
            },
        ),
        "text": GameProgram(
            _BLOCK,
            "Fog Sampler0 Sampler2",
            {
                "text": "*",
                "text_grayscale": "* IS_GRAYSCALE",
                "text_see_through": "IS_SEE_THROUGH",
                "text_grayscale_see_through": "IS_GRAYSCALE IS_SEE_THROUGH",
                "gui_text": "IS_GUI",
                "gui_text_grayscale": "IS_GRAYSCALE IS_GUI",
            },
        ),
        "particle": GameProgram(_BLOCK, "Fog Sampler0 Sampler2", {"translucent_particle": "*"}),
        "clouds": GameProgram("", "Fog CloudInfo CloudFaces", {"clouds": "*"}),
        "sky": GameProgram("Position", "Fog", {"sky": ""}),
        "stars": GameProgram("Position", "", {"stars": ""}),
        "glint": GameProgram("Position UV0", "Fog Sampler0", {"glint": ""}),
        "gui": GameProgram("Position Color", "", {"gui": ""}),
        "position_color": GameProgram("Position Color", "", {"debug_quads": "*"}),
        "debug_point": GameProgram("Position Color LineWidth", "", {"debug_points": "*"}, "position_color"),
        "position_tex": GameProgram("Position UV0", "Sampler0", {"celestial": ""}),
        "position_tex_color": GameProgram("Position UV0 Color", "Sampler0", {"gui_textured": ""}),
        "world_border": GameProgram("Position UV0", "Sampler0", {"world_border": "*"}),
        "rendertype_beacon_beam": GameProgram(_BLOCK, "Fog Sampler0", {"beacon_beam_translucent": "*"}),
        "rendertype_crumbling": GameProgram(_BLOCK, "Fog Sampler0", {"crumbling": "*"}),
        "rendertype_end_portal": GameProgram(
            "Position",
            "Fog Sampler0 Sampler1",
            {"end_portal": "PORTAL_LAYERS=15", "end_gateway": "PORTAL_LAYERS=16"},
        ),
        "rendertype_entity_shadow": GameProgram(_ENTITY, "Fog Sampler0", {"entity_shadow": "*"}),
        "rendertype_leash": GameProgram("Position Color UV2", "Fog Sampler2", {"leash": ""}),
        "rendertype_lightning": GameProgram("Position Color", "Fog", {"lightning": "*"}),
        "rendertype_lines": GameProgram("Position Color Normal LineWidth", "Fog", {"lines_translucent": "*"}),
        "rendertype_outline": GameProgram("Position UV0 Color", "Sampler0", {"outline_cull": ""}),
        "rendertype_water_mask": GameProgram("Position", "", {"water_mask": ""}),
    }
)
"""Pipelines that differ only in their blending or depth are listed once."""

DEVICE_DEFINES = (
    "RENDERPEARL_DEPTH_IS_ZERO_TO_ONE",
    "RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE",
    "RENDERPEARL_INSTANCE_INDEX_INCLUDES_BASE_INSTANCE",
)
"""Those that the game sets on some players' devices and not on others."""

_OIT = "OIT OIT_WAVELET_RANK=2 OIT_COEFF_COUNT=8 OIT_COEFF_ATTACHMENT_COUNT=2"
_STAGES = MappingProxyType(
    {
        "oit_depth_bounds": "OIT_DEPTH_BOUNDS OIT_ALPHA_ONLY",
        "oit_transmittance": "OIT_TRANSMITTANCE OIT_ALPHA_ONLY",
        "oit_accumulate": "OIT_ACCUMULATE",
    }
)
_ADDITIVE = ("energy_swirl", "lightning", "world_border")
_GIVES = MappingProxyType(
    {
        "GLINT": "GlintSampler",
        "GLINT_SPECIAL": "UV3",
        "DISSOLVE": "DissolveMaskSampler",
        "MULTIDRAW_TERRAIN": "ChunkPosition ChunkVisibility",
        "OIT_TRANSMITTANCE": "DepthBoundsSampler",
        "OIT_ACCUMULATE": "DepthBoundsSampler Coeff0 Coeff1",
    }
)
_TAKES = MappingProxyType(
    {
        "EMISSIVE": "Sampler2",
        "NO_OVERLAY": "Sampler1",
        "OIT_ALPHA_ONLY": "Sampler1 Sampler2",
        "MULTIDRAW_TERRAIN": "ChunkSection",
        "IS_GUI": "Fog Sampler2 UV2",
        "IS_SEE_THROUGH": "Fog Sampler2 UV2",
    }
)
_ELEMENTS = MappingProxyType(
    {
        element.name: element.format
        for format in (
            DefaultVertexFormat.ENTITY,
            DefaultVertexFormat.CHUNK_INSTANCE,
            DefaultVertexFormat.POSITION_COLOR_LINE_WIDTH,
        )
        for element in format.elements
    }
    | {"UV3": GpuFormat.RG32_FLOAT}
)


def game_pipelines(name: str) -> Iterator[RenderPipeline]:
    """Every variant of a core shader."""
    for location, words in PROGRAMS[name].variants.items():
        plain = words.removeprefix("*")
        yield _pipeline(name, location, plain)
        for stage, more in _STAGES.items() if plain != words else ():
            kept = plain.replace("PER_FACE_LIGHTING", "") if "ALPHA_ONLY" in more else plain
            additive = "OIT_ADDITIVE" * (location in _ADDITIVE)
            yield _pipeline(name, f"{stage}_{location}", f"{kept} {_OIT} {more} {additive}")


def _pipeline(name: str, location: str, words: str) -> RenderPipeline:
    defines = {key: value or True for key, _, value in (word.partition("=") for word in words.split())}
    program = PROGRAMS[name]
    given = {"Globals", "Projection", *program.inputs.split(), *program.uniforms.split()}
    given |= set() if name == "terrain" else {"DynamicTransforms"}
    for define in defines:
        given |= set(_GIVES.get(define, "").split())
        if define != "OIT_ALPHA_ONLY" or name not in ("particle", "text"):
            given -= set(_TAKES.get(define, "").split())
    if {"EMISSIVE", "NO_CARDINAL_LIGHTING"} <= defines.keys():
        given.discard("Lighting")
    inputs = {each: format for each, format in _ELEMENTS.items() if each in given}
    uniforms = {
        each: GpuFormat.R8_SINT if each == "CloudFaces" else SAMPLER if _is_a_sampler(each) else BLOCK
        for each in sorted(given - inputs.keys())
    }
    return RenderPipeline(
        f"minecraft:pipeline/{location}",
        f"minecraft:core/{name}",
        f"minecraft:core/{program.fragment or name}",
        defines=defines,
        bind_group_layouts=[BindGroupLayout.of(**uniforms)],
        vertex_bindings=[VertexFormat.of(per_instance=False, **inputs)] if inputs else [],
        color_targets=[ColorTargetState(write_mask=ColorWrite.NONE)],
    )


def _is_a_sampler(uniform: str) -> bool:
    return "Sampler" in uniform or uniform.startswith("Coeff")
