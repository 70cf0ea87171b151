"""`check-pack` refuses what the game does, as carlodrift/minecraft-vanilla-shaders found by experiment."""

import pytest

from game.builtin.pack.files import open_packs
from game.level.pack_check import check_packs
from game.rendertypes.pipelines.catalogue import PIPELINES
from game.rendertypes.pipelines.in_game import PROGRAMS, game_pipelines
from tests.support.pictures import GLSL, write_pack

MAIN = "layout(location = 0) out vec4 color; void main() { color = vec4(1.0); }"
VARYING = "layout(location = 0) in float sphere;\n"
TERRAIN_GLOBALS = "#include <minecraft:terrainglobals.glsl>\n"
SKY, TERRAIN, ITEM = (f"minecraft/shaders/core/{name}.fsh" for name in ("sky", "terrain", "item"))
OUTLINE = {
    "vertex_shader": "core/screenquad",
    "fragment_shader": "core/blit_screen",
    "inputs": [{"sampler_name": "In", "target": "entity_outline"}],
    "output": "main",
}
CASES = {
    "a comment before the version": ({SKY: "// mine\n" + GLSL + VARYING + MAIN}, None),
    "a late version with no extension": ({SKY: "#version 450\n" + VARYING + MAIN}, None),
    "a sampler under its guard": (
        {ITEM: f"{GLSL}#ifdef GLINT\nuniform sampler2D GlintSampler;\n#endif\n{MAIN}"},
        None,
    ),
    "terrainglobals twice": (
        {TERRAIN: GLSL + TERRAIN_GLOBALS * 2 + MAIN},
        "terrain.fsh:4: the game's terrainglobals",
    ),
    "a version in an include": (
        {SKY: GLSL + "#include <it.glsl>\n" + MAIN, "minecraft/shaders/include/it.glsl": "\n#version 330"},
        "it.glsl:2: the game refuses #version",
    ),
    "a define before the version": ({SKY: "#define A\n" + GLSL + MAIN}, "sky.fsh:2: the game needs #version"),
    "no extension": ({SKY: "#version 330\n" + VARYING + MAIN}, "sky.fsh:2: for a varying's location"),
    "an unbound block": (
        {SKY: GLSL + "#include <light.glsl>\n" + MAIN},
        "sky.fsh:3: the game does not bind 'Lighting'",
    ),
    "a sampler that OIT lacks": (
        {ITEM: GLSL + "uniform sampler2D Sampler2;\n" + MAIN},
        "item.fsh:3: the game does not bind 'Sampler2', in its oit_depth_bounds",
    ),
    "a broken glint": (
        {ITEM: f"{GLSL}#ifdef GLINT\nvec4 a = b;\n#endif\n{MAIN}"},
        "item.fsh:4: 'b' : undeclared",
    ),
    "the outline target": (
        {"minecraft/post_effect/end_of_frame.json": {"passes": [OUTLINE]}},
        "only its own outline",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_check_pack_agrees_with_the_game(null_device, tmp_path, case):
    files, expected = CASES[case]
    faults = list(check_packs(open_packs([write_pack(tmp_path, files)]), [null_device]).faults.values())
    assert [expected in fault for fault in faults] == ([True] if expected else []), faults


def test_pearls_pipelines_have_defines_that_the_games_have():
    def public(pipeline):
        return {name: str(value) for name, value in pipeline.defines.items() if not name.startswith("PEARL_")}

    for pipeline in PIPELINES:
        if (name := pipeline.fragment_shader.removeprefix("minecraft:core/")) in PROGRAMS:
            assert public(pipeline) in [public(each) for each in game_pipelines(name)], pipeline.location
