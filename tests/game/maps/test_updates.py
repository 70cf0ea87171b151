"""A map's folder from run to run: what is drawn again, what is kept, and what is never touched."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

import game
from game.cli.commands import dispatch
from game.maps import crew
from game.maps.ledger import open_ledger
from tests.support.maps import facts, land, pixels, tiles, write_world
from tests.support.saves import write_nbt, write_region
from tests.support.systems import posix

XS = 4, 20, 36, 52
"""At scale 1, one chunk in the middle of each of four tiles."""


def row(**fills):
    return [land(x, 4, fills.get(f"x{x}", "stone")) for x in XS]


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path / "world", row())


@pytest.fixture
def out(tmp_path):
    return tmp_path / "map"


def counts(world, out, **options):
    stats = game.map(world, out, **{"scale": 1} | options)
    assert stats.tiles_drawn + stats.tiles_kept == len(tiles(out))
    return stats.tiles_drawn, stats.tiles_kept


def afresh(world):
    shutil.rmtree(world.parent / "fresh", ignore_errors=True)
    counts(world, world.parent / "fresh")
    return tiles(world.parent / "fresh")


def test_only_the_tiles_that_a_changed_chunk_reaches_are_drawn_again(world, out):
    assert counts(world, out) == (4 + 2 + 1, 0)
    write_world(world, row())  # Saved again, with no change.
    assert counts(world, out) == (0, 7)
    before = tiles(out)
    write_world(world, row(x20="gold_block"))  # The headers' timestamps stay 0, as some editors leave them.
    assert counts(world, out) == (3, 4)
    assert {at for at, data in tiles(out).items() if data != before[at]} == {
        (20, 1, 0),
        (19, 0, 0),
        (18, 0, 0),
    }
    assert tiles(out) == afresh(world)


def test_a_lamp_redraws_the_next_tile_and_an_entity_its_own(tmp_path, out):
    world = write_world(tmp_path / "world", [land(15, 4), land(16, 4)])
    counts(world, out, time=18000)
    dark = pixels(out, 256, 72, 1, 1).sum()
    write_world(world, [land(15, 4, blocks={(15, 0, 8): "glowstone"}), land(16, 4)])
    counts(world, out, time=18000)
    assert pixels(out, 256, 72, 1, 1).sum() > dark + 60
    cow = {"id": "minecraft:cow", "Pos": [264.0, 16.0, 72.0]}
    write_region(
        world / "entities/r.0.0.mca", {(16, 4): {"DataVersion": 3955, "Position": [16, 4], "Entities": [cow]}}
    )
    assert counts(world, out, time=18000)[0]


def test_a_world_may_grow_and_shrink_and_tiles_may_go_missing(world, out):
    counts(world, out)
    write_world(world, [land(-200, 4)])
    assert counts(world, out)[1] == 7
    assert tiles(out) == afresh(world)
    for name in "r.-7.0.mca", "r.1.0.mca":
        (world / "region" / name).unlink()
    (out / "tiles/20/0/0.png").unlink()
    assert counts(world, out) == (2, 1)
    assert tiles(out) == afresh(world)


def test_other_options_or_packs_redraw_all(world, out, tmp_path):
    texture = tmp_path / "pack/assets/minecraft/textures/block/stone.png"
    texture.parent.mkdir(parents=True)
    for color in "red", "blue":
        Image.new("RGB", (16, 16), color).save(texture)
        assert counts(world, out, pack=tmp_path / "pack") == (7, 0)
    assert pixels(out, 72, 72, 1, 1)[0, 0].argsort()[2] in (2, 3)
    assert counts(world, out, pack=tmp_path / "pack") == (0, 7)
    assert counts(world, out, pack=tmp_path / "pack", time=18000) == (7, 0)
    (out / "tiles/20/0/notes.txt").write_text("mine")
    assert counts(world, out, scale=0.25) == (1, 0)
    assert (out / "tiles/20/0/notes.txt").read_text() == "mine"


def test_a_folder_of_skins_counts_as_a_pack(world, out, tmp_path):
    (tmp_path / "skins").mkdir()
    for color, drawn in ("red", 1), ("red", 0), ("blue", 1):
        Image.new("RGBA", (64, 64), color).save(tmp_path / "skins/ada.png")
        assert counts(world, out, scale=0.25, pack=tmp_path / "skins")[0] == drawn


def test_an_interrupted_run_goes_on_and_sees_what_was_saved_meanwhile(world, out):
    def stop(stage, done, total):
        if stage == "Drawing patches" and done == 3:
            write_world(world, row(x4="gold_block"))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        game.map(world, out, scale=1, progress=stop)
    assert counts(world, out) == (5, 2)
    assert tiles(out) == afresh(world)


def test_a_map_stays_in_the_overworld_when_the_player_leaves_it(world, out):
    counts(world, out)
    write_world(world, [land(0, 0)], "DIM-1")
    player = {"Pos": [1.0, 20.0, 1.0], "Rotation": [0.0, 0.0], "Dimension": "minecraft:the_nether"}
    write_nbt(world / "level.dat", {"Data": {"Player": player}})
    assert game.open_source(world).dimension == "minecraft:the_nether"
    assert counts(world, out) == (0, 7)


def test_a_folder_that_is_not_this_pearls_map_is_left_alone(world, out):
    (out / "tiles/20/0").mkdir(parents=True)
    (out / "tiles/20/0/0.png").write_bytes(b"theirs")
    for manifest, message in [
        (None, "not a Pearl map"),
        ('{"version": 1}', "not a Pearl map"),
        ("[", "not a Pearl map"),
        ('{"format": "pearl map", "version": 2}', "of version 2"),
    ]:
        if manifest:
            (out / "map.json").write_text(manifest)
        with pytest.raises(game.InputError, match=message):
            game.map(world, out)
        assert tiles(out) == {(20, 0, 0): b"theirs"}
        assert {file.name for file in out.iterdir()} <= {"tiles", "map.json"}
    with pytest.raises(game.InputError, match="never writes to an input"):
        game.map(world, world)


def test_two_runs_cannot_share_a_folder_and_a_lost_ledger_costs_only_time(world, out):
    counts(world, out)
    with open_ledger(out / "ledger.sqlite"), pytest.raises(game.InputError, match="another run"):
        counts(world, out)
    (out / "ledger.sqlite").write_bytes(b"damaged" * 100)
    with pytest.raises(game.InputError, match="Without this file"):
        counts(world, out)
    (out / "ledger.sqlite").unlink()
    assert counts(world, out) == (7, 0)


def test_the_command_writes_the_named_files_and_figures(world, out):
    assert (
        dispatch(["map", str(world), "-o", str(out), "--scale", "1", "--stats", str(out / "stats.json")]) == 0
    )
    stats = json.loads((out / "stats.json").read_text())
    assert (stats["tiles_drawn"], stats["tiles_kept"]) == (7, 0)
    assert (facts(out)["version"], facts(out)["name"]) == (1, "world")
    assert (out / "index.html").exists()


def test_an_executor_shares_all_levels_and_what_fails_is_left_for_the_next_run(world, out, monkeypatch):
    done, paint = [], crew._paint_share

    class Counting(ThreadPoolExecutor):
        def submit(self, work, share):
            done.extend(share)
            return super().submit(work, share)

    def fail_one(jobs, **more):
        if (20, 3, 0) in jobs:
            raise RuntimeError("lost")
        return paint(jobs, **more)

    with Counting(1) as executor:
        with monkeypatch.context() as patched, pytest.raises(game.InputError, match="1 of its jobs failed"):  # noqa: PT012
            patched.setattr(crew, "_paint_share", fail_one)
            game.map(world, out, scale=1, executor=executor, workers=1)
        assert counts(world, out, executor=executor) == (3, 4)
    assert {z for z, _, _ in done} == {20, 19}
    assert tiles(out) == afresh(world)


@pytest.fixture
def long_world(tmp_path):
    return write_world(tmp_path / "world", [land(4 + 16 * x, 4) for x in range(14)])


def start(world, out, *more):
    """The command, once it has written a tile."""
    run = subprocess.Popen([sys.executable, "-m", "game", "map", world, "-o", out, "--scale", "1", *more])
    while not tiles(out):
        assert run.poll() is None
        time.sleep(0.01)
    return run


@pytest.mark.extended
def test_a_killed_run_goes_on_with_jobs(long_world, out):
    with start(long_world, out) as run:
        while len(tiles(out)) < 3:
            time.sleep(0.01)
        run.kill()
    stats = out.parent / "stats.json"
    assert (
        dispatch(["map", str(long_world), "-o", str(out), "--scale=1", "--jobs=2", f"--stats={stats}"]) == 0
    )
    assert json.loads(stats.read_text())["tiles_kept"] >= 2
    assert tiles(out) == afresh(long_world)


@pytest.mark.extended
@posix("SIGKILL")
def test_a_dask_cluster_finishes_a_map_although_a_worker_is_lost(long_world, out):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        pids = client.run(os.getpid)
        with start(long_world, out, "--scheduler", cluster.scheduler_address) as run:
            busy = next(worker for worker, tasks in client.processing().items() if tasks)
            os.kill(pids[busy], signal.SIGKILL)
            assert run.wait(240) == 0
    assert tiles(out) == afresh(long_world)
