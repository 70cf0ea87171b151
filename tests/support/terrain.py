"""Terrain on its own: meshes as arrays to inspect, and pictures with no sky, fog or entities."""

import contextlib
import dataclasses
import time

import numpy as np

from game.assets.bakery import ModelBakery
from game.assets.quads import Layer
from game.camera import Camera
from game.rendertypes.shader_manager import ShaderManager
from game.rendertypes.texture_manager import TextureManager
from game.terrain.meshing.mesher import Mesher
from game.terrain.meshing.records import ALL_FACINGS, FACING_COUNT, RANGE_COUNT
from game.terrain.meshing.tables import BlockTables
from game.terrain.resident import ResidentTerrain
from game.terrain.view import TerrainView
from game.world.world import World
from pearl.toolkit import DefaultVertexFormat, Globals, Projection, RenderSystem, RenderTarget

ASPECT = 96 / 64
CORNERS = 64 * np.argwhere(np.ones((2, 2, 2)))
BACKGROUND = (255, 0, 255, 255)
PALETTE = [
    *("air", "stone", "dirt", "glass", "red_stained_glass", "blue_stained_glass", "oak_slab", "oak_leaves"),
    *(
        "grass_block",
        "short_grass",
        "glowstone",
        "water",
        "water[level=3]",
        "oak_slab[waterlogged=true]",
        "test:beam",
    ),
]


def update(terrain, camera, distance=None, tick=0, raster=None, **options):
    """Update a view and the meshes that it is of."""
    terrain.resident.update(camera, distance=distance, tick=tick, **options)
    terrain.update(camera, raster, **options)


class Stage(contextlib.ExitStack):
    """A device, packs and a target to draw terrain into."""

    def __init__(self, device, packs, size=(96, 64)):
        super().__init__()
        self.bakery = ModelBakery(packs)
        self.system = self.enter_context(RenderSystem(device, ShaderManager(packs)))
        self.target = self.enter_context(RenderTarget(device, "stage", *size))
        self.textures = self.enter_context(contextlib.closing(TextureManager(device, packs)))
        levels = np.arange(16)
        lightmap = np.full((16, 16, 4), 255, np.uint8)
        lightmap[..., :3] = 60 + 13 * np.maximum(levels, levels[:, None])[..., None]
        self.textures.lightmap = self.textures.register("lightmap", lightmap)

    def terrain(self, world, workers=2, **attributes):
        resident = ResidentTerrain(self.system, world, self.bakery, self.textures, workers=workers)
        return self.view_of(self.enter_context(contextlib.closing(resident)), **attributes)

    def view_of(self, resident, **attributes):
        terrain = TerrainView(resident)
        vars(terrain).update(attributes)
        return self.enter_context(contextlib.closing(terrain))

    def frame(self, terrain, camera, **options):
        update(terrain, camera, **options)
        self.system.projection = Projection(camera.projection)
        self.system.globals = Globals().seen_from(*camera.position)
        clear_color = np.divide(BACKGROUND, 255).tolist()
        with self.target.render_pass("terrain", clear_color=clear_color, clear_depth=0) as render_pass:
            self.system.bind_default_uniforms(render_pass)
            for layer in Layer:
                terrain.draw(render_pass, layer)
        self.system.end_frame()

    def settle(self, terrain, camera, **options):
        """Draw frames that do not wait, until there is nothing left to do, and give the last."""
        self.frame(terrain, camera, **options)
        while terrain.is_busy:
            time.sleep(0.001)
            self.frame(terrain, camera, **options)
        return self.target.read_pixels()

    def picture(self, terrain, camera, *, wait=True, **options):
        self.frame(terrain, camera, wait=wait, **options)
        return self.target.read_pixels()


class Quads:
    """Every quad of a world's meshes, in world coordinates: arrays indexed [quad] or [quad, corner]."""

    def __init__(self, world, bakery, facings=ALL_FACINGS):
        world.load()
        self.tables = BlockTables(world, bakery, 4096)
        self.tables.pack_sprites(np.arange(len(world.states)), tidy=True)
        mesher = Mesher(world.chunk, world.outside_light, self.tables)
        sections = list(world.block_bounds().sections())
        meshes = mesher.prepare(np.array(sections), facings).run()
        vertices = np.concatenate([mesh.vertices for mesh in meshes]).view(DefaultVertexFormat.TERRAIN.dtype)
        origins = np.repeat(np.multiply(sections, 16), [mesh.starts[-1] for mesh in meshes], axis=0)
        ranges = np.concatenate([np.repeat(np.arange(RANGE_COUNT), np.diff(mesh.starts)) for mesh in meshes])
        vertices = vertices.reshape(-1, 4)
        self.positions = vertices["Position"] + origins[:, None]
        self.colors = vertices["Color"][..., :3].astype(int)
        self.texels = vertices["UV0"] / 65536 * self.tables.atlas.texture.size
        self.block_light, self.sky_light = np.moveaxis(vertices["UV2"] / 16, 2, 0)
        self.layers, self.facings = np.divmod(ranges, FACING_COUNT)

    def __len__(self):
        return len(self.positions)

    def of(self, block, facing, layer=None):
        """The indices of the quads that lie in a block and face a way."""
        inside = (np.abs(self.positions - block - 0.5) <= 0.5).all(axis=(1, 2)) & (self.facings == facing)
        return np.flatnonzero(inside if layer is None else inside & (self.layers == layer)).tolist()

    def corners(self, quad, values):
        """One quad's values, by the position of each corner."""
        return dict(
            zip(map(tuple, self.positions[quad].round(2).tolist()), values[quad].tolist(), strict=True)
        )

    def sprite(self, quad):
        """The name of the texture that a quad shows, and its corners' places in it, from 0 to 1."""
        atlas, middle = self.tables.atlas.texture, self.texels[quad].mean(axis=0)
        rects = atlas.texel_rects()
        (sprite,) = np.flatnonzero(((rects[:, :2] < middle) & (middle < rects[:, 2:])).all(axis=1))
        low, high = rects[sprite].reshape(2, 2)
        return atlas.sprites[sprite].name.removeprefix("minecraft:block/"), (self.texels[quad] - low) / (
            high - low
        )


def world_of(blocks, **options):
    """A small world with these blocks, by position."""
    world = World(min_y=0, height=48, **options)
    for position, state in blocks.items():
        world.set_block(*position, state)
    return world


def caverns(seed, origin=(0, 0, 0), size=(64, 64, 64)):
    """Rock with closed rooms and crooked tunnels, under open air, and every kind of block strewn about."""
    random = np.random.default_rng(seed)
    blocks = np.ones(size, np.uint8)
    blocks[:, -12:] = 0
    for _ in range(np.prod(size) // 9000):
        at = random.integers(size)
        for _ in range(random.integers(1, 5)):
            extent = random.integers(2, 5, 3)
            extent[random.integers(3)] = random.integers(4, 24)
            blocks[tuple(slice(low, low + side) for low, side in zip(at, extent, strict=True))] = 0
            at = np.minimum(at + extent - 1, np.subtract(size, 1))
    strewn = (blocks == 0) & (np.roll(blocks, 1, axis=1) == 1) & (random.random(size) < 0.25)
    blocks[strewn] = random.integers(2, len(PALETTE), strewn.sum())
    return World.from_array(blocks, PALETTE, origin)


def random_cameras(world, seed, count):
    """In the open, in tunnels, in the rock and outside; perspective and orthographic."""
    random = np.random.default_rng(seed)
    for index in range(count):
        position = random.uniform(-30, 94, 3) if index % 4 == 0 else random.uniform(0, 52, 3)
        while index % 4 > 1 and world.get_block(*position.astype(int).tolist()).path != "air":
            position = random.uniform(0, 52, 3)
        yaw, pitch = random.uniform(0, 360), random.uniform(-90, 90)
        camera = Camera(tuple(position.tolist()), yaw, pitch, ASPECT, fov=random.uniform(30, 120))
        yield camera
        parallel = dataclasses.replace(camera, ortho_height=random.uniform(10, 80))
        yield parallel.framing(CORNERS) if index % 2 else parallel
