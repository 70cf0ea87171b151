"""The item in the player's own hand."""

import math
from dataclasses import replace
from functools import lru_cache, partial

from game.camera import Camera
from game.entities.assets import EntityAssets
from game.entities.geometry.context import GeometryContext
from game.entities.items import ItemStack, ItemStackRenderState
from game.features.dispatcher import FeatureRenderDispatcher
from pearl.api import RenderPass
from pearl.toolkit import Fog, Pose, PoseStack, Projection

FOV = 70.0
"""The hand keeps this field of view whatever the level's is."""
_HAND = (0.56, -0.52, -0.72)


class HeldItemRenderer:
    """Draws the first-person item, under the level's lights."""

    def __init__(self, resources: GeometryContext, things: EntityAssets) -> None:
        self._system = resources.system
        self._features = FeatureRenderDispatcher(resources)
        self._resolve = lru_cache(1)(
            partial(ItemStackRenderState.resolve, context="firstperson_righthand", resources=things)
        )

    def draw(
        self,
        render_pass: RenderPass,
        stack: ItemStack,
        camera: Camera,
        light: int,
        ticks: float = 0.0,
        swing: float = 0.0,
    ) -> None:
        """Draw into a pass whose depth was cleared after the level. `swing` runs from 0 to 1 in a stroke."""
        camera = replace(camera, fov=FOV, ortho_height=None, near=0.05, far=100.0)
        pose_stack = PoseStack(Pose(*camera.axes.ravel().tolist()))
        pose_stack.translate(*_HAND)
        _swing(pose_stack, swing)
        self._resolve(stack).submit(pose_stack, self._features.storage, light)
        system = self._system
        with system.saved_default_uniforms():
            system.projection, system.fog = Projection(camera.projection), Fog()
            system.bind_default_uniforms(render_pass)
            self._features.render_all_features(render_pass, camera, ticks)


def _swing(pose_stack: PoseStack, progress: float) -> None:
    """Fast toward the middle of the view and down, and slowly back."""
    phase = math.pi * math.sqrt(progress)
    reach = math.sin(phase)
    pose_stack.translate(-0.4 * reach, 0.2 * math.sin(2 * phase), -0.2 * reach)
    pose_stack.rotate_y(45)
    pose_stack.rotate_z(-20 * reach)
    pose_stack.rotate_x(-80 * reach)
    pose_stack.rotate_y(-45)
