"""The backend's handles for textures, their views and samplers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pearl.api import AddressMode, CompareOp, Rect, SamplerState, TextureShape
from pearl.backends.opengl.constants import (
    GL_COMPARE_REF_TO_TEXTURE,
    GL_DEPTH_STENCIL,
    GL_DRAW_FRAMEBUFFER,
    GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
    GL_TEXTURE,
    GL_TEXTURE_2D,
    GL_TEXTURE_2D_ARRAY,
    GL_TEXTURE_2D_MULTISAMPLE,
    GL_TEXTURE_3D,
    GL_TEXTURE_COMPARE_FUNC,
    GL_TEXTURE_COMPARE_MODE,
    GL_TEXTURE_CUBE_MAP,
    GL_TEXTURE_CUBE_MAP_POSITIVE_X,
    GL_TEXTURE_MAG_FILTER,
    GL_TEXTURE_MAX_ANISOTROPY,
    GL_TEXTURE_MAX_LEVEL,
    GL_TEXTURE_MIN_FILTER,
    GL_TEXTURE_WRAP_R,
    GL_TEXTURE_WRAP_S,
    GL_TEXTURE_WRAP_T,
)
from pearl.backends.opengl.functions import delete, ffi, generate
from pearl.backends.opengl.resources import check_allocation, zeros
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.tables import ADDRESS_MODES, COMPARE_OPS, FILTERS, MIPMAP_FILTERS, texel_format
from pearl.frontend.backend import Bytes, TextureSpec

_TARGETS = {
    TextureShape.FLAT: GL_TEXTURE_2D,
    TextureShape.CUBE: GL_TEXTURE_CUBE_MAP,
    TextureShape.ARRAY: GL_TEXTURE_2D_ARRAY,
    TextureShape.VOLUME: GL_TEXTURE_3D,
}


class GlTexture:
    """A texture with all its levels. `version` counts its changes, for the views that are copies.

    A multisampled one cannot be written from memory, so it is `undefined` until its first framebuffer is made.
    """

    def __init__(
        self,
        state: GlState,
        spec: TextureSpec,
        levels: Sequence[Bytes],
        shape: TextureShape,
        samples: int = 1,
    ) -> None:
        self.spec, self.shape = spec, shape
        self.format = texel_format(spec.format)
        self.target = _TARGETS[shape] if samples == 1 else GL_TEXTURE_2D_MULTISAMPLE
        self.is_stacked = shape in (TextureShape.ARRAY, TextureShape.VOLUME)
        self.undefined = samples > 1
        self.version = 0
        # Only zeros are ever written to a stencil, and they travel with the depth, in eight bytes.
        stencil = spec.format.has_stencil
        self._written_as = (
            (GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV) if stencil else self.format[1:]
        )
        blank = zeros(self.level_bytes(min(len(levels), spec.mip_levels - 1)) * (1 + stencil))
        self.name = generate(state.gl.GenTextures)
        state.edit_texture(self.target, self.name)
        self._allocate(state, samples)
        check_allocation(state, self.release, f'making the {spec.width}×{spec.height} texture "{spec.label}"')
        for level in range(0 if self.undefined else spec.mip_levels):
            count = self.layers(level)
            layers = levels[level].reshape(count, -1) if level < len(levels) else [blank] * count
            for layer, data in enumerate(layers):
                self.write(state, level, layer, self.rect(level), ffi.from_buffer(data))
        check_allocation(state, self.release, f'filling the texture "{spec.label}"')
        state.label(GL_TEXTURE, self.name, spec.label)

    def _allocate(self, state: GlState, samples: int) -> None:
        gl, spec, internal = state.gl, self.spec, self.format.internal
        if samples > 1:
            gl.TexImage2DMultisample(self.target, samples, internal, spec.width, spec.height, True)
        elif not state.can.texture_view:
            self._allocate_each_level(state)
        elif self.is_stacked:  # Only immutable storage can be viewed.
            gl.TexStorage3D(self.target, spec.mip_levels, internal, spec.width, spec.height, spec.faces)
        else:
            gl.TexStorage2D(self.target, spec.mip_levels, internal, spec.width, spec.height)

    def _allocate_each_level(self, state: GlState) -> None:
        gl, internal, no_data = state.gl, self.format.internal, (0, *self._written_as, ffi.NULL)
        gl.TexParameteri(self.target, GL_TEXTURE_MAX_LEVEL, self.spec.mip_levels - 1)
        for level in range(self.spec.mip_levels):
            size = self.spec.mip_size(level)
            if self.is_stacked:
                gl.TexImage3D(self.target, level, internal, *size, self.layers(level), *no_data)
            else:
                for face in range(self.spec.faces):
                    gl.TexImage2D(self.face_target(face), level, internal, *size, *no_data)

    def rect(self, level: int) -> Rect:
        """The whole of a level."""
        return Rect(0, 0, *self.spec.mip_size(level))

    def layers(self, level: int) -> int:
        """How many faces, layers or slices a level has."""
        return self.shape.mip_layers(self.spec.faces, level)

    def level_bytes(self, level: int) -> int:
        """The size of one layer of a level."""
        _, _, width, height = self.rect(level)
        return width * height * self.spec.format.size

    def face_target(self, face: int) -> int:
        """The target that names one face of a cube, or the whole of any other texture."""
        return GL_TEXTURE_CUBE_MAP_POSITIVE_X + face if self.shape is TextureShape.CUBE else self.target

    def write(self, state: GlState, level: int, layer: int, rect: Rect, pointer: Any) -> None:
        """Replace texels from memory, or from an offset into the bound unpack buffer."""
        self.version += 1
        state.edit_texture(self.target, self.name)
        if self.is_stacked:
            state.gl.TexSubImage3D(
                self.target, level, *rect[:2], layer, *rect[2:], 1, *self._written_as, pointer
            )
        else:
            state.gl.TexSubImage2D(self.face_target(layer), level, *rect, *self._written_as, pointer)

    def attach(self, state: GlState, point: int, level: int, layer: int) -> None:
        """Make one image an attachment of the framebuffer that is drawn into."""
        if self.is_stacked:
            state.gl.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, point, self.name, level, layer)
        else:
            state.gl.FramebufferTexture2D(
                GL_DRAW_FRAMEBUFFER, point, self.face_target(layer), self.name, level
            )

    def release(self, state: GlState) -> None:
        """Delete the texture."""
        delete(state.gl.DeleteTextures, self.name)
        state.forget()


@dataclass(eq=False)
class GlTextureView:
    """Some levels of a texture, or of one `layer`. A part is sampled through `alias`, or else `copy`."""

    texture: GlTexture
    base: int
    levels: int
    layer: int | None = None
    alias: int = 0
    copy: GlTexture | None = None
    copied_version: int = -1

    @property
    def target(self) -> int:
        """What it is bound as."""
        return self.texture.target if self.layer is None else GL_TEXTURE_2D

    def release(self, state: GlState) -> None:
        """Delete the alias."""
        if self.alias:
            delete(state.gl.DeleteTextures, self.alias)
            state.forget()


class GlSampler:
    """A sampler object."""

    def __init__(
        self, state: GlState, sampling: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> None:
        self.name = generate(state.gl.GenSamplers)
        parameters = {
            GL_TEXTURE_WRAP_S: ADDRESS_MODES[sampling.address_u],
            GL_TEXTURE_WRAP_T: ADDRESS_MODES[sampling.address_v],
            GL_TEXTURE_WRAP_R: ADDRESS_MODES[address_w],
            GL_TEXTURE_MIN_FILTER: (MIPMAP_FILTERS if sampling.mipmaps else FILTERS)[sampling.min_filter],
            GL_TEXTURE_MAG_FILTER: FILTERS[sampling.mag_filter],
        }
        if sampling.max_anisotropy > 1:
            parameters[GL_TEXTURE_MAX_ANISOTROPY] = sampling.max_anisotropy
        if compare is not None:
            parameters[GL_TEXTURE_COMPARE_MODE] = GL_COMPARE_REF_TO_TEXTURE
            parameters[GL_TEXTURE_COMPARE_FUNC] = COMPARE_OPS[compare]
        for parameter, value in parameters.items():
            state.gl.SamplerParameteri(self.name, parameter, value)

    def release(self, state: GlState) -> None:
        """Delete the sampler."""
        delete(state.gl.DeleteSamplers, self.name)
        state.forget()
