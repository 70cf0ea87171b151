"""A wgpu instance of Pearl's own, the GPUs that it finds, and what each can do."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from pearl.api import (
    DeviceFeatures,
    DeviceInfo,
    DeviceLimits,
    DeviceType,
    HintsAndWorkarounds,
)
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.diagnosis import why_no_adapter
from pearl.backends.vulkan.native import NULL, Pointer, Structs, ffi, lib, string

_TIMERS = frozenset({lib.WGPUFeatureName_TimestampQuery, lib.WGPUNativeFeature_TimestampQueryInsideEncoders})
_WANTED_FEATURES = _TIMERS | {
    lib.WGPUFeatureName_IndirectFirstInstance,
    lib.WGPUFeatureName_PrimitiveIndex,
    lib.WGPUFeatureName_Depth32FloatStencil8,
    lib.WGPUFeatureName_Float32Filterable,
    lib.WGPUFeatureName_Float32Blendable,
    lib.WGPUNativeFeature_PolygonModeLine,
}
_MAX_ANISOTROPY = 16
_MAX_INDIRECT_DRAWS = 2**30  # The least that a Vulkan driver is known to take, where it has multi-draws.
_LARGEST_TEXEL = 16
_BUFFER_PADDING = 16
_LARGEST_BUFFER = 2**31 - 1  # Hardware offers terabytes, but a block's offset in its buffer has 32 bits.


class Adapter:
    """One GPU. `features` has those that it offers and Pearl uses."""

    def __init__(self, native: Pointer) -> None:
        self.native = native
        self.features = {each for each in _WANTED_FEATURES if lib.wgpuAdapterHasFeature(native, each)}
        self.limits = ffi.new("WGPULimits *")
        lib.wgpuAdapterGetLimits(native, self.limits)
        names = ffi.new("WGPUAdapterInfo *")
        lib.wgpuAdapterGetInfo(native, names)
        self.info = self._describe(names)
        lib.wgpuAdapterInfoFreeMembers(names[0])

    def _describe(self, names: Pointer) -> DeviceInfo:
        limits = self.limits
        largest = min(limits.maxBufferSize, _LARGEST_BUFFER)
        is_metal = names.backendType == lib.WGPUBackendType_Metal
        return DeviceInfo(
            name=string(names.device),
            vendor=string(names.vendor),
            driver=f"{'Metal' if is_metal else 'Vulkan'} {string(names.description)}".strip(),
            backend_name="vulkan",
            device_type=tables.DEVICE_TYPES.get(names.adapterType, DeviceType.OTHER),
            features=DeviceFeatures(
                wireframe_fill_mode=lib.WGPUNativeFeature_PolygonModeLine in self.features,
                multi_draw_indirect=True,  # wgpu loops where the driver lacks it.
                draw_indirect=True,
                non_zero_first_instance=lib.WGPUFeatureName_IndirectFirstInstance in self.features,
                srgb_formats=True,
                mipmap_generation=True,
                comparison_samplers=True,
                multisampling=True,
                stencil=lib.WGPUFeatureName_Depth32FloatStencil8 in self.features,
                texture_arrays=True,
                texture_3d=True,
                layer_views=True,
                viewport=True,
                mirrored_addressing=True,
                independent_blend=True,
            ),
            limits=DeviceLimits(
                max_anisotropy=_MAX_ANISOTROPY,
                min_uniform_offset_alignment=max(
                    limits.minUniformBufferOffsetAlignment, limits.minStorageBufferOffsetAlignment
                ),
                max_texture_size=limits.maxTextureDimension2D,
                max_memory_allocation_size=largest - largest % _BUFFER_PADDING,
                max_multi_draw_direct_interleaved_draw_count=0,
                max_color_attachments=limits.maxColorAttachments,
                max_draw_indirect_draw_count=_MAX_INDIRECT_DRAWS,
                max_texture_layers=limits.maxTextureArrayLayers,
                max_texture_3d_size=limits.maxTextureDimension3D,
                max_uniform_buffer_size=limits.maxUniformBufferBindingSize,
                max_texel_buffer_elements=limits.maxStorageBufferBindingSize // _LARGEST_TEXEL,
            ),
            hints=HintsAndWorkarounds(is_explicit_depth_required=is_metal),
            float32_filterable=lib.WGPUFeatureName_Float32Filterable in self.features,
            float32_blendable=lib.WGPUFeatureName_Float32Blendable in self.features,
            primitive_id=lib.WGPUFeatureName_PrimitiveIndex in self.features,
            timer_queries=self.features >= _TIMERS,
        )


def find_adapters(cleanup: ExitStack) -> tuple[Pointer, list[Adapter]]:
    """A new instance and its adapters, at least one. They are released with `cleanup`."""
    structs = Structs()
    extras = structs.chained(
        "InstanceExtras",
        backends=lib.WGPUInstanceBackend_Vulkan | lib.WGPUInstanceBackend_Metal,
        # Debug lets labels and groups reach the driver's tools.
        flags=lib.WGPUInstanceFlag_Debug | lib.WGPUInstanceFlag_WithEnv,
    )
    with _quiet_without_a_desktop():
        instance = lib.wgpuCreateInstance(structs.new("InstanceDescriptor", nextInChain=extras))
        cleanup.callback(lib.wgpuInstanceRelease, instance)
        found = ffi.new("WGPUAdapter[]", lib.wgpuInstanceEnumerateAdapters(instance, NULL, NULL))
        lib.wgpuInstanceEnumerateAdapters(instance, NULL, found)
        if len(found) == 0:
            raise why_no_adapter()
    for native in found:
        cleanup.callback(lib.wgpuAdapterRelease, native)
    return instance, [Adapter(native) for native in found]


@contextmanager
def _quiet_without_a_desktop() -> Iterator[None]:
    """Mesa's layer that sorts GPUs asks Wayland, which complains on stderr where there is no user session."""
    needed = sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "NODEVICE_SELECT"} & os.environ.keys()
    if needed:
        os.environ["NODEVICE_SELECT"] = "1"
    try:
        yield
    finally:
        if needed:
            os.environ.pop("NODEVICE_SELECT", None)
