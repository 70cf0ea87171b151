"""Reads and checks a post chain's JSON."""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

import numpy as np

from game.assets.resources import qualify, resource_in, stays_inside
from game.errors import InputError
from game.level.frame import ENTITY_OUTLINE, LAYERS, MAIN
from game.level.post.located_json import Located
from game.level.uniform_check import BLOCK_SIZES, find_misfit
from game.rendertypes.layouts import DEFAULT_UNIFORMS
from game.rendertypes.pipelines.screen import SCREEN_QUAD
from game.rendertypes.shader_manager import TRANSPARENCY, ShaderManager
from game.rendertypes.shader_versions import Version
from pearl.api import PrimitiveTopology, RenderPipeline, ShaderStage
from pearl.toolkit import Std140Layout

MAX_TARGET_SIDE = 16384
MAX_PASSES = 256
SAMPLER_INFO_SIZE = 256
"""Room for more inputs than two stages can sample. What a shader declares beyond its own inputs is zero."""

_LARGEST_FLOAT = float(np.finfo(np.float32).max)
_GLSL_TYPES = MappingProxyType(
    {kind: kind for kind in ("int", "float", "ivec3", "vec2", "vec3", "vec4")} | {"matrix4x4": "mat4"}
)


@dataclass(frozen=True)
class TargetConfig:
    """A chain's own RGBA8 target. A side of None is the frame's."""

    width: int | None
    height: int | None
    persistent: bool
    clear_color: tuple[float, float, float, float]


@dataclass(frozen=True)
class InputConfig:
    """What one sampler reads: the id of a target, or with `is_texture` of a pack's texture."""

    sampler: str
    source: str
    is_texture: bool
    use_depth: bool
    bilinear: bool


@dataclass(frozen=True)
class PassConfig:
    """One full-screen draw. `uniforms` has the bytes of each block."""

    pipeline: RenderPipeline
    inputs: tuple[InputConfig, ...]
    output: str
    uniforms: Mapping[str, bytes]
    json: Located

    def check_uniforms(self, shaders: ShaderManager) -> None:
        """Raise if the shaders declare more than the pass gives them."""
        sizes = {name: len(data) for name, data in self.uniforms.items()}
        sizes = {**BLOCK_SIZES, **sizes, "SamplerInfo": SAMPLER_INFO_SIZE}
        if misfit := find_misfit(self.pipeline, shaders, sizes):
            if misfit.name in self.uniforms:
                raise self.json["uniforms"][misfit.name].fault(f"too few values. {misfit.error}")
            raise misfit.error


@dataclass(frozen=True)
class PostChainConfig:
    """A whole chain."""

    file: str
    targets: Mapping[str, TargetConfig]
    passes: tuple[PassConfig, ...]
    version: Version


def read_post_chain(
    shaders: ShaderManager, id: str, faults: list[InputError] | None = None
) -> PostChainConfig:
    """The chain with this id. A mistake in it raises an `InputError` with the file and the line.

    Given `faults`, a mistake in a target or a pass is added to those instead, and that part is left out.
    """
    resource = shaders.get_post_chain(id)
    if resource is None:
        known = ", ".join(each.removeprefix("minecraft:") for each in shaders.post_chain_ids())
        raise InputError(f"There is no post effect {id!r}. These packs have: {known}.")
    root = Located.root(resource)
    # A chain of nothing is how a pack turns an effect off. Beside other fields, "passes" is misspelt.
    nodes = list(root["passes"].elements()) if root.value.keys() - {"targets"} else []
    if len(nodes) > MAX_PASSES:
        raise root["passes"].fault(f"{len(nodes)} passes are past the limit of {MAX_PASSES}")
    names, targets, passes = [MAIN, ENTITY_OUTLINE], {}, []
    version = shaders.chain_version(id)
    if qualify(id) == TRANSPARENCY and shaders.has_transparency_chain:
        names += LAYERS
    for name, node in root.optional("targets", {}).fields():
        names.append(qualify(name))
        with _noting(faults):
            targets[qualify(name)] = _target(name, node)
    for index, node in enumerate(nodes):
        with _noting(faults):
            passes.append(_pass(node, f"{qualify(id)}/{index}", names, shaders, version))
    return PostChainConfig(resource.source, targets, tuple(passes), version)


@contextmanager
def _noting(faults: list[InputError] | None) -> Iterator[None]:
    try:
        yield
    except InputError as fault:
        if faults is None:
            raise
        faults.append(fault)


def _target(name: str, node: Located) -> TargetConfig:
    if qualify(name) in (MAIN, ENTITY_OUTLINE):
        raise node.fault("the frame brings this target, so a chain does not declare it")
    width, height = (_side(node[key]) if key in node else None for key in ("width", "height"))
    persistent = node.optional("persistent", False).expect(bool)
    return TargetConfig(width, height, persistent, _color(node.optional("clear_color", 0)))


def _side(node: Located) -> int:
    side = replace(node, value=_whole(node.value)).expect(int)
    if not 0 < side <= MAX_TARGET_SIDE:
        raise node.fault(f"a side must be from 1 to {MAX_TARGET_SIDE}, not {side}")
    return side


def _whole(number: object) -> object:
    """4 for 4.0, as the game reads it. Anything else is left as it is."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _is_finite(number: object) -> bool:
    return isinstance(number, int) or (isinstance(number, float) and math.isfinite(number))


def _color(node: Located) -> tuple[float, float, float, float]:
    """From a packed ARGB number, or from a list of red, green, blue and alpha."""
    match node.value:
        case int(packed):
            alpha, red, green, blue = ((packed >> shift & 255) / 255 for shift in (24, 16, 8, 0))
            return red, green, blue, alpha
        case [_, _, _, _] if all(map(_is_finite, node.value)):
            red, green, blue, alpha = (min(max(channel, 0), 1) for channel in node.value)
            return red, green, blue, alpha
    raise node.fault("a colour is an ARGB number, or a list of four numbers from 0 to 1")


def _pass(
    node: Located, location: str, targets: Collection[str], shaders: ShaderManager, version: Version
) -> PassConfig:
    builder = RenderPipeline.builder(SCREEN_QUAD).with_uniform("SamplerInfo").with_cull(False)
    vertex = _shader(node["vertex_shader"], ShaderStage.VERTEX, shaders)
    builder.with_vertex_shader(vertex)
    if version < Version.V26_3:
        builder.with_layouts(DEFAULT_UNIFORMS)
    if version < Version.V1_21_9 and shaders.is_a_packs(vertex, ShaderStage.VERTEX):
        builder.with_topology(PrimitiveTopology.QUADS)
    builder.with_fragment_shader(_shader(node["fragment_shader"], ShaderStage.FRAGMENT, shaders))
    taken = {"Globals", "SamplerInfo"}
    inputs, uniforms = [], {}
    for each in node.optional("inputs", []).elements():
        inputs.append(_input(each, targets, shaders))
        builder.with_sampler(_claim(inputs[-1].sampler, each, taken))
    for name, members in node.optional("uniforms", {}).fields():
        if members.expect(list):
            builder.with_uniform(_claim(name, members, taken))
            uniforms[name] = _block(members)
    output = _target_name(node["output"], targets)
    return PassConfig(builder.build(location), tuple(inputs), output, uniforms, node)


def _claim(name: str, node: Located, taken: set[str]) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise node.fault(f"{name!r} cannot be a name in GLSL")
    if name in taken:
        raise node.fault(f"the pass has a uniform named {name} already")
    taken.add(name)
    return name


def _resource_name(node: Located) -> str:
    name = qualify(node.expect(str))
    if not stays_inside(name):
        raise node.fault(f"{node.value!r} names a file outside the pack")
    return name


def _shader(node: Located, stage: ShaderStage, shaders: ShaderManager) -> str:
    id = _resource_name(node)
    if shaders.get_shader(id, stage) is None:
        raise node.fault(f"no pack has the {stage.value} shader {id}")
    return id


def _target_name(node: Located, targets: Collection[str]) -> str:
    name = qualify(node.expect(str))
    if name not in targets:
        raise node.fault(f"there is no target {node.value!r}. The chain has: {', '.join(targets)}")
    return name


def _input(node: Located, targets: Collection[str], shaders: ShaderManager) -> InputConfig:
    is_texture = "location" in node
    if is_texture:
        source = resource_in("effect", _resource_name(node["location"]), "")
        if (texture := shaders.packs.find(file := resource_in("textures", source, ".png"))) is None:
            raise node["location"].fault(f"no pack has {file}")
        texture.image()  # A chain is used whole or not at all, so here a broken file is an error.
    else:
        source = _target_name(node["target"], targets)
    use_depth, bilinear = (node.optional(key, False).expect(bool) for key in ("use_depth_buffer", "bilinear"))
    sampler = node["sampler_name"].expect(str) + "Sampler"
    return InputConfig(sampler, source, is_texture, use_depth and not is_texture, bilinear and not use_depth)


def _block(node: Located) -> bytes:
    types, values = zip(*map(_member, node.elements()), strict=True)
    return Std140Layout({f"member {index}": each for index, each in enumerate(types)}).pack(*values)


def _member(member: Located) -> tuple[str, list[Any]]:
    """The member's GLSL type, and its numbers, which are checked to fit that."""
    glsl_type = _GLSL_TYPES.get(member["type"].expect(str))
    if glsl_type is None:
        raise member["type"].fault(f"{member['type'].value!r} is not one of {', '.join(_GLSL_TYPES)}")
    value = member["value"]
    numbers: list[Any] = value.value if isinstance(value.value, list) else [value.value]
    if glsl_type in ("int", "ivec3"):
        numbers = list(map(_whole, numbers))
    with suppress(ValueError, OverflowError):
        Std140Layout(it=glsl_type).pack(numbers)
        if all(abs(number) <= _LARGEST_FLOAT for number in np.ravel(numbers).tolist()):
            return glsl_type, numbers
    raise value.fault(f"{value.value!r:.60} is not a value of the type {member['type'].value}")
