import hashlib
import string

import numpy as np
import pytest

from game.assets import launcher
from game.assets.font import Font
from game.builtin.pack.files import open_packs
from game.entities.collector import Text
from game.entities.geometry.glyphs import Typesetter
from game.world.formats.text import read_text
from game.world.text import Style, styles_of
from tests.support.packs import encoded, flat, folder_pack, left_out, unihex_font, zip_pack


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


def test_hundreds_of_large_sheets_cost_nothing_until_they_are_drawn(tmp_path, caplog):
    providers = [
        {"type": "bitmap", "file": f"{n}.png", "height": 32, "ascent": 20, "chars": [chr(0xE000 + n)]}
        for n in range(400)
    ]
    sheet = encoded(flat(255, 256))
    files = {f"textures/{n}.png": sheet for n in range(400)} | {"font/default.json": {"providers": providers}}
    packs = open_packs([zip_pack(tmp_path / "menus.zip", files)])
    glyph = Font(packs).glyph(chr(0xE000 + 399))
    assert (glyph.advance, glyph.top, packs.pictures[glyph.page].shape) == (33, -13, (256, 256, 4))
    assert len(packs.pictures) == 3  # With the two of the built-in font.
    assert not caplog.messages


def test_unihex_glyphs_are_trimmed_to_their_ink_or_as_overridden(tmp_path):
    wide = [{"from": "\u4e00", "to": "\u4eff", "left": 0, "right": 15}]
    dots = {0x2603: "3C" + "00" * 15, 0x4ED3: "0180" * 16, 0x1F600: "000000FF" * 16}
    packs = open_packs([folder_pack(tmp_path, unihex_font(dots, size_overrides=wide))])
    glyphs = [*map(Font(packs).glyph, "☃仓😀")]
    assert [(each.advance, each.width, each.height) for each in glyphs] == [(3, 2, 8), (9, 8, 8), (5, 4, 8)]
    left, top, right, bottom = glyphs[0].texels
    assert (packs.pictures[glyphs[0].page][top:bottom, left:right, 3] > 0).sum(axis=1).tolist() == [4] + [
        0
    ] * 15


def test_a_broken_unihex_file_costs_only_itself(tmp_path, caplog):
    with left_out(caplog, "glyphs.zip: not a readable Unihex font: a glyph must have"):
        assert font_of(tmp_path, unihex_font({0x41: "FF"})).width("AA") == 12


def test_the_unicode_pages_of_before_1_20(tmp_path):
    provider = {"type": "legacy_unicode", "sizes": "font/sizes.bin", "template": "font/page_%s.png"}
    files = {"font/sizes.bin": bytes(0x4ED3) + b"\x1e", "textures/font/page_4e.png": flat(255, 512)}
    glyph = font_of(tmp_path, files | {"font/default.json": {"providers": [provider]}}).glyph("仓")
    assert (glyph.advance, glyph.texels) == (
        8,
        (2 * (3 * 16 + 1), 2 * 13 * 16, 2 * (3 * 16 + 15), 2 * 14 * 16),
    )


def test_the_installed_game_has_the_fonts_of_its_asset_index(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "launcher_folders", lambda: [tmp_path])
    zip_pack(
        tmp_path / "versions/1.21/1.21.jar",
        {"textures/a.png": flat(0), "font/default.json": {"providers": []}},
    )
    assert Font(open_packs(["installed"])).width("仓") == 6
    files, objects = {"/versions/1.21/1.21.json": {"assetIndex": {"id": "17"}}}, {}
    for name, content in unihex_font({0x4ED3: "FF" * 32}).items():
        digest = hashlib.sha1(encoded(content)).hexdigest()
        files[f"/assets/objects/{digest[:2]}/{digest}"], objects[f"minecraft/{name}"] = (
            content,
            {"hash": digest},
        )
    folder_pack(tmp_path, files | {"/assets/indexes/17.json": {"objects": objects}})
    assert Font(open_packs(["installed"])).width("仓") == 9


def test_a_style_names_a_font_and_the_default_fills_its_gaps(tmp_path):
    font = font_of(
        tmp_path, {"mod:font/wide.json": {"providers": [{"type": "space", "advances": {"A": 20}}]}}
    )
    assert font.advances(read_text([{"text": "AB", "font": "mod:wide"}, {"text": "A", "bold": 1}])) == [
        20,
        6,
        21,
    ]
    assert font.width(read_text({"text": "A", "font": "../x"})) == 6


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("AA AA AA", ["AA AA", "AA"]),
        ("AAAAAAA", ["AAAAA", "AA"]),
        ("A\n\nA", ["A", "", "A"]),
        ("A AAAAAA", ["A", "AAAAA", "A"]),
    ],
)
def test_text_wraps_at_spaces_and_else_within_words(text, lines):
    assert list(Font(open_packs()).wrap(text, 30)) == lines


@pytest.mark.parametrize(
    ("stored", "styles"),
    [
        (
            '{"text":"a","color":"red","bold":true,"extra":[{"text":"b","bold":false},"c"]}',
            [(0xFF5555, True), (0xFF5555, False), (0xFF5555, True)],
        ),
        (
            [{"text": "a", "color": "#123456"}, {"": "b"}, {"text": "c", "bold": 1}],
            [(0x123456, False), (0x123456, False), (0x123456, True)],
        ),
        ("§la§9b§rc", [(None, True), (0x5555FF, False), (None, False)]),
        (
            {"translate": "x", "fallback": "%2$sb%1$s", "with": ["c", {"text": "a", "bold": 1}]},
            [(None, True), (None, False), (None, False)],
        ),
    ],
)
def test_styles_are_inherited_and_slices_keep_them(stored, styles):
    text = read_text(stored, None)
    assert (text, styles_of(text)) == ("abc", tuple(Style(*each) for each in styles))
    assert styles_of(text[1:]) == styles_of(text)[1:]


def test_what_each_style_does_to_a_letters_quads():
    typesetter = Typesetter(Font(open_packs()), set())

    def quads(**style):
        return typesetter.glyphs(Text(read_text({"text": "H", **style})))[""].positions[..., :2]

    (plain,) = quads()
    assert plain.tolist() == [[0, 0], [0, 8], [5, 8], [5, 0]]
    assert np.array_equal(quads(bold=True), [plain, np.add(plain, (1, 0))])
    assert quads(italic=True)[0, :, 0].tolist() == [1, -1, 4, 6]
    assert quads(underlined=True)[1, ::2].tolist() == [[-1, 8], [6, 9]]
    assert quads(strikethrough=True)[1, ::2].tolist() == [[-1, 3.5], [6, 4.5]]
    assert np.array_equal(quads(obfuscated=True), [plain])
