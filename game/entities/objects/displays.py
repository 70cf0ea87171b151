"""Block, item and text displays."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.assets.dyes import opaque
from game.assets.font import LINE_HEIGHT
from game.entities.assets import EntityAssets
from game.entities.collector import NAME_TAG_SCALE, WHITE, SubmitNodeCollector, Text, TextMode, pack_light
from game.entities.drawable import BlockEntityRenderState
from game.entities.fields import Fields
from game.entities.item_models import block_drawables
from game.entities.items import ItemStack, ItemStackRenderState
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.entities.transformation import read_transformation
from game.world.entity import Entity
from game.world.formats.text import MAX_TEXT_CHARACTERS
from pearl.toolkit import Pose, PoseStack

_DEFAULT_BACKGROUND = 0x40000000
_LINE_PITCH = LINE_HEIGHT + 1
_ALIGNMENTS = {"left": 0.0, "right": 1.0}
_WIDEST_SHADOW = 8
_MODEL_RADIUS = 3.5
"""A model's elements may lie from -1 to 2 along each axis."""


class Content(NamedTuple):
    """What a display shows, before its transformation."""

    submit: Callable[[PoseStack, SubmitNodeCollector, int, int, int], None]
    """Also takes the light, the colour of the outline, and the level of detail."""
    radius: float
    quad_counts: tuple[int, int] = (0, 0)


@dataclass(slots=True, eq=False, kw_only=True)
class DisplayState(EntityRenderState):
    """A display. Its `billboard` says which of its angles follow the camera."""

    content: Content | None
    transformation: Pose
    billboard: str
    brightness: int | None
    glow_color: int


@dataclass(frozen=True)
class DisplayRenderer(EntityRenderer[DisplayState]):
    """Turns, transforms and lights whatever `read_content` finds in the entity's data."""

    read_content: Callable[[Fields, EntityAssets], Content | None]

    def extract(self, entity: Entity, resources: EntityAssets) -> DisplayState:
        data = Fields(entity.data)
        content = self.read_content(data, resources) if data.get("view_range").number(1) > 0 else None
        transformation, brightness = read_transformation(data.get("transformation")), data.get("brightness")
        stretch, shift = (
            np.linalg.norm(transformation.matrix[:3, :3], 2),
            np.linalg.norm(transformation.translation),
        )
        levels = (min(max(brightness.get(name).integer(), 0), 15) for name in ("block", "sky"))
        has_shadow = data.get("shadow_strength").number(1) > 0
        return DisplayState(
            width=0,
            height=0,
            reach=float(shift + stretch * content.radius) if content else 0,
            shadow_radius=min(max(data.get("shadow_radius").number(), 0), _WIDEST_SHADOW) * has_shadow,
            quad_counts=content.quad_counts if content else (0, 0),
            content=content,
            transformation=transformation,
            billboard=data.get("billboard").text(),
            brightness=pack_light(*levels) if brightness else None,
            glow_color=opaque(data.get("glow_color_override").integer(WHITE)),
        )

    def submit(self, state: DisplayState, pose_stack: PoseStack, collector: SubmitNodeCollector) -> None:
        if state.content is None:
            return
        camera_yaw, camera_pitch = state.camera_rotation
        pose_stack.rotate_y(180 - camera_yaw if state.billboard in ("vertical", "center") else -state.yaw)
        tilts = state.billboard in ("horizontal", "center")
        pose_stack.rotate_x(-camera_pitch if tilts else math.degrees(state.motion.head_pitch))
        pose_stack.mul_pose(state.transformation)
        light = state.light if state.brightness is None else state.brightness
        state.content.submit(
            pose_stack, collector, light, state.outline_color and state.glow_color, state.detail
        )


def block_content(data: Fields, resources: EntityAssets) -> Content:
    """A block, with its lowest corner at the origin."""
    block = data.get("block_state").block("minecraft:air")
    drawables = block_drawables(block, resources)

    def submit(
        pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, outline: int, _: int
    ) -> None:
        if drawables:
            BlockEntityRenderState(drawables, light=light, outline_color=outline).submit(
                pose_stack, collector
            )
        else:
            collector.submit_block(pose_stack, block, light, outline_color=outline)

    return Content(submit, _MODEL_RADIUS)


def item_content(data: Fields, resources: EntityAssets) -> Content | None:
    """An item about the origin, as its model places it in the context `item_display`."""
    if (stack := ItemStack.read(data.get("item"))) is None:
        return None
    item = ItemStackRenderState.resolve(stack, data.get("item_display").text("none"), resources)

    def submit(
        pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, outline: int, detail: int
    ) -> None:
        pose_stack.rotate_y(180)
        item.submit(pose_stack, collector, light, outline, detail)

    radius = np.linalg.norm(item.pose.matrix[:3, :3], 2) * _MODEL_RADIUS + np.linalg.norm(
        item.pose.translation
    )
    return Content(submit, float(radius), item.quad_counts())


def text_content(data: Fields, resources: EntityAssets) -> Content:
    """Lines on a plate that stands on the origin, and is read from +z."""
    font = resources.font
    lines = list(font.wrap(data.get("text").styled(MAX_TEXT_CHARACTERS), data.get("line_width").integer(200)))
    widths = [math.ceil(font.width(line)) for line in lines]
    width, height = max(widths), len(lines) * _LINE_PITCH - 1
    opacity = data.get("text_opacity").integer(-1) & 255
    mode = TextMode.SEE_THROUGH if data.get("see_through").flag() else TextMode.POLYGON_OFFSET
    left, alignment = 1 - width / 2, _ALIGNMENTS.get(data.get("alignment").text(), 0.5)
    # As in the game, an opacity that is nearly 0 counts as none given.
    letters = Text(
        "",
        color=(opacity if opacity > 3 else 255) << 24 | 0xFFFFFF,
        mode=mode,
        drop_shadow=data.get("shadow").flag(),
    )
    texts = [
        letters._replace(text=line, x=left + (width - own) * alignment, y=number * _LINE_PITCH - height)
        for number, (line, own) in enumerate(zip(lines, widths, strict=True))
    ]
    background = Fields(None) if data.get("default_background").flag() else data.get("background")
    if any(lines) and (color := background.integer(_DEFAULT_BACKGROUND) & WHITE):
        # A plate is pulled toward the eye no more than the wall that it may lie on, so its letters always win.
        behind = TextMode.NORMAL if mode is TextMode.POLYGON_OFFSET else mode
        texts.insert(0, Text("", left, -height, mode=behind, background=color, plate=(-1, -1, width, height)))
    # A plate hides what is drawn behind it later. So it follows items, and letters too where its own can cover it.
    plate_order = 2 if mode is TextMode.POLYGON_OFFSET and letters.color == WHITE else 1

    def submit(pose_stack: PoseStack, collector: SubmitNodeCollector, light: int, *_: int) -> None:
        pose_stack.scale(NAME_TAG_SCALE, -NAME_TAG_SCALE, NAME_TAG_SCALE)
        for text in texts:
            collector.order(plate_order if text.plate else 1).submit_text(
                pose_stack, text._replace(light=light)
            )

    return Content(submit, math.hypot(width / 2 + 2, height + 1) * NAME_TAG_SCALE)
