import pytest
from PIL import Image

from tests.support.looks import CELL, References


def cell(*dark_boxes):
    image = Image.new("RGB", (CELL, CELL), "white")
    for box in dark_boxes:
        image.paste("black", box)
    return image


@pytest.fixture
def references(tmp_path):
    References(True, tmp_path, tmp_path / "old").check_sheet("sheet", {"pig": cell(), "sheep": cell()})
    return References(False, tmp_path, tmp_path / "new")


def test_a_changed_patch_is_named_and_its_difference_written(references, tmp_path):
    with pytest.raises(pytest.fail.Exception, match=r"changed: sheep\."):
        references.check_sheet("sheet", {"pig": cell(), "sheep": cell((10, 10, 13, 13))})
    with Image.open(tmp_path / "new/sheet.png") as difference:
        assert difference.getpixel((2 * CELL + 11, 11)) == (255, 0, 255)


def test_an_edge_that_moves_by_a_pixel_is_no_change(references, tmp_path):
    references.check_sheet("sheet", {"sheep": cell((10, 10, 11, 60)), "pig": cell()})
    assert not (tmp_path / "new").exists()


def test_a_new_subject_needs_a_reference(references):
    with pytest.raises(pytest.fail.Exception, match=r"changed: cow\."):
        references.check_sheet("sheet", {"cow": cell(), "pig": cell(), "sheep": cell()})
