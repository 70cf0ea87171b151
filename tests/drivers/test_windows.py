"""Windows's Python, under Wine."""

from tests.support.drivers import VILLAGE, pearl_on, python_on, share_unlike_this_machines
from tests.support.pictures import write_schem
from tests.support.processes import REPOSITORY

PART_OF_THE_SUITE = """
    tests/game/assets/test_packs.py
    tests/game/cli/test_inspect.py
    tests/game/cli/test_shells.py
    tests/game/pictures/test_workers.py
    tests/game/test_files.py
    tests/game/world/formats/test_saves.py
    tests/pearl/frontend/shaders/test_build.py
    tests/pearl/test_disk_cache.py
"""


def test_the_village_is_the_same_as_on_linux(backend, tmp_path):
    pearl_on("wine", tmp_path, *VILLAGE, f"--backend={backend}")
    assert share_unlike_this_machines(tmp_path) < 0.005


def test_a_gallery_of_wildcards_with_64_jobs_goes_on_past_a_bad_file(tmp_path):
    (folder := tmp_path / "建筑").mkdir()
    write_schem(folder / "stone.schem", ["minecraft:stone"])
    (folder / "µ×.schem").write_text("no")
    arguments = "render", "建筑\\*.schem", "-o", "画廊", "--size=32x32", "--jobs=64"
    output = pearl_on("wine", tmp_path, *arguments, exit_code=2)
    assert "1 of 2 pictures are in 画廊" in output
    assert "µ×.schem" in output
    assert [path.name for path in (tmp_path / "画廊").iterdir()] == ["stone.png"]


def test_part_of_the_suite_passes():
    python_on("wine", REPOSITORY, "-m", "pytest", "-q", "-p", "no:cacheprovider", *PART_OF_THE_SUITE.split())
