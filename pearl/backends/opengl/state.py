"""A shadow of a context's state, which spares the driver every call that would change nothing."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from copy import copy
from typing import Any

from pearl.api import DeviceLostError, GpuOutOfMemoryError
from pearl.backends.opengl.capabilities import Capabilities
from pearl.backends.opengl.constants import (
    GL_BLEND,
    GL_CONTEXT_LOST,
    GL_DEBUG_SOURCE_APPLICATION,
    GL_DITHER,
    GL_FIRST_VERTEX_CONVENTION,
    GL_LOWER_LEFT,
    GL_OUT_OF_MEMORY,
    GL_PACK_ALIGNMENT,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_SCISSOR_TEST,
    GL_TEXTURE0,
    GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_UNPACK_ALIGNMENT,
    GL_ZERO_TO_ONE,
)
from pearl.backends.opengl.context import GlContext
from pearl.backends.opengl.functions import Functions, generate

# Uploads bind here, past the units of any draw, so that a resource can be made in the middle of a pass.
_UPLOAD_UNIT = 47
_LONGEST_LABEL = 255


class GlState:
    """The way to a context. Whoever calls has made it current, with `@current` or, in a pass, `use`."""

    def __init__(self, context: GlContext) -> None:
        self.context = context
        self.use: Callable[[], Functions] = context.use
        self.gl = gl = context.gl
        self.can = Capabilities.of(context)
        self.is_llvmpipe = context.renderer.startswith("llvmpipe")
        self._shadow: dict[Hashable, object] = {}
        self._messages: list[str] = []
        self._lost = False
        # These names are used again and again, and end with the context.
        self.staging_buffer = generate(gl.GenBuffers)
        self.texel_textures: defaultdict[int, int] = defaultdict(lambda: generate(gl.GenTextures))
        self._reset_status: Callable[[], int] = lambda: 0
        if context.has(450, "GL_KHR_robustness"):
            self._reset_status = gl.GetGraphicsResetStatus
        elif "GL_ARB_robustness" in context.driver.extensions:
            self._reset_status = gl.GetGraphicsResetStatusARB
        if self.can.clip_control:
            gl.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE)
        gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION)
        gl.PixelStorei(GL_PACK_ALIGNMENT, 1)
        gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1)
        gl.Enable(GL_SCISSOR_TEST)
        gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS)
        gl.Disable(GL_DITHER)
        if context.driver.version_code >= 430:
            gl.Disable(GL_PRIMITIVE_RESTART_FIXED_INDEX)  # moderngl turns it on, for lists too.

    def through(self, gl: Functions) -> "GlState":
        """A twin that knows nothing of the context's state, and sets it through other entry points."""
        twin = copy(self)
        twin.gl, twin.use, twin._shadow = gl, lambda: gl, {}
        return twin

    def changes(self, key: Hashable, value: object) -> bool:
        """Note a value, and say whether the driver has yet to be told."""
        if self._shadow.get(key) == value:
            return False
        self._shadow[key] = value
        return True

    def forget(self) -> None:
        """Trust nothing: deleting an object unbinds it, and frees its name for another."""
        self._shadow.clear()

    def set(self, function: Any, *arguments: float) -> None:
        """Call a function that sets one piece of state."""
        if self.changes(id(function), arguments):
            function(*arguments)

    def set_at(self, function: Any, place: int, *arguments: float) -> None:
        """Call a function whose first argument says which piece of state it sets."""
        if self.changes((id(function), place), arguments):
            function(place, *arguments)

    def toggle(self, capability: int, on: bool) -> None:
        """Enable or disable."""
        if self.changes(capability, on):
            (self.gl.Enable if on else self.gl.Disable)(capability)

    def toggle_blend(self, target: int, on: bool) -> None:
        """Enable or disable blending for one colour target."""
        if self.changes((GL_BLEND, target), on):
            (self.gl.Enablei if on else self.gl.Disablei)(GL_BLEND, target)

    def bind_buffer(self, target: int, name: int) -> None:
        """Bind a buffer."""
        self.set_at(self.gl.BindBuffer, target, name)

    def bind_texture(self, unit: int, target: int, name: int) -> None:
        """Bind a texture to a unit."""
        if self.changes((target, unit), name):
            self.set(self.gl.ActiveTexture, GL_TEXTURE0 + unit)
            self.gl.BindTexture(target, name)

    def edit_texture(self, target: int, name: int) -> None:
        """Make a texture the one that texture calls act on."""
        self.set(self.gl.ActiveTexture, GL_TEXTURE0 + _UPLOAD_UNIT)
        self.bind_texture(_UPLOAD_UNIT, target, name)

    def label(self, kind: int, name: int, label: str) -> None:
        """Name an object for the driver's tools."""
        if self.can.debug:
            text = _encoded(label)
            self.gl.ObjectLabel(kind, name, len(text), text)

    def push_debug_group(self, label: str) -> None:
        """Open a group for the driver's tools."""
        if self.can.debug:
            text = _encoded(label)
            self.use().PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, len(text), text)

    def pop_debug_group(self) -> None:
        """Close the innermost group."""
        if self.can.debug:
            self.use().PopDebugGroup()

    def check(self, doing: str) -> None:
        """Raise if memory ran out or the context is lost, and keep other errors for `take_messages`."""
        # Under GL_ARB_robustness alone, a reset sets no error.
        self._lost = self._lost or bool(self._reset_status())
        while not self._lost and (error := self.gl.GetError()):
            if error == GL_OUT_OF_MEMORY:
                raise GpuOutOfMemoryError(
                    f"The driver ran out of memory {doing}. Close something, or use less."
                )
            self._lost = error == GL_CONTEXT_LOST
            self._messages.append(f"OpenGL error {error:#06x}, noticed {doing}")
        if self._lost:
            raise self.lose()

    def lose(self) -> DeviceLostError:
        """Give the context up for good, and return the error that says so."""
        self._lost = True
        return DeviceLostError(
            f'The driver reset "{self.context.renderer}". Close the device and create another.'
        )

    def take_messages(self) -> list[str]:
        """The errors since the last call."""
        self.check("when asked")
        messages, self._messages = self._messages, []
        return messages


def _encoded(label: str) -> bytes:
    return label.encode(errors="replace")[:_LONGEST_LABEL]
