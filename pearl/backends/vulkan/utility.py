"""The draws that the backend makes for itself: partial clears, mipmaps, and the blit to a window."""

from contextlib import ExitStack
from itertools import pairwise
from typing import NamedTuple

from pearl.api import (
    AddressMode,
    BindGroupLayout,
    ColorTargetState,
    CompareOp,
    DepthStencilState,
    FilterMode,
    Glsl,
    GpuFormat,
    Rect,
    RenderPipeline,
    SamplerState,
    StencilFace,
    StencilOp,
    StencilState,
    TextureShape,
    UniformType,
)
from pearl.backends.vulkan import attachments, tables
from pearl.backends.vulkan.bind_groups import BindGroups
from pearl.backends.vulkan.native import Pointer, lib
from pearl.backends.vulkan.pipeline import Pipeline
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.render_pass import VulkanRenderPass
from pearl.backends.vulkan.resources import Sampler, Texture, View
from pearl.backends.vulkan.transfers import scratch
from pearl.frontend.backend import Attachment, PassTargets
from pearl.frontend.clears import COVER, clear_by_drawing
from pearl.frontend.shaders import build_program

# Row 0 of a window's frame is its top.
_BLIT = Glsl("""
uniform sampler2D Source;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = texture(Source, vec2(uv.x, 1.0 - uv.y)); }""")
# Each three vertices cover the target again, and say which slice of a volume that is.
_COVER_SLICE = Glsl("""
layout(location = 0) out vec3 place;
void main() {
    int corner = gl_VertexIndex % 3;
    place = vec3(vec2(corner & 1, corner >> 1) * 2.0, float(gl_VertexIndex / 3) + 0.5);
    gl_Position = vec4(place.xy * 2.0 - 1.0, 0.5, 1.0);
}""")
_HALVE = Glsl("""
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;
#ifdef VOLUME
uniform sampler3D Source;
void main() {
    float slices = float(max(textureSize(Source, 0).z / 2, 1));
    color = textureLod(Source, vec3(place.xy, place.z / slices), 0.0);
}
#else
uniform sampler2D Source;
void main() { color = textureLod(Source, place.xy, 0.0); }
#endif""")
_SOURCE = BindGroupLayout.of(Source=UniformType.COMBINED_IMAGE_SAMPLER)
_WRITE_STENCIL = RenderPipeline(
    "clear stencil",
    COVER,
    Glsl("void main() {}"),
    color_targets=[],
    depth_stencil=DepthStencilState(
        CompareOp.ALWAYS_PASS, write=False, stencil=StencilState(StencilFace(on_pass=StencilOp.REPLACE))
    ),
)


def _compile(queue: Queue, bind_groups: BindGroups, description: RenderPipeline) -> Pipeline:
    formats = [tables.texture_format(target.format) for target in description.color_targets]
    return Pipeline(queue.context, bind_groups, description, build_program(description), formats)


def _clamping_sampler(queue: Queue, filter: FilterMode) -> Sampler:
    clamp = AddressMode.CLAMP_TO_EDGE
    return Sampler(queue.context, SamplerState(clamp, clamp, filter, filter, False, 1))


class PartialClears:
    """Clears an area by drawing over it, with one pipeline a format, and one for a stencil."""

    def __init__(self, queue: Queue, bind_groups: BindGroups) -> None:
        self._queue, self._bind_groups = queue, bind_groups
        self._pipelines: dict[GpuFormat | None, Pipeline] = {}

    def carry_out(self, targets: PassTargets) -> PassTargets:
        """Do a pass's clears, each in a pass of its own, and return its targets with none left to do."""
        return targets._replace(
            colors=tuple(self._clear(targets, color) for color in targets.colors),
            depth=targets.depth and self._clear(targets, targets.depth),
        )

    def clear_stencil(self, targets: PassTargets, value: int) -> None:
        """Fill the area of a stencil that is attached alone."""
        if None not in self._pipelines:
            self._pipelines[None] = _compile(self._queue, self._bind_groups, _WRITE_STENCIL)
        render_pass = self._open(targets)
        render_pass.set_pipeline(self._pipelines[None])
        render_pass.set_stencil_reference(value)
        render_pass.draw(3, 1, 0, 0)
        render_pass.end()

    def close(self) -> None:
        """Release the pipelines."""
        for pipeline in self._pipelines.values():
            pipeline.release()

    def _open(self, targets: PassTargets) -> VulkanRenderPass:
        # lavapipe's scissor (as of Mesa 22.3) lets samples through beside it, and its clipping does not.
        render_pass = VulkanRenderPass(self._queue, self._bind_groups, targets)
        render_pass.set_viewport(targets.area)
        return render_pass

    def _clear(self, targets: PassTargets, attachment: Attachment) -> Attachment:
        if attachment.clear is None:
            return attachment
        format, kept = attachment.format, attachment._replace(clear=None)
        description, _, value = clear_by_drawing(format, attachment.clear)
        if format not in self._pipelines:
            self._pipelines[format] = _compile(self._queue, self._bind_groups, description)
        alone = targets._replace(
            colors=() if format.is_depth else (kept,), depth=kept if format.is_depth else None
        )
        with scratch(self._queue, lib.WGPUBufferUsage_Uniform, len(value), value) as block:
            render_pass = self._open(alone)
            render_pass.set_pipeline(self._pipelines[format])
            render_pass.bind_uniform_buffer(0, block, 0, len(value))
            render_pass.draw(3, 1, 0, 0)
            render_pass.end()
            self._bind_groups.forget(block)
        return kept


class Frame(NamedTuple):
    """Something to draw into that is no `View`: a window's frame, or one slice of a volume."""

    attachment: Pointer
    width: int
    height: int
    depth_slice: int = View.depth_slice
    samples: int = 1


class Mipmaps:
    """Draws each image of each level from the level before, through a linear sampler."""

    def __init__(self, queue: Queue, bind_groups: BindGroups) -> None:
        self._queue, self._bind_groups = queue, bind_groups
        self._pipelines: dict[tuple[GpuFormat, bool], Pipeline] = {}
        self._sampler = _clamping_sampler(queue, FilterMode.LINEAR)

    def generate(self, texture: Texture) -> None:
        """Record the draws."""
        spec, is_volume = texture.spec, texture.shape is TextureShape.VOLUME
        if (spec.format, is_volume) not in self._pipelines:
            description = RenderPipeline(
                "mipmaps",
                _COVER_SLICE,
                _HALVE,
                (),
                [_SOURCE],
                [ColorTargetState(spec.format)],
                defines={"VOLUME": is_volume},
            )
            self._pipelines[spec.format, is_volume] = _compile(self._queue, self._bind_groups, description)
        for layer in [None] if is_volume else range(spec.faces):
            with ExitStack() as cleanup:
                levels = [View(self._queue.context, texture, n, 1, layer) for n in range(spec.mip_levels)]
                for view in levels:
                    cleanup.callback(view.release)
                    cleanup.callback(self._bind_groups.forget, view)
                for source, target in pairwise(levels):
                    self._halve(source, target, is_volume)

    def _halve(self, source: View, target: View, is_volume: bool) -> None:
        texture, targets = target.texture, attachments.alone("mipmaps", target)
        for index in range(
            texture.shape.mip_layers(texture.spec.faces, target.base_mip_level) if is_volume else 1
        ):
            if is_volume:
                slice = Frame(target.attachment, targets.width, targets.height, index)
                targets = targets._replace(colors=(Attachment(slice, texture.spec.format, None),))
            render_pass = VulkanRenderPass(self._queue, self._bind_groups, targets)
            render_pass.set_pipeline(self._pipelines[texture.spec.format, is_volume])
            render_pass.bind_texture(0, source, self._sampler)
            render_pass.draw(3, 1, 3 * index, 0)
            render_pass.end()

    def close(self) -> None:
        """Release the pipelines and the sampler."""
        self._bind_groups.forget(self._sampler)
        self._sampler.release()
        for pipeline in self._pipelines.values():
            pipeline.release()


class Blit:
    """Stretches a view over frames of one of wgpu's formats, the right way up."""

    def __init__(self, queue: Queue, bind_groups: BindGroups, frame_format: int) -> None:
        self._queue, self._bind_groups = queue, bind_groups
        description = RenderPipeline("blit", COVER, _BLIT, bind_group_layouts=[_SOURCE])
        self._pipeline = Pipeline(
            queue.context, bind_groups, description, build_program(description), [frame_format]
        )
        self._sampler = _clamping_sampler(queue, FilterMode.NEAREST)

    def draw(self, source: View, frame: Frame) -> None:
        """Record the blit."""
        color = Attachment(frame, GpuFormat.RGBA8_UNORM, (0.0, 0.0, 0.0, 1.0))
        area = Rect(0, 0, frame.width, frame.height)
        targets = PassTargets("blit", (color,), None, frame.width, frame.height, area)
        render_pass = VulkanRenderPass(self._queue, self._bind_groups, targets)
        render_pass.set_pipeline(self._pipeline)
        with ExitStack() as cleanup:
            if source.texture.spec.format.is_srgb:
                part = source.texture, source.base_mip_level, 1, source.layer
                source = View(self._queue.context, *part, raw=True)
                cleanup.callback(source.release)
                cleanup.callback(self._bind_groups.forget, source)
            render_pass.bind_texture(0, source, self._sampler)
            render_pass.draw(3, 1, 0, 0)
            render_pass.end()

    def close(self) -> None:
        """Release the pipeline and the sampler."""
        self._bind_groups.forget(self._sampler)
        self._sampler.release()
        self._pipeline.release()
