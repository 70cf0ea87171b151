"""What one frame of a level is to show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from game.assets.registries import Registries
from game.camera import Camera
from game.environment.atmosphere import Atmosphere
from game.environment.colors import Rgb
from game.environment.daylight import NOON
from game.terrain.filtering import Filtering
from game.world.box import BlockPos
from game.world.entity import Entity
from game.world.settings import Weather
from game.world.world import World
from pearl.toolkit import RenderTarget

if TYPE_CHECKING:
    from game.entities.collector import ParticleGroup

# The targets that every frame has, by the names that post chains know them by.
MAIN = "minecraft:main"
ENTITY_OUTLINE = "minecraft:entity_outline"
TRANSLUCENT, ITEM_ENTITY, PARTICLES, CLOUDS, WEATHER = LAYERS = tuple(
    f"minecraft:{name}" for name in ("translucent", "item_entity", "particles", "clouds", "weather")
)
"""The further targets that an older pack's `transparency` chain joins."""


@dataclass(frozen=True, kw_only=True)
class Frame:
    """The camera, the time and every switch of one frame."""

    camera: Camera
    resolution: tuple[int, int] | None = None
    """The size of the target, if it is known. Blocks that leave no pixel in it are then not meshed or drawn."""
    ticks: float = NOON
    """The time of day, which also drives every animation unless there is an `age`."""
    age: float | None = None
    """The animations' own time, in a window whose clock can be stopped and set."""
    weather: Weather = "clear"
    distance: int | None = None
    """The render distance in chunks. None draws the whole world."""
    wait: bool = True
    """Whether to finish loading and meshing first. A window does not, so that its frames keep coming."""
    cull: bool = True
    features: str = "submit"
    order_independent: bool = False
    filtering: Filtering | None = None
    post: str | None = None
    transparent: bool = False
    background: Rgb | None = None
    """A plain colour in place of the sky and the fog."""
    even_light: bool = False
    sun_shadows: bool = False
    night_vision: bool = False
    thick_fog: bool = False
    boss_darkening: bool = False
    line_scale: float = 1.0
    """How many samples wide a pixel of a line is."""
    no_entities: bool = False
    avatar: Entity | None = None
    """The player of a third-person view, who is drawn with the world's entities."""
    hitboxes: bool = False
    chunk_borders: bool = False
    hovered: BlockPos | None = None
    breaking: Mapping[BlockPos, int] = field(default_factory=dict)
    particles: Sequence["ParticleGroup"] = ()
    hand: Callable[[RenderTarget], object] | None = None
    """Draws the held item over the level and under the post effect, in a pass of its own."""

    @property
    def animation_ticks(self) -> float:
        """The time that textures, mobs and the rain go by."""
        return self.ticks if self.age is None else self.age

    def atmosphere(self, world: World, registries: Registries) -> Atmosphere:
        """The air and the sky around its camera."""
        return Atmosphere.around(
            self.camera,
            world,
            registries,
            self.ticks,
            self.distance,
            thick_fog=self.thick_fog,
            leaning_sun=self.sun_shadows,
            boss_darkening=self.boss_darkening,
            weather=self.weather,
        )
