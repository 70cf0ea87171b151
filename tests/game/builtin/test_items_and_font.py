import unicodedata

import pytest

from game.assets.font import Font
from game.builtin.pack.files import open_packs
from game.world.blocks import all_blocks
from tests.support.items import NOT_BLOCKS, Items


@pytest.mark.parametrize(
    "names",
    [
        NOT_BLOCKS,
        pytest.param([name for name in all_blocks() if not name.endswith("air")], marks=pytest.mark.extended),
    ],
    ids=["others", "blocks"],
)
def test_every_item_has_a_look(names, caplog):
    items = Items()
    for name in names:
        assert any(piece.drawables or len(piece.details[0]) for piece in items.resolve(name).pieces), name
    assert not items.missing
    assert not caplog.messages


def letters(first, last):
    return [each for each in map(chr, range(first, last + 1)) if unicodedata.category(each) in ("Lu", "Ll")]


@pytest.mark.parametrize(
    "alphabet",
    [
        [each for each in letters(0xC0, 0x17E) if each not in "ĐĲĳĸĿŀŉŊŋŦŧ"],
        letters(0x1EA0, 0x1EF9),
        letters(0x386, 0x3CE),
        letters(0x400, 0x45F),
    ],
    ids=["latin", "vietnamese", "greek", "cyrillic"],
)
def test_each_letter_of_an_alphabet_has_a_glyph_of_its_own(alphabet):
    font, pictures = Font(open_packs()), {}
    for letter in alphabet:
        left, top, right, bottom = font.glyph(letter).texels
        pictures.setdefault(font.image[top:bottom, left:right].tobytes(), []).append(letter)
    assert not font.lacking("".join(alphabet))
    assert [each for each in pictures.values() if len(each) > 1] == []
