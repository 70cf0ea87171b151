"""The user's paths, and writing a file whole or not at all."""

import dataclasses
import json
import os
import signal
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from game.errors import InputError

_OUTPUT_ENDINGS = frozenset({".png", ".webp", ".gif", ".jpg", ".jpeg", ".json", ".csv", ".html", ".glb"})
_THE_GAMES = frozenset({"assets", "data", "datapacks", "advancements", "stats", "icon.png", "pack.png"})
"""The places in a world or a pack where the game's own files have such endings."""


def expanded(path: str | os.PathLike[str]) -> Path:
    """The path with `~` as the home folder. A name such as `~old.schem` stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises on such a name.


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Refuse, before any long work, a place that cannot be written, is part of an input, or is named twice."""
    paths, written = [path for path in outputs if path], set()
    check_apart(paths, inputs)
    for path in paths:
        _check_writable(path)
        real = os.path.realpath(path)
        if real in written:
            raise InputError(f"{path}: this is named for two outputs. Give each a file of its own.")
        written.add(real)


def check_apart(
    outputs: Iterable[Path], inputs: Iterable[str | os.PathLike[str]], *, beside: bool = True
) -> None:
    """Refuse an output that is an input, or a part of a world or a pack that is one.

    With `beside`, a picture or a report may lie in the folder of either, beside the game's files. Any other world
    may be given an icon, but its saved data is never replaced.
    """
    # Keys ignore case, as some file systems do. `samefile` then tells.
    wholes = defaultdict(list)
    for whole in {whole for name in inputs for path in _places(expanded(name)) for whole in _wholes(path)}:
        wholes[str(whole).casefold()].append(whole)
    for output in outputs:
        for path in _places(output):
            for place in path, *path.parents:
                if not any(place.exists() and place.samefile(each) for each in wholes[str(place).casefold()]):
                    continue
                if place == path and path.is_file():
                    raise InputError(f"{output}: this is an input, and Pearl never writes to one")
                if not beside or _is_the_games(path, place):
                    raise InputError(f"{output}: this is part of {place}, and Pearl never writes to an input")
            if _is_saved_data(path):
                raise InputError(f"{output}: this is part of a world, and Pearl never writes to one")


def _places(path: Path) -> set[Path]:
    """The path as it is written, in its real folder, and with all links followed: any may be inside an input."""
    written = os.path.abspath(path)  # noqa: PTH100 - Path's keeps "..".
    folder = os.path.realpath(path.parent)
    return {Path(written), Path(os.path.normpath(Path(folder, path.name))), Path(os.path.realpath(path))}


def _wholes(path: Path) -> list[Path]:
    """An input, if it exists, and the world that it belongs to."""
    if not os.path.lexists(path):
        return []
    if path.is_file() and not path.suffix.startswith((".dat", ".mca")):
        return [path]
    return [path, *_worlds_around(path)]


def _is_the_games(path: Path, whole: Path) -> bool:
    if not _THE_GAMES.isdisjoint(part.casefold() for part in path.relative_to(whole).parts):
        return True
    return path.is_file() and path.suffix.casefold() not in _OUTPUT_ENDINGS


def _is_saved_data(path: Path) -> bool:
    """A new region counts too, since the game would read it."""
    ending = path.suffix.casefold()
    is_data = ending.startswith((".mca", ".mcc")) or (ending.startswith(".dat") and path.is_file())
    return is_data and any(_worlds_around(path))


def _worlds_around(path: Path) -> Iterator[Path]:
    return (folder for folder in path.parents if os.path.lexists(folder / "level.dat"))


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Give a file's name.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{path}: cannot be written: Permission denied")


def write_file(path: Path, data: bytes | Iterable[bytes | memoryview]) -> None:
    """Put `data` in the place of `path`. If that fails or is interrupted, an existing file stays as it was."""
    pieces = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout, must stay one.
            with path.open("wb") as file:
                file.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def write_json(path: Path, value: object) -> None:
    """As `write_file`, for plain values and dataclasses."""
    write_file(path, (json.dumps(value, indent=2, default=dataclasses.asdict) + "\n").encode())


def _replace(path: Path, pieces: Iterable[bytes | memoryview]) -> None:
    scratch = path.with_name(f".pearl-{os.urandom(6).hex()}.part")
    with _signals_held():
        try:
            with scratch.open("wb") as file:
                with suppress(OSError):  # There may be no old file, and some file systems have no modes.
                    scratch.chmod(path.stat().st_mode)
                file.writelines(pieces)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off, until the block ends, the signals that would end the process on the spot."""
    held: list[int] = []
    try:
        with ExitStack() as handlers:
            for number in signal.SIGINT, signal.SIGTERM:
                if (
                    threading.current_thread() is threading.main_thread()
                    and signal.getsignal(number) is signal.SIG_DFL
                ):
                    signal.signal(number, lambda number, _: held.append(number))
                    handlers.callback(signal.signal, number, signal.SIG_DFL)
            yield
    finally:
        for each in held:
            signal.raise_signal(each)
