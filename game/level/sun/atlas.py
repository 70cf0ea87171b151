"""The depth texture that holds a view's shadow maps side by side."""

import itertools
from collections.abc import Sequence

from game.level.sun.cascades import Cascade
from pearl.api import GpuDevice, GpuFormat, GpuTexture, Rect, TextureUsage

_DRAWN_AND_READ = TextureUsage.RENDER_ATTACHMENT | TextureUsage.TEXTURE_BINDING
_USAGE = _DRAWN_AND_READ | TextureUsage.COPY_SRC | TextureUsage.COPY_DST


def lay_out(cascades: Sequence[Cascade]) -> tuple[tuple[int, int], list[Rect]]:
    """The size of a texture for these, and the place of each."""
    *starts, width = 0, *itertools.accumulate(each.room[0] for each in cascades)
    places = [Rect(start, 0, *each.size) for each, start in zip(cascades, starts, strict=True)]
    return (width, max(each.room[1] for each in cascades)), places


class Atlas:
    """A texture that is made when it is first needed, and again when its size changes."""

    def __init__(self, device: GpuDevice, label: str) -> None:
        self._device, self._label = device, label
        self._texture: GpuTexture | None = None

    def of_size(self, size: tuple[int, int]) -> GpuTexture:
        """The texture."""
        if self._texture is None or (self._texture.width, self._texture.height) != size:
            self.close()
            self._texture = self._device.create_texture(self._label, _USAGE, GpuFormat.D32_FLOAT, *size)
        return self._texture

    def close(self) -> None:
        """Release it."""
        if self._texture:
            self._texture.close()
            self._texture = None
