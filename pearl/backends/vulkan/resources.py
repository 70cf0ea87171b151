"""Buffers, textures, views and samplers: the handles that the frontend holds."""

import sys
from collections.abc import Callable

from pearl.api import (
    AddressMode,
    CompareOp,
    GpuOutOfMemoryError,
    PearlError,
    SamplerState,
    TextureShape,
)
from pearl.api.arguments import aligned
from pearl.api.rules import Rule
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.context import Context
from pearl.backends.vulkan.native import Pointer, Structs, ffi, lib
from pearl.frontend.backend import Bytes, TextureSpec

COPYABLE = lib.WGPUBufferUsage_CopySrc | lib.WGPUBufferUsage_CopyDst
READABLE = lib.WGPUBufferUsage_MapRead | lib.WGPUBufferUsage_CopyDst
STAGING = lib.WGPUBufferUsage_MapWrite | lib.WGPUBufferUsage_CopySrc
BLOCK_ALIGNMENT = 16
CLEAN = sys.maxsize

_LEVELS_UNBOUNDED = 32.0
_FIRST_LEVEL_ONLY = 0.25  # Clamping to 0 would leave the minifying filter unused.


class Resource:
    """One of wgpu's objects. Commands hold on to what they use, so it may be released at any time."""

    __slots__ = ("_release", "native")

    def __init__(
        self, context: Context, native: Pointer, release: Callable[[Pointer], None], what: str
    ) -> None:
        self.native = native
        self._release = release
        try:
            if complaint := context.check(f"making {what}"):
                raise self._refusal(f"The driver would not make {what}: {complaint}")
        except BaseException:
            release(native)
            raise

    def _refusal(self, message: str) -> PearlError:
        """The frontend leaves one way to be invalid: asking for more than the driver can address."""
        return GpuOutOfMemoryError(message)

    def release(self) -> None:
        """Let go of it."""
        self._release(self.native)


class Buffer(Resource):
    """A buffer that starts with `data`. It is padded, since a block is bound in whole vec4s."""

    __slots__ = ()

    def __init__(
        self, context: Context, label: str, usage: int, size: int, data: Bytes | None = None
    ) -> None:
        structs = Structs()
        descriptor = structs.new(
            "BufferDescriptor",
            label=structs.text(label),
            usage=usage,
            size=aligned(size, BLOCK_ALIGNMENT),
            mappedAtCreation=data is not None,
        )
        native = lib.wgpuDeviceCreateBuffer(context.device, descriptor)
        super().__init__(context, native, lib.wgpuBufferRelease, f'buffer "{label}" of {size} bytes')
        if data is not None:
            ffi.memmove(lib.wgpuBufferGetMappedRange(native, 0, descriptor.size), data, len(data))
            lib.wgpuBufferUnmap(native)


class MirroredBuffer(Buffer):
    """A buffer that follows CPU memory. The bytes from `dirty_start` to `dirty_end` await upload."""

    __slots__ = ("dirty_end", "dirty_start", "memory")

    def __init__(self, context: Context, label: str, usage: int, memory: Bytes) -> None:
        super().__init__(context, label, usage, len(memory))
        self.memory = memory
        self.dirty_start, self.dirty_end = CLEAN, 0


class Texture(Resource):
    """A texture. `filterable` says whether wgpu lets a filtering sampler read it."""

    __slots__ = ("filterable", "samples", "shape", "spec")

    def __init__(self, context: Context, spec: TextureSpec, shape: TextureShape, samples: int) -> None:
        self.spec, self.shape, self.samples = spec, shape, samples
        format, structs = spec.format, Structs()
        self.filterable = not (format.is_depth or format.is_integer) and (
            format.bits < 32 or context.adapter.info.float32_filterable
        )
        usage = tables.usage_bits(spec.usage, tables.TEXTURE_USAGES)
        if samples == 1:  # It may be made with data, and is viewed.
            usage |= lib.WGPUTextureUsage_CopyDst | lib.WGPUTextureUsage_TextureBinding
        if spec.mip_levels > 1 and self.filterable and format.is_renderable:  # Mipmaps are drawn.
            usage |= lib.WGPUTextureUsage_RenderAttachment
        is_volume = shape is TextureShape.VOLUME
        descriptor = structs.new(
            "TextureDescriptor",
            label=structs.text(spec.label),
            usage=usage,
            dimension=lib.WGPUTextureDimension_3D if is_volume else lib.WGPUTextureDimension_2D,
            size=(spec.width, spec.height, spec.faces),
            format=tables.texture_format(format),
            mipLevelCount=spec.mip_levels,
            sampleCount=samples,
            viewFormatCount=format.is_srgb,
            viewFormats=structs.array("TextureFormat", [lib.WGPUTextureFormat_RGBA8Unorm]),
        )
        native = lib.wgpuDeviceCreateTexture(context.device, descriptor)
        what = f'texture "{spec.label}" of {spec.width}x{spec.height}'
        super().__init__(context, native, lib.wgpuTextureRelease, what)

    def _refusal(self, message: str) -> PearlError:
        """Its size was within the limits, so this driver lacks the format, or lacks it for this usage."""
        format, usage = self.spec.format.name, self.spec.usage.name
        instead = f"another format. This device has no {format} for {usage}: {message.rstrip('.')}"
        return Rule.TEXTURE_FORMAT.error(
            "create_texture", label=self.spec.label, format=format, instead=instead
        )


class View(Resource):
    """Some levels of a texture, or of one layer. `native` is sampled, and `attachment` is drawn into.

    A view of `raw` sRGB gives the bytes, and not the light that they stand for.
    """

    __slots__ = ("attachment", "base_mip_level", "layer", "samples", "texture")
    depth_slice = lib.WGPU_DEPTH_SLICE_UNDEFINED

    def __init__(
        self,
        context: Context,
        texture: Texture,
        base_mip_level: int,
        mip_levels: int,
        layer: int | None = None,
        *,
        raw: bool = False,
    ) -> None:
        self.texture, self.base_mip_level, self.layer = texture, base_mip_level, layer
        self.samples = texture.samples
        spec, structs = texture.spec, Structs()
        shape = texture.shape if layer is None else TextureShape.FLAT
        descriptor = structs.new(
            "TextureViewDescriptor",
            label=structs.text(spec.label),
            format=lib.WGPUTextureFormat_RGBA8Unorm if raw else 0,
            dimension=tables.VIEW_DIMENSIONS[shape],
            baseMipLevel=base_mip_level,
            mipLevelCount=mip_levels,
            baseArrayLayer=layer or 0,
            arrayLayerCount=spec.faces if shape in (TextureShape.CUBE, TextureShape.ARRAY) else 1,
            aspect=readable_aspect(spec),
        )
        native = lib.wgpuTextureCreateView(texture.native, descriptor)
        super().__init__(context, native, lib.wgpuTextureViewRelease, f'a view of texture "{spec.label}"')
        # An attachment must be a single level, with its stencil.
        descriptor.mipLevelCount, descriptor.aspect = 1, lib.WGPUTextureAspect_All
        self.attachment: Pointer = lib.wgpuTextureCreateView(texture.native, descriptor)

    def release(self) -> None:
        super().release()
        lib.wgpuTextureViewRelease(self.attachment)


def readable_aspect(spec: TextureSpec) -> int:
    """What samplers and readbacks see of a texture."""
    return int(lib.WGPUTextureAspect_DepthOnly if spec.format.has_stencil else lib.WGPUTextureAspect_All)


class Sampler(Resource):
    """A sampler."""

    __slots__ = ()

    def __init__(
        self,
        context: Context,
        state: SamplerState,
        address_w: AddressMode = AddressMode.CLAMP_TO_EDGE,
        compare: CompareOp | None = None,
    ) -> None:
        structs = Structs()
        descriptor = structs.new(
            "SamplerDescriptor",
            addressModeU=tables.ADDRESS_MODES[state.address_u],
            addressModeV=tables.ADDRESS_MODES[state.address_v],
            addressModeW=tables.ADDRESS_MODES[address_w],
            compare=tables.COMPARE_OPS[compare] if compare else 0,
            magFilter=tables.FILTERS[state.mag_filter],
            minFilter=tables.FILTERS[state.min_filter],
            mipmapFilter=lib.WGPUMipmapFilterMode_Linear
            if state.mipmaps
            else lib.WGPUMipmapFilterMode_Nearest,
            lodMaxClamp=_LEVELS_UNBOUNDED if state.mipmaps else _FIRST_LEVEL_ONLY,
            maxAnisotropy=state.max_anisotropy,
        )
        native = lib.wgpuDeviceCreateSampler(context.device, descriptor)
        super().__init__(context, native, lib.wgpuSamplerRelease, "a sampler")
