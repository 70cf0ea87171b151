"""Looks over a chunk's sections: what they hold, and which of their faces see each other."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import helper, kernel
from game.terrain.meshing.records import (
    DOWN,
    EAST,
    NORTH,
    OPAQUE,
    OVERHANGS,
    SECTION_SIZE,
    SOUTH,
    UP,
    WEST,
    Records,
)
from game.world.state_table import AIR_ID

ALL_CONNECTED = (1 << 36) - 1
SURVEY = np.dtype(
    [
        ("connections", "i8"),  # Bit `6 * a + b` says that a look in through face a may leave through face b.
        ("occupied", "?"),
        ("overhangs", "?"),
        ("has_block_entities", "?"),
    ],
    align=True,
)
UNSURVEYED = np.array((ALL_CONNECTED, False, False, False), SURVEY)
"""Until its chunk arrives, a section is empty and open to view."""

ROWS = SECTION_SIZE**2
"""The flood fill takes a row of blocks along x at a time, as bits. A row's number is `16 * y + z`."""
LAST = SECTION_SIZE - 1
ROW_STEPS = np.array([-SECTION_SIZE, SECTION_SIZE, -1, 1], np.int64)
"""To the next row down, up, north and south."""

UNFILLED, SEEDS, STACK = range(3)
"""The rows of the scratch array."""


def survey(blocks: NDArray[np.uint16], traits: NDArray[np.uint16], sections: Records) -> NDArray[np.intp]:
    """Fill in a column of SURVEY rows from a chunk's blocks, and give the ids of the states among them."""
    present = np.zeros(len(traits), np.bool_)
    survey_sections(
        blocks.reshape(-1, ROWS, SECTION_SIZE), traits, sections, present, np.zeros((3, ROWS), np.int64)
    )
    return np.flatnonzero(present)


@kernel
def survey_sections(
    blocks: NDArray[np.uint16],
    traits: NDArray[np.uint16],
    sections: Records,
    present: NDArray[np.bool_],
    scratch: NDArray[np.int64],
) -> None:
    """`survey`, for blocks indexed [section, row, x]."""
    for index in range(len(sections)):
        all_states = all_traits = 0
        for row in range(ROWS):
            clear = 0
            for x in range(SECTION_SIZE):
                state = blocks[index, row, x]
                present[state] = True
                all_states |= state
                all_traits |= traits[state]
                clear |= (traits[state] & OPAQUE != OPAQUE) << x
            scratch[UNFILLED, row] = clear
        section = sections[index]
        section.occupied = all_states != AIR_ID
        section.overhangs = all_traits & OVERHANGS != 0
        section.connections = connections(scratch)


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
