"""The backend's device: a context, and the making and releasing of what lives in it."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack

from pearl.api import AddressMode, BufferUsage, CompareOp, RenderPipeline, SamplerState, TextureShape
from pearl.backends.canvas import Canvas
from pearl.backends.opengl.capabilities import device_info
from pearl.backends.opengl.context import GlContext, current
from pearl.backends.opengl.encoder import GlEncoder
from pearl.backends.opengl.images import Images
from pearl.backends.opengl.pipeline import GlPipeline
from pearl.backends.opengl.resources import GlBuffer
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.surface import GlSurface
from pearl.backends.opengl.textures import GlSampler, GlTexture, GlTextureView
from pearl.backends.opengl.vertex_arrays import VertexArrays
from pearl.frontend.backend import Bytes, DeviceBackend, Handle, ShaderProgram, TextureSpec

_log = logging.getLogger(__name__)


class GlDevice(DeviceBackend):
    """One context, which is current while this is made. `cleanup` frees it, and then its window."""

    revision = 2

    def __init__(self, context: GlContext, canvas: Canvas | None) -> None:
        self.context = context
        self.cleanup = ExitStack()
        self.state = GlState(context)
        self._images = Images(self.state)
        self._arrays = VertexArrays(self.state)
        self.info = device_info(context, self.state.can)
        self._doubts_anisotropy = self.info.hints.anisotropy_has_known_issues
        self.encoder = GlEncoder(self.state, self._images, self._arrays, self.info)
        self.surface = None if canvas is None else GlSurface(self.state, self._images, canvas)
        # moderngl asks for limits that the context may not have.
        self.state.take_messages()

    @current
    def create_buffer(self, label: str, usage: BufferUsage, size: int, data: Bytes | None) -> GlBuffer:
        buffer = GlBuffer(self.state, label, usage, size)
        if data is not None:
            buffer.write(self.state, 0, data.data)
        return buffer

    @current
    def create_mapped_buffer(self, label: str, usage: BufferUsage, memory: Bytes) -> GlBuffer:
        return GlBuffer(self.state, label, usage, len(memory), memory)

    def quick_memory(self, buffer: GlBuffer) -> memoryview | None:
        return buffer.mapping

    def flush_mapped(self, buffer: GlBuffer, offset: int, size: int) -> None:
        end = offset + size
        if buffer.mapping is not None:
            buffer.mapping[offset:end] = buffer.memory[offset:end]
            return
        with self.context.borrowed():
            buffer.write(self.state, offset, buffer.memory[offset:end])

    def create_texture(self, spec: TextureSpec, levels: Sequence[Bytes]) -> GlTexture:
        return self.create_shaped_texture(spec, levels, spec.plain_shape, 1)

    @current
    def create_shaped_texture(
        self, spec: TextureSpec, levels: Sequence[Bytes], shape: TextureShape, samples: int
    ) -> GlTexture:
        return GlTexture(self.state, spec, levels, shape, samples)

    def create_texture_view(self, texture: GlTexture, base_mip_level: int, mip_levels: int) -> GlTextureView:
        return GlTextureView(texture, base_mip_level, mip_levels)

    def create_layer_view(
        self, texture: GlTexture, base_mip_level: int, mip_levels: int, layer: int
    ) -> GlTextureView:
        return GlTextureView(texture, base_mip_level, mip_levels, layer)

    def create_sampler(self, state: SamplerState) -> GlSampler:
        return self.create_full_sampler(state, AddressMode.CLAMP_TO_EDGE, None)

    @current
    def create_full_sampler(
        self, state: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> GlSampler:
        if state.max_anisotropy > 1 and self._doubts_anisotropy:
            self._doubts_anisotropy = False
            _log.warning(
                "AMD's OpenGL has known faults in anisotropic filtering. If you see any, use Vulkan."
            )
        return GlSampler(self.state, state, address_w, compare)

    @current
    def create_pipeline(self, pipeline: RenderPipeline, program: ShaderProgram) -> GlPipeline:
        return GlPipeline(self.state, pipeline, program)

    @current
    def release(self, handle: Handle) -> None:
        if isinstance(handle, GlBuffer):
            self._arrays.release(handle)
        elif isinstance(handle, GlTexture):
            self._images.release(handle)
        elif isinstance(handle, GlTextureView) and handle.copy is not None:
            self._images.release(handle.copy)
        else:
            handle.release(self.state)

    @current
    def debug_messages(self) -> list[str]:
        return self.state.take_messages()

    def close(self) -> None:
        self.cleanup.close()
