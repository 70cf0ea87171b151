"""Textures, views and samplers, and the checks of a region of a texture."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from weakref import WeakSet, ref

from pearl.api import (
    AddressMode,
    Data,
    FilterMode,
    GpuFormat,
    GpuSampler,
    GpuTexture,
    GpuTextureView,
    Rect,
    SamplerState,
    TextureUsage,
)
from pearl.api.arguments import as_bytes, instance, wrong_type
from pearl.api.rules import Rule
from pearl.frontend.arguments import contains, driver_label, integer, rect, whole
from pearl.frontend.backend import Bytes, Handle, TextureRegion, TextureSpec
from pearl.frontend.buffers import check_allocation
from pearl.frontend.context import Context, Resource

_NO_HANDLE = object()


class FrontendTexture(Resource, GpuTexture):
    """A texture. Closing it closes its views."""

    kind, maker = "texture", "create_texture"

    def __init__(self, context: Context, label: str, spec: TextureSpec, handle: Handle) -> None:
        self.spec = spec
        self.usage, self.format = spec.usage, spec.format
        self.width, self.height, self.mip_levels = spec.width, spec.height, spec.mip_levels
        self.footprint = _texels(spec, 0) * spec.format.size
        super().__init__(context, label, handle)
        # A view holds its texture and never the reverse, so that a dropped texture is noticed at once.
        self.views: WeakSet[FrontendTextureView] = WeakSet()
        self._whole_view: ref[FrontendTextureView] | None = None

    @property
    def whole_view(self) -> FrontendTextureView:
        """The view that this texture stands for."""
        view = self._whole_view and self._whole_view()
        if view is None:
            view = FrontendTextureView(self, 0, self.mip_levels, borrowed=self._whole_handle)
            self._whole_view = ref(view)
        return view

    @cached_property
    def _whole_handle(self) -> Handle:
        handle = self.context.backend.create_texture_view(self.handle, 0, self.mip_levels)
        self.claim.handles.append(handle)
        return handle

    def require(self, call: str, usage: TextureUsage) -> None:
        """Refuse a use that the texture was not made for."""
        if usage not in self.usage:
            raise Rule.TEXTURE_USAGE.error(call, label=self.label, usage=self.usage.name, needed=usage.name)

    def area(self, call: str, mip_level: int, region: object) -> Rect:
        """`region`, which must lie within a level, or else the whole level."""
        width, height = self.mip_size(mip_level)
        everything = Rect(0, 0, width, height)
        area = everything if region is None else rect(call, "region", region)
        if not contains(everything, area):
            raise Rule.TEXTURE_REGION.error(call, region=area, width=width, height=height, label=self.label)
        return area

    def region(
        self, call: str, usage: TextureUsage, mip_level: int, face: int, region: object
    ) -> TextureRegion:
        """Check one end of a copy."""
        self.require(call, usage)
        mip_level = integer(call, f'the mip level of "{self.label}"', mip_level, 0, self.mip_levels - 1)
        face = integer(call, f'the face of "{self.label}"', face, 0, self.spec.faces - 1)
        area = self.area(call, mip_level, region)
        width, height = self.mip_size(mip_level)
        if self.format.is_depth and area != (0, 0, width, height):
            raise Rule.DEPTH_COPY_REGION.error(
                call, region=area, width=width, height=height, label=self.label
            )
        return TextureRegion(self.handle, mip_level, face, area)

    def bytes_in(self, region: TextureRegion) -> int:
        """The size of a region's texels."""
        return region.rect.width * region.rect.height * self.format.size

    def _retire(self) -> None:
        for view in *self.views, self._whole_view and self._whole_view():
            if view is not None:
                view.close()
        super()._retire()


class FrontendTextureView(Resource, GpuTextureView):
    """Some levels of a texture."""

    kind, maker = "texture view", "create_texture_view"
    texture: FrontendTexture

    def __init__(
        self, texture: FrontendTexture, base_mip_level: int, mip_levels: int, *, borrowed: Handle = _NO_HANDLE
    ) -> None:
        handle, listed = borrowed, borrowed is _NO_HANDLE
        if listed:
            handle = texture.context.backend.create_texture_view(texture.handle, base_mip_level, mip_levels)
            texture.views.add(self)
        super().__init__(texture.context, texture.label, handle, listed=listed)
        self.texture = texture
        self.base_mip_level = base_mip_level
        self.mip_levels = mip_levels

    def __del__(self) -> None:
        """Give no warning, since programs may leave it to the texture to close its views."""


class FrontendSampler(Resource, GpuSampler):
    """A sampler. `filters` says whether it ever blends texels or levels."""

    kind, maker = "sampler", "create_sampler"

    def __init__(self, context: Context, state: SamplerState) -> None:
        call = "create_sampler"
        context.enter(call)
        for name in ("address_u", "address_v"):
            instance(call, name, getattr(state, name), AddressMode)
        for name in ("min_filter", "mag_filter"):
            instance(call, name, getattr(state, name), FilterMode)
        mipmaps = instance(call, "mipmaps", state.mipmaps, bool)
        anisotropy = integer(
            call, "max_anisotropy", state.max_anisotropy, 1, context.info.limits.max_anisotropy
        )
        linear = (state.min_filter is FilterMode.LINEAR, state.mag_filter is FilterMode.LINEAR, mipmaps)
        if anisotropy > 1 and not all(linear):
            raise Rule.SAMPLER_ANISOTROPY.error(call, value=anisotropy)
        self.state = state._replace(max_anisotropy=anisotropy)
        self.filters = any(linear)
        label = " ".join(part.name.lower() for part in state[:4])
        super().__init__(context, label, context.backend.create_sampler(self.state))


def view_of(context: Context, call: str, value: object, usage: TextureUsage) -> FrontendTextureView:
    """Check that `value` is an open texture or view of this device, made for `usage`."""
    if isinstance(value, FrontendTextureView):
        view = context.own(call, value, FrontendTextureView)
    else:
        view = context.own(call, value, FrontendTexture).whole_view
    view.texture.require(call, usage)
    return view


def check_writable(call: str, spec: TextureSpec) -> None:
    """Refuse to fill a depth texture from memory."""
    if spec.format.is_depth:
        raise Rule.DEPTH_WRITE.error(call, label=spec.label)


def texel_data(call: str, spec: TextureSpec, data: object, width: int, height: int, faces: int = 1) -> Bytes:
    """The bytes of `data`, which must be exactly the texels of so many faces of this size."""
    check_writable(call, spec)
    if width != height and getattr(data, "shape", None) == (width, height, spec.format.channels):
        expected = f'{height} rows of {width} texels for "{spec.label}"'
        raise wrong_type(call, "data", data, expected, "Index it by [row, column], or flatten it")
    texels = width * height * faces
    raw, needed = as_bytes(call, data), texels * spec.format.size
    if len(raw) != needed:
        raise Rule.TEXTURE_DATA_SIZE.error(
            call, size=len(raw), texels=texels, label=spec.label, format=spec.format.name, needed=needed
        )
    return raw


def create_texture(
    context: Context,
    label: str,
    usage: TextureUsage,
    format: GpuFormat,
    size: tuple[int, int],
    mip_levels: int,
    data: Data | Sequence[Data] | None,
) -> FrontendTexture:
    """Check the arguments of `GpuDevice.create_texture`, and make the texture."""
    call = "create_texture"
    context.enter(call)
    width, height = whole(call, "width", size[0]), whole(call, "height", size[1])
    limit = context.info.limits.max_texture_size
    if not (0 < width <= limit and 0 < height <= limit):
        raise Rule.TEXTURE_SIZE.error(call, label=label, width=width, height=height, limit=limit)
    spec = TextureSpec(
        driver_label(call, label),
        instance(call, "usage", usage, TextureUsage),
        instance(call, "format", format, GpuFormat),
        width,
        height,
        integer(call, f'the mip_levels of "{label}"', mip_levels, 1, max(width, height).bit_length()),
        6 if TextureUsage.CUBEMAP_COMPATIBLE in usage else 1,
    )
    _check_format(call, spec)
    check_allocation(
        context, call, label, sum(_texels(spec, n) for n in range(spec.mip_levels)) * format.size
    )
    given = () if data is None else data if isinstance(data, list | tuple) else (data,)
    integer(call, f'the number of levels of data for "{label}"', len(given), 0, spec.mip_levels)
    levels = [texel_data(call, spec, level, *spec.mip_size(n), spec.faces) for n, level in enumerate(given)]
    return FrontendTexture(context, label, spec, context.backend.create_texture(spec, levels))


def _texels(spec: TextureSpec, mip_level: int) -> int:
    width, height = spec.mip_size(mip_level)
    return width * height * spec.faces


def _check_format(call: str, spec: TextureSpec) -> None:
    label, usage, format, width, height = spec[:5]
    if not format.is_texture_format:
        instead = format.padded if format.padded.is_texture_format else GpuFormat.RGBA16_FLOAT
        raise Rule.TEXTURE_FORMAT.error(call, label=label, format=format.name, instead=instead.name)
    attachment = TextureUsage.RENDER_ATTACHMENT in usage
    if attachment and not format.is_renderable:
        raise Rule.TEXTURE_NOT_RENDERABLE.error(call, label=label, format=format.name)
    if spec.faces > 1 and (width != height or format.is_depth or attachment):
        raise Rule.TEXTURE_CUBE.error(
            call, label=label, width=width, height=height, format=format.name, usage=usage.name
        )
