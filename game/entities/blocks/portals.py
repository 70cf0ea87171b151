"""End portals and end gateways: windows onto drifting layers of stars."""

from functools import partial
from typing import NamedTuple

import numpy as np

from game.assets.elements import CORNERS, NORMALS, TEXTURE_AXES
from game.entities.collector import SubmitNodeCollector
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.entities.routes import Doubles
from game.rendertypes.render_type import RenderType
from game.rendertypes.render_types import beacon_beam, energy_swirl
from game.world.direction import Direction
from pearl.toolkit import Pose, PoseStack, VertexConsumer

_CUBE = (CORNERS @ TEXTURE_AXES + NORMALS[:, np.newaxis] + 1) / 2
_SURFACE = _CUBE[[Direction.DOWN, Direction.UP]] * (1, 0.02, 1) + (0, 0.73, 0)
_VOID = (0.08, 0.16, 0.2, 1.0)
# For each layer: the blocks that the texture spans, its drift in textures a tick, and its colour.
_STARS = (
    (16, (0.0002, 0.0005), (0.15, 0.5, 0.45, 1.0)),
    (8, (-0.0004, 0.0003), (0.15, 0.25, 0.5, 1.0)),
    (4, (0.0003, -0.0004), (0.15, 0.12, 0.25, 1.0)),
)


class _Sheet(NamedTuple):
    render_type: RenderType
    corners: Doubles
    uvs: Doubles
    color: tuple[float, ...]

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        collector.submit_custom_geometry(pose_stack, self.render_type, self._write)

    def _write(self, pose: Pose, consumer: VertexConsumer) -> None:
        consumer.add_vertices(
            Position=pose.transform_positions(self.corners),
            Color=self.color,
            UV0=self.uvs,
            UV1=(0, 0),
            UV2=(0, 0),
            Normal=(0, 1, 0),
        )


def _starfield(corners: Doubles, axes: Doubles, site: Site) -> list[Drawable]:
    """The texture is laid by world position, so that neighbouring blocks join up."""
    skin, shared = site.resources.skin("entity/end_portal/end_portal"), site.resources.shared
    places = (corners + np.mod(site.position, _STARS[0][0])) @ axes.swapaxes(1, 2)
    void = _Sheet(shared(beacon_beam(skin, translucent=False)), corners, places / 2, _VOID)
    stars = (
        _Sheet(shared(energy_swirl(skin, drift)), corners, places / span, color)
        for span, drift, color in _STARS
    )
    return [void, *stars]


end_portal = partial(_starfield, _SURFACE, TEXTURE_AXES[[Direction.DOWN, Direction.UP]])
end_gateway = partial(_starfield, _CUBE, TEXTURE_AXES)
