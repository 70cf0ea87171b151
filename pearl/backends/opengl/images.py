"""What is done to textures through framebuffers: the cache of them, clears, reads, copies, and views that copy."""

from typing import Any, NamedTuple

from pearl.api import GpuFormat, Rect, TextureShape
from pearl.backends.opengl.constants import (
    GL_COLOR,
    GL_COLOR_ATTACHMENT0,
    GL_COLOR_BUFFER_BIT,
    GL_DEPTH,
    GL_DEPTH_ATTACHMENT,
    GL_DEPTH_BUFFER_BIT,
    GL_DEPTH_STENCIL_ATTACHMENT,
    GL_DRAW_FRAMEBUFFER,
    GL_FRAMEBUFFER_SRGB,
    GL_NEAREST,
    GL_NONE,
    GL_READ_FRAMEBUFFER,
    GL_STENCIL,
    GL_STENCIL_BUFFER_BIT,
)
from pearl.backends.opengl.functions import delete, ffi, generate
from pearl.backends.opengl.resources import zeros
from pearl.backends.opengl.state import GlState
from pearl.backends.opengl.textures import GlTexture, GlTextureView
from pearl.frontend.backend import Bytes, TextureRegion


class Image(NamedTuple):
    """One face of one level."""

    texture: GlTexture
    level: int
    face: int = 0

    @staticmethod
    def of(view: GlTextureView) -> "Image":
        """The first level of a 2D view."""
        return Image(view.texture, view.base, view.layer or 0)


class Images:
    """Keeps a framebuffer for each set of images that has been attached, until one of them is released."""

    def __init__(self, state: GlState) -> None:
        self._state = state
        self._framebuffers: dict[tuple[Image, ...], int] = {}

    def framebuffer(self, *images: Image) -> int:
        """The framebuffer of these colour images and, last, perhaps a depth one."""
        if images not in self._framebuffers:
            self._framebuffers[images] = self._create_framebuffer(images)
        return self._framebuffers[images]

    def _create_framebuffer(self, images: tuple[Image, ...]) -> int:
        gl = self._state.gl
        name = generate(gl.GenFramebuffers)
        self._state.set_at(gl.BindFramebuffer, GL_DRAW_FRAMEBUFFER, name)
        self._state.set_at(gl.BindFramebuffer, GL_READ_FRAMEBUFFER, name)
        points = [_point(image.texture.spec.format, index) for index, image in enumerate(images)]
        for point, (texture, level, face) in zip(points, images, strict=True):
            texture.attach(self._state, point, level, face)
        colors = points[: len(images) - images[-1].texture.spec.format.is_depth] or [GL_NONE]
        gl.DrawBuffers(len(colors), ffi.new("unsigned[]", colors))
        gl.ReadBuffer(colors[0])
        for index, (texture, _, _) in enumerate(images):
            if texture.undefined:
                texture.undefined = False
                self._state.set(gl.Scissor, *texture.rect(0))
                self.clear(index, texture.spec.format, (0.0,) * 4)
                if texture.spec.format.has_stencil:
                    self._clear_stencil(0)
        return name

    def clear(self, index: int, format: GpuFormat, values: tuple[float, ...]) -> None:
        """Fill the scissor's part of an attachment of the framebuffer that is drawn into."""
        state, gl = self._state, self._state.gl
        if format.is_depth:
            state.set(gl.DepthMask, True)
            gl.ClearBufferfv(GL_DEPTH, 0, ffi.new("float[]", values))
            return
        state.set_at(gl.ColorMaski, index, True, True, True, True)
        if format.kind == "UINT":
            gl.ClearBufferuiv(GL_COLOR, index, ffi.new("unsigned[]", [int(value) for value in values]))
        elif format.kind == "SINT":
            gl.ClearBufferiv(GL_COLOR, index, ffi.new("int[]", [int(value) for value in values]))
        else:
            gl.ClearBufferfv(GL_COLOR, index, ffi.new("float[]", values))

    def clear_stencil(self, image: Image, area: Rect, value: int) -> None:
        """Fill part of a stencil."""
        self._state.set_at(self._state.gl.BindFramebuffer, GL_DRAW_FRAMEBUFFER, self.framebuffer(image))
        self._state.set(self._state.gl.Scissor, *area)
        self._clear_stencil(value)

    def _clear_stencil(self, value: int) -> None:
        self._state.set(self._state.gl.StencilMask, 0xFF)
        self._state.gl.ClearBufferiv(GL_STENCIL, 0, ffi.new("int *", value))

    def release(self, texture: GlTexture) -> None:
        """Delete a texture, and the framebuffers that would keep it alive."""
        for images in [key for key in self._framebuffers if any(image.texture is texture for image in key)]:
            delete(self._state.gl.DeleteFramebuffers, self._framebuffers.pop(images))
        texture.release(self._state)

    def read_into(self, region: TextureRegion, pointer: Any) -> None:
        """Read renderable texels to memory, or to an offset into the bound pack buffer."""
        gl = self._state.gl
        self._state.set_at(gl.BindFramebuffer, GL_READ_FRAMEBUFFER, self.framebuffer(Image(*region[:3])))
        gl.ReadPixels(*region.rect, *region.texture.format[1:], pointer)

    def read(self, region: TextureRegion) -> Bytes:
        """Wait, and return texels of any format."""
        texture, level, face, (x, y, width, height) = region
        if texture.spec.format.is_renderable:
            texels = zeros(width * height * texture.spec.format.size)
            self.read_into(region, ffi.from_buffer(texels))
            return texels
        # Without a framebuffer, OpenGL gives only whole levels.
        layers = texture.layers(level) if texture.is_stacked else 1
        texels = zeros(texture.level_bytes(level) * layers)
        self._state.edit_texture(texture.target, texture.name)
        self._state.gl.GetTexImage(
            texture.face_target(face), level, *texture.format[1:], ffi.from_buffer(texels)
        )
        rows = texels.reshape(layers, texture.rect(level).height, -1, texture.spec.format.size)
        return rows[face % layers, y : y + height, x : x + width].flatten()

    def copy(self, source: TextureRegion, target: TextureRegion) -> None:
        """Copy texels of any format."""
        if source.texture.spec.format.is_renderable:
            target.texture.version += 1
            self.blit(source, self.framebuffer(Image(*target[:3])), target.rect)
        else:
            target.texture.write(self._state, *target[1:], ffi.from_buffer(self.read(source)))

    def blit(
        self,
        source: TextureRegion,
        framebuffer: int,
        rect: tuple[int, int, int, int],
        *,
        as_light: bool = False,
    ) -> None:
        """Stretch renderable texels over a rectangle of a framebuffer, unfiltered. sRGB bytes stay as they are.

        Several samples are averaged, for which sRGB must be taken `as_light`.
        """
        state, gl = self._state, self._state.gl
        state.set_at(gl.BindFramebuffer, GL_READ_FRAMEBUFFER, self.framebuffer(Image(*source[:3])))
        state.set_at(gl.BindFramebuffer, GL_DRAW_FRAMEBUFFER, framebuffer)
        state.set(gl.Scissor, *rect)
        state.toggle(GL_FRAMEBUFFER_SRGB, as_light)
        format = source.texture.spec.format
        mask = GL_DEPTH_BUFFER_BIT if format.is_depth else GL_COLOR_BUFFER_BIT
        if format.has_stencil:
            state.set(gl.StencilMask, 0xFF)
            mask |= GL_STENCIL_BUFFER_BIT
        gl.BlitFramebuffer(*_corners(*source.rect), *_corners(*rect), mask, GL_NEAREST)

    def sampled_name(self, view: GlTextureView) -> int:
        """The name of a texture with just the view's levels. This may change the framebuffer and scissor."""
        texture, gl = view.texture, self._state.gl
        if view.levels == texture.spec.mip_levels and view.layer is None:
            return texture.name
        if not self._state.can.texture_view:
            return self._fresh_copy(view).name
        if not view.alias:
            view.alias = generate(gl.GenTextures)
            whole = view.layer is None and texture.shape is not TextureShape.VOLUME
            part = view.base, view.levels, view.layer or 0, texture.spec.faces if whole else 1
            gl.TextureView(view.alias, view.target, texture.name, texture.format.internal, *part)
        return view.alias

    def _fresh_copy(self, view: GlTextureView) -> GlTexture:
        # Base and top levels belong to a texture, so they could not serve two views of it in one draw.
        texture = view.texture
        if view.copy is None:
            _, _, width, height = texture.rect(view.base)
            shape, layers = (
                (texture.shape, texture.layers(view.base)) if view.layer is None else (TextureShape.FLAT, 1)
            )
            spec = texture.spec._replace(width=width, height=height, mip_levels=view.levels, faces=layers)
            view.copy = GlTexture(self._state, spec, (), shape)
        if view.copied_version != texture.version:
            view.copied_version = texture.version
            for level in range(view.levels):
                rect = view.copy.rect(level)
                for face in range(view.copy.layers(level)):
                    source = TextureRegion(texture, view.base + level, view.layer or face, rect)
                    self.copy(source, TextureRegion(view.copy, level, face, rect))
        return view.copy


def _point(format: GpuFormat, index: int) -> int:
    if format.is_depth:
        return GL_DEPTH_STENCIL_ATTACHMENT if format.has_stencil else GL_DEPTH_ATTACHMENT
    return GL_COLOR_ATTACHMENT0 + index


def _corners(x: int, y: int, width: int, height: int) -> tuple[int, int, int, int]:
    return x, y, x + width, y + height
