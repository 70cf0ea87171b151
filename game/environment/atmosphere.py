"""The air, water or lava around the camera, and the sky and fog that follow from it."""

import colorsys
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

import numpy as np

from game.assets.registries import Registries
from game.camera import Camera
from game.environment.colors import WHITE, Rgb, from_hex, greyed, mix, tinted
from game.environment.daylight import MOONLIT, Daylight, saturate
from game.world.biomes import PLAINS, Biome, all_biomes
from game.world.chunk import BIOME_CELL, SKY_SHIFT
from game.world.dimensions import DimensionType
from game.world.facts import MAX_LIGHT, Fluid
from game.world.settings import Weather
from game.world.world import World
from pearl.toolkit import Fog

SKY_RADIUS = 512.0
CLOUD_RANGE = 768.0
FLUID_SURFACE = 8 / 9
LAVA_FOG = (0.6, 0.1, 0.0)
NIGHT_FOG = (0.06, 0.06, 0.09)
NIGHT_CLOUDS = (0.1, 0.1, 0.15)
END_GLOOM = (0.15, 0.15, 0.15)
DEEP_WATER = (0.45, 0.5, 0.65)
RAIN_FOG = (0.5, 0.5, 0.6)
THUNDER_FOG = (0.5, 0.5, 0.5)
BOSS_FOG = (0.7, 0.6, 0.6)
RAIN_GREY, THUNDER_GREY = 0.6, 0.2
CLOUD_SHADOW = 5 / 16
"""The share of daylight that rain takes, and thunder again of what is left."""
SHELTERED = 8
"""The sky light at and below which the rain brings the fog no closer."""


class Medium(Enum):
    """What the camera is in."""

    AIR = auto()
    WATER = auto()
    LAVA = auto()


@dataclass(frozen=True)
class Atmosphere:
    """All that decides the sky and the fog of one frame."""

    dimension: DimensionType
    daylight: Daylight
    biome: Biome
    medium: Medium = Medium.AIR
    distance: int | None = None
    """The render distance in chunks. None draws the whole world, with no fog at its edge."""
    facing_east: float = 0.0
    """The x of the direction in which the camera looks."""
    thick_fog: bool = False
    """The close fog of a boss fight. The Nether always has it."""
    boss_darkening: bool = False
    """The reddish gloom of a boss fight."""
    weather: Weather = "clear"
    """Always clear in a dimension with no open sky."""
    sky_light_level: int = 15
    """At the camera."""

    @classmethod
    def around(
        cls,
        camera: Camera,
        world: World,
        registries: Registries,
        ticks: float,
        distance: int | None,
        *,
        thick_fog: bool,
        leaning_sun: bool = False,
        boss_darkening: bool = False,
        weather: Weather = "clear",
    ) -> Self:
        """The atmosphere at a camera's place in a world."""
        dimension = registries.dimension_type(world)
        name, medium = _surroundings(camera, world)
        daylight = Daylight(ticks if dimension.fixed_time is None else dimension.fixed_time, leaning_sun)
        has_weather = dimension.sky == "overworld" and dimension.has_sky_light and not dimension.has_ceiling
        weather = weather if has_weather else "clear"
        light = (
            world.outside_light
            if weather == "clear"
            else world.light_at(np.array([camera.block_position])).item()
        )
        return cls(
            dimension,
            daylight,
            registries.biome(name or dimension.biome),
            medium,
            distance,
            camera.forward.item(0),
            thick_fog,
            boss_darkening,
            weather,
            light >> SKY_SHIFT,
        )

    @property
    def rain(self) -> float:
        """1 in rain and in thunder, and else 0. It hides the sun, the moon and the stars, even over a desert."""
        return float(self.weather != "clear")

    @property
    def thunder(self) -> float:
        """1 in thunder, and else 0."""
        return float(self.weather == "thunder")

    @property
    def sky_light(self) -> float:
        """How strong sky light is. Bad weather takes from the sun's, and leaves the night as it is."""
        let_through = (1 - CLOUD_SHADOW * self.rain) * (1 - CLOUD_SHADOW * self.thunder)
        return MOONLIT + (self.daylight.sky_light - MOONLIT) * let_through

    @property
    def has_day(self) -> bool:
        """Whether there are a sun, a moon, stars and clouds."""
        return self.dimension.sky == "overworld"

    @property
    def shows_sky(self) -> bool:
        """Whether the sky can be seen through the fog."""
        return self.medium is Medium.AIR and self.dimension.sky != "none" and not self.thick_fog

    @property
    def sky_color(self) -> Rgb:
        """The colour straight up."""
        return self._overcast(self._clear_sky_color, 0.75)

    @property
    def _clear_sky_color(self) -> Rgb:
        """Warm biomes have a slightly greener sky."""
        color = self.dimension.sky_color if self.biome.sky_color is None else self.biome.sky_color
        if color is not None:
            return mix((0.0, 0.0, 0.0), from_hex(color), self.daylight.brightness)
        warmth = min(max(self.biome.temperature / 3, -1.0), 1.0)
        return colorsys.hsv_to_rgb(0.6222 - 0.05 * warmth, 0.5 + 0.1 * warmth, self.daylight.brightness)

    @property
    def cloud_color(self) -> tuple[float, float, float, float]:
        """The colour of the clouds' tops."""
        return *self._overcast(mix(NIGHT_CLOUDS, WHITE, self.daylight.brightness), 0.95), 0.8

    def _overcast(self, color: Rgb, amount: float) -> Rgb:
        return greyed(greyed(color, RAIN_GREY, amount * self.rain), THUNDER_GREY, amount * self.thunder)

    @property
    def fog_color(self) -> Rgb:
        """The colour that far things fade to, which is also the picture's background."""
        return tinted(self._medium_color, BOSS_FOG if self.boss_darkening else WHITE)

    @property
    def _medium_color(self) -> Rgb:
        if self.medium is Medium.LAVA:
            return LAVA_FOG
        daytime = mix(NIGHT_FOG, WHITE, self.daylight.brightness if self.has_day else 1.0)
        if self.medium is Medium.WATER:
            return tinted(tinted(from_hex(self.biome.water_color), DEEP_WATER), daytime)
        colors = self.biome.fog_color, self.dimension.fog_color, all_biomes()[PLAINS].fog_color
        haze = tinted(from_hex(next(color for color in colors if color is not None)), daytime)
        if not self.has_day:
            return tinted(haze, END_GLOOM) if self.dimension.sky == "end" else haze
        red, green, blue, glow = self.daylight.sunrise_color
        haze = mix(haze, (red, green, blue), glow * saturate(self.facing_east * self.daylight.sun_side))
        # A near horizon takes on some of the sky's colour.
        haze = mix(haze, self.sky_color, 1 - (0.25 + 0.75 * self._sky_end / SKY_RADIUS) ** 0.25)
        return tinted(tinted(haze, mix(WHITE, RAIN_FOG, self.rain)), mix(WHITE, THUNDER_FOG, self.thunder))

    @property
    def fog(self) -> Fog:
        """The shaders' Fog block."""
        start, end = self._fog_span
        edge_end = Fog.render_distance_end if self.distance is None else 16.0 * self.distance
        edge_start = edge_end - min(max(edge_end / 10, 4.0), 64.0)
        clouds_end = CLOUD_RANGE if self.shows_sky else end
        return Fog((*self.fog_color, 1.0), start, end, edge_start, edge_end, self._sky_end, clouds_end)

    @property
    def _sky_end(self) -> float:
        return SKY_RADIUS if self.distance is None else min(16.0 * self.distance, SKY_RADIUS)

    @property
    def _fog_span(self) -> tuple[float, float]:
        if self.medium is Medium.LAVA:
            return 0.25, 1.0
        if self.medium is Medium.WATER:
            return -8.0, 96.0
        if self.thick_fog or self.dimension.sky == "none":
            return 10.0, 96.0
        exposure = saturate((self.sky_light_level - SHELTERED) / (MAX_LIGHT - SHELTERED))
        mist = self.rain * exposure * (1.0 if self.biome.has_precipitation else 0.5)
        if self.distance is None and not mist:
            return Fog.environmental_start, Fog.environmental_end
        return 0.0 - 160.0 * mist, 1024.0 - 256.0 * mist


def _surroundings(camera: Camera, world: World) -> tuple[str | None, Medium]:
    """The biome's name, if the camera is in a chunk, and what it is in."""
    x, y, z = camera.block_position
    chunk = world.chunk(x >> 4, z >> 4)
    if chunk is None or camera.is_orthographic:
        return None, Medium.AIR
    level = min(max(y - world.min_y, 0), world.height - 1)
    biome = world.biomes.names[
        chunk.biomes.item(level // BIOME_CELL, (z & 15) // BIOME_CELL, (x & 15) // BIOME_CELL)
    ]
    fluid, above = (
        world.states.fluid.item(world.states.id_of(world.get_block(x, at, z))) for at in (y, y + 1)
    )
    if not fluid or (above != fluid and camera.position[1] - y > FLUID_SURFACE):
        return biome, Medium.AIR
    return biome, Medium.WATER if fluid == Fluid.WATER else Medium.LAVA
