import string

import numpy as np

from game.assets.font import Font
from game.builtin.pack.files import open_packs
from tests.support.packs import flat, folder_pack, left_out


def font_of(tmp_path, files):
    return Font(open_packs([folder_pack(tmp_path, files)]))


def picture_of(font, character):
    left, top, right, bottom = font.glyph(character).texels
    return font.image[top:bottom, left:right]


def test_the_built_in_font_has_a_different_glyph_for_each_printable_character():
    font = Font(open_packs())
    pictures = [
        picture_of(font, character)
        for character in string.digits + string.ascii_letters + string.punctuation + "☃"
    ]
    assert len({(picture.shape, picture.tobytes()) for picture in pictures}) == 95
    assert all(picture.any() for picture in pictures)
    u, v = font.white_uv
    assert font.image[int(v * font.image.shape[0]), int(u * font.image.shape[1])].tolist() == [255] * 4


def test_a_lone_ascii_picture_of_any_resolution_is_used(tmp_path):
    sheet = flat(0, 256)
    sheet[64:80, 16:22] = 255  # The letter A is in row 4, column 1: three font pixels wide.
    font = font_of(tmp_path, {"textures/font/ascii.png": sheet})
    boxes, uvs = font.layout("A A")
    assert boxes.tolist() == [[0, 0, 3, 8], [8, 0, 11, 8]]
    assert font.width("A A") == 12
    left, top, right, bottom = np.rint(uvs[0] * (font.image.shape[1::-1] * 2)).astype(int)
    assert np.array_equal(font.image[top:bottom, left:right], flat(255, 6, 16))


def test_definitions_refer_to_others_and_lie_over_the_built_in_font(tmp_path):
    bitmap = {"type": "bitmap", "file": "mod:tall.png", "height": 12, "ascent": 10, "chars": ["éA"]}
    providers = [
        {"type": "space", "advances": {"A": 99}, "filter": {"uniform": True}},
        {"type": "reference", "id": "mod:extra"},
        {"type": "unihex", "hex_file": "font/unifont.zip"},
        {"type": "space", "advances": {"é": 99, " ": 2}},
    ]
    files = {"font/default.json": {"providers": providers}, "mod:font/extra.json": {"providers": [bitmap]}}
    font = font_of(tmp_path, files | {"mod:textures/tall.png": flat(255, 8, 12)})
    assert font.layout("é A")[0].tolist() == [[0, -3, 4, 9], [7, -3, 11, 9]]
    assert np.array_equal(picture_of(font, "B"), picture_of(Font(open_packs()), "B"))


def test_a_sheet_too_large_for_the_picture_is_left_out(tmp_path, caplog):
    provider = {"type": "bitmap", "file": "wide.png", "ascent": 7, "chars": ["A"]}
    font = font_of(
        tmp_path, {"font/default.json": {"providers": [provider]}, "textures/wide.png": flat(255, 8200, 8)}
    )
    assert font.width("A") == 6
    assert "wide.png: a font's sheet is limited" in caplog.text


def test_a_font_that_refers_to_itself_is_refused(tmp_path, caplog):
    with left_out(caplog, r"default\.json: the font refers to itself"):
        font_of(
            tmp_path, {"font/default.json": {"providers": [{"type": "reference", "id": "default"}]}}
        ).width("A")
