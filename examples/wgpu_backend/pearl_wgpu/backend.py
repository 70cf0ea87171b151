"""Chooses a GPU, and says what it can do."""

import wgpu

from pearl.api import (
    BackendCreationError,
    CreationFailure,
    DeviceFeatures,
    DeviceInfo,
    DeviceLimits,
    DeviceType,
    WindowSpec,
)
from pearl.frontend.backend import GpuBackend, choose_adapter
from pearl_wgpu.device import Device

TYPES = {"DiscreteGPU": DeviceType.DISCRETE, "IntegratedGPU": DeviceType.INTEGRATED, "CPU": DeviceType.CPU}
WANTED_FEATURES = {
    "depth32float-stencil8",
    "indirect-first-instance",
    "float32-filterable",
    "float32-blendable",
    "primitive-index",
}


class WgpuBackend(GpuBackend):
    def create_device(self, window: WindowSpec | None, adapter: str | int | None) -> Device:
        if window is not None:
            raise BackendCreationError(CreationFailure.OTHER, "It has no windows.", "Choose another backend.")
        # On OpenGL, wgpu would take the thread's context from whoever has it.
        gpus = [gpu for gpu in wgpu.gpu.enumerate_adapters_sync() if gpu.info["backend_type"] != "OpenGL"]
        if not gpus:
            raise BackendCreationError(CreationFailure.OTHER, "wgpu found no GPU.", "Install a driver.")
        infos = [describe(gpu) for gpu in gpus]
        index = choose_adapter([(info.name, info.device_type) for info in infos], adapter)
        features = sorted(WANTED_FEATURES & gpus[index].features)
        return Device(gpus[index].request_device_sync(required_features=features), infos[index])


def describe(gpu: wgpu.GPUAdapter) -> DeviceInfo:
    """What is not declared here needs no code: the frontend refuses the calls that would use it."""
    limits = gpu.limits
    return DeviceInfo(
        name=gpu.info["device"],
        vendor=gpu.info["vendor"],
        driver=gpu.info["description"],
        backend_name="wgpu",
        device_type=TYPES.get(gpu.info["adapter_type"], DeviceType.OTHER),
        features=DeviceFeatures(
            srgb_formats=True,
            comparison_samplers=True,
            multisampling=True,
            stencil="depth32float-stencil8" in gpu.features,
            texture_arrays=True,
            texture_3d=True,
            layer_views=True,
            viewport=True,
            mirrored_addressing=True,
            independent_blend=True,
            draw_indirect=True,
            multi_draw_indirect=True,
            non_zero_first_instance="indirect-first-instance" in gpu.features,
        ),
        limits=DeviceLimits(
            max_anisotropy=16,
            min_uniform_offset_alignment=256,
            max_texture_size=limits["max-texture-dimension-2d"],
            max_memory_allocation_size=min(limits["max-buffer-size"], 1 << 30),
            max_multi_draw_direct_interleaved_draw_count=0,
            max_color_attachments=limits["max-color-attachments"],
            max_draw_indirect_draw_count=1 << 20,
            max_uniform_buffer_size=limits["max-uniform-buffer-binding-size"],
            max_texel_buffer_elements=limits["max-storage-buffer-binding-size"] // 16,
        ),
        float32_filterable="float32-filterable" in gpu.features,
        float32_blendable="float32-blendable" in gpu.features,
        primitive_id="primitive-index" in gpu.features,
        timer_queries=False,
    )
