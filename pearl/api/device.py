"""The device, which makes everything else."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pearl.api.encoder import CommandEncoder
from pearl.api.formats import GpuFormat
from pearl.api.info import DeviceInfo
from pearl.api.pipeline import CompiledRenderPipeline, PreparedPipeline, RenderPipeline
from pearl.api.render_pass import DrawBundle, RenderPass
from pearl.api.resources import (
    AddressMode,
    BufferUsage,
    Closeable,
    Data,
    FilterMode,
    GpuBuffer,
    GpuResource,
    GpuSampler,
    GpuTexture,
    GpuTextureView,
    TextureUsage,
)
from pearl.api.shaders import Glsl, ShaderSource
from pearl.api.states import CompareOp
from pearl.api.surface import GpuSurface


@dataclass(frozen=True, slots=True)
class DeviceStatistics:
    """Totals since a device was made, as of its last closed pass. A multi-draw is one draw call."""

    draw_calls: int
    render_passes: int
    submits: int


class GpuDevice(Closeable):
    """One GPU, used from the thread that made it. Closing it closes all that it made.

    Resources start zeroed, and can be made at any time, even with their data while a pass is open.
    """

    info: DeviceInfo
    strict: bool
    closed: bool

    @property
    @abstractmethod
    def surface(self) -> GpuSurface:
        """The surface of the window that the device was made with."""

    @property
    @abstractmethod
    def statistics(self) -> DeviceStatistics:
        """How much has been drawn."""

    @abstractmethod
    def live_resources(self) -> list[GpuResource]:
        """What the program has made and not yet closed, oldest first."""

    @abstractmethod
    def debug_messages(self) -> list[str]:
        """Errors that the driver has reported since the last call. Any is a fault in Pearl or the driver."""

    @abstractmethod
    def create_command_encoder(self) -> CommandEncoder:
        """The device's encoder: the same one every time."""

    @abstractmethod
    def create_buffer(
        self, label: str, usage: BufferUsage, size: int | None = None, *, data: Data | None = None
    ) -> GpuBuffer:
        """Make a buffer that starts with `data`. `size` defaults to the data's."""

    @abstractmethod
    def create_texture(
        self,
        label: str,
        usage: TextureUsage,
        format: GpuFormat,
        width: int,
        height: int,
        *,
        mip_levels: int = 1,
        data: Data | Sequence[Data] | None = None,
        layers: int | None = None,
        depth: int | None = None,
        samples: int = 1,
    ) -> GpuTexture:
        """Make a texture. `layers` makes it a 2D array, `depth` a 3D texture, and `samples=4` multisampled.

        `data` is level 0, from which the other levels are generated where they can be, or a list of the
        first levels. A level holds its faces, layers or slices one after another.
        """

    @abstractmethod
    def create_texture_view(
        self,
        texture: GpuTexture,
        base_mip_level: int = 0,
        mip_levels: int | None = None,
        *,
        face: int | None = None,
        layer: int | None = None,
    ) -> GpuTextureView:
        """View some of a texture's levels; by default all from `base_mip_level`.

        A cube's `face` or an array's `layer` makes it a 2D view, which can be drawn into.
        """

    @abstractmethod
    def create_sampler(
        self,
        address_u: AddressMode = AddressMode.CLAMP_TO_EDGE,
        address_v: AddressMode = AddressMode.CLAMP_TO_EDGE,
        min_filter: FilterMode = FilterMode.NEAREST,
        mag_filter: FilterMode = FilterMode.NEAREST,
        *,
        mipmaps: bool = False,
        max_anisotropy: int = 1,
        address_w: AddressMode = AddressMode.CLAMP_TO_EDGE,
        compare: CompareOp | None = None,
    ) -> GpuSampler:
        """Make a sampler. Anisotropy needs both filters linear, and mipmaps.

        With `compare` it serves a shadow sampler, which gives 1 where the shader's depth passes against
        the texel's, and otherwise 0. LINEAR filters blend those answers. Only 3D textures use `address_w`.
        """

    @abstractmethod
    def create_draw_bundle(self, label: str, draw: Callable[[RenderPass], object]) -> DrawBundle:
        """Call `draw` once, with a pass that draws nothing, and keep what it asks for. No pass may be open.

        A replay reads buffers and textures as they are then. Transient memory that `draw` takes lasts as
        long as the bundle.
        """

    @abstractmethod
    def prepare_pipeline(
        self, pipeline: RenderPipeline, shader_source: ShaderSource | None = None
    ) -> PreparedPipeline:
        """Do the half of compiling that needs no driver. Only this method may run on any thread."""

    @abstractmethod
    def compile_pipeline(
        self, pipeline: RenderPipeline | PreparedPipeline, shader_source: ShaderSource | None = None
    ) -> CompiledRenderPipeline:
        """Make a pipeline ready to draw with, or raise `ShaderError`. Inline shaders need no source."""

    def compile_glsl(
        self,
        vertex: str | Glsl,
        fragment: str | Glsl,
        *,
        shader_source: ShaderSource | None = None,
        per_instance: Iterable[str] = (),
        depth_zero_to_one: bool = False,
        **fields: Any,
    ) -> CompiledRenderPipeline:
        """Make a pipeline of two shaders as they are written for OpenGL, or raise `ShaderError`.

        `fields` are `RenderPipeline`'s. Unless they say otherwise, nothing is culled, each output has an
        RGBA8_UNORM target, and the inputs are interleaved in one buffer, in 32 bits; those named in
        `per_instance` are in the next. Clip depth is OpenGL's -1..1, unless `depth_zero_to_one`.
        `shader_source` finds includes.
        """
        raise NotImplementedError  # Not abstract, so that a subclass from before it can still be made.
