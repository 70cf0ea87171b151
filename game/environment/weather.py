"""Draws rain and snow, as upright sheets that face the camera and whose texture slides down them."""

from collections.abc import Callable

import numpy as np

from game.assets.bakery import ModelBakery
from game.camera import Camera
from game.environment.precipitation import RADIUS, Doubles, Integers, WetColumns, falling
from game.rendertypes.pipelines.particle import WEATHER
from game.rendertypes.texture_manager import TextureManager
from game.world.chunk import BLOCK_LIGHT_MASK, SKY_SHIFT
from game.world.facts import MAX_LIGHT
from game.world.world import World
from pearl.api import FilterMode, RenderPass, RenderPipeline
from pearl.toolkit import DynamicTransforms, MeshData, RenderSystem

TEXTURE_HEIGHT = 4
"""In blocks. It is one block wide."""
SLOWEST_RAIN = 3 / 8
"""In blocks a tick. Some columns are up to a third faster."""
SNOW_SPEED = 1 / 128
SNOW_DRIFT = 0.01
LIFE_SIZE_HEIGHT = 8
"""A framed picture of more blocks than this has larger drops, or they would be too fine to see."""
RAIN_ALPHA, SNOW_ALPHA, FAR_ALPHA = 1.0, 0.8, 0.5

_SIDES = np.array((0, 1, 1, 0))
_IS_TOP = np.array((True, True, False, False))


class Downpour:
    """One frame's rain and snow, which may be drawn in several passes."""

    def __init__(self, world: World, bakery: ModelBakery, camera: Camera, ticks: float) -> None:
        self._camera = camera
        columns = falling(world, bakery, camera)
        self._meshes = {
            name: _sheets(WetColumns._make(each[rows] for each in columns), world, camera, ticks)
            for name, rows in (("rain", ~columns.is_snow), ("snow", columns.is_snow))
            if rows.any()
        }

    def draw(
        self,
        render_pass: RenderPass,
        system: RenderSystem,
        textures: TextureManager,
        variant: Callable[[RenderPipeline], RenderPipeline],
    ) -> None:
        """Draw with `variant(WEATHER)`."""
        for name, mesh in self._meshes.items():
            render_pass.set_pipeline(system.get_compiled_pipeline(variant(WEATHER)))
            system.bind_uniform(render_pass, DynamicTransforms(self._camera.view_rotation))
            render_pass.set_uniform("Sampler0", textures.get(f"environment/{name}"), system.samplers.repeat())
            render_pass.set_uniform(
                "Sampler2", textures.lightmap, system.samplers.clamp_to_edge(FilterMode.LINEAR)
            )
            system.draw_mesh(render_pass, mesh)


def _sheets(columns: WetColumns, world: World, camera: Camera, ticks: float) -> MeshData:
    """One quad for each column, from far to near."""
    x, y, z = camera.position
    centres = columns.places + 0.5 - (x, z)
    if camera.is_orthographic:
        across, remoteness = np.tile(camera.axes[0, ::2], (len(centres), 1)), np.zeros(len(centres))
        depths = centres @ camera.forward[::2]
    else:
        depths = np.hypot(*centres.T)
        across = centres[:, ::-1] * (-1, 1) / depths.clip(1e-6)[:, np.newaxis]
        remoteness = (depths / RADIUS).clip(max=1) ** 2
    heights = np.where(_IS_TOP, columns.tops[:, np.newaxis], columns.bottoms[:, np.newaxis])

    (format,) = WEATHER.vertex_bindings
    vertices = np.zeros(heights.shape, format.dtype)
    vertices["Position"][..., ::2] = (
        centres[:, np.newaxis] + across[:, np.newaxis] * (_SIDES - 0.5)[:, np.newaxis]
    )
    vertices["Position"][..., 1] = heights - y
    u, v = _slide(columns, ticks).T[..., np.newaxis]
    zoom = max((camera.ortho_height or 0) / LIFE_SIZE_HEIGHT, 1)
    vertices["UV0"] = np.stack([u + _SIDES / zoom, v - heights / TEXTURE_HEIGHT / zoom], axis=-1)
    near = np.where(columns.is_snow, SNOW_ALPHA, RAIN_ALPHA)
    vertices["Color"] = 255
    vertices["Color"][..., 3] = 255 * (near + (FAR_ALPHA - near) * remoteness)[:, np.newaxis]
    vertices["UV2"] = _lights(columns, world, camera)[:, np.newaxis] << 4
    return MeshData(format, WEATHER.topology, vertices[np.argsort(-depths, kind="stable")].ravel())


def _slide(columns: WetColumns, ticks: float) -> Doubles:
    """How far each column's texture has moved. It depends on the place and the time alone."""
    x, z = columns.places.astype(np.uint64).T
    mixed = (x * np.uint64(0x9E3779B97F4A7C15)) ^ (z * np.uint64(0xC2B2AE3D27D4EB4F))
    mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    start_u, start_v, drift, haste = mixed.view(np.uint16).reshape(-1, 4).T / 2**16
    u = start_u + columns.is_snow * (2 * drift - 1) * SNOW_DRIFT * ticks
    speed = np.where(columns.is_snow, SNOW_SPEED, SLOWEST_RAIN) * (1 + haste / 3)
    return np.column_stack([u % 1, (start_v - speed * ticks / TEXTURE_HEIGHT) % 1])


def _lights(columns: WetColumns, world: World, camera: Camera) -> Integers:
    """Block and sky light at the eye's height, or on the ground if that is higher. Snow shines a little."""
    ys = np.ceil(
        columns.bottoms if camera.is_orthographic else columns.bottoms.clip(camera.block_position[1])
    )
    packed = world.light_at(np.insert(columns.places, 1, ys, axis=1)).astype(np.int64)
    levels = np.column_stack([packed & BLOCK_LIGHT_MASK, packed >> SKY_SHIFT])
    return np.where(columns.is_snow[:, np.newaxis], (3 * levels + MAX_LIGHT) // 4, levels)
