"""What a context can do, for the backend's own use and as a `DeviceInfo`."""

import sysconfig
from dataclasses import dataclass

from pearl.api import DeviceFeatures, DeviceInfo, DeviceLimits, GpuFormat
from pearl.api.rules import MAX_COLOR_TARGETS, MULTISAMPLES
from pearl.backends.opengl import heuristics
from pearl.backends.opengl.constants import (
    GL_MAX_TEXTURE_BUFFER_SIZE,
    GL_PROXY_TEXTURE_2D,
    GL_QUERY_COUNTER_BITS,
    GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT,
    GL_TEXTURE_WIDTH,
    GL_TIMESTAMP,
)
from pearl.backends.opengl.context import GlContext
from pearl.backends.opengl.functions import Functions, ffi, query
from pearl.backends.opengl.tables import texel_format

BLOCK_ALIGNMENT = 16
_LARGEST_ALLOCATION = 2**31 - BLOCK_ALIGNMENT
_MOST_DRAWS = 2**31 - 1
_SAMPLE_LIMITS = ("GL_MAX_COLOR_TEXTURE_SAMPLES", "GL_MAX_DEPTH_TEXTURE_SAMPLES")


@dataclass(frozen=True, slots=True)
class Capabilities:
    """The optional parts of OpenGL that the backend has another way around."""

    buffer_storage: bool
    clip_control: bool
    debug: bool
    draw_parameters: bool
    independent_blend: bool
    texel_buffer_range: bool
    texture_view: bool

    @staticmethod
    def of(context: GlContext) -> "Capabilities":
        """Ask a context."""
        has = context.has
        return Capabilities(
            buffer_storage=has(440, "GL_ARB_buffer_storage"),
            clip_control=has(450, "GL_ARB_clip_control"),
            debug=has(430, "GL_KHR_debug"),
            draw_parameters="GL_ARB_shader_draw_parameters" in context.driver.extensions,
            independent_blend=context.driver.version_code >= 400,
            texel_buffer_range=has(430, "GL_ARB_texture_buffer_range"),
            texture_view=has(430, "GL_ARB_texture_view") and has(420, "GL_ARB_texture_storage"),
        )


def device_info(context: GlContext, can: Capabilities) -> DeviceInfo:
    """Describe a context."""
    gl, has = context.gl, context.has
    on_arm = sysconfig.get_platform() == "win-arm64"
    return DeviceInfo(
        name=context.renderer,
        vendor=context.vendor,
        driver=f"OpenGL {context.driver.info['GL_VERSION']}",
        backend_name="opengl",
        device_type=heuristics.device_type(context.vendor, context.renderer),
        features=DeviceFeatures(
            wireframe_fill_mode=True,
            shader_draw_parameters=can.draw_parameters,
            multi_draw_direct_separate=True,
            multi_draw_indirect=has(430, "GL_ARB_multi_draw_indirect"),
            # It is core in 4.0, but Mesa drops it along with the multi-draw. Apple lists the extension.
            draw_indirect=has(430, "GL_ARB_draw_indirect"),
            # Without draw parameters, gl_InstanceIndex could not count from the first instance.
            non_zero_first_instance=has(420, "GL_ARB_base_instance") and can.draw_parameters,
            persistent_mapping=can.buffer_storage,
            srgb_formats=True,
            mipmap_generation=True,
            comparison_samplers=True,
            multisampling=min(context.driver.info[name] for name in _SAMPLE_LIMITS) >= MULTISAMPLES,
            stencil=True,
            texture_arrays=True,
            texture_3d=True,
            layer_views=True,
            viewport=True,
            mirrored_addressing=True,
            independent_blend=can.independent_blend,
        ),
        limits=_limits(context, can),
        hints=heuristics.hints(context.vendor, context.renderer, windows_on_arm=on_arm),
        is_z_zero_to_one=can.clip_control,
        primitive_id=context.renderer != "softpipe",  # In Mesa 22.3, a shader that reads it draws nothing.
        timer_queries=query(gl.GetQueryiv, GL_TIMESTAMP, GL_QUERY_COUNTER_BITS) > 0,
    )


def _limits(context: GlContext, can: Capabilities) -> DeviceLimits:
    gl, reported = context.gl, context.driver.info
    texel_alignment = (
        query(gl.GetIntegerv, GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT) if can.texel_buffer_range else 0
    )
    return DeviceLimits(
        max_anisotropy=max(1, int(context.driver.max_anisotropy)),
        min_uniform_offset_alignment=max(
            reported["GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT"], texel_alignment, BLOCK_ALIGNMENT
        ),
        max_texture_size=probe_texture_size(gl, reported["GL_MAX_TEXTURE_SIZE"]),
        max_memory_allocation_size=_LARGEST_ALLOCATION,
        max_multi_draw_direct_interleaved_draw_count=0,
        max_color_attachments=min(MAX_COLOR_TARGETS, reported["GL_MAX_DRAW_BUFFERS"]),
        max_draw_indirect_draw_count=_MOST_DRAWS,
        max_texture_layers=reported["GL_MAX_ARRAY_TEXTURE_LAYERS"],
        max_texture_3d_size=reported["GL_MAX_3D_TEXTURE_SIZE"],
        max_uniform_buffer_size=reported["GL_MAX_UNIFORM_BLOCK_SIZE"],
        max_texel_buffer_elements=query(gl.GetIntegerv, GL_MAX_TEXTURE_BUFFER_SIZE),
    )


def probe_texture_size(gl: Functions, size: int) -> int:
    """Halve a size until the driver would really allocate it; some report more than they can."""
    internal, channels, number_type = texel_format(GpuFormat.RGBA8_UNORM)
    while size > 1:
        gl.TexImage2D(GL_PROXY_TEXTURE_2D, 0, internal, size, size, 0, channels, number_type, ffi.NULL)
        if query(gl.GetTexLevelParameteriv, GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH):
            break
        size //= 2
    return size
