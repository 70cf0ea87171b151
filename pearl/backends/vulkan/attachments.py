"""Beginning wgpu's passes, and the two that draw nothing: a resolve, and a clear of a whole stencil."""

from contextlib import ExitStack

from pearl.api import Rect, TextureShape, TextureUsage
from pearl.backends.vulkan.native import NULL, Pointer, Structs, lib
from pearl.backends.vulkan.queue import Queue
from pearl.backends.vulkan.resources import Texture, View
from pearl.backends.vulkan.transfers import copy_texture
from pearl.frontend.backend import Attachment, PassTargets, TextureRegion


def begin(queue: Queue, targets: PassTargets) -> Pointer:
    """wgpu's encoder for a pass."""
    structs = Structs()
    return lib.wgpuCommandEncoderBeginRenderPass(queue.commands(), _descriptor(structs, targets))


def end(native: Pointer) -> None:
    """End a pass."""
    lib.wgpuRenderPassEncoderEnd(native)
    lib.wgpuRenderPassEncoderRelease(native)


def alone(label: str, view: View) -> PassTargets:
    """The targets of a pass over the whole of one view, which keeps what it holds."""
    spec = view.texture.spec
    kept, size = Attachment(view, spec.format, None), spec.mip_size(view.base_mip_level)
    colors, depth = ((), kept) if spec.format.is_depth else ((kept,), None)
    return PassTargets(label, colors, depth, *size, Rect(0, 0, *size))


def resolve(queue: Queue, source: View, target: View) -> None:
    """Average samples. lavapipe (as of Mesa 22.3) resolves only into a first level and layer."""
    if target.base_mip_level or target.layer:
        spec = source.texture.spec._replace(usage=TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC)
        with ExitStack() as cleanup:
            cleanup.callback((plain := Texture(queue.context, spec, TextureShape.FLAT, 1)).release)
            cleanup.callback((view := View(queue.context, plain, 0, 1)).release)
            resolve(queue, source, view)
            whole = Rect(0, 0, spec.width, spec.height)
            place = TextureRegion(target.texture, target.base_mip_level, target.layer or 0, whole)
            copy_texture(queue, TextureRegion(plain, 0, 0, whole), place)
        return
    structs = Structs()
    descriptor = _descriptor(structs, alone("resolve", source))
    descriptor.colorAttachments[0].resolveTarget = target.attachment
    end(lib.wgpuCommandEncoderBeginRenderPass(queue.commands(), descriptor))


def clear_stencil(queue: Queue, targets: PassTargets, value: int) -> None:
    """Fill the whole of a stencil."""
    structs = Structs()
    descriptor = _descriptor(structs, targets)
    depth = descriptor.depthStencilAttachment
    depth.stencilLoadOp, depth.stencilClearValue = lib.WGPULoadOp_Clear, value
    end(lib.wgpuCommandEncoderBeginRenderPass(queue.commands(), descriptor))


def _descriptor(structs: Structs, targets: PassTargets) -> Pointer:
    colors = [
        {
            "view": color.view.attachment,
            "depthSlice": color.view.depth_slice,
            "loadOp": _load_op(color),
            "storeOp": lib.WGPUStoreOp_Store,
            "clearValue": color.clear or (),
        }
        for color in targets.colors
    ]
    depth = targets.depth and structs.new(
        "RenderPassDepthStencilAttachment",
        view=targets.depth.view.attachment,
        depthLoadOp=_load_op(targets.depth),
        depthStoreOp=lib.WGPUStoreOp_Store,
        depthClearValue=targets.depth.clear[0] if targets.depth.clear else 0.0,
        stencilLoadOp=lib.WGPULoadOp_Load if targets.depth.format.has_stencil else 0,
        stencilStoreOp=lib.WGPUStoreOp_Store if targets.depth.format.has_stencil else 0,
    )
    return structs.new(
        "RenderPassDescriptor",
        label=structs.text(targets.label),
        colorAttachmentCount=len(colors),
        colorAttachments=structs.array("RenderPassColorAttachment", colors),
        depthStencilAttachment=depth or NULL,
    )


def _load_op(attachment: Attachment) -> int:
    return int(lib.WGPULoadOp_Load if attachment.clear is None else lib.WGPULoadOp_Clear)
