"""Meshing: beside nucleation on one file, and two workers beside one."""

import functools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.harness import STRUCTURES, TURNS, Result, medians, vanilla_pack
from benchmarks.peers import nucleation_seconds, zipped
from game.assets.bakery import ModelBakery
from game.builtin.pack.files import open_packs
from game.terrain.meshing.mesher import Mesher, neighbourhoods
from game.terrain.meshing.tables import BlockTables
from game.world.formats.source import open_source
from game.world.world import World

HILLS = STRUCTURES / "hills-64.schem"
REPEATS = 16
"""How often the workers mesh the file in one round, so that the last job's wait counts for little."""


class Scene:
    """A lit world with its models baked, and every section of it that holds a block."""

    def __init__(self, world: World, bakery: ModelBakery) -> None:
        tables = BlockTables(world, bakery, max_atlas_size=16384)
        tables.pack_sprites(np.arange(len(world.states)), tidy=True)
        self.mesher = Mesher(world.chunk, world.outside_light, tables)
        self.sections = np.array(
            [
                (chunk.x, chunk.min_y // 16 + y, chunk.z)
                for chunk in world.loaded_chunks()
                for y in np.flatnonzero(chunk.occupied_sections())
            ]
        )

    def mesh(self) -> None:
        """All faces of all sections on this thread, from copying the blocks to finished vertices."""
        for members in neighbourhoods(self.sections):
            self.mesher.prepare(self.sections[members]).run()

    def mesh_on(self, pool: ThreadPoolExecutor) -> None:
        """As the renderer does it: this thread copies blocks, and the pool meshes them."""
        batches = list(neighbourhoods(self.sections)) * REPEATS
        jobs = (self.mesher.prepare(self.sections[members]) for members in batches)
        list(pool.map(lambda job: len(job.run()), jobs))


def run() -> Iterator[Result]:
    pack = zipped(vanilla_pack())
    world = open_source(HILLS)
    world.load()
    with open_packs([pack]) as packs:
        scene = Scene(world, ModelBakery(packs))
        # nucleation's call starts from a schematic and a pack that are loaded, and so does the first of these.
        works = lambda: Scene(world, ModelBakery(packs)).mesh(), scene.mesh
        turns = [(*medians(*works), nucleation_seconds("mesh", HILLS, pack)) for _ in range(TURNS)]
        whole, again, theirs = np.median(turns, axis=0) * 1000
        yield Result("bake and mesh hills-64 on one thread", whole, "nucleation", theirs, "ms", at_most=0.15)
        yield Result("mesh it again, as after an edit", again, "nucleation, whole", theirs, "ms", 1 / 10)
        with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
            alone, together = medians(*(functools.partial(scene.mesh_on, pool) for pool in (one, two)))
        yield Result(
            "mesh on two workers", together * 1000, "one worker", alone * 1000, "ms", at_most=1 / 1.6
        )
