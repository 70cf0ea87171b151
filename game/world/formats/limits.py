"""How much Pearl reads before it refuses a file. docs/formats.md states these."""

from collections.abc import Sequence

from game.world.formats.faults import FormatError

MIB = 1 << 20
MAX_FILE_BYTES = 160 * MIB
"""Of a structure file or a region in a zip, once decompressed."""
MAX_CHUNK_BYTES = 32 * MIB
"""Of one chunk or level.dat, once decompressed."""
MAX_GZIP_MEMBERS = 8192
"""Parallel compressors write a file as many gzip streams, end to end."""
MAX_NESTING = 128
MAX_FIELDS = 100_000
"""In one compound."""
MAX_TAGS = 3_600_000
"""The fields and list elements of one file or chunk together."""
MAX_BRANCHES = 1_200_000
"""Those of them that are compounds, long arrays or lists in lists, which cost several times the others."""
MAX_STRINGS, MAX_TEXT_BYTES = 400_000, 32 * MIB
"""The distinct strings of one file or chunk, and their size together."""
MAX_VOLUME = 300_000_000
MAX_COORDINATE = 1 << 25
"""A little past the world border."""


def check_volume(size: Sequence[int]) -> int:
    """The number of blocks in a declared (x, y, z) size, if it is within the limit."""
    x, y, z = map(int, size)  # Those of a long array would overflow.
    if min(x, y, z) < 0:
        raise FormatError(f"its size of {x} × {y} × {z} is negative")
    if max(x, 1) * max(y, 1) * max(z, 1) > MAX_VOLUME:
        raise FormatError(f"its size of {x} × {y} × {z} is past the limit of {MAX_VOLUME:,} blocks")
    return x * y * z
