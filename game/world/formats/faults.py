"""Turns what goes wrong while reading a file into one error that names the file."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from game.errors import InputError

BEDROCK = "it is from Bedrock Edition, and Pearl reads only Java Edition's files. Convert it first"
OTHER_ARCHIVE = "it is an archive, but not a zip: a .tar.gz, .7z or the like. Unpack it first"
MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError, struct.error)
"""What a missing or mistyped field raises. Any field may hold any tag: checking each would double the readers."""


class FormatError(Exception):
    """What is wrong with some bytes. `reading` adds where they came from."""


def is_tar(start: bytes) -> bool:
    """Whether a file that starts so is a tar archive."""
    return start.startswith(b"ustar", 257)


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Raises InputError for whatever the contents of `name` cause in the body."""
    try:
        yield
    except (FormatError, InputError, zlib.error) as error:
        raise InputError(f"{name}: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error
    except KeyError as error:
        raise InputError(f"{name}: the field {str(error)[:80]} is missing") from error
    except MALFORMED as error:
        raise InputError(f"{name}: a field has the wrong type or size ({str(error)[:200]})") from error
