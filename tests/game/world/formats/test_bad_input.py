import copy
import gzip
import random
import shutil
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest

from game.errors import InputError
from game.world.formats import nbt
from game.world.formats.source import open_source
from game.world.formats.summary import summarize
from tests.support import saves
from tests.support.saves import chunk, nbt_bytes, section, sponge, write_nbt, write_region

SIGN = {
    "id": "Sign",
    "x": 1,
    "y": 1,
    "z": 1,
    "Text1": '{"text":"a"}',
    "Patterns": [{"Pattern": "b", "Color": 1}],
}
MOB = {
    "id": "Zombie",
    "Pos": [1.0, 1.0, 1.0],
    "Rotation": [0.0, 0.0],
    "HandItems": [{"id": "bow", "Count": 1}],
}
OLD_BLOCKS = {(1, 1, 1): (144, 1), (2, 1, 1): (85, 0), (1, 1, 2): (53, 1)}
PALETTE = [saves.palette_entry("air"), saves.palette_entry("oak_stairs[facing=east]")]
MUTANTS = 70
XYZ = {"x": 2, "y": 2, "z": -2}
STRUCTURES = {
    "sponge 2": sponge(
        ["air", "chest"], [0, 1] * 4, (2, 2, 2), BlockEntities=[SIGN], Entities=[MOB], Offset=[1, 2, 3]
    ),
    "sponge 3": sponge(
        ["air", "chest"], [0, 1] * 4, (2, 2, 2), 3, Biomes={"Palette": {"a": 0}, "Data": bytes(8)}
    ),
    "schematic": saves.schematic(
        OLD_BLOCKS, (3, 3, 3), TileEntities=[SIGN | {"SkullType": 2}], Entities=[MOB]
    ),
    "litematic": {
        "Version": 4,
        "Regions": {
            "a": {
                "Position": XYZ,
                "Size": XYZ,
                "BlockStatePalette": PALETTE,
                "TileEntities": [SIGN],
                "Entities": [MOB],
            }
            | {"BlockStates": saves.pack_longs([0, 1] * 4, 2, spanning=True)}
        },
    },
    "structure": {
        "DataVersion": 3700,
        "size": [2, 2, 2],
        "palette": PALETTE,
        "blocks": [{"pos": [1, 1, 1], "state": 1, "nbt": SIGN}],
        "entities": [{"pos": [1.0, 1.0, 1.0], "nbt": MOB}],
    },
}
GOOD = chunk(
    0, 0, [section(0, {(1, 1, 1): "chest"}, SkyLight=bytes(2048))], isLightOn=True, block_entities=[SIGN]
)
CHUNKS = {
    "new": GOOD,
    "old": saves.numbered_chunk(0, 0, OLD_BLOCKS, TileEntities=[SIGN], Entities=[MOB], Biomes=bytes(256)),
}
ODD_VALUES = [
    0,
    -1,
    2**31 - 1,
    300,
    0.5,
    float("nan"),
    float("inf"),
    "",
    "x[",
    b"",
    b"\xff" * 9,
    [],
    [1],
    ["a"],
    {},
    [{}],
]
ODD_VALUES += [{"a": {}}, np.array([1, 2], np.uint64), np.array([1, 2, 3], np.int32)]


def zeros(mebibytes):
    """A zlib stream of that many MiB of zeros, made by repeating one flushed block."""
    stream = zlib.compressobj()
    head, block = (stream.compress(bytes(1 << 20)) + stream.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return head + block * (mebibytes - 1)


def sized(width, height, length):
    return gzip.compress(nbt_bytes(sponge(["stone"], [0], (width, height, length))))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: bytes(20_000), "all zeros"),
        (lambda: b"\n\n<!DOCTYPE html>", "web page"),
        (lambda: b"Rar!\x1a\x07", "archive, but not a zip"),
        (lambda: b"\x89PNG\r\n" + bytes(range(256)) * 40, "not a world, a region or a structure"),
        (lambda: sized(1, 1, 1)[:-12], "cut off"),
        (lambda: gzip.compress(b"some text"), "does not hold NBT"),
        (lambda: nbt_bytes({"Inventory": []}), "not a structure"),
        (lambda: nbt_bytes({"Width": 1, "Height": 1}), "'Length' is missing"),
        (lambda: sized(2, 2, 2), "ends after 1 of 8 blocks"),
        (lambda: nbt_bytes(sponge(["stone"], [5], (1, 1, 1))), "index 5 in a palette of 1"),
        (lambda: b"PK\x03\x04 and no more", "zip is cut off"),
        (lambda: b"\x0a\x00\x00\x03\x0e\x00format_version\x01\0\0\0", "Bedrock"),
        (lambda: struct.pack("<II", 10, 4) + b"\x0a\0\0\0", "Bedrock"),
        (lambda: b"\x0a\0\0" + b"\1\0\0\0" * 200_000, "100,000 fields"),
        (lambda: sized(30000, 30000, 30000), "past the limit of 300,000,000 blocks"),
        (lambda: nbt_bytes(sponge(["stone"], [0] * 5000, (1, 5000, 1))), "5000 blocks tall"),
        (lambda: zeros(4096), "past the limit of 160 MiB"),
        (lambda: b"\x0a\0\0" * 100_000, "nested deeper than the limit"),
        (lambda: b"\x0a\0\0\x09\0\0" + b"\x09\0\0\0\1" * 100_000, "nested deeper than the limit"),
        (
            lambda: b"\x0a\0\0\x09\0\0\x0a" + struct.pack(">i", 1_300_000) + bytes(1_300_001),
            "1,200,000 compounds",
        ),
        (lambda: b"\x0a\0\0\x09\0\0\1" + struct.pack(">i", 4_000_000) + bytes(4_000_001), "3,600,000 tags"),
        (lambda: b"\x0a\0\0\x07\0\0\x7f\xff\xff\xff", "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_message_names_the_file_and_the_cause(tmp_path, make, cause):
    path = tmp_path / "bad.schem"
    path.write_bytes(make())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"bad.schem: .*{cause}"):
            open_source(path)
        assert tracemalloc.get_traced_memory()[1] < 350e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["level.dat", "db/CURRENT"], "Bedrock"),
        (["level.dat", "region/r.0.0.mcr"], r"before 1\.2"),
        (["notes.txt"], "no region files"),
        (["level.dat", "region/r.0.0.linear"], r"\.linear"),
        (["pack.mcmeta", "assets/minecraft/a.png"], "resource pack"),
        (["read me.txt", "builds/house.litematic"], r"structure files.*builds/house\.litematic"),
        (["a/region/r.0.0.mca", "b/region/r.0.0.mca"], r"several worlds \(a, b\)"),
    ],
)
def test_folders_that_are_no_java_world(tmp_path, files, cause, zipped):
    world = tmp_path / "world"
    for name in files:
        (world / name).parent.mkdir(parents=True, exist_ok=True)
        (world / name).touch()
    with pytest.raises(InputError, match=f"world.*: .*{cause}"):
        open_source(shutil.make_archive(world, "zip", world) if zipped else world)


def test_a_zip_whose_unpacking_cannot_be_bounded(tmp_path):
    with zipfile.ZipFile(tmp_path / "w.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("region/r.0.0.mca", bytes(8192))
    with pytest.raises(InputError, match=r"w\.zip: .*unusual compression"):
        open_source(tmp_path / "w.zip")


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(InputError, match=r"gone\.schem: No such file"):
        open_source(tmp_path / "gone.schem")


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (b"noise", "compressed data is damaged"),
        (zlib.compress(nbt_bytes(GOOD)[:-40]), "cut off"),
        (zeros(40), "past the limit of 32 MiB"),
        (chunk(3, 2, [{"Y": 0, "block_states": {"palette": PALETTE}}]), "no indices"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_chunk_is_skipped_with_its_position(tmp_path, caplog, damaged, cause):
    world = open_source(write_region(tmp_path / "r.0.0.mca", {(3, 2): damaged, (0, 0): GOOD}))
    world.load()
    assert [(chunk.x, chunk.z) for chunk in world.loaded_chunks()] == [(0, 0)]
    (message,) = caplog.messages
    assert "r.0.0.mca: chunk (3, 2) at blocks x=48, z=32 is skipped" in message
    assert cause in message


def test_a_region_that_is_cut_off(tmp_path, caplog):
    path = write_region(
        tmp_path / "r.0.0.mca", {(x, 0): chunk(x, 0, [section(0, fill="ice")]) for x in range(30)}
    )
    whole = path.read_bytes()
    path.write_bytes(whole[: 4 * 4096])
    assert summarize(path).chunks == 2
    assert len(caplog.messages) == 20
    for length in 100, 2 * 4096 + 20:
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"r\.0\.0\.mca: .*cut off"):
            open_source(path)


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (b"noise", "is damaged"),
        ({"Position": [0, 0], "Entities": []}, "no blocks"),
        ({"Sections": {}}, "no blocks"),
    ],
    ids=["noise", "entities", "poi"],
)
def test_a_world_is_refused_only_if_no_region_can_be_read(tmp_path, caplog, damaged, cause):
    write_region(tmp_path / "region/r.0.0.mca", {(x, 0): damaged for x in range(30)})
    write_region(tmp_path / "region/r.0.1.mca", {})
    with pytest.raises(InputError, match=rf"region/r\.0\.0\.mca: none of its chunks can be read: .*{cause}"):
        open_source(tmp_path)
    assert not caplog.messages
    write_region(tmp_path / "region/r.1.0.mca", {(32, 0): chunk(32, 0, [])})
    assert summarize(tmp_path).chunks == 1


def test_damaged_extras_cost_only_themselves(tmp_path, caplog):
    root = GOOD | {"entities": [MOB, MOB | {"Pos": [float("nan")] * 3}]}
    write_region(tmp_path / "region/r.0.0.mca", {(0, 0): root})
    (tmp_path / "level.dat").write_bytes(b"\x1f\x8b")
    world = open_source(tmp_path)
    assert (world.get_block(1, 1, 1).path, len(world.entities())) == ("chest", 1)
    assert "level.dat is skipped" in caplog.messages[0]
    assert "skipped 1 damaged entities" in caplog.messages[1]


def with_changed_bytes(data, seed):
    rng, data = random.Random(seed), bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice([1, 1, 1, 0, 4])] = rng.choice([b"\0", b"\xff", b"\x7f", rng.randbytes(1)])
    return bytes(data)


def with_changed_field(root, seed):
    """Valid NBT in which one field is gone or holds something else."""
    rng, root = random.Random(seed), copy.deepcopy(root)
    fields, pending = [], [root]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            fields += [(value, key) for key in value]
            pending += value.values()
        elif isinstance(value, list):
            pending += value
    compound, key = rng.choice(fields)
    del compound[key]
    if rng.random() < 0.85:
        compound[key] = rng.choice(ODD_VALUES)
    return nbt_bytes(root)


def mutants(root, count):
    data = nbt_bytes(root)
    assert nbt.parse(data)
    for seed in range(count):
        yield with_changed_bytes(data, seed) if seed % 3 == 0 else with_changed_field(root, seed)


def is_read(path):
    """True for a result and False for a Pearl error. Anything else fails the test."""
    try:
        summarize(path, [(1, 1, 1)])
        open_source(path).load()
    except InputError:
        return False
    return True


@pytest.mark.parametrize("kind", STRUCTURES)
def test_mutated_structures(tmp_path, kind):
    path = write_nbt(tmp_path / "a", STRUCTURES[kind])
    assert is_read(path)
    outcomes = set()
    for data in mutants(STRUCTURES[kind], 2 * MUTANTS):
        path.write_bytes(data)
        outcomes.add(is_read(path))
    assert outcomes == {True, False}


@pytest.mark.parametrize("kind", CHUNKS)
def test_mutated_chunks_never_cost_the_world(tmp_path, kind):
    for data in mutants(CHUNKS[kind], MUTANTS):
        write_region(tmp_path / "region/r.0.0.mca", {(0, 0): data, (5, 5): chunk(5, 5, [])}, "plain")
        assert is_read(tmp_path)


def test_mutated_level_dat_never_costs_the_world(tmp_path):
    write_region(tmp_path / "region/r.0.0.mca", {})
    spawn = {"pos": np.array([1, 2, 3], np.int32), "yaw": 0.0, "dimension": "minecraft:overworld"}
    level = {"Data": {"DataVersion": 4790, "DayTime": 5, "spawn": spawn, "Player": MOB | {"Dimension": 1}}}
    for data in mutants(level, MUTANTS):
        (tmp_path / "level.dat").write_bytes(data)
        assert is_read(tmp_path)


@pytest.mark.parametrize("container", ["region", "zip"])
def test_mutated_containers(tmp_path, container):
    path = write_region(tmp_path / "w/r.0.0.mca", {(0, 0): GOOD}, "lz4")
    if container == "zip":
        path = tmp_path / shutil.make_archive(tmp_path / "w", "zip", tmp_path / "w")
    whole = path.read_bytes()
    start = 8192 if container == "region" else 0
    outcomes = set()
    for seed in range(MUTANTS):
        path.write_bytes(
            whole[:start] + with_changed_bytes(whole[start : start + 1500], seed) + whole[start + 1500 :]
        )
        outcomes.add(is_read(path))
    assert outcomes == {True, False}
