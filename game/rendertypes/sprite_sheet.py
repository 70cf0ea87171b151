"""The one atlas behind every sheet: the sprites of block entities, items, loose blocks and particles."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.assets.atlas import TextureAtlas
from game.assets.sprites import SpriteLibrary
from game.rendertypes.atlas_texture import AtlasTexture
from pearl.api import GpuDevice, GpuTexture


class SpriteSheet:
    """Sprites by their texels. Unlike the terrain's atlas, it may grow while a pass is open."""

    def __init__(self, device: GpuDevice, sprites: SpriteLibrary) -> None:
        self.sprites = sprites
        self._device = device
        self._atlas = TextureAtlas(sprites, device.info.limits.max_texture_size)
        self._ids: dict[str, int] = {}
        self._placed: set[int] = set()
        # The last is current. Draws prepared earlier in the frame still hold the others.
        self._copies: list[AtlasTexture] = []
        self._texture: GpuTexture | None = None

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The picture with every sprite so far."""
        return self._atlas.used_pixels

    def rects(self, sprite_ids: Sequence[int]) -> NDArray[np.float32]:
        """Each sprite's left, top, right and bottom, in texels. New sprites are added."""
        if not self._placed.issuperset(sprite_ids):
            self._atlas.add(sprite_ids)
            self._placed.update(sprite_ids)
            self._texture = None
        return self._atlas.texel_rects().take(sprite_ids, axis=0)

    def named_rects(self, names: Sequence[str]) -> NDArray[np.float32]:
        """As `rects`, for texture ids such as `minecraft:entity/chest/normal`."""
        self._ids.update((name, self.sprites.id_of(name)) for name in set(names).difference(self._ids))
        return self.rects([self._ids[name] for name in names])

    def texture(self) -> GpuTexture:
        """A texture with every sprite so far, good until the next `begin_frame`. A pass may be open."""
        if self._texture is None:
            self._copies.append(AtlasTexture(self._device, self._atlas, "sheets"))
            self._texture = self._copies[-1].upload(in_pass=True)
        return self._texture

    def begin_frame(self, ticks: float) -> None:
        """Show animated sprites as they are at that time. No pass may be open."""
        while len(self._copies) > 1:
            self._copies.pop(0).close()
        self._atlas.animate(int(ticks))
        if self._texture is not None:
            self._texture = self._copies[-1].upload()

    def close(self) -> None:
        """Release the textures."""
        self._texture = None
        while self._copies:
            self._copies.pop().close()
