"""Brings entities' render states up to date for one frame, with arrays over all of them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.entities.animation import Motion
from game.entities.collector import pack_light
from game.entities.model import Model
from game.entities.passengers import Seat
from game.entities.render_state import EntityRenderState, Observer
from game.entities.routes import Doubles, RouteTable
from game.entities.shadows import shadow_pieces
from game.world.chunk import BLOCK_LIGHT_MASK, SKY_SHIFT
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import Pose

NAME_DISTANCE = 64
SHADOW_DISTANCE = 16
QUADS_FOR_EACH_DETAIL = 200_000
"""The nearest items have their whole outlines up to this count, the next coarse ones, and the rest none."""
_STRIDES_A_BLOCK = 4
_WORLD_LIMIT = 1e8


class Roster:
    """Entities with their render states. What does not change between frames is kept as arrays."""

    def __init__(
        self, entities: Sequence[Entity], states: Sequence[EntityRenderState], seats: Sequence[Seat] = ()
    ) -> None:
        """The last of the entities are the riders of `seats`."""
        self.entities, self.states = entities, states
        self._riders = slice(len(entities) - len(seats), None)
        self._seats = np.array([(seat.up, seat.forward) for seat in seats]).reshape(-1, 2)
        # A rider starts from its vehicle's place, and walks its route.
        self._placed = [*entities[: self._riders.start], *(seat.vehicle for seat in seats)]
        routes = {
            row: each.route for row, each in enumerate(self._placed) if each.route and each.route.points
        }
        self._walking = np.array(list(routes), int)
        self._routes = RouteTable(list(routes.values()))
        self._heights = np.array([state.height for state in states])
        # A little higher, or what stands on a block might take the light inside it.
        self._light_heights = np.array([state.eye_height + 0.01 for state in states])
        self._radii = np.array([max(state.width, state.height / 2) + state.reach for state in states])
        self._shadow_radii = np.array([state.shadow_radius for state in states])
        self._actions = np.array([state.action for state in states])
        self._burning = np.array([state.on_fire or state.is_lit for state in states])
        self._quad_counts = np.array([state.quad_counts for state in states], int).reshape(-1, 2)
        self._observers = {
            row: state.renderer for row, state in enumerate(states) if isinstance(state.renderer, Observer)
        }
        self.positions = np.zeros((len(states), 3))
        """Where each entity was in the last frame, whether in view or not."""

    def update(self, world: World, camera: Camera, time: float, *, shadows: bool) -> list[EntityRenderState]:
        """Move, light and animate the states that are in view, and give them."""
        yaws, motions = self._move(time)
        relative = self.positions - camera.position
        centres = relative + np.outer(self._heights / 2, (0, 1, 0))
        planes = camera.frustum_planes
        rows = np.flatnonzero((centres @ planes[:, :3].T + planes[:, 3]).min(axis=1) >= -self._radii)

        states = [self.states[row] for row in rows.tolist()]
        # The distance to an orthographic camera means nothing, so there everything counts as near.
        distances = np.linalg.norm(relative[rows], axis=1) * (not camera.is_orthographic)
        columns = (
            relative[rows],
            distances < NAME_DISTANCE,
            yaws[rows],
            self._lights(world, rows),
            motions[rows],
            self._details(rows, relative[rows] @ camera.forward),
        )
        camera_rotation = camera.yaw, camera.pitch
        for state, position, is_near, yaw, light, motion, detail in zip(
            states, *(each.tolist() for each in columns), strict=True
        ):
            state.position, state.is_near, state.yaw, state.light = position, is_near, yaw, light
            state.motion = Motion._make(motion)
            state.shadow_pieces, state.detail, state.camera_rotation = (), detail, camera_rotation
        if shadows:
            self._cast_shadows(world, rows, strengths=1 - (distances / SHADOW_DISTANCE) ** 2)
        for row in self._observers.keys() & rows.tolist():
            x, y, z = map(math.floor, self.positions[row])
            self._observers[row].observe(self.states[row], world, (x, y, z))
        pose_attachments(states)
        return states

    def _move(self, time: float) -> tuple[Doubles, Doubles]:
        """Sets `positions`, and gives the yaws and the motions."""
        count = len(self.entities)
        stored = chain.from_iterable((*entity.position, *entity.rotation) for entity in self._placed)
        placings = np.fromiter(stored, float, 5 * count).reshape(count, 5)
        placings = np.nan_to_num(placings, nan=_WORLD_LIMIT).clip(-_WORLD_LIMIT, _WORLD_LIMIT)
        self.positions, yaws, pitches = placings[:, :3], placings[:, 3], placings[:, 4]
        # Each is at its own point in an idle animation, or a herd would breathe in step.
        ages = time + self.positions @ (7, 9, 13) % 100
        walk_positions, walk_speeds, head_yaws = np.zeros((3, count))
        if len(self._walking):
            walkers = self._routes.at(time)
            self.positions[self._walking], yaws[self._walking] = walkers.positions, walkers.yaws
            walk_positions[self._walking] = walkers.distances * _STRIDES_A_BLOCK
            walk_speeds[self._walking] = np.minimum(walkers.speeds * _STRIDES_A_BLOCK, 1)
            head_yaws[self._walking] = 0.35 * np.sin(ages[self._walking] / 25)
        if len(self._seats):
            (up, forward), turn = self._seats.T, np.radians(yaws[self._riders])
            self.positions[self._riders] += np.column_stack(
                (-forward * np.sin(turn), up, forward * np.cos(turn))
            )
            walk_speeds[self._riders] = 0
        motions = ages, walk_positions, walk_speeds, head_yaws, np.radians(pitches), self._actions
        return yaws, np.column_stack(motions)

    def _details(self, rows: NDArray[np.intp], depths: Doubles) -> NDArray[np.int64]:
        counts, details = self._quad_counts[rows], np.zeros(len(rows), np.int64)
        if counts[:, 0].sum() > QUADS_FOR_EACH_DETAIL:
            left = np.argsort(depths, kind="stable")
            for level in 0, 1:
                left = left[counts[left, level].cumsum() > QUADS_FOR_EACH_DETAIL]
                details[left] += 1
        return details

    def _lights(self, world: World, rows: NDArray[np.intp]) -> NDArray[np.int64]:
        eyes = self.positions[rows] + np.outer(self._light_heights[rows], (0, 1, 0))
        packed = world.light_at(np.floor(eyes).astype(np.int64)).astype(np.int64)
        block = np.where(self._burning[rows], BLOCK_LIGHT_MASK, packed & BLOCK_LIGHT_MASK)
        return np.asarray(block * pack_light(1, 0) + (packed >> SKY_SHIFT) * pack_light(0, 1))

    def _cast_shadows(self, world: World, rows: NDArray[np.intp], strengths: Doubles) -> None:
        casts = (strengths > 0) & (self._shadow_radii[rows] > 0)
        rows = rows[casts]
        if not len(rows):
            return
        pieces = shadow_pieces(world, self.positions[rows], self._shadow_radii[rows], strengths[casts])
        for row, own in zip(rows.tolist(), pieces, strict=True):
            self.states[row].shadow_pieces = own


def pose_attachments(states: Sequence[EntityRenderState]) -> None:
    """Set `attachment_poses`, in each model's space, by animating each model once for all its instances."""
    bearers: defaultdict[Model, list[EntityRenderState]] = defaultdict(list)
    for state in states:
        if state.attachments:
            bearers[state.attachments[0].model].append(state)
    for model, group in bearers.items():
        identities = np.tile(np.identity(4, np.float32), (len(group), 1, 1))
        part_poses = model.part_poses(identities, [state.motion for state in group])
        owners, parts, matrices = zip(
            *((row, each.part, each.matrix) for row, state in enumerate(group) for each in state.attachments),
            strict=True,
        )
        placed = np.array(matrices) @ part_poses[owners, parts]
        poses = map(Pose._make, placed[:, :, :3].reshape(len(placed), -1).tolist())
        for state in group:
            state.attachment_poses = [next(poses) for _ in state.attachments]
