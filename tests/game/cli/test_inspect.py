import json
import subprocess
import sys

import pytest

from game.cli.app import run
from tests.support.saves import chunk, section, sponge, write_nbt, write_region


@pytest.fixture
def world(tmp_path):
    blocks = {(15, 2, 3): "grass", (0, 0, 0): "sign[waterlogged=false,rotation=2]", (1, 0, 0): "cave_air"}
    sign = {"id": "minecraft:sign", "x": -16, "y": 0, "z": 0}
    pig = {"id": "minecraft:pig", "Pos": [-3.0, 1.0, 1.0]}
    chunks = {
        (-1, 0): chunk(-1, 0, [section(0, blocks)], block_entities=[sign], entities=[pig]),
        (-2, 0): chunk(-2, 0, [section(0, fill="stone")], Status="minecraft:noise"),
    }
    write_region(tmp_path / "region/r.-1.0.mca", chunks)
    return str(tmp_path)


def test_json_has_names_as_stored_and_only_finished_chunks(world, capsys):
    assert run(["inspect", world, "--json", "--at=-16,0,0", "--at=-1,2,3", "--at=-20,0,0"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "format": "world",
        "data_version": 3955,
        "dimension": "minecraft:overworld",
        "dimensions": ["minecraft:overworld"],
        "chunks": 1,
        "bounds": [-16, 0, 0, -1, 2, 3],
        "spawn": None,
        "player": None,
        "non_air": 2,
        "blocks": {"minecraft:grass": 1, "minecraft:sign": 1},
        "block_entities": {"minecraft:sign": 1},
        "entities": {"minecraft:pig": 1},
        "at": ["minecraft:sign[rotation=2,waterlogged=false]", "minecraft:grass", "minecraft:air"],
    }


def test_the_spawn_and_the_player_are_as_the_options_take_them(world, tmp_path, capsys):
    player = {"Pos": [-3.5, 64.0, 1.25], "Rotation": [90.0, -10.0]}
    write_nbt(tmp_path / "level.dat", {"Data": {"SpawnX": -8, "SpawnY": 70, "SpawnZ": 4, "Player": player}})
    assert run(["inspect", world]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert {"bounds: -16,0,0,-1,2,3", "spawn: -8,70,4", "player: -3.5,64.0,1.25,90.0,-10.0"} <= set(lines)


def test_names_cannot_command_the_terminal(tmp_path, capsys):
    path = write_nbt(tmp_path / "a.schem", sponge(["mod:\x1bc"], [0, 0], (2, 1, 1)))
    assert run(["inspect", str(path), "--at=1,0,0"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert {"size: 2 × 1 × 1", "bounds: 0,0,0,1,0,0", "blocks: 2", r"at 1,0,0: mod:\x1bc"} <= set(lines)


def test_mistakes_exit_2(world, capsys):
    assert run(["inspect", world, "--at=1,2"]) == run(["inspect", "absent.schem"]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "--at takes three whole numbers" in first
    assert "absent.schem" in second


def test_it_needs_no_gpu_and_no_compiler(world):
    check = "assert not {'numba', 'moderngl', 'wgpu'} & set(sys.modules)"
    script = f"import sys, game.cli.app; assert game.cli.app.run(['inspect', {world!r}]) == 0; {check}"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
