"""Connectivity and the walk, against slow and obvious versions of each."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest

from game.errors import InputError
from game.terrain.area import Area
from game.terrain.grid import SectionGrid
from game.terrain.meshing.records import EAST, NORMALS, NORTH, OPAQUE, ROWS, SOUTH, STATE, UP, WEST
from game.terrain.survey import ALL_CONNECTED, MASKS, SURVEY, survey
from game.terrain.visibility.walk import UNREACHED, walk

AIR, ROCK = 0, 1


def joining(*pockets):
    return sum({1 << 6 * a + b for faces in pockets for a in faces for b in faces})


def connections_of(blocks):
    sections = np.zeros(1, SURVEY)
    tables = SimpleNamespace(traits=np.array([0, OPAQUE], np.uint16), states=np.zeros(2, STATE))
    survey(blocks.astype(np.uint16), tables, sections, np.zeros((1, len(MASKS), ROWS), np.uint16))
    return sections["connections"][0]


def pockets_of(blocks):
    clear = {(x, y, z) for y, z, x in np.argwhere(blocks == AIR).tolist()}
    while clear:
        stack, faces = [clear.pop()], set()
        while stack:
            x, y, z = stack.pop()
            for face, (dx, dy, dz) in enumerate(NORMALS.tolist()):
                beside = x + dx, y + dy, z + dz
                if min(beside) < 0 or max(beside) > 15:
                    faces.add(face)
                elif beside in clear:
                    clear.remove(beside)
                    stack.append(beside)
        yield faces


def ranks_of(connections, pivot, overhangs=False):
    """The walk through a box of sections, indexed [x, y, z]."""
    width, height, depth = connections.shape
    grid = SectionGrid(Area(frozenset(np.ndindex(width, depth))), 0, 16 * height)
    slots = np.reshape([grid.slot(*at) for at in np.ndindex(connections.shape)], connections.shape)
    surveys = np.zeros(grid.count, SURVEY)
    surveys["connections"][slots], surveys["overhangs"][slots] = connections, overhangs
    return walk(grid.area, grid.origins, surveys, pivot)[slots]


def reached(*arguments):
    return ranks_of(*arguments) != UNREACHED


def test_crossing_tunnels_that_do_not_meet_stay_apart():
    blocks = np.full((16, 16, 16), ROCK)
    blocks[3, 8, :] = blocks[4, :, 8] = AIR
    assert connections_of(blocks) == joining({WEST, EAST, NORTH, SOUTH})
    blocks[3, 8, :], blocks[2, 8, :] = ROCK, AIR
    assert connections_of(blocks) == joining({WEST, EAST}, {NORTH, SOUTH})


@pytest.mark.parametrize("rock", [0, 0.5, 0.66, 0.69, 0.72, 0.8, 1])
def test_connections_match_a_flood_fill_block_by_block(rock):
    blocks = np.random.default_rng(7).random((16, 16, 16)) < rock
    assert connections_of(blocks) == joining(*pockets_of(blocks))


def test_a_wall_is_reached_and_what_lies_behind_it_is_not():
    connections = np.full((6, 3, 3), ALL_CONNECTED)
    connections[3] = 0
    for pivot in (1, 1, 1), (-1, 1, 1):
        assert reached(connections, pivot).all(axis=(1, 2)).tolist() == [True] * 4 + [False] * 2


def test_the_walk_never_turns_back():
    connections = np.zeros((3, 1, 3), np.int64)
    connections[1, 0, 0] = joining({WEST, SOUTH})
    connections[1, 0, 1] = joining({NORTH, SOUTH})
    connections[1, 0, 2] = joining({NORTH, WEST})
    found = reached(connections, (0, 0, 0))
    assert found[1, 0, 2]
    assert not found[0, 0, 2]


@pytest.mark.parametrize("way_in", [WEST, NORTH])
def test_a_section_is_left_by_every_way_in(way_in):
    connections = np.zeros((2, 2, 2), np.int64)
    connections[1, 0, 0], connections[0, 0, 1] = joining({WEST, SOUTH}), joining({NORTH, EAST})
    connections[1, 0, 1] = joining({way_in, UP})
    assert reached(connections, (0, 0, 0))[1, 1, 1]


def test_a_hidden_section_counts_if_it_may_lean_into_a_reached_one():
    connections, overhangs = np.zeros((9, 5, 5), np.int64), np.zeros((9, 5, 5), bool)
    overhangs[[4, 6], 3, 3] = True
    assert reached(connections, (2, 2, 2), overhangs)[[4, 6], 3, 3].tolist() == [True, False]


@pytest.mark.parametrize("pivot", [(2, 1, 3), (0, 0, 0), (-1, 2, 2), (5, 4, 1), (-1, 4, 5)])
def test_the_walk_finds_just_the_paths_that_lead_away_and_nearest_first(pivot):
    random, shape = np.random.default_rng(3), (5, 4, 5)
    pockets = ([random.choice(6, 3).tolist() for _ in range(2)] for _ in range(np.prod(shape)))
    connections = np.reshape([joining(*each) for each in pockets], shape)
    inside = set(itertools.product(*map(range, shape)))
    seen, stack = set(), [(pivot, None)]
    while stack:
        at, way_in = stack.pop()
        for face, step in enumerate(NORMALS):
            beside = tuple((at + step).tolist())
            is_open = way_in is None or at not in inside or connections[at] >> 6 * way_in + face & 1
            away = np.dot(np.subtract(at, pivot), step) >= 0 and min(beside) >= -1 and max(beside) <= 5
            if is_open and away and (beside, face ^ 1) not in seen:
                seen.add((beside, face ^ 1))
                stack.append((beside, face ^ 1))
    ranks = ranks_of(connections, pivot)
    found = np.argwhere(ranks != UNREACHED)
    assert set(map(tuple, found.tolist())) == ({pivot} | {at for at, _ in seen}) & inside
    assert (np.diff(np.abs(found - pivot).sum(axis=1)[ranks[ranks != UNREACHED].argsort()]) >= 0).all()


def test_a_section_keeps_its_slot_as_the_grid_slides():
    grid = SectionGrid(Area(distance=2, cut=False), -16, 32)
    staying, leaving = grid.column(1, -2), grid.column(-3, 0)
    grid.move(Area(centre=(1, 0), distance=2, cut=False))
    assert grid.origins[staying].tolist() == [[16, -16, -32], [16, 0, -32]]
    assert grid.origins[leaving].tolist() == [[64, -16, 0], [64, 0, 0]]


def test_an_area_past_the_limit_is_refused():
    with pytest.raises(InputError, match="4,012,009 chunks"):
        SectionGrid(Area(distance=1000), 0, 32)


def test_a_grid_has_no_slots_for_the_space_between_its_chunks():
    assert SectionGrid(Area(frozenset({(0, 0), (100_000, -100_000)})), 0, 32).count == 4
