import gzip
import struct
import zlib

import nbtlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.world.formats import nbt
from game.world.formats.compression import inflate
from game.world.formats.faults import FormatError
from game.world.formats.packing import unpack_longs, unpack_spanning, unpack_varints
from game.world.formats.text import read_text
from tests.support.saves import nbt_bytes, pack_longs, varints

EVERY_TAG = {
    "numbers": {"b": nbtlib.Byte(-2), "s": nbtlib.Short(-300), "i": 7, "l": nbtlib.Long(-(2**40))},
    "fractions": {"f": nbtlib.Float(0.5), "d": -1.25},
    "text": "å→",
    "bytes": b"\x00\xff",
    "lists": [[1, 2], [3]],
    "compounds": [{"a": "b"}, {}],
    "empty": [],
}


@pytest.mark.parametrize("compress", [bytes, gzip.compress, zlib.compress])
def test_every_tag(compress):
    arrays = {"ints": np.array([-1, 5], np.int32), "longs": np.array([2**63 + 1], np.uint64)}
    root = nbt.parse_file(compress(nbt_bytes(EVERY_TAG | arrays)), 1000)
    assert (root.pop("ints"), root.pop("longs").tolist()) == ([-1, 5], [2**63 + 1])
    assert root == EVERY_TAG


def test_every_shorter_prefix_is_refused():
    data = nbt_bytes(EVERY_TAG)
    for length in range(1, len(data)):
        with pytest.raises(FormatError, match="cut off"):
            nbt.parse(data[:length])


def test_javas_utf8():
    raw = b"\xed\xa0\xbd\xed\xb8\x80\xc0\x80"
    assert nbt.parse(b"\x0a\0\0\x08\0\1k" + struct.pack(">H", len(raw)) + raw + b"\0") == {
        "k": "\U0001f600\0"
    }


def test_a_list_of_mixed_types_is_unwrapped():
    assert nbt.parse(nbt_bytes({"k": [{"": "plain"}, {"text": "rich"}]})) == {
        "k": ["plain", {"text": "rich"}]
    }


def test_inventories_that_repeat_or_differ_in_their_last_byte():
    counts = [1, 2, 1, *range(3, 20), 1, 19]
    root = {"chests": [{"Items": [{"id": "a", "count": count}], "after": count} for count in counts]}
    assert nbt.parse(nbt_bytes(root)) == root


def test_fields_and_elements_count_together(monkeypatch):
    data = nbt_bytes({"list": [{"a": 1, "position": [1, 2, 3]}] * 3})
    monkeypatch.setattr(nbt, "MAX_TAGS", 1 + 3 + 3 * 2)
    assert len(nbt.parse(data)["list"]) == 3
    monkeypatch.setattr(nbt, "MAX_TAGS", 9)
    with pytest.raises(FormatError, match="tags"):
        nbt.parse(data)


@pytest.mark.parametrize("spanning", [False, True])
@pytest.mark.parametrize("bits", range(4, 13))
def test_both_packings(bits, spanning):
    indices = np.random.default_rng(bits).integers(2**bits, size=4096)
    assert (unpack_longs(pack_longs(indices, bits, spanning), 4096, 2**bits, min_bits=4) == indices).all()


def test_more_bits_than_the_palette_needs():
    indices = np.arange(4096) % 3
    assert (unpack_longs(pack_longs(indices, 8, spanning=False), 4096, 3, min_bits=4) == indices).all()


@given(st.integers(2, 16), st.data())
def test_spanning_runs_of_any_length(bits, data):
    indices = data.draw(st.lists(st.integers(0, 2**bits - 1), min_size=1))
    assert unpack_spanning(pack_longs(indices, bits, spanning=True), len(indices), bits).tolist() == indices


def test_varints_across_slabs():
    numbers = np.random.default_rng(0).choice([0, 127, 128, 16383, 16384, 65535], 300_000).tolist()
    assert unpack_varints(varints(numbers), len(numbers)).tolist() == numbers


@pytest.mark.parametrize(
    ("stored", "version", "text"),
    [
        ("[Shop] 5", None, "[Shop] 5"),
        ("null", None, ""),
        ('"quoted"', None, "quoted"),
        ('{"extra":["a",{"text":"b","extra":[1]}],"text":"§c>"}', 1343, ">ab1"),
        ('{"translate":"x.y","fallback":"z","clickEvent":{"value":"/op"}}', 3465, "z"),
        ('{"text":"stays"}', 4790, '{"text":"stays"}'),
        ({"text": "a", "extra": ["b"]}, 4790, "ab"),
        ("[" * 5000, 1343, "[" * 5000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_of_every_era(stored, version, text):
    assert read_text(stored, version) == text


@pytest.mark.parametrize(
    ("limit", "needed", "message"),
    [
        ("MAX_STRINGS", 5, "text"),
        ("MAX_TEXT_BYTES", 1 + 2 + 3 + 1 + 1, "text"),
        ("MAX_BRANCHES", 2, "compounds"),
    ],
)
def test_what_costs_most_has_a_limit_of_its_own(monkeypatch, limit, needed, message):
    longs = np.zeros(1, np.uint64)
    data = nbt_bytes({"a": ["bb", "ccc", "bb"], "d": longs, "e": longs})
    monkeypatch.setattr(nbt, limit, needed)
    assert nbt.parse(data)["a"] == ["bb", "ccc", "bb"]
    monkeypatch.setattr(nbt, limit, needed - 1)
    with pytest.raises(FormatError, match=message):
        nbt.parse(data)


def test_gzip_streams_laid_end_to_end_are_one_file_up_to_a_limit():
    parts = [np.random.default_rng(0).bytes(300_000), bytes(9 << 20), b"", b"end"]
    assert inflate(b"".join(gzip.compress(part, 1) for part in parts) + b"\0\0", 10 << 20) == b"".join(parts)
    assert inflate(gzip.compress(b"a") * 8192, 8192) == b"a" * 8192
    with pytest.raises(FormatError, match="8,192 parts"):
        inflate(gzip.compress(b"") * 8193, 8192)


def test_palettes_share_their_entries_and_odd_ones_are_read_as_they_are():
    stairs = {"Name": "a:stairs", "Properties": {"facing": "east", "half": "top"}}
    odd = [{"Name": ""}, {"Name": "é"}, {"Name": "a\bb"}, {"Name": "x" * 300}, {"Name": "a", "n": 1}, {}]
    root = {
        "a": {"palette": [stairs, *odd, stairs]},
        "b": {"palette": [stairs]},
        "c": {"palette": ["plains"]},
    }
    parsed = nbt.parse(nbt_bytes(root))
    assert parsed == root
    assert parsed["a"]["palette"][0] is parsed["b"]["palette"][0]
