"""The thin interfaces that a backend fills in, and the records that it is handed.

The frontend has checked every argument, and calls from the device's thread alone. A backend raises only
what no caller could foresee: `GpuOutOfMemoryError`, `DeviceLostError`, `ShaderError` and `SurfaceError`.

A method that is not abstract and names a feature is called only on a device that declares that feature.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pearl.api import (
    AddressMode,
    BackendCreationError,
    BufferUsage,
    CompareOp,
    CreationFailure,
    DeviceInfo,
    GpuFormat,
    IndexType,
    NativeWindow,
    PresentMode,
    Rect,
    RenderPipeline,
    SamplerState,
    SurfaceConfiguration,
    SurfaceWindow,
    TextureShape,
    TextureUsage,
    WindowSpec,
)
from pearl.frontend.adapters import choose_adapter
from pearl.frontend.clears import clear_by_drawing
from pearl.frontend.shaders import Attribute, Binding, CompiledStage, ScalarKind, ShaderProgram
from pearl.frontend.shaders.opengl import glsl_for_opengl

__all__ = [
    "DRAW",
    "DRAW_INDEXED",
    "MOVE",
    "Attachment",
    "Attribute",
    "Binding",
    "Bundle",
    "Bytes",
    "CommandEncoderBackend",
    "CompiledStage",
    "DeviceBackend",
    "GpuBackend",
    "Handle",
    "PassTargets",
    "RenderPassBackend",
    "ScalarKind",
    "ShaderProgram",
    "SurfaceBackend",
    "TextureRegion",
    "TextureSpec",
    "choose_adapter",
    "clear_by_drawing",
    "glsl_for_opengl",
    "spirv_for_wgpu",
    "take_step",
]

Handle: TypeAlias = Any
"""Whatever a backend returns for a resource. The frontend only hands it back."""

Bytes: TypeAlias = NDArray[np.uint8]
"""A flat, contiguous array, which is good only during the call unless the method says otherwise."""


def spirv_for_wgpu(
    pipeline: RenderPipeline,
    program: ShaderProgram,
    stage: CompiledStage,
    slots: Mapping[str, tuple[int, int]],
) -> bytes:
    """One of a program's stages as SPIR-V that wgpu reads, with the entry point `main`.

    `slots` has the group and binding of each `Binding.name`. A texture's sampler takes the next binding, and
    a texel buffer becomes a read-only storage buffer. Clip y is flipped, so front faces are clockwise.
    """
    from pearl.frontend.shaders.wgpu.lowering import lower

    return lower(stage, program.bindings, slots, has_depth=pipeline.depth_stencil is not None)


def _unwritten(backend: object, method: str, feature: str) -> NotImplementedError:
    """For a method that only a feature needs. The frontend never calls it on a device without that feature."""
    return NotImplementedError(f"{type(backend).__name__} needs {method}, or else declare {feature}=False")


class TextureSpec(NamedTuple):
    """A texture to make. `faces` is 1, or 6 for a cube, or the layers of a shaped texture."""

    label: str
    usage: TextureUsage
    format: GpuFormat
    width: int
    height: int
    mip_levels: int
    faces: int

    @property
    def plain_shape(self) -> TextureShape:
        """The shape of a texture that comes by `create_texture`."""
        return TextureShape.FLAT if self.faces == 1 else TextureShape.CUBE

    def mip_size(self, mip_level: int) -> tuple[int, int]:
        """The width and height of one level."""
        return max(1, self.width >> mip_level), max(1, self.height >> mip_level)


class TextureRegion(NamedTuple):
    """A rectangle, never empty, of one face of one level. Of a depth texture it is the whole level."""

    texture: Handle
    mip_level: int
    face: int
    rect: Rect


class Attachment(NamedTuple):
    """A 2D view, whose first level is drawn into. `clear` is four numbers, or one for depth."""

    view: Handle
    format: GpuFormat
    clear: tuple[float, ...] | None


class PassTargets(NamedTuple):
    """What a pass draws into. Clears cover `area` only, which is also the first scissor."""

    label: str
    colors: tuple[Attachment, ...]
    depth: Attachment | None
    width: int
    height: int
    area: Rect


@dataclass(eq=False)
class Bundle:
    """Checked `calls` to a pass, as (method, arguments): pipelines, bindings and draws, from no state.

    A backend may keep what it makes of them in `compiled`, and is handed each of those to `release`.
    """

    label: str
    color_formats: tuple[GpuFormat, ...] = ()
    calls: list[tuple[str, tuple[Any, ...]]] = field(default_factory=list)
    compiled: dict[Hashable, Handle] = field(default_factory=dict)

    def replay(self, render_pass: RenderPassBackend) -> None:
        """Make the calls."""
        for method, arguments in self.calls:
            getattr(render_pass, method)(*arguments)


class GpuBackend(ABC):
    """Makes devices. An entry point in the group `pearl.backends` names a subclass, made with `()`."""

    @abstractmethod
    def create_device(self, window: WindowSpec | None, adapter: str | int | None) -> DeviceBackend:
        """Make a device, and its window if one is asked for, or raise `BackendCreationError`.

        `choose_adapter` gives `adapter` its meaning.
        """

    def create_device_in(self, window: NativeWindow, adapter: str | int | None) -> DeviceBackend:
        """Make a device that presents into another library's window. Override it to offer that."""
        raise BackendCreationError(
            CreationFailure.PLATFORM_ERROR,
            f"{type(self).__name__} cannot present into a window that it did not make.",
            "Pass a WindowSpec, or choose another backend.",
        )


class DeviceBackend(ABC):
    """Makes and releases resources, all zeroed but for their data, even while a pass is open.

    `revision` says which of these interfaces the backend was written for. The features from `srgb_formats`
    on, and `execute_bundle`, came with 2. At 1 they count as missing, whatever `info` says, since a backend
    that wraps another passes on its `info`.
    """

    revision: int = 1
    info: DeviceInfo
    encoder: CommandEncoderBackend
    surface: SurfaceBackend | None

    @abstractmethod
    def create_buffer(self, label: str, usage: BufferUsage, size: int, data: Bytes | None) -> Handle:
        """Make a buffer without MAP_WRITE. `data` may be shorter than `size`; both divide by 4."""

    @abstractmethod
    def create_mapped_buffer(self, label: str, usage: BufferUsage, memory: Bytes) -> Handle:
        """Make a MAP_WRITE buffer that mirrors `memory`, which lives as long. Nothing else ever writes it."""

    @abstractmethod
    def flush_mapped(self, buffer: Handle, offset: int, size: int) -> None:
        """Make these bytes of the memory, or more, visible to later commands. Hot, and may come in a pass."""

    def quick_memory(self, buffer: Handle) -> memoryview | None:
        """The driver's own mapping of a mapped buffer, if bytes written there need no flush.

        Loose uniforms then bypass `memory`, so `flush_mapped` must copy no more than it is asked to.
        """
        return None

    @abstractmethod
    def create_texture(self, spec: TextureSpec, levels: Sequence[Bytes]) -> Handle:
        """Make a texture whose first levels, all their faces together, hold `levels`."""

    def create_shaped_texture(
        self, spec: TextureSpec, levels: Sequence[Bytes], shape: TextureShape, samples: int
    ) -> Handle:
        """As `create_texture`, for `texture_arrays`, `texture_3d` and `multisampling`."""
        raise _unwritten(self, "create_shaped_texture", "texture_arrays, texture_3d and multisampling")

    @abstractmethod
    def create_texture_view(self, texture: Handle, base_mip_level: int, mip_levels: int) -> Handle:
        """Make a view, which has the texture's shape."""

    def create_layer_view(self, texture: Handle, base_mip_level: int, mip_levels: int, layer: int) -> Handle:
        """Make a 2D view of a cube's face or an array's layer, for `layer_views`."""
        raise _unwritten(self, "create_layer_view", "layer_views")

    @abstractmethod
    def create_sampler(self, state: SamplerState) -> Handle:
        """Make a sampler, which clamps its third coordinate and does not compare."""

    def create_full_sampler(
        self, state: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> Handle:
        """Make any other sampler, for `texture_3d` and `comparison_samplers`."""
        raise _unwritten(self, "create_full_sampler", "texture_3d and comparison_samplers")

    @abstractmethod
    def create_pipeline(self, pipeline: RenderPipeline, program: ShaderProgram) -> Handle:
        """Make a pipeline. One without a depth state may be used in passes with and without depth."""

    @abstractmethod
    def release(self, handle: Handle) -> None:
        """Free a resource, fence or timestamp that the GPU has finished with. Views go before textures."""

    @abstractmethod
    def debug_messages(self) -> list[str]:
        """The driver's errors since the last call."""

    @abstractmethod
    def close(self) -> None:
        """Free the device, with its surface and window. Every handle has been released."""


class CommandEncoderBackend(ABC):
    """Carries out commands in call order. Buffer offsets and sizes divide by 4; texel rows are tight."""

    @abstractmethod
    def begin_pass(self, targets: PassTargets) -> RenderPassBackend:
        """Open a pass. Until it ends the encoder gets no call."""

    @abstractmethod
    def write_buffer(self, buffer: Handle, offset: int, data: Bytes) -> None:
        """Write bytes."""

    @abstractmethod
    def copy_buffer(self, source: Handle, source_offset: int, target: Handle, offset: int, size: int) -> None:
        """Copy bytes between two different buffers."""

    @abstractmethod
    def read_buffer(self, buffer: Handle, offset: int, size: int) -> Bytes:
        """Wait for earlier writes, and return a new array of the bytes of a COPY_SRC or MAP_READ buffer."""

    @abstractmethod
    def write_texture(self, region: TextureRegion, data: Bytes) -> None:
        """Write texels of a colour texture."""

    @abstractmethod
    def copy_buffer_to_texture(self, buffer: Handle, offset: int, region: TextureRegion) -> None:
        """Copy texels into a colour texture. The offset also divides by the texel's size."""

    @abstractmethod
    def copy_texture_to_buffer(self, region: TextureRegion, buffer: Handle, offset: int) -> None:
        """Copy texels out. Their total size divides by 4, but one row's need not."""

    @abstractmethod
    def copy_texture(self, source: TextureRegion, target: TextureRegion) -> None:
        """Copy between regions of one size and format, which are not in the same face of the same level.

        A stencil is copied with its depth. Lockstep also copies whole textures that have several samples.
        """

    @abstractmethod
    def read_texture(self, region: TextureRegion) -> Bytes:
        """Wait for earlier writes, and return a new array of the texels' bytes."""

    def generate_mipmaps(self, texture: Handle) -> None:
        """Fill each level by linear filtering of the one before, for `mipmap_generation`."""
        raise _unwritten(self, "generate_mipmaps", "mipmap_generation")

    def resolve(self, source: Handle, target: Handle) -> None:
        """Average a view's samples into the first level of another, for `multisampling`."""
        raise _unwritten(self, "resolve", "multisampling")

    def clear_stencil(self, view: Handle, area: Rect, value: int) -> None:
        """Fill part of the stencil of a view's first level, and keep its depth, for `stencil`."""
        raise _unwritten(self, "clear_stencil", "stencil")

    @abstractmethod
    def submit(self) -> Handle:
        """Send all commands so far to the GPU, and return a fence that follows them."""

    @abstractmethod
    def wait(self, fence: Handle, timeout: float | None) -> bool:
        """Wait at most `timeout` seconds, or for ever; say if the fence signalled. May come in a pass."""

    def write_timestamp(self) -> Handle:
        """Note the GPU's clock once the commands so far have finished."""
        raise _unwritten(self, "write_timestamp", "timer_queries")

    def read_timestamp(self, timestamp: Handle) -> int:
        """The noted time in nanoseconds. A fence that follows it has signalled."""
        raise _unwritten(self, "read_timestamp", "timer_queries")

    def push_debug_group(self, label: str) -> None:  # noqa: B027
        """Open a group, which may stay open across a `submit`. Override it if the driver has groups."""

    def pop_debug_group(self) -> None:  # noqa: B027
        """Close the innermost group."""


Step: TypeAlias = tuple[int, int, int, int]
"""`(MOVE, binding, offset, 0)`, `(DRAW, count, first, 0)` or `(DRAW_INDEXED, count, first, base_vertex)`."""
MOVE, DRAW, DRAW_INDEXED = range(3)
STEP_NUMBERS = 4


def take_step(backend: RenderPassBackend, step: Step) -> None:
    """Make one of the hot calls."""
    kind, number, start, base_vertex = step
    if kind == MOVE:
        backend.move_uniform_buffer(number, start)
    elif kind == DRAW:
        backend.draw(number, 1, start, 0)
    else:
        backend.draw_indexed(number, 1, start, base_vertex, 0)


class RenderPassBackend(ABC):
    """Takes the state and draws of one pass. No draw is empty.

    After `set_pipeline`, every binding that its shaders declare is bound again before the next draw.
    Vertex and index buffers stay bound, and may be set before any pipeline. `binding` is `Binding.index`.
    If another device is used in mid-pass, `set_pipeline` comes again before any of the hot calls.
    """

    __slots__ = ()

    @abstractmethod
    def set_pipeline(self, pipeline: Handle) -> None:
        """Use a pipeline."""

    @abstractmethod
    def bind_uniform_buffer(self, binding: int, buffer: Handle, offset: int, size: int) -> None:
        """Bind a block. `size` is the block's own, as reflected."""

    @abstractmethod
    def move_uniform_buffer(self, binding: int, offset: int) -> None:
        """Point a block, bound since the last `set_pipeline`, elsewhere in the same buffer. Hot."""

    @abstractmethod
    def bind_texel_buffer(self, binding: int, buffer: Handle, offset: int, size: int) -> None:
        """Bind a texel buffer. The offset is aligned as a uniform's is."""

    @abstractmethod
    def bind_texture(self, binding: int, view: Handle, sampler: Handle) -> None:
        """Bind a view and a sampler."""

    @abstractmethod
    def set_vertex_buffer(self, slot: int, buffer: Handle, offset: int, size: int) -> None:
        """Bind vertices."""

    @abstractmethod
    def set_index_buffer(self, buffer: Handle, offset: int, size: int, index_type: IndexType) -> None:
        """Bind indices."""

    @abstractmethod
    def set_scissor(self, rect: Rect) -> None:
        """Confine draws to a rectangle, which may be empty."""

    def set_viewport(self, rect: Rect) -> None:
        """Map clip space onto a rectangle of the target, for `viewport`."""
        raise _unwritten(self, "set_viewport", "viewport")

    def set_stencil_reference(self, reference: int) -> None:
        """Set the reference, which starts as 0 and outlives a change of pipeline, for `stencil`."""
        raise _unwritten(self, "set_stencil_reference", "stencil")

    def execute_bundle(self, bundle: Bundle) -> None:
        """Make a bundle's calls. After it the pipeline, the bindings and the buffers are all set again."""
        bundle.replay(self)

    @abstractmethod
    def draw(self, vertex_count: int, instance_count: int, first_vertex: int, first_instance: int) -> None:
        """Draw. Hot."""

    @abstractmethod
    def draw_indexed(
        self, index_count: int, instance_count: int, first_index: int, base_vertex: int, first_instance: int
    ) -> None:
        """Draw by indices. Hot."""

    def run_steps(self, steps: list[int]) -> None:
        """Make the calls that `take_step` would, from one flat list, which is then emptied.

        Override it only to save a Python call at each draw. The frontend then holds back moves and draws of one
        instance until it has another call for the pass, so another device may have had a turn since.
        """
        numbers = iter(steps)
        for step in zip(numbers, numbers, numbers, numbers, strict=True):
            take_step(self, step)

    def multi_draw(self, firsts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        """Serve both direct flavours, from contiguous arrays. Override it to offer either."""
        for first, count in zip(firsts.tolist(), counts.tolist(), strict=True):
            self.draw(count, 1, first, 0)

    def multi_draw_indexed(
        self, firsts: NDArray[np.int32], counts: NDArray[np.int32], base_vertices: NDArray[np.int32]
    ) -> None:
        """As `multi_draw`, by indices."""
        for first, count, base in zip(firsts.tolist(), counts.tolist(), base_vertices.tolist(), strict=True):
            self.draw_indexed(count, 1, first, base, 0)

    def draw_indirect(self, buffer: Handle, offset: int, draw_count: int) -> None:
        """Draw from 16-byte records."""
        raise _unwritten(self, "draw_indirect", "draw_indirect")

    def draw_indexed_indirect(self, buffer: Handle, offset: int, draw_count: int) -> None:
        """Draw from 20-byte records. Their first index counts from the start of the bound indices."""
        raise _unwritten(self, "draw_indexed_indirect", "draw_indirect")

    def push_debug_group(self, label: str) -> None:  # noqa: B027
        """Open a group. Override it if the driver has groups."""

    def pop_debug_group(self) -> None:  # noqa: B027
        """Close the innermost group."""

    @abstractmethod
    def end(self) -> None:
        """End the pass. Its groups are closed."""


class SurfaceBackend(ABC):
    """A window's frames. Calls come in the protocol's order, outside any pass."""

    window: SurfaceWindow
    present_modes: frozenset[PresentMode]

    @abstractmethod
    def configure(self, configuration: SurfaceConfiguration) -> None:
        """Set the size and present mode."""

    @abstractmethod
    def acquire(self) -> bool:
        """Take the next frame, or say that there is none now."""

    @abstractmethod
    def blit(self, view: Handle, width: int, height: int) -> None:
        """Stretch the first level, of this size, of a sampled RGBA8_UNORM view over the frame, unfiltered."""

    @abstractmethod
    def present(self) -> None:
        """Send the commands so far, and show the frame, which has had at least one blit."""
