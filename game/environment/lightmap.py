"""Draws the 16x16 texture that gives each pair of light levels its colour."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.environment.atmosphere import Atmosphere
from game.environment.colors import WHITE, Rgb, from_hex, mix
from game.rendertypes.pipelines.environment import LIGHTMAP
from game.world.dimensions import DimensionType
from pearl.api import GpuTexture
from pearl.toolkit import RenderSystem, Std140Layout, UniformBlock

MOONLIGHT = from_hex(0x7A7AFF)
TORCHLIGHT = from_hex(0xFFD88C)
NIGHT_VISION = from_hex(0x999999)
CAVE_GLOW = from_hex(DimensionType().ambient_color)
EVEN_GLOW = from_hex(0x808080)
"""Unlit faces get about seven tenths of their colour, and sunlit ones are as bright as ever."""


@dataclass(frozen=True, eq=False)
class LightmapInfo(UniformBlock):
    """The lightmap shader's block. The defaults are the overworld's at noon."""

    LAYOUT = Std140Layout(
        SkyFactor="float",
        BlockFactor="float",
        NightVisionFactor="float",
        DarknessScale="float",
        BossOverlayWorldDarkeningFactor="float",
        BrightnessFactor="float",
        BlockLightTint="vec3",
        SkyLightColor="vec3",
        AmbientColor="vec3",
        NightVisionColor="vec3",
    )

    sky_factor: float = 1.0
    block_factor: float = 1.4
    night_vision: float = 0.0
    darkness: float = 0.0
    boss_darkening: float = 0.0
    brightness: float = 0.5
    block_light_tint: Rgb = TORCHLIGHT
    sky_light_color: Rgb = WHITE
    ambient_color: Rgb = CAVE_GLOW
    night_vision_color: Rgb = NIGHT_VISION

    @classmethod
    def under(cls, atmosphere: Atmosphere, *, night_vision: bool = False, even: bool = False) -> Self:
        """The light of a dimension at a time of day."""
        daylight, is_sunlit = atmosphere.daylight, atmosphere.has_day and atmosphere.dimension.has_sky_light
        return cls(
            sky_factor=atmosphere.sky_light if is_sunlit else 0.0,
            night_vision=float(night_vision),
            boss_darkening=float(atmosphere.boss_darkening),
            sky_light_color=mix(MOONLIGHT, WHITE, daylight.brightness),
            ambient_color=EVEN_GLOW if even else from_hex(atmosphere.dimension.ambient_color),
        )

    def colors(self) -> NDArray[np.float64]:
        """[sky light, block light] -> RGB, as the built-in shader gives it with no effect on the player."""
        sky, block = np.mgrid[:16, :16, :1][:2] / 15
        torch = self.block_light_tint + np.subtract(1, self.block_light_tint) * 0.9 * (2 * block - 1) ** 2
        daylight = np.multiply(self.sky_light_color, self.sky_factor)
        light = self.ambient_color + torch * self.block_factor * block / (4 - 3 * block)
        light = (light + daylight * sky / (4 - 3 * sky)).clip(1e-5, 1)
        peak = light.max(axis=2, keepdims=True)
        return np.asarray(light * (1 + ((1 - (1 - peak) ** 4) / peak - 1) * self.brightness))


class Lightmap:
    """Keeps a lightmap texture up to date."""

    def __init__(self, system: RenderSystem, texture: GpuTexture) -> None:
        self._system = system
        self._texture = texture
        self._drawn: object = None

    def update(self, info: LightmapInfo) -> None:
        """Draw the texture again, if its values or its shader have changed. No pass may be open."""
        system = self._system
        pipeline = system.get_compiled_pipeline(LIGHTMAP)
        if self._drawn != (pipeline, info.data):
            with system.encoder.render_pass("lightmap", self._texture) as render_pass:
                render_pass.set_pipeline(pipeline)
                system.bind_uniform(render_pass, system.globals)
                system.bind_uniform(render_pass, info)
                render_pass.draw(3)
            self._drawn = pipeline, info.data
