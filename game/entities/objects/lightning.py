"""Lightning: a jagged trunk from the sky with two forks, each as tubes of light one inside another."""

from dataclasses import dataclass
from functools import partial
from zlib import crc32

import numpy as np

from game.entities.assets import EntityAssets
from game.entities.collector import SubmitNodeCollector
from game.entities.geometry.tubes import TUBE
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.entities.routes import Doubles
from game.rendertypes.render_types import LIGHTNING
from game.world.entity import Entity
from pearl.toolkit import Pose, PoseStack, VertexConsumer

_JOINTS, _STRETCH = 9, 16
_FORKS = ((7, 15), (6, 15))
"""The joint that each leaves the trunk at, and how far it may stray in one stretch."""
_FORK_JOINTS = 4
_TRUNK_STRAY = 5
_RADII = (0.1, 0.3, 0.5, 0.7)
_COLOR = (0.45, 0.45, 0.5, 0.5)


@dataclass(slots=True, eq=False, kw_only=True)
class LightningState(EntityRenderState):
    """A bolt, as the corners of its quads."""

    corners: Doubles


class LightningRenderer(EntityRenderer[LightningState]):
    """A bolt that strikes its position, which also decides its shape."""

    def extract(self, entity: Entity, resources: EntityAssets) -> LightningState:
        rng = np.random.default_rng(crc32(np.array(entity.position, float).tobytes()))
        trunk = _path(rng, _JOINTS, _TRUNK_STRAY, _STRETCH)
        forks = (trunk[joint] + _path(rng, _FORK_JOINTS, stray, -_STRETCH)[::-1] for joint, stray in _FORKS)
        corners = np.concatenate([_tubes(path) for path in (trunk, *forks)])
        return LightningState(width=0, height=0, reach=_JOINTS * _STRETCH, corners=corners)

    def submit(self, state: LightningState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        collector.submit_custom_geometry(pose_stack, LIGHTNING, partial(_write, state.corners))


def _path(rng: np.random.Generator, joints: int, stray: float, rise: float) -> Doubles:
    steps = rng.uniform(-stray, stray, (joints, 3))
    steps[:, 1], steps[0] = rise, 0
    return steps.cumsum(axis=0)


def _tubes(path: Doubles) -> Doubles:
    """[quad, corner, xyz] around a path that rises."""
    joints = np.arange(len(path) - 1)[:, np.newaxis, np.newaxis] + TUBE[..., 1].astype(int)
    return np.concatenate([path[joints] + TUBE * (radius, 0, radius) for radius in _RADII]).reshape(-1, 4, 3)


def _write(corners: Doubles, pose: Pose, consumer: VertexConsumer) -> None:
    consumer.add_vertices(Position=pose.transform_positions(corners), Color=_COLOR)
