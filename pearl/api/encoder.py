"""A device's one stream of commands, and the scratch memory that lasts for one submit."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pearl.api.render_pass import (
    Color,
    ColorAttachment,
    DebugGroups,
    DepthAttachment,
    RenderPass,
    RenderPassDescriptor,
)
from pearl.api.resources import (
    BufferRange,
    Data,
    GpuBufferSlice,
    GpuFence,
    GpuTexture,
    GpuTimerQuery,
    MappedView,
    Rect,
    ViewLike,
)


class TransientMemory(ABC):
    """Scratch slices for any use that reads a buffer, good until the next `CommandEncoder.submit`.

    They may be taken and written while a pass is open. The default alignment suits uniforms.
    """

    @abstractmethod
    def upload(self, data: Data, alignment: int | None = None) -> GpuBufferSlice:
        """Copy `data` into a new slice."""

    @abstractmethod
    def allocate(self, size: int, alignment: int | None = None) -> MappedView:
        """Map a new slice, to be filled in place. Close the view before drawing from its `slice`."""


class CommandEncoder(DebugGroups, ABC):
    """Records commands, which take effect in call order. While a pass is open, only the pass takes any.

    Texel data has tight rows, row 0 first. A `region` defaults to the whole mip level.
    `layer` picks a layer of an array or a slice of a 3D texture; `face` is its name for a cube.
    """

    transient_memory: TransientMemory
    submit_count: int

    @abstractmethod
    def create_render_pass(self, descriptor: RenderPassDescriptor) -> RenderPass:
        """Open a pass. Close it, or use `with`."""

    def render_pass(
        self,
        label: str,
        color: ViewLike | None,
        depth: ViewLike | None = None,
        *,
        clear_color: Color | None = None,
        clear_depth: float | None = None,
        area: Rect | None = None,
        clear_stencil: int | None = None,
        resolve: ViewLike | None = None,
    ) -> RenderPass:
        """Open a pass with at most one colour attachment."""
        return self.create_render_pass(
            RenderPassDescriptor(
                label,
                () if color is None else (ColorAttachment(color, clear_color, resolve),),
                None if depth is None else DepthAttachment(depth, clear_depth, clear_stencil),
                area,
            )
        )

    def clear_color_texture(self, target: ViewLike, color: Color, region: Rect | None = None) -> None:
        """Fill a colour attachment, or a region of it."""
        self.render_pass("clear colour", target, clear_color=color, area=region).close()

    def clear_depth_texture(self, target: ViewLike, depth: float = 0.0, region: Rect | None = None) -> None:
        """Fill a depth attachment, or a region of it."""
        self.render_pass("clear depth", None, target, clear_depth=depth, area=region).close()

    @abstractmethod
    def write_to_buffer(self, destination: BufferRange, data: Data) -> None:
        """Write at the start of a slice. Its offset, and a size short of the buffer's end, divide by 4."""

    @abstractmethod
    def copy_to_buffer(self, source: BufferRange, destination: BufferRange) -> None:
        """Copy all of `source` to the start of `destination`, in another buffer. Aligned as a write is."""

    @abstractmethod
    def read_buffer(self, source: BufferRange) -> NDArray[np.uint8]:
        """Wait for the GPU and return the bytes of a COPY_SRC or MAP_READ buffer."""

    @abstractmethod
    def write_to_texture(
        self,
        texture: GpuTexture,
        data: Data,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> None:
        """Replace texels."""

    @abstractmethod
    def copy_buffer_to_texture(
        self,
        source: BufferRange,
        texture: GpuTexture,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> None:
        """Replace texels from the start of a slice."""

    @abstractmethod
    def copy_texture_to_buffer(
        self,
        texture: GpuTexture,
        destination: BufferRange,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> None:
        """Copy texels to the start of a slice. With a fence and `map`, this reads back without a stall."""

    @abstractmethod
    def copy_texture_to_texture(
        self,
        source: GpuTexture,
        destination: GpuTexture,
        *,
        region: Rect | None = None,
        to: tuple[int, int] = (0, 0),
        source_mip_level: int = 0,
        source_face: int = 0,
        source_layer: int = 0,
        destination_mip_level: int = 0,
        destination_face: int = 0,
        destination_layer: int = 0,
    ) -> None:
        """Copy a region of `source` to the place `to` in another texture of the same format."""

    @abstractmethod
    def read_texture(
        self,
        texture: GpuTexture,
        *,
        mip_level: int = 0,
        face: int = 0,
        layer: int = 0,
        region: Rect | None = None,
    ) -> NDArray[Any]:
        """Wait for the GPU and return texels as [row, column, channel]. `[::-1]` puts the top row first."""

    @abstractmethod
    def generate_mipmaps(self, texture: GpuTexture) -> None:
        """Fill each level after the first by halving the one before. Needs `mipmap_generation`."""

    @abstractmethod
    def create_fence(self) -> GpuFence:
        """Mark this point among the commands."""

    @abstractmethod
    def begin_timer(self, label: str) -> GpuTimerQuery:
        """Start timing commands on the GPU. Timers may overlap. Needs `DeviceInfo.timer_queries`."""

    @abstractmethod
    def submit(self) -> None:
        """End a frame: send its commands, and wait until at most two submits are in flight.

        Transient memory expires, and what was closed in the frames that have finished is released.
        """
