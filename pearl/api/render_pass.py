"""A run of draws into one set of attachments."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from pearl.api.blocks import UniformValue
from pearl.api.formats import IndexType
from pearl.api.pipeline import CompiledRenderPipeline
from pearl.api.resources import BufferRange, Closeable, GpuResource, GpuSampler, Rect, ViewLike

Color: TypeAlias = Sequence[float]
"""Red, green, blue and alpha, as a shader would write them."""


@dataclass(frozen=True, slots=True)
class ColorAttachment:
    """A colour target. Without `clear` it keeps what it holds.

    When the pass closes, each texel of `resolve` gets the mean of that texel's samples in `view`.
    """

    view: ViewLike
    clear: Color | None = None
    resolve: ViewLike | None = None


@dataclass(frozen=True, slots=True)
class DepthAttachment:
    """A depth target. It keeps its depth without `clear`, and its stencil without `clear_stencil`."""

    view: ViewLike
    clear: float | None = None
    clear_stencil: int | None = None


@dataclass(frozen=True, slots=True)
class RenderPassDescriptor:
    """What a pass draws into. `area` bounds its clears and draws, and leaves the viewport as it is."""

    label: str
    colors: Sequence[ColorAttachment] = ()
    depth: DepthAttachment | None = None
    area: Rect | None = None


class IndexedDraw(NamedTuple):
    """One draw of `RenderPass.draw_multiple_indexed`. What it binds stays bound; None changes nothing."""

    index_count: int
    first_index: int = 0
    base_vertex: int = 0
    vertex_buffer: BufferRange | None = None
    index_buffer: BufferRange | None = None
    index_type: IndexType = IndexType.SHORT
    uniforms: Mapping[str, BufferRange] | None = None
    slot: int = 0


class DrawBundle(GpuResource):
    """Draws that were checked once, for `RenderPass.execute_bundle` to repeat. `draw_calls` counts them."""

    __slots__ = ()

    draw_calls: int


class DebugGroups:
    """Named, nested groups of commands, which the driver's debugging tools show."""

    __slots__ = ()

    @abstractmethod
    def push_debug_group(self, label: str) -> None:
        """Open a group."""

    @abstractmethod
    def pop_debug_group(self) -> None:
        """Close the innermost group."""

    @contextmanager
    def debug_group(self, label: str) -> Iterator[None]:
        """Put the commands of a `with` block in a group."""
        self.push_debug_group(label)
        try:
            yield
        finally:
            self.pop_debug_group()


class RenderPass(DebugGroups, Closeable):
    """Takes state and draws until it is closed. Uniforms and buffers outlive a change of pipeline."""

    __slots__ = ()

    label: str

    @abstractmethod
    def set_pipeline(self, pipeline: CompiledRenderPipeline) -> None:
        """Draw with a pipeline whose colour targets match the attachments in count and format."""

    @abstractmethod
    def set_uniform(
        self, name: str, value: BufferRange | ViewLike | UniformValue, sampler: GpuSampler | None = None
    ) -> None:
        """Give a block or texel buffer bytes, a sampler a texture and `sampler`, or a loose uniform numbers.

        A name that the pipeline lacks is kept for later pipelines.
        """

    @abstractmethod
    def set_vertex_buffer(self, slot: int, buffer: BufferRange) -> None:
        """Give the pipeline's vertex binding number `slot` its bytes."""

    @abstractmethod
    def set_index_buffer(self, buffer: BufferRange, index_type: IndexType) -> None:
        """Give the indexed draws their indices."""

    @abstractmethod
    def enable_scissor(self, x: int, y: int, width: int, height: int) -> None:
        """Confine draws to a rectangle, which must lie in the render area."""

    @abstractmethod
    def disable_scissor(self) -> None:
        """Let draws reach the whole render area again."""

    @abstractmethod
    def set_viewport(self, x: int, y: int, width: int, height: int) -> None:
        """Map clip space onto a rectangle of the target, which at first is all of it. Needs `viewport`."""

    @abstractmethod
    def set_stencil_reference(self, reference: int) -> None:
        """Set the byte that stencil tests compare and REPLACE stores. It starts as 0. Needs `stencil`."""

    @abstractmethod
    def execute_bundle(self, bundle: DrawBundle) -> None:
        """Repeat a bundle's draws, in this pass's scissor and viewport. The pass keeps its own state."""

    @abstractmethod
    def draw(
        self, vertex_count: int, instance_count: int = 1, first_vertex: int = 0, first_instance: int = 0
    ) -> None:
        """Draw consecutive vertices. A first instance needs the feature `non_zero_first_instance`."""

    @abstractmethod
    def draw_indexed(
        self,
        index_count: int,
        instance_count: int = 1,
        first_index: int = 0,
        base_vertex: int = 0,
        first_instance: int = 0,
    ) -> None:
        """Draw by indices, each raised by `base_vertex`. A first instance needs the feature, as in `draw`."""

    @abstractmethod
    def draw_multiple_indexed(self, draws: Iterable[IndexedDraw]) -> None:
        """Make several indexed draws, each with its own buffers and uniforms. Needs no feature."""

    @abstractmethod
    def multi_draw(self, draws: ArrayLike) -> None:
        """Draw rows of (first vertex, vertex count). Needs `multi_draw_direct_interleaved`."""

    @abstractmethod
    def multi_draw_indexed(self, draws: ArrayLike) -> None:
        """Draw rows of (first index, index count, base vertex). Needs `multi_draw_direct_interleaved`."""

    @abstractmethod
    def multi_draw_separate(self, first_vertices: ArrayLike, vertex_counts: ArrayLike) -> None:
        """Draw from parallel arrays. Needs `multi_draw_direct_separate`."""

    @abstractmethod
    def multi_draw_indexed_separate(
        self, first_indices: ArrayLike, index_counts: ArrayLike, base_vertices: ArrayLike
    ) -> None:
        """Draw by indices from parallel arrays. Needs `multi_draw_direct_separate`."""

    @abstractmethod
    def draw_indirect(self, commands: BufferRange, draw_count: int = 1) -> None:
        """Draw from 16-byte records: the four arguments of `draw`, in order, as 32-bit integers.

        Needs `draw_indirect`, and `multi_draw_indirect` for more than one record.
        """

    @abstractmethod
    def draw_indexed_indirect(self, commands: BufferRange, draw_count: int = 1) -> None:
        """Draw from 20-byte records: the five arguments of `draw_indexed`. Gated as `draw_indirect` is."""
