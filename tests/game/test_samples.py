"""Real files, end to end, on both backends."""

import pytest

import game
from game.builtin.scenes.catalogue import SCENES
from pearl.lockstep import Difference

STRUCTURES = [
    "3x2x3.litematic",
    "Evaluator.schem",
    "all_items.litematic",
    "brewer.litematic",
    "example.nbt",
    "hills-64.schem",
    "house.schematic",
    "large_schematic.schem",
    "quarry.litematic",
    "smallhouse1.schem",
    "test_cube.schem",
    "viking-house1.schematic",
]
WORLDS = [
    "1.12.2-prismarine",
    "1.14.4-prismarine",
    "1.16.1-debug",
    "1.17.1-natural",
    "1.20.4-small",
    "1.21-villeolof",
    "26.1.2-good-phantom",
]


@pytest.fixture(scope="module", params=["built-in", "26.1"])
def renderers(request):
    pack = None if request.param == "built-in" else request.getfixturevalue("vanilla_pack")(request.param)
    with (
        game.Renderer("opengl", no_fallback=True, pack=pack) as opengl,
        game.Renderer("vulkan", no_fallback=True, pack=pack) as vulkan,
    ):
        yield opengl, vulkan


def check_on_both(renderers, source, **options):
    first, second = (renderer.render(source, size=(320, 240), **options) for renderer in renderers)
    assert Difference(first, second, levels=2).percent <= 0.05
    assert len(first.getcolors(320 * 240)) > 20
    for renderer in renderers:
        assert renderer.stats.triangles > 0
        assert renderer.stats.missing_models == []
        assert renderer.device.debug_messages() == []


@pytest.mark.parametrize("name", STRUCTURES)
def test_a_structure_is_the_same_on_both_backends(renderers, shared, name):
    check_on_both(renderers, game.open_source(shared / "samples/structures" / name))


@pytest.mark.parametrize("name", WORLDS)
def test_a_world_is_the_same_on_both_backends(renderers, shared, name):
    check_on_both(renderers, shared / "samples/worlds" / name, distance=3)


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_is_the_same_on_both_backends(renderers, name):
    check_on_both(renderers, name, distance=4, transparency="oit" if name == "glass" else "sorted")
