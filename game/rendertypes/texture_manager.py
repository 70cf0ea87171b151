"""The textures that draws name by id, loaded from the packs when first asked for."""

import logging
from functools import cached_property

import numpy as np

from game.assets.atlas_sources import AtlasSources
from game.assets.packs import PackStack
from game.assets.resources import Pixels, qualify, resource_in
from game.assets.sprites import missing_texture
from game.errors import InputError
from pearl.api import GpuDevice, GpuFormat, GpuTexture, TextureUsage

_log = logging.getLogger(__name__)

LIGHT_LEVELS = 16
HURT_OVERLAY = (255, 0, 0, 178)


class TextureManager:
    """One device's textures for one stack of packs. Every method may be called while a pass is open."""

    def __init__(self, device: GpuDevice, packs: PackStack) -> None:
        self.device = device
        self.packs = packs
        self._textures: dict[str, GpuTexture] = {}
        self._translucent: dict[GpuTexture, bool] = {}
        self._atlases = AtlasSources(packs)
        self._stand_ins: dict[GpuTexture, str] = {}
        self._missed: set[str] = set()
        self._pixels: dict[GpuTexture, Pixels] | None = None

    def __contains__(self, id: str) -> bool:
        return qualify(id) in self._textures

    def get(self, id: str, *other_names: str) -> GpuTexture:
        """A texture such as `entity/zombie/zombie`, or the missing texture where no pack has it.

        `other_names` are what other versions of the game call it.
        """
        texture = self._textures.get(id) or self._textures.get(qualify(id))
        if texture is None:
            pixels = self.packs.image(*(resource_in("textures", name, ".png") for name in (id, *other_names)))
            pixels = self.packs.pictures.get(id, self._atlases.image(id)) if pixels is None else pixels
            texture = self.register(id, missing_texture() if pixels is None else pixels)
            if pixels is None:
                _log.warning("No pack has the texture %s.", qualify(id))
                self._stand_ins[texture] = qualify(id)
        if texture in self._stand_ins:
            self._missed.add(self._stand_ins[texture])
        return texture

    def keep_pixels(self) -> None:
        """From now on, keep each texture's texels for `pixels`."""
        self._pixels = {}

    def pixels(self, id: str) -> Pixels:
        """The texels of a texture that was loaded after `keep_pixels`."""
        texture = self.get(id)
        return (self._pixels or {})[texture]

    def take_missing(self) -> set[str]:
        """The ids that `get` has answered with the missing texture since the last call."""
        missed, self._missed = self._missed, set()
        return missed

    def is_translucent(self, id: str) -> bool:
        """Whether any of its texels is neither opaque nor clear."""
        return self._translucent[self.get(id)]

    def register(
        self, id: str, pixels: Pixels, usage: TextureUsage = TextureUsage.TEXTURE_BINDING
    ) -> GpuTexture:
        """Make `get(id)` give these texels from now on. Their first row is v = 0."""
        id = qualify(id)
        height, width, _ = pixels.shape
        limit = self.device.info.limits.max_texture_size
        if max(width, height) > limit:
            raise InputError(
                f"The texture {id} is {width}x{height}, past this device's limit of {limit} a side."
            )
        if id in self._textures:
            self._textures[id].close()
            del self._translucent[self._textures[id]]
        self._textures[id] = self.device.create_texture(
            id, usage, GpuFormat.RGBA8_UNORM, width, height, data=pixels
        )
        if self._pixels is not None:
            self._pixels[self._textures[id]] = pixels
        self._translucent[self._textures[id]] = bool((pixels[..., 3] % 255).any())
        return self._textures[id]

    @cached_property
    def lightmap(self) -> GpuTexture:
        """The colour of each light: block light along u and sky light along v. White until it is drawn."""
        usage = TextureUsage.TEXTURE_BINDING | TextureUsage.RENDER_ATTACHMENT | TextureUsage.COPY_SRC
        return self.register("pearl:lightmap", np.full((LIGHT_LEVELS, LIGHT_LEVELS, 4), 255, np.uint8), usage)

    @cached_property
    def overlay(self) -> GpuTexture:
        """What is laid over a mob: red in the first 8 rows, and below them white that thickens along u.

        Alpha is how much of the mob's own colour is left.
        """
        pixels = np.full((16, 16, 4), 255, np.uint8)
        pixels[:8] = HURT_OVERLAY
        pixels[8:, :, 3] = np.linspace(255, 64, 16)
        return self.register("pearl:overlay", pixels)

    def close(self) -> None:
        """Release every texture."""
        while self._textures:
            self._textures.popitem()[1].close()
