"""End portals and end gateways: windows onto layers of stars, which their shader sets far behind them."""

from typing import NamedTuple

import numpy as np

from game.assets.elements import CORNERS, NORMALS, TEXTURE_AXES
from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.entities.routes import Doubles
from game.rendertypes import render_types
from game.rendertypes.render_type import RenderType
from game.world.direction import Direction
from pearl.toolkit import Pose, PoseStack, VertexConsumer

_CUBE = (CORNERS @ TEXTURE_AXES + NORMALS[:, np.newaxis] + 1) / 2
_AXES = np.column_stack([abs(NORMALS), np.ones(len(NORMALS))])[:, np.newaxis]
"""Each face's colour tells the shader which axis it looks along."""
_LEVEL = [Direction.DOWN, Direction.UP]
_POOL = _CUBE[_LEVEL] * (1, 0.375, 1) + (0, 0.375, 0)


class _Window(NamedTuple):
    render_type: RenderType
    corners: Doubles
    axes: Doubles

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        collector.submit_custom_geometry(pose_stack, self.render_type, self._write)

    def _write(self, pose: Pose, consumer: VertexConsumer) -> None:
        consumer.add_vertices(Position=pose.transform_positions(self.corners), Color=self.axes)


def _stars(site: Site) -> RenderType:
    return site.resources.shared(render_types.end_portal(site.resources.skin("entity/end_portal/end_portal")))


def end_portal(site: Site) -> list[Drawable]:
    """A top and a bottom."""
    return [_Window(_stars(site), _POOL, _AXES[_LEVEL])]


def end_gateway(site: Site) -> list[Drawable]:
    """A whole cube."""
    return [_Window(_stars(site), _CUBE, _AXES)]
