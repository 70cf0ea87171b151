"""What the receivers' shaders are told of the sun and its maps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from game.camera import Camera
from game.environment.atmosphere import Atmosphere
from game.environment.colors import WHITE, Rgb, mix
from game.environment.daylight import Daylight, saturate
from game.level.sun.cascades import MOST_CASCADES, Cascade
from pearl.api import Rect
from pearl.toolkit import Std140Layout, UniformBlock

HIGH_SUN = (1.16, 1.12, 1.02)
LOW_SUN = (1.5, 1.2, 0.88)
MOON = (1.2, 1.2, 1.2)
SHADE = (0.56, 0.61, 0.73)
"""These multiply the game's colours. What the sun misses has only the blue of the sky."""
SETTING = 0.04, 0.12
"""Between these heights of the light, as sines, shadows fade in."""
NEVER = 1e30


def strength(atmosphere: Atmosphere) -> float:
    """From 0 to 1. It is 0 where the sun and the moon change places, so that nothing jumps."""
    if atmosphere.rain or not (atmosphere.has_day and atmosphere.dimension.has_sky_light):
        return 0.0
    low, high = SETTING
    return saturate((atmosphere.daylight.light_direction.item(1) - low) / (high - low))


@dataclass(frozen=True, eq=False)
class SunShadows(UniformBlock):
    """The block of `pearl/sun_fragment.glsl`, which says what each member is."""

    LAYOUT = Std140Layout(
        SunAxes="mat4",
        CascadeOrigins="mat4",
        CascadeWindows="mat4",
        CascadeRadii="vec4",
        SunColor="vec3",
        ShadeColor="vec3",
        ShadowTexel="vec2",
    )

    axes: ArrayLike
    origins: ArrayLike
    windows: ArrayLike
    radii: ArrayLike
    sun: Rgb
    shade: Rgb
    texel: tuple[float, float]

    @classmethod
    def of(
        cls,
        eye: Camera,
        light: Camera,
        maps: Sequence[tuple[Cascade, Rect]],
        atlas_size: tuple[int, int],
        colors: tuple[Rgb, Rgb],
    ) -> Self:
        """For cascades at these places in a texture."""
        origins, windows = np.zeros((2, MOST_CASCADES, 4))
        radii = np.full(MOST_CASCADES, NEVER)
        for index, (cascade, place) in enumerate(maps):
            camera, texel = cascade.camera, cascade.texel
            x, y, z = light.axes @ np.subtract(eye.position, camera.position) / texel
            origins[index] = x + place.width / 2, y + place.height / 2, z + camera.far / texel, 1 / texel
            windows[index] = place.width, place.height, place.x, texel / camera.far
            radii[index] = min(cascade.radius, math.sqrt(NEVER)) ** 2
        texel_size = 1 / atlas_size[0], 1 / atlas_size[1]
        return cls(light.view_rotation, origins, windows, radii, *colors, texel_size)


def colors(daylight: Daylight, amount: float) -> tuple[Rgb, Rgb]:
    """What the light and the shade multiply a colour by, with shadows of this strength."""
    sun = mix(LOW_SUN, HIGH_SUN, saturate(daylight.light_direction.item(1) / 0.6))
    return mix(WHITE, sun if daylight.sun_height > 0 else MOON, amount), mix(WHITE, SHADE, amount)
