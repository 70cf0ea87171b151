"""Flattens a world's baked block models into the tables that the meshing kernels read."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.assets.bakery import ModelBakery
from game.assets.quads import QUAD, BakedModel, BakedPart
from game.assets.tints import TintKind
from game.terrain.meshing import habits, records
from game.terrain.meshing.foliage import NEVER, closing_scale
from game.terrain.meshing.records import MeshTables, Records
from game.terrain.meshing.shapes import FaceMasks, analyse
from game.terrain.meshing.sprites import BlockAtlas
from game.terrain.meshing.states import BakedState
from game.world.facts import Fluid
from game.world.world import World

SHADES = (0.5, 1.0, 0.8, 0.8, 0.6, 0.6)
NETHER_SHADES = (0.9, 0.9, 0.8, 0.8, 0.6, 0.6)
FLUID_TEXTURES = (("water_still", "water_flow", "water_overlay"), ("lava_still", "lava_flow"))
"""In the order of `MeshTables.fluids`."""
NO_MODEL = BakedModel((), ambient_occlusion=False, particle="")


class PartEntry(NamedTuple):
    """What is known of a `BakedPart`."""

    first_variant: int
    shape: FaceMasks
    sprites: frozenset[int]


class BlockTables:
    """The `MeshTables` of one world. Growing makes new arrays, so a worker may go on with those it has."""

    def __init__(
        self, world: World, bakery: ModelBakery, max_atlas_size: int, *, normals: bool = False
    ) -> None:
        self._normal_marks = (
            np.array([1, 0, 2, 3, 4, 5], np.uint32) << 24 if normals else np.zeros(6, np.uint32)
        )
        self.atlas = BlockAtlas(bakery.sprites, max_atlas_size)
        self._states = world.states
        self._bakery = bakery
        self._biomes, self._colored_biomes = world.biomes, 0
        self._registries = bakery.registries(world)
        lit_from_below = self._registries.dimension_type(world).lit_from_below
        self._dimension = world.dimension, world.settings
        self._shades = np.array(NETHER_SHADES if lit_from_below else SHADES, np.float32)
        self._blocks: list[BakedState] = []
        self._parts: dict[BakedPart, PartEntry] = {}
        self._closing_scales: dict[tuple[BakedPart, ...], float] = {}
        self._kin: dict[str, int] = {}
        self._baked_quads = np.zeros(0, QUAD)
        self._fluids: set[Fluid] = set()
        self._mapped = 0, 0
        """How many quads and fluids there were when UVs were last worked out."""
        self.arrays = MeshTables.empty()._replace(
            fluids=_fluid_rows(self._shades),
            biome_colors=self._color_biomes(),
        )

    def serves(self, world: World) -> bool:
        """Whether another world can use these too, as a part that was cut from the same whole can."""
        has_same_ids = world.states is self._states and world.biomes is self._biomes
        return has_same_ids and (world.dimension, world.settings) == self._dimension

    def bake(self) -> None:
        """Add the states that the world has gained. They have no UVs until `pack_sprites` gets them."""
        if self._colored_biomes < len(self._biomes.names):
            self.arrays = self.arrays._replace(biome_colors=self._color_biomes())
        ids = range(len(self._blocks), len(self._states))
        if not ids:
            return
        states, bake = self._states, self._bakery.bake
        models = [NO_MODEL if states.hidden[each] else bake(states[each]) for each in ids]
        if parts := dict.fromkeys(
            part for model in models for part in model.parts if part not in self._parts
        ):
            self._add_parts(list(parts))
        self._add_blocks([self._block(each, model) for each, model in zip(ids, models, strict=True)])

    def pack_sprites(self, state_ids: NDArray[np.intp], *, tidy: bool) -> bool:
        """`BlockAtlas.pack` for these states. Says whether other sprites moved, which spoils every mesh."""
        self.bake()
        blocks = [self._blocks[each] for each in state_ids.tolist()]
        parts = {part for block in blocks for part in block.model.parts}
        fluids = {block.facts.fluid for block in blocks} - {Fluid.NONE}
        self._fluids |= fluids
        sprites = frozenset[int]().union(
            *map(self._fluid_sprites, fluids), *(self._parts[p].sprites for p in parts)
        )
        layout = self.atlas.layout
        added = self.atlas.pack(sprites, tidy=tidy)
        if added or self._mapped != (len(self._baked_quads), len(self._fluids)):
            self._map_uvs()
        return layout != self.atlas.layout

    def leave_unshaded(self) -> None:
        """Take faces' shade and ambient occlusion out of the states so far, for a mesh that others will light."""
        states, quads, fluids = self.arrays.states.copy(), self.arrays.quads.copy(), self.arrays.fluids.copy()
        states["smooth"], quads["shade"], fluids["shades"] = False, 1, 1
        self.arrays = self.arrays._replace(states=states, quads=quads, fluids=fluids)

    def models(self, state_ids: Iterable[int]) -> list[tuple[str, BakedModel]]:
        """Each of these states' block id and model."""
        return [(self._blocks[each].state.name, self._blocks[each].model) for each in state_ids]

    def _color_biomes(self) -> NDArray[np.uint32]:
        self._colored_biomes = len(self._biomes.names)
        colors = self._registries.biome_colors(self._biomes)
        return np.asarray(colors @ np.array([1, 1 << 8, 1 << 16], np.uint32))

    def _fluid_sprites(self, fluid: Fluid) -> list[int]:
        return [
            self._bakery.sprites.id_of(f"minecraft:block/{name}")
            for name in FLUID_TEXTURES[fluid - Fluid.WATER]
        ]

    def _map_uvs(self) -> None:
        quads, fluids = self.arrays.quads.copy(), self.arrays.fluids.copy()
        quads["uvs"] = self.atlas.uvs(self._baked_quads)
        for fluid in self._fluids:
            sprites = self._fluid_sprites(fluid)
            fluids["sprites"][fluid - Fluid.WATER, : len(sprites)] = self.atlas.rects()[sprites]
        self.arrays = self.arrays._replace(quads=quads, fluids=fluids)
        self._mapped = len(quads), len(self._fluids)

    def _block(self, state_id: int, model: BakedModel) -> BakedState:
        state = self._states[state_id]
        shape = FaceMasks.of_all([self._parts[part].shape for part in model.parts])
        if sway := max(habits.offset_limits(state)):
            shape = FaceMasks(overhang=shape.overhang + sway)
        scale = NEVER
        if shape.is_cube_with_holes and not habits.merges_with_its_kind(state):
            if model.parts not in self._closing_scales:
                self._closing_scales[model.parts] = closing_scale(model, self._bakery.sprites)
            scale = self._closing_scales[model.parts]
        return BakedState(state, self._states.facts(state_id), model, shape, scale)

    def _add_blocks(self, blocks: list[BakedState]) -> None:
        rows = np.zeros(len(blocks), records.STATE)
        for row, block in zip(rows, blocks, strict=True):
            block.describe(row)
            if habits.merges_with_its_kind(block.state):
                row["kin"] = self._kin.setdefault(block.state.name, len(self._kin) + 1)
        counts = [len(block.model.parts) for block in blocks]
        rows["first_part"], rows["end_part"] = _spans(len(self.arrays.parts), counts)
        parts = (part for block in blocks for part in block.model.parts)
        self._append(
            states=rows,
            traits=[block.traits for block in blocks],
            most_quads=[block.most_quads for block in blocks],
            parts=[(self._parts[part].first_variant, sum(part.weights)) for part in parts],
        )
        self._blocks += blocks

    def _add_parts(self, parts: list[BakedPart]) -> None:
        alternatives = [quads for part in parts for quads in part.alternatives]
        quads, counts = np.concatenate(alternatives, dtype=QUAD), [len(each) for each in alternatives]
        rows, shapes = analyse(quads, np.repeat(np.arange(len(counts)), counts), len(counts))
        rows["shade"] = self._shades[np.where(quads["shade"], quads["face"], records.UP)]
        rows["normal_mark"] = self._normal_marks[quads["face"]]
        first = 0
        for part in parts:
            shape = FaceMasks.of_any(shapes[first : first + len(part.weights)])
            sprites = frozenset(sprite for each in part.alternatives for sprite in each["sprite"].tolist())
            self._parts[part] = PartEntry(len(self.arrays.variants) + first, shape, sprites)
            first += len(part.weights)
        variants = np.zeros(len(counts), records.VARIANT)
        variants["weight"] = [weight for part in parts for weight in part.weights]
        variants["first_quad"], variants["end_quad"] = _spans(len(self.arrays.quads), counts)
        self._append(quads=rows, variants=variants)
        self._baked_quads = _joined(self._baked_quads, quads)

    def _append(self, **additions: object) -> None:
        tables = {name: _joined(getattr(self.arrays, name), rows) for name, rows in additions.items()}
        self.arrays = self.arrays._replace(**tables)


def _joined(table: Records, rows: object) -> Records:
    return np.concatenate([table, np.asarray(rows, table.dtype)], dtype=table.dtype)


def _spans(start: int, counts: list[int]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The starts and ends of runs of these lengths, laid end to end from `start`."""
    ends = start + np.cumsum(counts)
    return ends - counts, ends


def _fluid_rows(shades: NDArray[np.float32]) -> Records:
    """Water and lava, without their sprites."""
    rows = np.zeros(len(FLUID_TEXTURES), records.FLUID)
    rows["shades"] = shades
    rows["layer"] = records.TRANSLUCENT, records.SOLID
    rows["biome_tint"] = TintKind.WATER, records.NO_BIOME_TINT
    rows["has_overlay"] = [len(names) > records.OVERLAY for names in FLUID_TEXTURES]
    return rows
