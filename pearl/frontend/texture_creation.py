"""The checks of a new texture."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pearl.api import Data, GpuFormat, TextureShape, TextureUsage
from pearl.api.arguments import instance, wrong_type
from pearl.api.rules import MULTISAMPLES, Rule
from pearl.frontend.arguments import driver_label, integer, whole
from pearl.frontend.backend import TextureSpec
from pearl.frontend.buffers import check_allocation
from pearl.frontend.context import Context
from pearl.frontend.texel_data import texel_data
from pearl.frontend.textures import FrontendTexture

_CALL = "create_texture"
_CUBE_FACES = 6


class Extent(NamedTuple):
    """A texture's sizes, as the caller gave them."""

    width: int
    height: int
    layers: int | None
    depth: int | None
    samples: int


def create_texture(
    context: Context,
    label: str,
    usage: TextureUsage,
    format: GpuFormat,
    extent: Extent,
    mip_levels: int,
    data: Data | Sequence[Data] | None,
) -> FrontendTexture:
    """Check the arguments of `GpuDevice.create_texture`, and make the texture."""
    context.enter(_CALL)
    name = driver_label(_CALL, label)
    instance(_CALL, "usage", usage, TextureUsage)
    instance(_CALL, "format", format, GpuFormat)
    shape, layers = _shape(context, name, usage, extent)
    is_volume, limits = shape is TextureShape.VOLUME, context.info.limits
    width, height = whole(_CALL, "width", extent.width), whole(_CALL, "height", extent.height)
    limit = limits.max_texture_3d_size if is_volume else limits.max_texture_size
    if not (0 < width <= limit and 0 < height <= limit):
        raise Rule.TEXTURE_SIZE.error(_CALL, label=label, width=width, height=height, limit=limit)
    most_levels = max(width, height, layers * is_volume).bit_length()
    mip_levels = integer(_CALL, f'the mip_levels of "{label}"', mip_levels, 1, most_levels)
    spec = TextureSpec(name, usage, format, width, height, mip_levels, layers)
    samples = whole(_CALL, "samples", extent.samples)
    _check_format(context, spec)
    _check_shape(context, spec, shape)
    if samples != 1:
        _check_multisampled(context, spec, shape, samples, data)

    sizes = [(*spec.mip_size(n), shape.mip_layers(layers, n)) for n in range(mip_levels)]
    check_allocation(context, _CALL, label, sum(x * y * z for x, y, z in sizes) * samples * format.size)
    given = () if data is None else data if isinstance(data, list | tuple) else (data,)
    if len(given) == layers > mip_levels:
        mend = "A list holds mip levels. Join faces or layers into one array, as by numpy.stack"
        raise wrong_type(_CALL, "data", data, f'the texels of all the layers of "{label}"', mend)
    integer(_CALL, f'the number of levels of data for "{label}"', len(given), 0, mip_levels)
    levels = [texel_data(_CALL, spec, level, *size) for level, size in zip(given, sizes, strict=False)]
    if samples == 1 and shape in (TextureShape.FLAT, TextureShape.CUBE):
        handle = context.backend.create_texture(spec, levels)
    else:
        handle = context.backend.create_shaped_texture(spec, levels, shape, samples)
    texture = FrontendTexture(context, label, handle, spec, shape, samples)
    texture.filled.update(range(len(levels)))
    if levels and given is not data and texture.can_halve and context.info.features.mipmap_generation:
        context.outside_pass(texture.generate_mipmaps)
    return texture


def _shape(context: Context, label: str, usage: TextureUsage, extent: Extent) -> tuple[TextureShape, int]:
    """The shape that was asked for, and its layers."""
    limits, is_cube = context.info.limits, TextureUsage.CUBEMAP_COMPATIBLE in usage
    _at_most_one(
        label,
        {
            "CUBEMAP_COMPATIBLE": is_cube,
            "layers": extent.layers is not None,
            "depth": extent.depth is not None,
        },
    )
    if extent.layers is not None:
        context.require(_CALL, "texture_arrays")
        name = f'the layers of "{label}"'
        return TextureShape.ARRAY, integer(_CALL, name, extent.layers, 1, limits.max_texture_layers)
    if extent.depth is not None:
        context.require(_CALL, "texture_3d")
        name = f'the depth of "{label}"'
        return TextureShape.VOLUME, integer(_CALL, name, extent.depth, 1, limits.max_texture_3d_size)
    return (TextureShape.CUBE, _CUBE_FACES) if is_cube else (TextureShape.FLAT, 1)


def _at_most_one(label: str, wishes: dict[str, bool]) -> None:
    for one, other in combinations((wish for wish, made in wishes.items() if made), 2):
        raise Rule.TEXTURE_SHAPE.error(_CALL, label=label, one=one, other=other)


def _check_format(context: Context, spec: TextureSpec) -> None:
    label, usage, format = spec[:3]
    if not format.is_texture_format:
        instead = format.padded if format.padded.is_texture_format else GpuFormat.RGBA16_FLOAT
        raise Rule.TEXTURE_FORMAT.error(_CALL, label=label, format=format.name, instead=instead.name)
    if format.feature:
        context.require(_CALL, format.feature)
    if TextureUsage.RENDER_ATTACHMENT in usage and not format.is_renderable:
        raise Rule.TEXTURE_NOT_RENDERABLE.error(_CALL, label=label, format=format.name)


def _check_shape(context: Context, spec: TextureSpec, shape: TextureShape) -> None:
    label, usage, format, width, height = spec[:5]
    if shape is TextureShape.FLAT:
        return
    drawn = format.is_depth or TextureUsage.RENDER_ATTACHMENT in usage
    if shape is TextureShape.CUBE and (width != height or (drawn and not context.info.features.layer_views)):
        raise Rule.TEXTURE_CUBE.error(
            _CALL, label=label, width=width, height=height, format=format.name, usage=usage.name
        )
    if drawn:
        wish = format.name if format.is_depth else "RENDER_ATTACHMENT"
        _at_most_one(label, {"a third dimension": shape is TextureShape.VOLUME, wish: True})
        context.require(_CALL, "layer_views")


def _check_multisampled(
    context: Context, spec: TextureSpec, shape: TextureShape, samples: int, data: object
) -> None:
    context.require(_CALL, "multisampling")
    label, usage, format = spec[:3]
    others = {
        "layers": shape is not TextureShape.FLAT,
        "mip levels": spec.mip_levels > 1,
        "data": data is not None,
    }
    _at_most_one(label, {f"{samples} samples": True, **others})
    averages = format.is_depth or not (format.is_integer or format.bits == 32)
    if samples != MULTISAMPLES or usage != TextureUsage.RENDER_ATTACHMENT or not averages:
        raise Rule.TEXTURE_MULTISAMPLED.error(
            _CALL, label=label, format=format.name, samples=samples, usage=usage.name
        )
