"""Signs and hanging signs, with the text on both sides."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.assets.dyes import TEXT_COLORS, opaque
from game.assets.font import Font
from game.assets.shapes import furniture
from game.assets.shapes.shape import Shape
from game.entities.collector import FULL_BRIGHT, SubmitNodeCollector, Text, TextMode
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.entities.fields import Fields
from game.rendertypes import sheets
from pearl.toolkit import Pose, PoseStack

_LINES = 4
_BLACK_GLOW = 0xFFF0EBCC


class _Layout(NamedTuple):
    """Sizes in font pixels, and the middle of the text in blocks from the sign's origin."""

    folder: str
    model_scale: float
    text_scale: float
    text_height: float
    text_depth: float
    line_height: int
    line_width: int


_STANDING = _Layout("entity/signs", 2 / 3, 1 / 96, 1 / 3, 0.0467, 10, 90)
_HANGING = _Layout("entity/signs/hanging", 1, 0.9 / 64, -0.32, 0.073, 9, 60)


class _SignText(NamedTuple):
    pose: Pose
    texts: Sequence[Text]
    glows: bool

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        pose_stack.mul_pose(self.pose)
        light = FULL_BRIGHT if self.glows else state.light
        for text in self.texts:
            collector.submit_text(pose_stack, text._replace(light=light))


def sign(site: Site) -> list[Drawable]:
    """A sign on a post or on a wall."""
    stack = site.turned(0.5)
    if not site.block.path.endswith("_wall_sign"):
        return _pieces(site, furniture.SIGN, _STANDING, stack)
    stack.translate(0, -0.3125, -0.4375)
    return _pieces(site, furniture.WALL_SIGN, _STANDING, stack)


def hanging_sign(site: Site) -> list[Drawable]:
    """A sign that hangs from a ceiling, or from a plank of its own."""
    if site.block.path.endswith("_wall_hanging_sign"):
        shape = furniture.WALL_HANGING_SIGN
    else:
        shape = (
            furniture.ATTACHED_HANGING_SIGN
            if site.block.get("attached") == "true"
            else furniture.HANGING_SIGN
        )
    return _pieces(site, shape, _HANGING, site.turned(0.625))


def _pieces(site: Site, shape: Shape, layout: _Layout, stack: PoseStack) -> list[Drawable]:
    pieces: list[Drawable] = []
    if not site.resources.bakery.bake(site.block).parts:  # The newest packs give signs a block model.
        wood = site.block.path.removesuffix("_sign").removesuffix("_hanging").removesuffix("_wall")
        with stack:
            stack.scale(layout.model_scale, -layout.model_scale, -layout.model_scale)
            pieces.append(site.place(shape, f"{layout.folder}/{wood}", sheets.SIGN, stack.last()))
    for turn, side in ((0, site.data.get("front_text")), (180, site.data.get("back_text"))):
        glows = side.get("has_glowing_text").flag()
        if texts := list(_texts(side, layout, site.resources.font, glows=glows)):
            with stack:
                stack.rotate_y(turn)
                stack.translate(0, layout.text_height, layout.text_depth)
                stack.scale(layout.text_scale, -layout.text_scale, layout.text_scale)
                pieces.append(_SignText(stack.last(), texts, glows))
    return pieces


def _texts(side: Fields, layout: _Layout, font: Font, *, glows: bool) -> Iterator[Text]:
    """One side's lines, centred, and cut off after the last word that fits."""
    ink = TEXT_COLORS[side.get("color").dye("black")]
    dimmed = opaque(ink, 0.4)
    color, outline = (opaque(ink), dimmed if ink else _BLACK_GLOW) if glows else (dimmed, 0)
    for number, message in enumerate(side.get("messages").elements()[:_LINES]):
        if line := next(font.wrap(message.styled(), layout.line_width)):
            x, y = -font.width(line) / 2, (number - _LINES / 2) * layout.line_height
            yield Text(line, x, y, color, mode=TextMode.POLYGON_OFFSET, outline=outline)
