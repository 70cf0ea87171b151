"""Looks over a chunk's sections: what they hold, and which of their faces see each other."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper, kernel
from game.terrain.meshing.records import (
    DOWN,
    EAST,
    FOLIAGE,
    FULL_ROW,
    HAS_MODEL,
    HOLDS_FLUID,
    HOLDS_WATER,
    NORTH,
    OPAQUE,
    OVERHANGS,
    ROWS,
    SECTION_SIZE,
    SOUTH,
    UP,
    WEST,
    MeshTables,
    Record,
    Records,
)
from game.world.state_table import AIR_ID

ALL_CONNECTED = (1 << 36) - 1
SURVEY = np.dtype(
    [
        ("connections", "i8"),  # Bit `6 * a + b` says that a look in through face a may leave through face b.
        ("overhang", "f4"),  # How far its models may leave their blocks.
        ("closing_scale", "f4"),  # The least among its foliage.
        ("occupied", "?"),
        ("overhangs", "?"),  # Whether they do at all, or a block entity may.
        ("has_block_entities", "?"),
    ],
    align=True,
)
UNSURVEYED = np.array((ALL_CONNECTED, 0, 0, False, False, False), SURVEY)
"""Until its chunk arrives, a section is empty and open to view."""

SURFACE, WALLS, LEAVES, LEANING = MASKS = range(4)
"""A section's masks: the blocks that may have quads, the opaque cubes, the foliage, and those that overhang."""

LAST = SECTION_SIZE - 1
ROW_STEPS = np.array([-SECTION_SIZE, SECTION_SIZE, -1, 1], np.int64)
"""To the next row down, up, north and south."""

UNFILLED, SEEDS, STACK, WATER = SCRATCH = range(4)
"""The rows of the scratch array."""


def survey(
    blocks: NDArray[np.uint16], tables: MeshTables, sections: Records, masks: NDArray[np.uint16]
) -> NDArray[np.intp]:
    """Fill in a column's SURVEY rows and masks from a chunk's blocks, and give the ids of the states among them."""
    present, scratch = np.zeros(len(tables.traits), np.bool_), np.zeros((len(SCRATCH), ROWS), np.int64)
    survey_sections(
        blocks.reshape(len(sections), -1), tables.traits, tables.states, sections, masks, present, scratch
    )
    return np.flatnonzero(present)


@kernel
def survey_sections(
    blocks: NDArray[np.uint16],
    traits: NDArray[np.uint16],
    states: Records,
    sections: Records,
    masks: NDArray[np.uint16],
    present: NDArray[np.bool_],
    scratch: NDArray[np.int64],
) -> None:
    """`survey`, for blocks indexed [section, block]. An empty section's masks are left, so they take no memory."""
    for index in range(len(sections)):
        section, ids = sections[index], blocks[index]
        all_ids = 0
        for block in range(len(ids)):
            all_ids |= ids[block]
        section.occupied, section.connections = all_ids != AIR_ID, ALL_CONNECTED
        section.overhangs, section.overhang, section.closing_scale = False, 0, np.inf
        if section.occupied:
            find_masks(ids, traits, states, section, masks[index], present, scratch)
            section.connections = connections(scratch)


@helper
def find_masks(
    ids: NDArray[np.uint16],
    traits: NDArray[np.uint16],
    states: Records,
    section: Record,
    masks: NDArray[np.uint16],
    present: NDArray[np.bool_],
    scratch: NDArray[np.int64],
) -> None:
    """Fill in one section's masks, and the rows that the flood fill starts from."""
    for row in range(ROWS):
        filled = walls = water = leaves = leaning = 0
        for x in range(SECTION_SIZE):
            state = ids[np.uint64(row * SECTION_SIZE + x)]
            own, present[state] = traits[state], True
            filled |= (own & (HAS_MODEL | HOLDS_FLUID) != 0) << x
            walls |= (own & OPAQUE == OPAQUE) << x
            water |= (own & (HAS_MODEL | HOLDS_WATER) == HOLDS_WATER) << x
            if own & FOLIAGE:
                leaves |= 1 << x
                section.closing_scale = min(section.closing_scale, states[state].closing_scale)
            if own & OVERHANGS:
                leaning |= (states[state].overhang > 0) << x
                section.overhangs, section.overhang = True, max(section.overhang, states[state].overhang)
        masks[SURFACE, row], masks[WALLS, row], masks[LEAVES, row], masks[LEANING, row] = (
            filled,
            walls,
            leaves,
            leaning,
        )
        scratch[UNFILLED, row], scratch[WATER, row] = walls ^ FULL_ROW, water
    for y in range(1, LAST):
        for row in range(y * SECTION_SIZE + 1, y * SECTION_SIZE + LAST):
            buried = deep_inside(masks[WALLS], row) & ~masks[LEANING, row] | deep_inside(scratch[WATER], row)
            masks[SURFACE, row] &= ~buried


@helper
def deep_inside(mask: NDArray[np.integer], row: int) -> int:
    """The blocks of a row that are in a mask, with all six beside them."""
    along = mask[row] & mask[row] << 1 & mask[row] >> 1
    return int(along & mask[row - 1] & mask[row + 1] & mask[row - SECTION_SIZE] & mask[row + SECTION_SIZE])


@helper
def connections(scratch: NDArray[np.int64]) -> int:
    """Join every two faces that one pocket of clear blocks touches."""
    joined = 0
    for row in range(ROWS):
        while scratch[UNFILLED, row]:
            lowest_bit = scratch[UNFILLED, row] & -scratch[UNFILLED, row]
            faces = fill_pocket(scratch, row, lowest_bit)
            for face in range(6):
                if faces >> face & 1:
                    joined |= faces << 6 * face
    return joined


@helper
def fill_pocket(scratch: NDArray[np.int64], row: int, seed: int) -> int:
    """Flood the pocket that holds a block, and give a bit for each face that it touches."""
    scratch[SEEDS, row], scratch[STACK, 0] = seed, row
    faces, depth = 0, 1
    while depth:
        depth -= 1
        row = scratch[STACK, depth]
        filled = spread(scratch[SEEDS, row], scratch[UNFILLED, row])
        scratch[SEEDS, row] = 0
        scratch[UNFILLED, row] &= ~filled
        y, z = row // SECTION_SIZE, row % SECTION_SIZE
        edges = (y == 0) << DOWN | (y == LAST) << UP | (z == 0) << NORTH | (z == LAST) << SOUTH
        faces |= edges | (filled & 1) << WEST | (filled >> LAST) << EAST
        for side in range(len(ROW_STEPS)):
            beside = row + ROW_STEPS[side]
            if not edges >> side & 1 and filled & scratch[UNFILLED, beside]:
                if not scratch[SEEDS, beside]:
                    scratch[STACK, depth] = beside
                    depth += 1
                scratch[SEEDS, beside] |= filled & scratch[UNFILLED, beside]
    return faces


@helper
def spread(seeds: int, clear: int) -> int:
    """The runs of `clear` bits that hold a seed."""
    filled, wider = 0, seeds
    while wider != filled:
        filled = wider
        wider = (filled | filled << 1 | filled >> 1) & clear
    return filled
