"""Textures and their views, and the checks of a region of a texture."""

from __future__ import annotations

import logging
from weakref import WeakSet, ref

from pearl.api import GpuTexture, GpuTextureView, Rect, TextureShape, TextureUsage
from pearl.api.arguments import wrong_type
from pearl.api.rules import Rule
from pearl.frontend.arguments import contains, integer, rect, whole
from pearl.frontend.backend import Handle, TextureRegion, TextureSpec
from pearl.frontend.context import Context, Resource

_NO_HANDLE = object()
_Part = tuple[int, int, int | None]


class FrontendTexture(Resource, GpuTexture):
    """A texture. Closing it closes its views. `filled` has the levels that anything has been put in."""

    kind, maker = "texture", "create_texture"

    def __init__(
        self,
        context: Context,
        label: str,
        handle: Handle,
        spec: TextureSpec,
        shape: TextureShape,
        samples: int,
    ) -> None:
        self.spec, self.shape, self.layers, self.samples = spec, shape, spec.faces, samples
        self.usage, self.format = spec.usage, spec.format
        self.width, self.height, self.mip_levels = spec.width, spec.height, spec.mip_levels
        self.footprint = spec.width * spec.height * spec.faces * samples * spec.format.size
        super().__init__(context, label, handle)
        self.filled: set[int] = set()
        # A view holds its texture and never the reverse, so that a dropped texture is noticed at once.
        self.views: WeakSet[FrontendTextureView] = WeakSet()
        self._own_views: dict[_Part, ref[FrontendTextureView]] = {}
        self._own_handles: dict[_Part, Handle] = {}
        self._warned = False

    def own_view(self, base: int, count: int, layer: int | None = None) -> FrontendTextureView:
        """A view that the program did not ask for, whose handle lives as long as the texture."""
        part = base, count, layer
        view = self._own_views[part]() if part in self._own_views else None
        if view is None:
            if part not in self._own_handles:
                self._own_handles[part] = self.view_handle(*part)
                self.claim.handles.append(self._own_handles[part])
            view = FrontendTextureView(self, *part, borrowed=self._own_handles[part])
            self._own_views[part] = ref(view)
        return view

    def view_handle(self, base: int, count: int, layer: int | None) -> Handle:
        """A new view of the backend's."""
        if layer is None:
            return self.context.backend.create_texture_view(self.handle, base, count)
        return self.context.backend.create_layer_view(self.handle, base, count, layer)

    @property
    def filterable(self) -> bool:
        """Whether the device can blend this texture's texels."""
        too_wide = self.format.bits == 32 and not self.context.info.float32_filterable
        return not (self.format.is_integer or self.format.is_depth or too_wide)

    @property
    def can_halve(self) -> bool:
        """Whether a level of this format can be made from the one before."""
        return self.filterable and self.format.is_renderable

    def generate_mipmaps(self) -> None:
        """Fill the levels after the first, unless the texture has been closed meanwhile."""
        if self.mip_levels > 1 and not self.closed:
            self.context.encoder.generate_mipmaps(self.handle)
            self.filled.update(range(self.mip_levels))

    def warn_of_empty_level(self, level: int) -> None:
        """Say, once, that a sampler with mipmaps could reach a level that was never filled."""
        if not self._warned:
            self._warned = True
            logging.getLogger(__name__).warning(
                'Texture "%s" is sampled with mipmaps, but its level %d was never filled. '
                "Call generate_mipmaps, or write each level.",
                self.label,
                level,
            )

    def layer_at(self, call: str, mip_level: int, names: tuple[int, int]) -> int:
        """The layer of a level that was given either as (face, 0) or as (0, layer)."""
        face, layer = whole(call, "face", names[0]), whole(call, "layer", names[1])
        if face and layer:
            raise wrong_type(call, "face", face, "0 beside a layer", "They are two names for one thing")
        last = self.shape.mip_layers(self.layers, mip_level) - 1
        return integer(call, f'the {"layer" if layer else "face"} of "{self.label}"', face or layer, 0, last)

    def require(self, call: str, usage: TextureUsage) -> None:
        """Refuse a use that the texture was not made for."""
        if not usage._value_ & self.usage._value_:
            raise Rule.TEXTURE_USAGE.error(call, label=self.label, usage=self.usage.name, needed=usage.name)

    def area(self, call: str, mip_level: int, region: object) -> Rect:
        """`region`, which must lie within a level, or else the whole level."""
        width, height = self.mip_size(mip_level)
        everything = Rect(0, 0, width, height)
        if region is None:
            return everything
        area = rect(call, "region", region)
        if not contains(everything, area):
            raise Rule.TEXTURE_REGION.error(call, region=area, width=width, height=height, label=self.label)
        return area

    def region(
        self, call: str, usage: TextureUsage, mip_level: int, layer: tuple[int, int], region: object
    ) -> TextureRegion:
        """Check one end of a copy."""
        self.require(call, usage)
        mip_level = integer(call, f'the mip level of "{self.label}"', mip_level, 0, self.mip_levels - 1)
        face = self.layer_at(call, mip_level, layer)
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
        for view in *self.views, *filter(None, (each() for each in self._own_views.values())):
            view.close()
        super()._retire()


class FrontendTextureView(Resource, GpuTextureView):
    """Some levels of a texture."""

    kind, maker = "texture view", "create_texture_view"
    texture: FrontendTexture

    def __init__(
        self,
        texture: FrontendTexture,
        base_mip_level: int,
        mip_levels: int,
        layer: int | None = None,
        *,
        borrowed: Handle = _NO_HANDLE,
    ) -> None:
        handle, listed = borrowed, borrowed is _NO_HANDLE
        if listed:
            handle = texture.view_handle(base_mip_level, mip_levels, layer)
            texture.views.add(self)
        super().__init__(texture.context, texture.label, handle, listed=listed)
        self.texture = texture
        self.base_mip_level = base_mip_level
        self.mip_levels = mip_levels
        self.layer = layer
        self.shape = texture.shape if layer is None else TextureShape.FLAT

    def holds(self, attachment: FrontendTextureView) -> bool:
        """Whether the image that an attachment draws into is part of this view."""
        return (
            attachment.texture is self.texture
            and 0 <= attachment.base_mip_level - self.base_mip_level < self.mip_levels
            and self.layer in (None, attachment.layer)
        )

    def filled_part(self) -> FrontendTextureView:
        """The view without the levels at its end that were never filled, which would sample as black."""
        texture, base = self.texture, self.base_mip_level
        if len(texture.filled) in (0, texture.mip_levels):
            return self
        levels = range(base, base + self.mip_levels)
        last = max(texture.filled.intersection(levels), default=levels[-1])
        if empty := set(levels) - texture.filled:
            texture.warn_of_empty_level(min(empty))
        return self if last == levels[-1] else texture.own_view(base, last - base + 1, self.layer)

    def __del__(self) -> None:
        """Give no warning, since programs may leave it to the texture to close its views."""


def view_of(context: Context, call: str, value: object, usage: TextureUsage) -> FrontendTextureView:
    """Check that `value` is an open texture or view of this device, made for `usage`."""
    if isinstance(value, FrontendTextureView):
        view = context.own(call, value, FrontendTextureView)
    else:
        texture = context.own(call, value, FrontendTexture)
        view = texture.own_view(0, texture.mip_levels)
    view.texture.require(call, usage)
    return view
