"""One pass: its target, its clears, and what bounds its draws."""

import numpy as np

from pearl.api import Rect
from pearl.backends.call_loop import LEAST_NUMBERS, Calls, by_kind
from pearl.backends.opengl.bundles import GlBundle
from pearl.backends.opengl.constants import (
    GL_DRAW_FRAMEBUFFER,
    GL_FRAMEBUFFER_SRGB,
    GL_R8,
    GL_TEXTURE_BUFFER,
    GL_UNIFORM_BUFFER,
)
from pearl.backends.opengl.drawing import GlDrawing
from pearl.backends.opengl.images import Image, Images
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.textures import GlSampler, GlTextureView
from pearl.backends.opengl.vertex_arrays import VertexArrays
from pearl.frontend.backend import DRAW, MOVE, STEP_NUMBERS, Bundle, PassTargets


class GlRenderPass(GlDrawing):
    """Draws into a framebuffer, which it binds again whenever a view that copies has used another."""

    def __init__(self, state: GlState, images: Images, arrays: VertexArrays, targets: PassTargets) -> None:
        state.use()
        super().__init__(state, images, arrays, 0)
        attachments = [each for each in (*targets.colors, targets.depth) if each is not None]
        for each in attachments:
            each.view.texture.version += 1
        self._framebuffer = images.framebuffer(*(Image.of(each.view) for each in attachments))
        self._scissor = targets.area
        state.push_debug_group(targets.label)
        self._bind_target()
        state.set(self._gl.Viewport, 0, 0, targets.width, targets.height)
        for index, each in enumerate(attachments):
            if each.clear is not None:
                images.clear(index, each.format, each.clear)

    def _bind_target(self) -> None:
        self._state.set_at(self._gl.BindFramebuffer, GL_DRAW_FRAMEBUFFER, self._framebuffer)
        self._state.set(self._gl.Scissor, *self._scissor)
        self._state.toggle(GL_FRAMEBUFFER_SRGB, True)

    def bind_texture(self, binding: int, view: GlTextureView, sampler: GlSampler) -> None:
        super().bind_texture(binding, view, sampler)
        if view.copy is not None:
            self._bind_target()
            self._stale = self._pipeline_stale = True

    def set_scissor(self, rect: Rect) -> None:
        self._scissor = rect
        self._state.set(self._state.use().Scissor, *rect)

    def set_viewport(self, rect: Rect) -> None:
        self._state.set(self._state.use().Viewport, *rect)

    def set_stencil_reference(self, reference: int) -> None:
        self._stencil_reference = reference
        self._stale = self._pipeline_stale = True

    def run_steps(self, steps: list[int]) -> None:
        gl = self._state.use()
        if len(steps) < LEAST_NUMBERS:
            super().run_steps(steps)
            return
        if self._stale:
            self._apply_state()
        calls = Calls(len(steps) // STEP_NUMBERS)
        for kind, places, (numbers, starts, bases) in by_kind(steps):
            if kind == MOVE:
                for binding in np.flatnonzero(np.bincount(numbers)).tolist():
                    block, offsets = self._blocks[binding], starts[own := numbers == binding]
                    bound = GL_UNIFORM_BUFFER, block.point, block.buffer.name, offsets, block.size
                    calls.put(places[own], gl.address("BindBufferRange"), *bound)
                    block.offset = int(offsets[-1])
            elif kind == DRAW:
                calls.put(places, gl.address("DrawArrays"), self._mode, starts, numbers)
            else:
                indices = self._index_type, self._index_start + starts * self._index_size
                calls.put(places, gl.address("DrawElementsBaseVertex"), self._mode, numbers, *indices, bases)
        calls.run()

    def execute_bundle(self, bundle: Bundle) -> None:
        self._state.use()
        key = self._stencil_reference
        if key not in bundle.compiled:
            bundle.compiled[key] = GlBundle(self._state, self._images, bundle, self._stencil_reference)
        compiled: GlBundle = bundle.compiled[key]
        for view in compiled.copied_views:
            self._images.sampled_name(view)
        self._bind_target()
        compiled.run(self._state)
        self._texel_textures |= compiled.texel_textures
        self._points.clear()

    def push_debug_group(self, label: str) -> None:
        self._state.push_debug_group(label)

    def pop_debug_group(self) -> None:
        self._state.pop_debug_group()

    def end(self) -> None:
        self._state.use()
        self._state.pop_debug_group()
        for name in self._texel_textures:  # It would keep its buffer's memory from being freed.
            self._state.edit_texture(GL_TEXTURE_BUFFER, name)
            self._gl.TexBuffer(GL_TEXTURE_BUFFER, GL_R8, 0)
        for buffer in self._scratch_buffers:
            self._arrays.release(buffer)
        self._state.context.end_pass()
