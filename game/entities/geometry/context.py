"""What the geometry writers read from, and what they write to."""

from functools import cache, cached_property
from typing import NamedTuple, Protocol

from game.assets.bakery import ModelBakery
from game.assets.font import Font
from game.camera import Camera
from game.entities.geometry.glyphs import Typesetter
from game.entities.geometry.meshes import MeshCache
from game.rendertypes.pipelines.split import opaque_part, translucent_part
from game.rendertypes.prepared import BatchUploader
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import FONT
from game.rendertypes.sprite_sheet import SpriteSheet
from game.rendertypes.texture_manager import TextureManager
from pearl.toolkit import BufferBuilder, RenderSystem


class GeometryContext:
    """What the geometry writers keep on one device from frame to frame: the sprite sheet, meshes and the font."""

    def __init__(
        self, system: RenderSystem, textures: TextureManager, bakery: ModelBakery, font: Font
    ) -> None:
        self.system = system
        self.sheet = SpriteSheet(system.device, bakery.sprites)
        self.meshes = MeshCache(bakery, self.sheet)
        self.opaque_part, self.translucent_part = cache(opaque_part), cache(translucent_part)
        self.textures = textures
        self.line_scale = 1.0
        self.missing_glyphs: set[str] = set()
        """The characters that have been drawn as boxes since this was cleared."""
        self._font = font

    @cached_property
    def typesetter(self) -> Typesetter:
        """Lays out text. The font goes to the GPU when this is first asked for."""
        self.textures.register(FONT, self._font.image)
        return Typesetter(self._font, self.missing_glyphs)

    def uploader(self, camera: Camera, ticks: float) -> BatchUploader:
        """Uploads this frame's meshes as `camera` sees them."""
        return BatchUploader(self.system, self.textures, self.sheet, camera, ticks)

    def close(self) -> None:
        """Release the sheets' texture."""
        self.sheet.close()


class MultiBufferSource(Protocol):
    """Hands out the place for each render type's vertices."""

    def get_buffer(self, render_type: RenderType) -> BufferBuilder:
        """A consumer that is good until the next call."""


class Output(NamedTuple):
    """Where one run of features goes, and who sees it."""

    buffers: MultiBufferSource
    outlines: MultiBufferSource
    resources: GeometryContext
    camera: Camera
    sorts: bool = True
    """Whether translucent models must come from far to near."""
