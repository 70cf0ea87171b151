"""The pipelines that stand in for the usual ones to cast the sun's shadows, and to receive them."""

import logging
from dataclasses import replace
from functools import cache

from game.rendertypes.layouts import BLOCK, LIGHTMAP, SAMPLER
from game.rendertypes.recording_source import RecordingSource
from pearl.api import BindGroupLayout, DepthStencilState, GpuDevice, RenderPipeline, ShaderSource

SUN_SHADOWS = BindGroupLayout.of(SunShadows=BLOCK, ShadowSampler=SAMPLER)
_TERRAIN = "minecraft:core/terrain"
_SURFACES = {_TERRAIN, "minecraft:core/block", "minecraft:core/entity", "minecraft:core/item"}
"""The shaders of things with a body. Text, particles, lines and beams neither cast nor receive."""
_CASTER = "minecraft:pearl/shadow_caster"
_RECEIVER_PARTS = {"minecraft:pearl/sun_vertex.glsl", "minecraft:pearl/sun_fragment.glsl"}

log = logging.getLogger(__name__)


class SunPipelines:
    """Makes each stand-in once. `packs` are the shaders, if a pack may have replaced some."""

    def __init__(self, device: GpuDevice, packs: ShaderSource | None) -> None:
        self._device, self._packs = device, packs
        self._warn = cache(log.warning)
        self.depth_only = cache(_depth_only)
        self.receiver = cache(self._receiver)

    def caster(self, pipeline: RenderPipeline) -> RenderPipeline | None:
        """What draws the same things into a shadow map. None if they cast no shadow."""
        is_solid = pipeline.depth_stencil and pipeline.depth_stencil.write
        return self.depth_only(pipeline) if is_solid and pipeline.vertex_shader in _SURFACES else None

    def _receiver(self, pipeline: RenderPipeline) -> RenderPipeline:
        """What draws the same things in the sun's light. It is the pipeline itself if they take none."""
        is_lit = LIGHTMAP in pipeline.bind_group_layouts and not pipeline.defines.get("OIT_ALPHA_ONLY")
        if not is_lit or pipeline.vertex_shader not in _SURFACES:
            return pipeline
        receiver = replace(
            pipeline.with_defines(f"{pipeline.location}/sunlit", PEARL_SUN_SHADOWS=True),
            bind_group_layouts=[*pipeline.bind_group_layouts, SUN_SHADOWS],
        )
        if (
            self._packs
            and _RECEIVER_PARTS - RecordingSource.of(self._device, receiver, self._packs).include_ids
        ):
            self._warn(
                "A pack replaces %s, so no sun shadows fall on what that draws.", pipeline.vertex_shader
            )
            return pipeline
        return receiver


def _depth_only(pipeline: RenderPipeline) -> RenderPipeline:
    defines = {"PEARL_CASTS_TERRAIN": pipeline.vertex_shader == _TERRAIN}
    return replace(
        pipeline,
        location=f"{pipeline.location}/shadow",
        vertex_shader=_CASTER,
        fragment_shader=_CASTER,
        defines={**pipeline.defines, **defines},
        color_targets=(),
        depth_stencil=DepthStencilState(),
    )
