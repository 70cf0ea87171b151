"""The terrain's meshes, as a model's quads."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import ModelBakery
from game.assets.quads import BakedModel, Layer
from game.builds.export.glb import TO_LINEAR, VERTEX, Alpha, Glb, Look, Vertices
from game.builds.export.light import Lights
from game.kernels import kernel
from game.progress import Progress
from game.terrain.meshing.mesher import Mesher, neighbourhoods
from game.terrain.meshing.records import SECTION_SIZE, Records
from game.terrain.meshing.tables import BlockTables
from game.world.box import BlockPos
from game.world.world import World

_MAX_ATLAS_SIDE = 16_384
_WORKERS = 2


def add_blocks(
    glb: Glb, world: World, bakery: ModelBakery, origin: BlockPos, lights: Lights | None, progress: Progress
) -> list[tuple[str, BakedModel]]:
    """Every face that no neighbour hides, of a world that is in memory. Without `lights`, only tint is kept.

    Gives each block id and model that it used.
    """
    chunks = {(chunk.x, chunk.z): chunk for chunk in world.read_chunks()}
    used = np.zeros(len(world.states), np.bool_)
    for chunk in chunks.values():
        _mark_used(chunk.blocks.reshape(-1), used)
    tables = BlockTables(world, bakery, _MAX_ATLAS_SIDE)
    tables.pack_sprites(np.flatnonzero(used), tidy=True)
    if lights is None:
        tables.leave_unshaded()
    mesher = Mesher(lambda x, z: chunks.get((x, z)), world.outside_light, tables)
    rows = [
        (*at, chunk.min_y // 16 + y)
        for at, chunk in chunks.items()
        for y in np.flatnonzero(chunk.occupied_sections())
    ]
    sections = np.array(rows, np.int32).reshape(-1, 3)[:, [0, 2, 1]]
    jobs = [sections[members] for members in neighbourhoods(sections)] if rows else []
    texture, atlas = None, tables.atlas.texture
    mesh = partial(_mesh, mesher, origin, lights, atlas.size[1] // len(atlas.used_pixels))
    with ThreadPoolExecutor(_WORKERS) as pool:
        for done, layers in enumerate(pool.map(mesh, jobs), start=1):
            if texture is None and any(map(len, layers)):
                texture = glb.add_texture("blocks", atlas.used_pixels)
            for layer, vertices in zip(Layer, layers, strict=True):
                name = f"{layer.name.lower()} blocks"
                glb.add_quads(name, Look(name, texture or 0, Alpha(layer)), vertices)
            progress("Meshing", done, len(jobs))
    return tables.models(np.flatnonzero(used).tolist())


def _mesh(
    mesher: Mesher, origin: BlockPos, lights: Lights | None, v_scale: int, sections: NDArray[np.int32]
) -> list[Vertices]:
    """Each layer's quads in some sections. Only the top of the atlas is kept, so v grows by `v_scale`."""
    meshes = mesher.prepare(sections).run()
    corners = (sections.astype(np.int64) * SECTION_SIZE - origin).astype(np.float32)
    table = np.full((1, 1, 3), 255, np.uint8) if lights is None else lights
    layers = []
    for layer in Layer:
        parts = [mesh.layers(layer, layer) for mesh in meshes]
        layers.append(np.empty(sum(map(len, parts)), VERTEX))
        start = 0
        for part, corner in zip(parts, corners, strict=True):
            if len(part):
                _convert(part, corner, v_scale, table, TO_LINEAR, layers[-1][start : start + len(part)])
                start += len(part)
    return layers


@kernel
def _mark_used(blocks: NDArray[np.uint16], used: NDArray[np.bool_]) -> None:
    for state in blocks:
        used[state] = True


@kernel
def _convert(
    vertices: Records,
    corner: NDArray[np.float32],
    v_scale: int,
    lights: Lights,
    to_linear: NDArray[np.uint8],
    out: Vertices,
) -> None:
    brightest = len(lights) - 1
    for index in range(len(vertices)):
        old, new = vertices[index], out[index]
        new.position[0] = old.x + corner[0]
        new.position[1] = old.y + corner[1]
        new.position[2] = old.z + corner[2]
        new.uv[0], new.uv[1] = old.uv & 0xFFFF, (old.uv >> 16) * v_scale
        light, color = np.int64(old.light), np.int64(old.color)
        sky, block = np.minimum(light >> 16, brightest), np.minimum(light & 0xFFFF, brightest)
        for channel in range(3):
            new.color[channel] = to_linear[(color >> 8 * channel & 0xFF) * lights[sky, block, channel] // 255]
        new.color[3] = 255
