"""Draws the sky, from buffers that are built once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.assets.sprites import missing_texture
from game.camera import Camera
from game.environment import sky_meshes
from game.environment.atmosphere import Atmosphere
from game.environment.daylight import Daylight
from game.environment.sky_meshes import DOME
from game.rendertypes.pipelines.environment import CELESTIAL, END_SKY, SKY, STARS, SUNRISE_SUNSET
from game.rendertypes.texture_manager import TextureManager
from pearl.api import GpuTexture, RenderPass, RenderPipeline
from pearl.toolkit import DynamicTransforms, GpuMesh, PoseStack, RenderSystem

MOON_PHASE_NAMES = (
    "full_moon",
    "waning_gibbous",
    "third_quarter",
    "waning_crescent",
    "new_moon",
    "waxing_crescent",
    "first_quarter",
    "waxing_gibbous",
)
SUN_RADIUS = 30
MOON_RADIUS = 20
MOON_SHEET = "textures/environment/moon_phases.png"
"""Older packs hold all the phases in one picture, four across and two down."""


def _on_the_dome(radius: float, degrees: float) -> NDArray[np.float32]:
    """Sizes and places the sun or the moon at noon. Packs tell the two apart by this matrix's scale."""
    poses = PoseStack()
    poses.rotate_y(-90)
    poses.rotate_x(degrees)
    poses.translate(0, DOME, 0)
    poses.scale(radius, 1, radius)
    return np.asarray(poses.last().matrix, np.float32)


class SkyRenderer:
    """The overworld's sky disc, sunrise, sun, moon, stars and dark disc, and the End's box."""

    def __init__(self, system: RenderSystem, textures: TextureManager) -> None:
        self._system = system
        self._textures = textures
        self._sky = system.upload_mesh("sky disc", sky_meshes.disc(16))
        self._void = system.upload_mesh("dark disc", sky_meshes.disc(-16))
        self._sunrise = system.upload_mesh("sunrise", sky_meshes.sunrise_fan())
        self._sun = system.upload_mesh("sun", sky_meshes.celestial_square(1))
        self._moon = system.upload_mesh("moon", sky_meshes.celestial_square(-1))
        self._stars = system.upload_mesh("stars", sky_meshes.stars())
        self._end = system.upload_mesh("End sky", sky_meshes.end_box())

    def draw(
        self, render_pass: RenderPass, camera: Camera, atmosphere: Atmosphere, *, below_horizon: bool
    ) -> None:
        """Draw over a target that has been cleared to the fog's colour."""
        view, daylight = camera.view_rotation, atmosphere.daylight
        if not atmosphere.has_day:
            noise = self._textures.get("environment/end_sky")
            render_pass.set_uniform("Sampler0", noise, self._system.samplers.repeat())
            self._draw(render_pass, END_SKY, self._end, view)
            return
        self._draw(render_pass, SKY, self._sky, view, (*atmosphere.sky_color, 1.0))
        if glow := daylight.sunrise_color[3]:
            leaning = np.diag([daylight.sun_side, glow, 1, 1]) @ view
            self._draw(render_pass, SUNRISE_SUNSET, self._sunrise, leaning, daylight.sunrise_color)

        if not atmosphere.rain:
            self._draw_lights(render_pass, view, daylight)
        if below_horizon:
            raised = PoseStack()
            raised.translate(0, 12, 0)
            self._draw(render_pass, SKY, self._void, raised.last().matrix @ view, (0.0, 0.0, 0.0, 1.0))

    def close(self) -> None:
        """Release the buffers."""
        for mesh in self._sky, self._void, self._sunrise, self._sun, self._moon, self._stars, self._end:
            mesh.close()

    def _draw_lights(self, render_pass: RenderPass, view: NDArray[np.float32], daylight: Daylight) -> None:
        """The sun, the moon and the stars."""
        turned = daylight.sky_rotation @ view
        sun = self._textures.get("environment/celestial/sun", "environment/sun")
        moon = self._moon_texture(daylight.moon_phase)
        for mesh, texture, place in (
            (self._sun, sun, _on_the_dome(SUN_RADIUS, 0)),
            (self._moon, moon, _on_the_dome(MOON_RADIUS, 180)),
        ):
            render_pass.set_uniform("Sampler0", texture, self._system.samplers.clamp_to_edge())
            self._draw(render_pass, CELESTIAL, mesh, place @ turned)
        if daylight.star_brightness:
            self._draw(render_pass, STARS, self._stars, turned, (daylight.star_brightness,) * 4)

    def _draw(
        self,
        render_pass: RenderPass,
        pipeline: RenderPipeline,
        mesh: GpuMesh,
        model_view: ArrayLike,
        color: ArrayLike = (1.0, 1.0, 1.0, 1.0),
    ) -> None:
        render_pass.set_pipeline(self._system.get_compiled_pipeline(pipeline))
        self._system.bind_uniform(render_pass, DynamicTransforms(model_view, color_modulator=color))
        mesh.draw(render_pass)

    def _moon_texture(self, phase: int) -> GpuTexture:
        name = f"environment/celestial/moon/{MOON_PHASE_NAMES[phase]}"
        if name not in self._textures:
            found = self._textures.packs.locate(f"textures/{name}.png", MOON_SHEET)
            if (
                found
                and found[1] == MOON_SHEET
                and (sheet := self._textures.packs.image(MOON_SHEET)) is not None
            ):
                row, column = divmod(phase, 4)
                cell = np.array_split(np.array_split(sheet, 2)[row], 4, axis=1)[column]
                self._textures.register(name, cell if cell.size else missing_texture())
        return self._textures.get(name)
