"""RenderTarget: a colour texture, with or without depth, to draw into and read back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pearl.api import Color, GpuDevice, GpuFormat, GpuTexture, RenderPass, TextureUsage
from pearl.api.arguments import wrong_type
from pearl.api.resources import Closeable

if TYPE_CHECKING:
    from PIL.Image import Image

_USAGE = (
    TextureUsage.RENDER_ATTACHMENT
    | TextureUsage.TEXTURE_BINDING
    | TextureUsage.COPY_SRC
    | TextureUsage.COPY_DST
)


class RenderTarget(Closeable):
    """The textures `color` and `depth` (None without one). Both can be drawn into, sampled and copied."""

    def __init__(
        self,
        device: GpuDevice,
        label: str,
        width: int,
        height: int,
        *,
        format: GpuFormat = GpuFormat.RGBA8_UNORM,
        depth: bool = True,
    ) -> None:
        if not isinstance(device, GpuDevice):
            raise wrong_type("RenderTarget", "device", device, "a GpuDevice")
        self.label = label
        self._device = device
        self._encoder = device.create_command_encoder()
        self.color, self.depth = self._create_textures(width, height, format, depth)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height."""
        return self.color.width, self.color.height

    def resize(self, width: int, height: int) -> None:
        """Replace the textures with zeroed ones, unless the size is the same. A failure changes nothing."""
        if (width, height) != self.size:
            textures = self._create_textures(width, height, self.color.format, self.depth is not None)
            self.close()
            self.color, self.depth = textures

    def render_pass(
        self, label: str, *, clear_color: Color | None = None, clear_depth: float | None = None
    ) -> RenderPass:
        """Open a pass on this target. What is not cleared is kept; depth 0 is the farthest."""
        return self._encoder.render_pass(
            label, self.color, self.depth, clear_color=clear_color, clear_depth=clear_depth
        )

    def clear(self, color: Color = (0, 0, 0, 0), depth: float = 0.0) -> None:
        """Fill both textures."""
        self.render_pass(f"clear {self.label}", clear_color=color, clear_depth=depth).close()

    def read_pixels(self, *, upright: bool = True) -> NDArray[Any]:
        """Wait for the GPU and return the colours as [row, column, channel], top row first if `upright`."""
        rows = self._encoder.read_texture(self.color)
        return np.ascontiguousarray(rows[::-1]) if upright else rows

    def read_depth(self) -> NDArray[np.float32]:
        """Wait for the GPU and return the depths upright: [row, column], the top row first."""
        if self.depth is None:
            raise ValueError(f'target "{self.label}" was made without depth')
        return np.ascontiguousarray(self._encoder.read_texture(self.depth)[::-1, :, 0])

    def to_image(self) -> Image:
        """Wait for the GPU and return an RGBA8_UNORM target as a Pillow image."""
        from PIL.Image import fromarray

        if self.color.format is not GpuFormat.RGBA8_UNORM:
            raise ValueError(f'target "{self.label}" is {self.color.format.name}. Use read_pixels for it.')
        return fromarray(self.read_pixels())

    def close(self) -> None:
        self.color.close()
        if self.depth is not None:
            self.depth.close()

    def _create_textures(
        self, width: int, height: int, format: GpuFormat, depth: bool
    ) -> tuple[GpuTexture, GpuTexture | None]:
        create = self._device.create_texture
        color = create(self.label, _USAGE, format, width, height)
        if not depth:
            return color, None
        try:
            return color, create(f"{self.label} depth", _USAGE, GpuFormat.D32_FLOAT, width, height)
        except BaseException:
            color.close()
            raise
