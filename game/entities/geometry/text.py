"""Text and name tags."""

from collections import defaultdict
from collections.abc import Sequence
from types import MappingProxyType

import numpy as np

from game.entities.collector import NAME_TAG_SCALE, NameTag, Text, TextMode
from game.entities.geometry.arrays import halves, place
from game.entities.geometry.context import Output
from game.entities.geometry.glyphs import Glyphs
from game.entities.geometry.ordering import far_to_near
from game.rendertypes import render_types
from pearl.toolkit import Pose

_TYPES = MappingProxyType(
    {
        TextMode.NORMAL: render_types.TEXT,
        TextMode.SEE_THROUGH: render_types.TEXT_SEE_THROUGH,
        TextMode.POLYGON_OFFSET: render_types.TEXT_POLYGON_OFFSET,
    }
)
_FAINT_LETTERS = 0x80FFFFFF
_PLATE = 0x40000000


def write_texts(out: Output, nodes: Sequence[tuple[Pose, Text]]) -> None:
    """Lines of text, in one batch for each mode and each page of the font."""
    batches: defaultdict[tuple[int, str], list[tuple[Pose, int, Glyphs]]] = defaultdict(list)
    for pose, text in nodes:
        for page, glyphs in out.resources.typesetter.glyphs(text).items():
            batches[text.mode.value, page].append((pose, text.light, glyphs))
    for mode, page in sorted(batches):  # Backgrounds are on the first page.
        poses, lights, lines = zip(*batches[mode, page], strict=True)
        counts = [len(line.colors) for line in lines]
        positions, uvs, colors = map(np.concatenate, zip(*lines, strict=True))
        render_type = _TYPES[TextMode(mode)]
        out.buffers.get_buffer(
            render_types.text_page(render_type, page) if page else render_type
        ).add_vertices(
            Position=place(positions, poses, counts),
            UV0=uvs,
            Color=colors[:, np.newaxis],
            UV2=halves(lights).repeat(counts, axis=0)[:, np.newaxis],
        )


def write_name_tags(out: Output, nodes: Sequence[tuple[Pose, NameTag]]) -> None:
    """Faint names on dark plates, which show through walls, from far to near; then the solid letters."""
    facing = (out.camera.axes * np.array([[1], [-1], [1]]) * NAME_TAG_SCALE).ravel().tolist()
    see_through, normal = [], []
    for pose, tag in far_to_near(nodes, lambda node: node[0], out.camera):
        placed = Pose._make((*facing, *pose.transform_position(0, tag.height, 0)))
        letters = Text(tag.text, -out.resources.typesetter.width(tag.text) / 2, light=tag.light)
        faint = letters._replace(color=_FAINT_LETTERS, background=_PLATE)
        if tag.see_through:
            see_through.append((placed, faint._replace(mode=TextMode.SEE_THROUGH)))
        normal.append((placed, letters if tag.see_through else faint))
    write_texts(out, see_through)
    write_texts(out, normal)
