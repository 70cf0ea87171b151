"""What the meshing kernels need to know of one block state, apart from its quads."""

from typing import NamedTuple

import numpy as np

from game.assets.quads import BakedModel
from game.assets.tints import TintKind, block_tint
from game.terrain.meshing import habits, records
from game.terrain.meshing.shapes import FACE_BITS, FaceMasks, full_faces
from game.world.block_state import BlockState
from game.world.facts import MAX_LIGHT, Fluid, StateFacts

SOURCE_AMOUNT = 8
"""In ninths of a block. Each level is one less, and falling fluid is as full as a source."""


class BakedState(NamedTuple):
    """A state with all that is known of it."""

    state: BlockState
    facts: StateFacts
    model: BakedModel
    shape: FaceMasks
    closing_scale: float

    @property
    def most_quads(self) -> int:
        """How many quads it has when nothing hides any."""
        fluid = records.MOST_FLUID_QUADS if self.facts.fluid else 0
        return fluid + sum(max(map(len, part.alternatives)) for part in self.model.parts)

    @property
    def traits(self) -> int:
        """Its bits, as `records` names them."""
        state, facts, model, shape, closing_scale = self
        opaque_faces = full_faces(shape.cover)
        fills_block = facts.cube or opaque_faces == records.OPAQUE
        flags = {
            records.DIMS_CORNERS: fills_block and not habits.lets_corners_be(state),
            records.STOPS_FLUID: fills_block or shape.cover,
            records.SHOWS_FLUID_OVERLAY: habits.shows_fluid_overlay(state),
            records.HOLDS_WATER: facts.fluid == Fluid.WATER,
            records.HOLDS_LAVA: facts.fluid == Fluid.LAVA,
            records.HAS_MODEL: model.parts,
            records.OVERHANGS: shape.overhang or facts.block_entity,
            records.HIDES_SOMETHING: shape.cover,
            records.FOLIAGE: closing_scale,
        }
        return opaque_faces | sum(bit for bit, holds in flags.items() if holds)

    def describe(self, row: np.void) -> None:
        """Fill in a STATE row, but for its parts and its kin."""
        state, facts, model, shape, closing_scale = self
        for name, masks in ("cover", shape.cover), ("outline", shape.outline):
            row[name] = np.frombuffer(masks.to_bytes(6 * FACE_BITS // 8, "little"), np.uint64).reshape(6, -1)
        tint, level = block_tint(state), facts.fluid_level
        row["biome_tint"] = records.NO_BIOME_TINT if tint.kind is TintKind.CONSTANT else tint.kind
        row["color"] = int.from_bytes(tint.color.to_bytes(3, "big"), "little")
        row["sway"], row["sink"] = habits.offset_limits(state)
        row["fluid_height"] = (SOURCE_AMOUNT - level if level < SOURCE_AMOUNT else SOURCE_AMOUNT) / 9
        row["emission"] = MAX_LIGHT if habits.glows(state) else facts.emission
        row["overhang"], row["closing_scale"] = shape.overhang, closing_scale
        row["smooth"] = model.ambient_occlusion
        row["cube"] = facts.cube
        row["multipart"] = len(model.parts) > 1
