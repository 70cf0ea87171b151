import math

import numpy as np
import pytest

from game.assets.font import Font
from game.builtin.pack.files import open_packs
from game.profiling.pie import RADIUS, PieChart, section_color
from game.profiling.profiler import ProfileNode
from game.spikes.pie_image import pie_image

ENTITIES = ProfileNode(
    "entities", 400, children=(ProfileNode("blockentities", 100), ProfileNode("entities", 240))
)
ROOT = ProfileNode("root", 1000, children=(ProfileNode("tick", 100), ENTITIES))


@pytest.mark.parametrize(
    ("name", "rgb"), [("entities", 0xE446C4), ("blockentities", 0xEC6E4E), ("unspecified", 0x46CE66)]
)
def test_sections_have_the_games_magenta_orange_and_green(name, rgb):
    assert section_color(name) == 0xFF000000 | rgb


def test_digits_go_in_and_out():
    chart, paths = PieChart(), []
    for digit in 1, 9, 2, 2, 0, 0, 0:  # The root's first slice is `unspecified`, which has no inside.
        chart.press(digit, ROOT)
        paths.append(chart.path)
    assert paths == ["", "", "entities", "entities.blockentities", "entities", "", ""]


def test_legend_gives_shares_of_the_section_and_of_the_frame():
    assert [label.text for label in PieChart("entities").layout(ROOT).labels] == [
        *("[0] root.entities", "40.00%"),
        *("[1] entities", "60.00%", "24.00%"),
        *("[2] blockentities", "25.00%", "10.00%"),
        *("[?] unspecified", "15.00%", "6.00%"),
    ]


def test_a_section_that_is_absent_is_shown_empty():
    assert PieChart("outline").layout(ROOT).triangles == []


def test_slices_in_the_picture_have_their_share_of_the_ellipse():
    pixels = np.asarray(pie_image([PieChart("entities").layout(ROOT)], Font(open_packs()), scale=2))[:400]
    ellipse = math.pi * (2 * RADIUS) * RADIUS
    for name, share in ("entities", 0.6), ("blockentities", 0.25), ("unspecified", 0.15):
        painted = (pixels[..., :3] == tuple(section_color(name).to_bytes(4)[1:])).all(axis=2).sum()
        assert painted / ellipse == pytest.approx(share, abs=0.01)
