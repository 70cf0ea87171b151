import numpy as np
import pytest

from pearl.api import GpuFormat
from pearl.lockstep import Difference

# Texels of 8×8 pixels, with no two neighbours alike.
ROWS, COLUMNS = np.indices((200, 200))
TEXELS = np.dstack([COLUMNS // 8 % 5 * 50, ROWS // 8 % 5 * 50, np.full_like(ROWS, 100)]).astype(np.uint8)


def with_moved_borders():
    """Every fourth pixel along each upright border goes to the texel on its left: 50 × 24 of them."""
    picture = TEXELS.copy()
    picture[::4, 8::8] = picture[::4, 7:-1:8]
    return picture


def test_moved_borders_are_forgiven_unless_a_limit_is_given():
    difference = Difference(TEXELS, with_moved_borders())
    assert (difference.passed, difference.count, difference.forgiven) == (True, 0, 1200)
    assert "differ by more than 2 levels, besides 1200 that are forgiven" in str(difference)
    for limits in ({"levels": 2}, {"tolerance": 0.05}):
        strict = Difference(TEXELS, with_moved_borders(), **limits)
        assert (strict.passed, strict.count, strict.percent, strict.forgiven) == (False, 1200, 3, 0)
    assert Difference(TEXELS, with_moved_borders(), tolerance=3).passed


@pytest.mark.parametrize(("width", "passed"), [(5, True), (6, False)])
def test_a_patch_counts_among_moved_borders(width, passed):
    picture = with_moved_borders()
    picture[9:13, 9 : 9 + width, 2] += 3
    difference = Difference(TEXELS, picture)
    assert (difference.count, difference.passed) == (4 * width, passed)
    assert difference.picture().getpixel((10, 10)) == (255, 0, 0)


def test_specks_are_forgiven_only_if_they_lean_neither_way():
    picture = with_moved_borders()
    picture[2::8, 4::8, 2] = 120
    assert not Difference(TEXELS, picture).passed
    picture[2::16, 4::8, 2] = 80
    assert Difference(TEXELS, picture).passed


def test_a_picture_moved_by_one_pixel_is_not_forgiven():
    assert not Difference(TEXELS, np.roll(TEXELS, 1, axis=1)).passed


def test_one_missing_point_of_a_small_picture_counts():
    picture = np.zeros((7, 13, 4), np.uint8)
    lit = picture.copy()
    lit[3, 5, 3] = 255
    assert not Difference(picture, lit).passed
    assert Difference(picture, lit).example().endswith("at x=5, 3 down from the top")


@pytest.mark.parametrize(
    ("format", "value", "near", "far"),
    [
        (GpuFormat.RGBA8_UNORM, 0, 2, 3),
        (GpuFormat.R8_SNORM, -127, -125, 127),
        (GpuFormat.R32_UINT, 2**32 - 1, 2**32 - 1, 2**32 - 2),
        (GpuFormat.R8_UINT, 7, 7, 8),
        (GpuFormat.R16_FLOAT, 0, 0.007, 0.04),
        (GpuFormat.R32_FLOAT, 1000, 1007, 1040),
        (GpuFormat.R32_FLOAT, np.nan, np.nan, 1),
        (GpuFormat.R32_FLOAT, np.inf, np.inf, -np.inf),
        (GpuFormat.D32_FLOAT, 1e-4, 1.007e-4, 1.04e-4),
    ],
)
def test_each_kind_of_number_has_its_own_levels(format, value, near, far):
    def difference(other):
        return Difference(*(np.full((3, 3), each, format.dtype) for each in (value, other)), format=format)

    assert difference(near).passed
    assert difference(far).count == 9
    assert [image.size for image in difference(far).images().values()] == [(3, 3)] * 3


def test_pinholes_in_depth_are_forgiven_though_all_are_deeper():
    leaves = np.full((60, 60), 0.5, np.float32)
    with_holes = leaves.copy()
    with_holes[::4, ::4] = 0.4
    assert Difference(leaves, with_holes, format=GpuFormat.D32_FLOAT).passed
