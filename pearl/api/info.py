"""What a device says about itself, as one graph of records."""

from dataclasses import dataclass
from enum import Enum


class DeviceType(Enum):
    """The kind of hardware behind a device."""

    DISCRETE = "discrete"
    INTEGRATED = "integrated"
    VIRTUAL = "virtual"
    CPU = "cpu"
    OTHER = "other"


@dataclass(frozen=True, slots=True, kw_only=True)
class DeviceFeatures:
    """What not every device can do. A call that needs a missing feature is refused.

    Mapping works everywhere: `persistent_mapping` says that a flush needs no call to the driver.
    `layer_views` allows a view of one face or layer, and so cubes and arrays that are drawn into.
    """

    wireframe_fill_mode: bool = False
    shader_draw_parameters: bool = False
    multi_draw_direct_interleaved: bool = False
    multi_draw_direct_separate: bool = False
    multi_draw_indirect: bool = False
    draw_indirect: bool = False
    non_zero_first_instance: bool = False
    persistent_mapping: bool = False
    srgb_formats: bool = False
    mipmap_generation: bool = False
    comparison_samplers: bool = False
    multisampling: bool = False
    stencil: bool = False
    texture_arrays: bool = False
    texture_3d: bool = False
    layer_views: bool = False
    viewport: bool = False
    mirrored_addressing: bool = False
    independent_blend: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class DeviceLimits:
    """The largest sizes and counts that a device takes. Sizes of memory are in bytes."""

    max_anisotropy: int
    min_uniform_offset_alignment: int
    max_texture_size: int
    max_memory_allocation_size: int
    max_multi_draw_direct_interleaved_draw_count: int
    max_color_attachments: int
    max_draw_indirect_draw_count: int
    max_uniform_buffer_size: int = 16384
    max_texel_buffer_elements: int = 65536
    max_texture_layers: int = 256
    max_texture_3d_size: int = 256


@dataclass(frozen=True, slots=True, kw_only=True)
class HintsAndWorkarounds:
    """Known habits of the driver, guessed from its names."""

    write_to_buffer_is_slow: bool = False
    anisotropy_has_known_issues: bool = False
    is_explicit_depth_required: bool = False
    multi_draw_indirect_has_known_issues: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class DeviceInfo:
    """A device's names, features and limits.

    Shaders always see clip depth as 0..1. `is_z_zero_to_one` is false where the driver's is -1..1
    underneath, which costs reversed depth its precision far away.
    """

    name: str
    vendor: str
    driver: str
    backend_name: str
    device_type: DeviceType
    features: DeviceFeatures
    limits: DeviceLimits
    hints: HintsAndWorkarounds = HintsAndWorkarounds()
    is_z_zero_to_one: bool = True
    float32_filterable: bool = True
    float32_blendable: bool = True
    timer_queries: bool = True
    primitive_id: bool = True
