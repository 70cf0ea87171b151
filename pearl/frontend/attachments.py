"""The checks of a pass's descriptor."""

from functools import partial
from typing import NamedTuple

import numpy as np

from pearl.api import (
    ColorAttachment,
    DepthAttachment,
    GpuFormat,
    RenderPassDescriptor,
    TextureShape,
    TextureUsage,
)
from pearl.api.arguments import instance, instances, items
from pearl.api.rules import Rule
from pearl.frontend.arguments import driver_label, integer, number
from pearl.frontend.backend import Attachment, PassTargets, RenderPassBackend
from pearl.frontend.context import Context
from pearl.frontend.textures import FrontendTextureView, view_of

_FLOAT_MAX = float(np.finfo(np.float32).max)


class Attachments(NamedTuple):
    """What a pass draws into: `views` are the colours and then the depth, and `resolves` (source, target)."""

    targets: PassTargets
    views: tuple[FrontendTextureView, ...] = ()
    resolves: tuple[tuple[FrontendTextureView, FrontendTextureView], ...] = ()
    clear_stencil: int | None = None

    def begin(self, context: Context) -> RenderPassBackend:
        """Open the backend's pass."""
        if self.clear_stencil is not None:
            context.encoder.clear_stencil(self.views[-1].handle, self.targets.area, self.clear_stencil)
        backend = context.encoder.begin_pass(self.targets)
        for view in (*self.views, *(target for _, target in self.resolves)):
            view.texture.filled.add(view.base_mip_level)
        for source, target in self.resolves:
            context.after_pass.append(partial(context.encoder.resolve, source.handle, target.handle))
        return backend


def check_descriptor(context: Context, descriptor: RenderPassDescriptor) -> Attachments:
    """Check all that a pass is opened with."""
    instance("create_render_pass", "descriptor", descriptor, RenderPassDescriptor)
    label = driver_label("create_render_pass", descriptor.label)
    call = f'create_render_pass("{label}")'
    colors = instances(call, "colors", descriptor.colors, ColorAttachment)
    depth = [] if descriptor.depth is None else [instance(call, "depth", descriptor.depth, DepthAttachment)]
    limit = context.info.limits.max_color_attachments
    if len(colors) > limit or not (colors or depth):
        raise Rule.ATTACHMENT_COUNT.error(call, count=len(colors), limit=limit)

    given: list[ColorAttachment | DepthAttachment] = [*colors, *depth]
    views = [_image(context, call, each.view) for each in given]
    attachments = [_attachment(call, each, view) for each, view in zip(given, views, strict=True)]
    resolves = tuple(
        (view, _resolve_target(context, call, view, color.resolve))
        for color, view in zip(colors, views, strict=False)
        if color.resolve is not None
    )
    if len(views) > 1:
        _check_together(call, views)
        _check_distinct(call, [*views, *(target for _, target in resolves)])
    area = views[0].texture.area(call, views[0].base_mip_level, descriptor.area)
    checked_depth = attachments.pop() if depth else None
    targets = PassTargets(label, tuple(attachments), checked_depth, *views[0].size, area)
    return Attachments(
        targets, tuple(views), resolves, _stencil(call, depth[0], views[-1]) if depth else None
    )


def _image(context: Context, call: str, value: object) -> FrontendTextureView:
    view = view_of(context, call, value, TextureUsage.RENDER_ATTACHMENT)
    if view.shape is not TextureShape.FLAT:
        raise Rule.ATTACHMENT_LAYER.error(call, label=view.label, shape=view.shape.value)
    return view


def _resolve_target(
    context: Context, call: str, source: FrontendTextureView, value: object
) -> FrontendTextureView:
    target = _image(context, call, value)
    alike = (source.size, source.texture.format) == (target.size, target.texture.format)
    if not (alike and source.texture.samples > target.texture.samples):
        raise Rule.ATTACHMENT_RESOLVE.error(
            call, label=source.label, source=_describe(source), other=target.label, target=_describe(target)
        )
    return target


def _describe(view: FrontendTextureView) -> str:
    (width, height), texture = view.size, view.texture
    return f"{width}×{height} {texture.format.name} with samples={texture.samples}"


def _stencil(call: str, given: DepthAttachment, view: FrontendTextureView) -> int | None:
    if given.clear_stencil is None:
        return None
    if not (format := view.texture.format).has_stencil:
        raise Rule.ATTACHMENT_FORMAT.error(call, label=view.label, format=format.name, role="a stencil")
    return integer(call, "clear_stencil", given.clear_stencil, 0, 0xFF)


def _attachment(call: str, given: ColorAttachment | DepthAttachment, view: FrontendTextureView) -> Attachment:
    format, as_depth = view.texture.format, isinstance(given, DepthAttachment)
    if format.is_depth != as_depth:
        role = "depth" if as_depth else "colour"
        raise Rule.ATTACHMENT_FORMAT.error(call, label=view.label, format=format.name, role=role)
    if given.clear is None:
        return Attachment(view.handle, format, None)
    name = f'the clear value of "{view.label}"'
    values = (given.clear,) if as_depth else items(call, name, given.clear, 4)
    least, most = _clear_range(format)
    return Attachment(view.handle, format, tuple(number(call, name, value, least, most) for value in values))


def _clear_range(format: GpuFormat) -> tuple[float, float]:
    if format.is_depth:
        return 0, 1
    if format.kind == "UINT":
        return 0, 2**format.bits - 1
    if format.kind == "SINT":
        return -(2 ** (format.bits - 1)), 2 ** (format.bits - 1) - 1
    return -_FLOAT_MAX, _FLOAT_MAX


def _check_together(call: str, views: list[FrontendTextureView]) -> None:
    first_width, first_height = views[0].size
    first_samples = views[0].texture.samples
    for view in views:
        width, height = view.size
        if (width, height) != (first_width, first_height):
            raise Rule.ATTACHMENT_SIZE.error(
                call,
                label=view.label,
                width=width,
                height=height,
                first_width=first_width,
                first_height=first_height,
            )
        if (samples := view.texture.samples) != first_samples:
            raise Rule.ATTACHMENT_SAMPLES.error(
                call, label=view.label, samples=samples, first_samples=first_samples
            )


def _check_distinct(call: str, views: list[FrontendTextureView]) -> None:
    seen = set()
    for view in views:
        image = view.texture, view.base_mip_level, view.layer
        if image in seen:
            raise Rule.ATTACHMENT_REPEATED.error(call, label=view.label, mip_level=view.base_mip_level)
        seen.add(image)
