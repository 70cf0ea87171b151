"""Bytes that are slow to make, kept in the user's cache folder under a hash of what they were made from.

The folder may be damaged, read-only, or in use by other processes: an entry that cannot be trusted is made
again.
"""

import contextlib
import hashlib
import os
import threading
from collections.abc import Callable
from pathlib import Path

import platformdirs

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def remember(kind: str, content: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gave for this `content` before, or else what it gives now."""
    folder = Path(os.environ.get("PEARL_CACHE_DIR") or platformdirs.user_cache_dir("pearl")) / kind
    path = folder / hashlib.sha256(content).hexdigest()
    with contextlib.suppress(OSError):
        entry = path.read_bytes()
        checksum, value = entry[:_CHECKSUM_SIZE], entry[_CHECKSUM_SIZE:]
        if checksum == _checksum(path, value):
            return value
    value = make()
    with contextlib.suppress(OSError):
        _write_whole(path, _checksum(path, value) + value)
    return value


def _checksum(path: Path, value: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + value).digest()


def _write_whole(path: Path, entry: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    try:
        partial.write_bytes(entry)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
