"""What the time of day does to the sun, the moon and the light."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

TICKS_PER_DAY = 24_000
NOON = 6_000
MOON_PHASES = 8
MOONLIT = 0.24
TWILIGHT = 0.4
"""The sunrise fan shows while the sun's height, from -1 to 1, is within this of the horizon."""
LEAN = math.radians(35)
LEAD = math.radians(25)
"""Under sun shadows the sun's path leans to the south by one, and at noon the sun is past its top by the other."""


def saturate(value: float) -> float:
    """The value, kept within 0 and 1."""
    return min(max(value, 0.0), 1.0)


@dataclass(frozen=True)
class Daylight:
    """One moment of the overworld's day. Tick 0 is just after sunrise, 6,000 noon and 18,000 midnight."""

    ticks: float
    leans: bool = False
    """Whether the sun keeps to the south. The game's passes straight overhead, where it would cast no shadow."""

    @property
    def sun_angle(self) -> float:
        """Radians past noon. The sun lingers by day, so that days are longer than nights."""
        steady = (self.ticks - NOON) / TICKS_PER_DAY % 1
        eased = (1 - math.cos(steady * math.pi)) / 2
        return (2 * steady + eased) / 3 * math.tau

    @property
    def sun_height(self) -> float:
        """1 at noon, 0 on the horizon and -1 at midnight."""
        return math.cos(self.sun_angle)

    @property
    def sky_rotation(self) -> NDArray[np.float64]:
        """Turns row vectors so that up becomes the way to the sun. It always rises due east and sets due west."""
        angle, lean = self.sun_angle + self.leans * LEAD * self.sun_height**2, self.leans * LEAN
        turn, tilt = np.identity(4), np.identity(4)
        turn[:2, :2] = (math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))
        tilt[1:3, 1:3] = (math.cos(lean), math.sin(lean)), (-math.sin(lean), math.cos(lean))
        return turn @ tilt

    @property
    def light_direction(self) -> NDArray[np.float64]:
        """The unit vector to the sun or the moon, whichever is up."""
        return self.sky_rotation[1, :3] * math.copysign(1, self.sun_height)

    @property
    def sun_side(self) -> float:
        """1 while the sun is in the east (+x), and -1 while it is in the west."""
        return -1.0 if math.sin(self.sun_angle) > 0 else 1.0

    @property
    def brightness(self) -> float:
        """How much of their daytime colour the sky, the fog and the clouds have."""
        return saturate(2 * self.sun_height + 0.5)

    @property
    def sky_light(self) -> float:
        """How strong sky light is: 1 by day, and `MOONLIT` at night."""
        return MOONLIT + (1 - MOONLIT) * saturate(2 * self.sun_height + 0.2)

    @property
    def star_brightness(self) -> float:
        """0 by day, and 0.5 at night."""
        return saturate(0.75 - 2 * self.sun_height) ** 2 / 2

    @property
    def moon_phase(self) -> int:
        """0 is the full moon and 4 the new one."""
        return int(self.ticks // TICKS_PER_DAY) % MOON_PHASES

    @property
    def sunrise_color(self) -> tuple[float, float, float, float]:
        """The glow around a low sun. Its alpha is 0 outside twilight."""
        risen = saturate(self.sun_height / TWILIGHT / 2 + 0.5)
        alpha = math.sin(risen * math.pi) ** 2 if 0 < risen < 1 else 0.0
        return 0.7 + 0.3 * risen, 0.2 + 0.7 * risen**2, 0.2, alpha
