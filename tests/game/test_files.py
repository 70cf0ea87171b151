import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.errors import InputError
from game.files import check_outputs, write_file
from tests.support.systems import posix


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "out.png"
    path.write_bytes(b"old")

    def interrupt(self, target):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_file(path, b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"out.png": b"old"}


@posix("symbolic links")
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"


def test_a_failure_names_the_file(tmp_path):
    with pytest.raises(InputError, match=r"absent.out\.png: cannot be written"):
        write_file(tmp_path / "absent/out.png", b"")


@posix("signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_ends_the_process_waits_for_the_write(tmp_path, number):
    script = f"""
import pathlib, signal
from game.files import write_file
signal.signal({number:d}, signal.SIG_DFL)
replace = pathlib.Path.replace
pathlib.Path.replace = lambda *paths: (signal.raise_signal({number:d}), replace(*paths))
write_file(pathlib.Path("out"), b"new")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -number
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"out": b"new"}


@posix("modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_that_is_replaced_keeps_its_mode(tmp_path, mode):
    (path := tmp_path / "out.png").touch()
    path.chmod(mode)
    write_file(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", mode)


@pytest.fixture
def _world_and_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = """world/level.dat world/icon.png world/stats/a.json world/region/r.0.0.mca world/region/r.0.1.mca
        world/last.png pack/pack.mcmeta pack/pack.png pack/assets/a/textures/b.png pack/v2/assets/c.json"""
    for path in map(Path, names.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


@pytest.mark.usefixtures("_world_and_pack")
@pytest.mark.parametrize(
    ("output", "source"),
    [
        ("world/level.dat", "world"),
        ("world/level.dat", "world/region"),
        ("world/level.dat", "world/region/r.0.0.mca"),
        ("world/icon.png", "world/level.dat"),
        ("world/stats/a.json", "world"),
        ("world/region/r.0.1.mca", "world/region/r.0.0.mca"),
        ("world/region/r.7.7.mca", "world"),
        ("pack/../world/level.dat", "./world/"),
        ("world/level.dat", "pack"),
        ("world/region/r.0.0.mca", "pack"),
        ("pack/pack.mcmeta", "pack"),
        ("pack/pack.png", "pack"),
        ("pack/assets/a/textures/b.png", "pack"),
        ("pack/assets/a/textures/new.png", "pack"),
        ("pack/v2/assets/c.json", "pack"),
    ],
)
def test_no_part_of_a_world_or_a_pack_is_an_output(output, source):
    with pytest.raises(InputError, match="never writes to"):
        check_outputs([Path(output)], ["village", source])


@pytest.mark.usefixtures("_world_and_pack")
def test_a_picture_may_lie_beside_the_games_files():
    check_outputs(map(Path, ["world/last.png", "world/stats.json", "pack/preview.png"]), ["world", "pack"])
    check_outputs(map(Path, ["world/icon.png", "pack/pack.png"]), ["village"])


@posix("symbolic links")
@pytest.mark.usefixtures("_world_and_pack")
def test_a_link_into_or_out_of_a_pack_is_no_output():
    Path("in.png").symlink_to("pack/assets/a/textures/b.png")
    Path("pack/assets/out.png").symlink_to("../../world/last.png")
    for link in "in.png", "pack/assets/out.png":
        with pytest.raises(InputError, match="never writes to"):
            check_outputs([Path(link)], ["pack"])


@posix("symbolic links")
@pytest.mark.usefixtures("_world_and_pack")
@pytest.mark.parametrize(
    ("output", "source"),
    [
        ("world/region/r.0.0.mca", "world"),
        ("world/region/r.0.0.mca", "village"),
        ("world/region/r.0.1.mca", "world/region/r.0.0.mca"),
        ("world/stats/a.json", "world"),
        ("pack/assets/a/textures/b.png", "pack"),
    ],
)
def test_a_folder_that_is_kept_on_another_disk_is_still_part_of_its_world_or_pack(output, source):
    Path("disk").mkdir()
    for folder in map(Path, ["world/region", "world/stats", "pack/assets"]):
        folder.symlink_to(folder.rename(Path("disk", folder.name).absolute()))
    with pytest.raises(InputError, match="never writes to"):
        check_outputs([Path(output)], [source])
    check_outputs([Path("world/../beside.png"), Path("world/last.png")], [source])
