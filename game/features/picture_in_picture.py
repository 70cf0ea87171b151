"""Mobs and items drawn by the level's machinery into a texture of their own, for a GUI to show."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.camera import Camera
from game.entities.animation import Motion
from game.entities.assets import EntityAssets
from game.entities.collector import FULL_BRIGHT
from game.entities.decorations import extract_entity, submit_entity
from game.entities.geometry.context import GeometryContext
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.roster import pose_attachments
from game.features.dispatcher import FeatureRenderDispatcher
from game.world.entity import Entity
from pearl.api import RenderPass
from pearl.toolkit import Fog, Lighting, Pose, PoseStack, Projection, RenderTarget

_DISTANCE = 16.0
_MARGIN = 1.2
_TURN = 20.0
"""Degrees for each radian by which the mouse is off centre. The head turns twice as far as the body."""

_FRONT_LIGHT = Lighting((0.0, 0.0, 1.0), (0.0, 0.0, 1.0))
_ENTITY_LIGHT = Lighting((0.14, 0.7, 0.7), (-0.2, 0.98, 0.0))
# Together these give the top, left and right of a block, as a GUI turns it, the terrain's 1, 0.8 and 0.6.
_BLOCK_LIGHT = Lighting((-0.118, 0.256, 0.557), (-0.118, 0.256, 0.557))


class PictureInPicture:
    """Each method clears its target to transparent and opens its own pass, so no other may be open."""

    def __init__(self, resources: GeometryContext, things: EntityAssets) -> None:
        self._system = resources.system
        self._features = FeatureRenderDispatcher(resources)
        self._things = things

    def draw_entity(
        self,
        target: RenderTarget,
        entity: Entity,
        mouse: tuple[float, float] = (0.0, 0.0),
        ticks: float = 0.0,
    ) -> None:
        """An entity that turns toward the mouse, which is so many target heights right of it and above it."""
        right, up = (_TURN * math.atan(2 * offset) for offset in mouse)
        aspect, span = target.size[0] / target.size[1], 1.0
        if state := extract_entity(entity, self._things):
            span = _MARGIN * max(state.height, 2 * state.width / aspect, 0.5)
            state.position, state.yaw = (0.0, -state.height / 2, -_DISTANCE), -right
            state.motion = Motion(
                ticks, head_yaw=math.radians(-right), head_pitch=math.radians(-up), action=state.action
            )
            pose_attachments([state])
            submit_entity(state, PoseStack(), self._features.storage)
        with self._pass(target) as render_pass:
            self._render(render_pass, _facing_north(aspect, span), _ENTITY_LIGHT, ticks)

    def draw_items(
        self, target: RenderTarget, stacks: Sequence[ItemStack | None], cell: int, ticks: float = 0.0
    ) -> None:
        """An atlas of icons `cell` pixels square, from the top left, row by row. None leaves a cell empty."""
        across, down = (side / cell for side in target.size)
        icons = []
        for index, stack in enumerate(stacks):
            if stack:
                row, column = divmod(index, int(across))
                centre = Pose(tx=column + 0.5 - across / 2, ty=down / 2 - row - 0.5, tz=-_DISTANCE)
                icons.append((centre, ItemStackRenderState.resolve(stack, "gui", self._things)))
        with self._pass(target) as render_pass:
            for flat, lighting in (True, _FRONT_LIGHT), (False, _BLOCK_LIGHT):
                for centre, icon in icons:
                    if icon.flat is flat:
                        icon.submit(PoseStack(centre), self._features.storage, FULL_BRIGHT)
                self._render(render_pass, _facing_north(across / down, down), lighting, ticks)

    @contextmanager
    def _pass(self, target: RenderTarget) -> Iterator[RenderPass]:
        with (
            self._system.saved_default_uniforms(),
            target.render_pass(target.label, clear_color=(0, 0, 0, 0), clear_depth=0.0) as render_pass,
        ):
            yield render_pass

    def _render(self, render_pass: RenderPass, camera: Camera, lighting: Lighting, ticks: float) -> None:
        system = self._system
        system.projection, system.fog, system.lighting = Projection(camera.projection), Fog(), lighting
        system.bind_default_uniforms(render_pass)
        self._features.render_all_features(render_pass, camera, ticks)


def _facing_north(aspect: float, height: float) -> Camera:
    """With x to the right, y up and z toward the viewer."""
    return Camera((0.0, 0.0, 0.0), yaw=180.0, aspect=aspect, ortho_height=height, far=2 * _DISTANCE)
