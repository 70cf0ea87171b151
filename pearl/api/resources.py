"""The things a device makes and a program closes: buffers, textures, samplers, fences and timers."""

from abc import ABC, abstractmethod
from enum import Enum, Flag, auto
from itertools import repeat
from typing import Any, ClassVar, NamedTuple, NoReturn, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pearl.api.formats import GpuFormat
from pearl.api.rules import Rule
from pearl.api.states import CompareOp

Data: TypeAlias = NDArray[Any] | bytes | bytearray | memoryview
"""Bulk data: a numpy array, read in C order, or anything else with the buffer protocol."""

_SHORTEST_RUN = 256


class BufferUsage(Flag):
    """What a buffer may be used for. Only the CPU writes a MAP_WRITE buffer, so it cannot be a COPY_DST."""

    MAP_READ = auto()
    MAP_WRITE = auto()
    HINT_CLIENT_STORAGE = auto()
    COPY_DST = auto()
    COPY_SRC = auto()
    VERTEX = auto()
    INDEX = auto()
    UNIFORM = auto()
    UNIFORM_TEXEL_BUFFER = auto()
    INDIRECT_PARAMETERS = auto()


class TextureUsage(Flag):
    """What a texture may be used for. CUBEMAP_COMPATIBLE makes it a cube: faces +X, -X, +Y, -Y, +Z, -Z."""

    COPY_DST = auto()
    COPY_SRC = auto()
    TEXTURE_BINDING = auto()
    RENDER_ATTACHMENT = auto()
    CUBEMAP_COMPATIBLE = auto()


class TextureShape(Enum):
    """How a texture's layers belong together. The value is what follows `sampler` in GLSL."""

    FLAT = "2D"
    CUBE = "Cube"
    ARRAY = "2DArray"
    VOLUME = "3D"

    def mip_layers(self, layers: int, mip_level: int) -> int:
        """How many layers a level has, if level 0 has `layers`. Only a volume's are halved."""
        return max(1, layers >> mip_level) if self is TextureShape.VOLUME else layers


class AddressMode(Enum):
    """What a sampler reads outside 0..1. MIRRORED_REPEAT needs the feature `mirrored_addressing`."""

    REPEAT = auto()
    CLAMP_TO_EDGE = auto()
    MIRRORED_REPEAT = auto()


class FilterMode(Enum):
    """How a sampler reads between texels."""

    NEAREST = auto()
    LINEAR = auto()


class Rect(NamedTuple):
    """A rectangle of texels. Row 0 is where clip y is -1, which is the bottom of the picture."""

    x: int
    y: int
    width: int
    height: int


class Closeable(ABC):
    """Something that ends with `close()` or at the end of a `with` block. Closing twice does nothing."""

    __slots__ = ()

    @abstractmethod
    def close(self) -> None:
        """End this object's life."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        # A copy would share the driver's object, and closing both would free it twice.
        raise TypeError(f"{self!r} cannot be copied or pickled")


class GpuResource(Closeable):
    """Something a device made. It may be closed while commands that use it are in flight."""

    __slots__ = ()

    label: str
    closed: bool


class GpuBufferSlice(NamedTuple):
    """`size` bytes of a buffer, from `offset`. It is checked where it is used."""

    buffer: "GpuBuffer"
    offset: int
    size: int

    def slice(self, offset: int = 0, size: int | None = None) -> "GpuBufferSlice":
        """A part of this slice; by default all that follows `offset`."""
        size = self.size - offset if size is None else size
        if offset < 0 or not 0 <= size <= self.size - offset:
            # What lies beyond may be in the buffer, where no later check would see that it is another's.
            label = self.buffer.label
            raise Rule.BUFFER_RANGE.error("slice", label=label, offset=offset, size=size, limit=self.size)
        return GpuBufferSlice(self.buffer, self.offset + offset, size)

    def split(self, size: int, stride: int) -> "list[GpuBufferSlice]":
        """A slice of `size` bytes at every `stride` bytes of this one, for as long as they fit."""
        if stride < 1:
            raise Rule.ARGUMENT_RANGE.error("split", name="stride", value=stride, least=1, most=self.size)
        offsets = range(self.offset, self.offset + self.size - size + 1, stride)
        kind = GpuBufferSlice if len(offsets) < _SHORTEST_RUN else RunSlice.of(offsets)
        # This skips the named tuple's constructor, which is written in Python and would double the cost.
        return list(map(tuple.__new__, repeat(kind), zip(repeat(self.buffer), offsets, repeat(size))))


class RunSlice(GpuBufferSlice):
    """A slice from a long `split`. Each split has a subclass of its own, so a pass can check them all at once."""

    __slots__ = ()
    offsets: ClassVar[range]

    @staticmethod
    def of(offsets: range) -> "type[RunSlice]":
        """The class of one split's slices."""
        return type(GpuBufferSlice.__name__, (RunSlice,), {"__slots__": (), "offsets": offsets})

    # A slice that is made from one of these is not of the run.
    def __new__(cls, *fields: Any, **named: Any) -> Any:
        return GpuBufferSlice(*fields, **named)

    _make = GpuBufferSlice._make  # type: ignore[assignment]


class MappedView(Closeable):
    """A slice of a buffer as the numpy bytes `data`. It may stay open while the GPU uses the buffer.

    The GPU sees what was written once it is flushed, which `write` and `close` also do. Flush before the
    command that reads the bytes, and leave them alone until that command's submit has finished.
    """

    __slots__ = ()

    slice: GpuBufferSlice
    data: NDArray[np.uint8]

    @abstractmethod
    def write(self, offset: int, data: Data) -> None:
        """Copy `data` to `offset` in this view, and flush it."""

    @abstractmethod
    def flush(self, offset: int = 0, size: int | None = None) -> None:
        """Hand a range of this view to the GPU; by default all that follows `offset`."""


class GpuBuffer(GpuResource):
    """`size` bytes of GPU memory."""

    __slots__ = ()

    usage: BufferUsage
    size: int

    def slice(self, offset: int = 0, size: int | None = None) -> GpuBufferSlice:
        """A part of this buffer; by default all that follows `offset`."""
        return GpuBufferSlice(self, offset, self.size - offset if size is None else size)

    @abstractmethod
    def map(self, offset: int = 0, size: int | None = None) -> MappedView:
        """Open a range of a MAP_WRITE buffer for writing, at any time, or of a MAP_READ one for reading.

        Reading waits for the GPU and gives a read-only copy.
        """


BufferRange: TypeAlias = GpuBuffer | GpuBufferSlice
"""A slice, or a buffer that stands for the whole of itself."""


class GpuTexture(GpuResource):
    """An image with mip levels. Where a view is wanted, it stands for a view of all of them.

    `layers` counts a cube's faces, an array's layers or a 3D texture's slices, and `samples` a texel's.
    """

    __slots__ = ()

    usage: TextureUsage
    format: GpuFormat
    width: int
    height: int
    mip_levels: int
    shape: TextureShape
    layers: int
    samples: int

    @property
    def faces(self) -> int:
        """Six for a cube, and otherwise one."""
        return 6 if TextureUsage.CUBEMAP_COMPATIBLE in self.usage else 1

    def mip_size(self, mip_level: int) -> tuple[int, int]:
        """The width and height of one level."""
        return max(1, self.width >> mip_level), max(1, self.height >> mip_level)


class GpuTextureView(GpuResource):
    """A run of a texture's mip levels. As an attachment it is the first of them.

    With a `layer`, it is a 2D view of that face or layer alone.
    """

    __slots__ = ()

    texture: GpuTexture
    base_mip_level: int
    mip_levels: int
    layer: int | None

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the first level."""
        return self.texture.mip_size(self.base_mip_level)


ViewLike: TypeAlias = GpuTexture | GpuTextureView
"""A view, or a texture that stands for a view of all its levels."""


class SamplerState(NamedTuple):
    """How a sampler reads. With `mipmaps` it blends the two nearest levels; without, it reads the first."""

    address_u: AddressMode
    address_v: AddressMode
    min_filter: FilterMode
    mag_filter: FilterMode
    mipmaps: bool
    max_anisotropy: int


class GpuSampler(GpuResource):
    """An immutable way to read textures, bound beside one in each draw."""

    __slots__ = ()

    state: SamplerState
    address_w: AddressMode
    compare: CompareOp | None


class GpuFence(GpuResource):
    """A mark among the commands, which signals when the GPU has finished all before it."""

    __slots__ = ()

    @abstractmethod
    def wait(self, timeout: float | None = None) -> bool:
        """Wait at most `timeout` seconds, or for ever, and say whether the fence has signalled."""

    @property
    def signalled(self) -> bool:
        """Whether the GPU has passed the fence, without waiting."""
        return self.wait(0)


class GpuTimerQuery(GpuResource):
    """The GPU's time for the commands between `CommandEncoder.begin_timer` and `end`."""

    __slots__ = ()

    @abstractmethod
    def end(self) -> None:
        """Stop timing. No pass may be open."""

    @abstractmethod
    def nanoseconds(self, *, wait: bool = False) -> int | None:
        """The time taken, or None while the GPU has not got that far. No pass may be open."""
