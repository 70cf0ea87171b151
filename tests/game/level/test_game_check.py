"""`check-pack` refuses what the game does, as carlodrift/minecraft-vanilla-shaders found by experiment."""

import numpy as np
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
COLOR = "minecraft/shaders/core/position_color"
HELPER = "float half_of(float x) { return x / 2.0; }"
EXTRA = "layout(location = 3) {} vec4 extra;\n"
PLACE = "void main() { gl_Position = vec4(0.0); }"
POINT = "layout(location = 0) in float LineWidth;\n" + PLACE.replace("{", "{ gl_PointSize = LineWidth;")


def including(name):
    """A shader, and the file that it includes."""
    return {SKY: f"{GLSL}#include <mine:{name}>\n{MAIN}", f"mine/shaders/include/{name}": HELPER}


def chain(targets=(), **changes):
    """A chain of one pass, and a texture for it."""
    step = OUTLINE | {"inputs": [{"sampler_name": "In", "target": "main"}]} | changes
    return {
        "mine/post_effect/it.json": {"targets": {name: {} for name in targets}, "passes": [step]},
        "mine/textures/effect/dot.png": np.zeros((1, 1, 3), np.uint8),
    }


CASES = {
    "an include of its own": (including("util/half-1.glsl"), None),
    "a capital in an include": (
        including("Half.glsl"),
        "sky.fsh:3: <mine:Half.glsl>: the game takes only a-z",
    ),
    "a capital in a branch never taken": ({SKY: f"{GLSL}#if 0\n#include <Half.glsl>\n#endif\n{MAIN}"}, None),
    "an include with another ending": (including("half.inc"), "includes only .glsl"),
    "an include of Pearl's": ({SKY: f"{GLSL}#include <pearl/oit_wavelets.glsl>\n{MAIN}"}, "is Pearl's own"),
    "a capital in a target": (chain(["Swap"], output="Swap"), "'Swap': the game takes only a-z"),
    "a texture with its size": (
        chain(inputs=[{"sampler_name": "In", "location": "mine:dot", "width": 1, "height": 1}]),
        None,
    ),
    "a texture without its height": (
        chain(inputs=[{"sampler_name": "In", "location": "mine:dot", "width": 1}]),
        'needs the "width" and "height"',
    ),
    "a varying that debug points lack": (
        {
            f"{COLOR}.vsh": GLSL + EXTRA.format("out") + PLACE,
            f"{COLOR}.fsh": GLSL + EXTRA.format("in") + MAIN,
        },
        "where the game's core/debug_point.vsh puts out nothing",
    ),
    "a varying that debug points have too": (
        {
            f"{COLOR}.vsh": GLSL + EXTRA.format("out") + PLACE,
            "minecraft/shaders/core/debug_point.vsh": GLSL + EXTRA.format("out") + POINT,
            f"{COLOR}.fsh": GLSL + EXTRA.format("in") + MAIN,
        },
        None,
    ),
    "a component": (
        {SKY: "#version 450\nlayout(location = 0, component = 0) in float sphere;\n" + MAIN},
        "sky.fsh:2: the game refuses layout(component",
    ),
    "a variable named component": ({SKY: f"{GLSL}const int component = 1;\n{MAIN}"}, None),
    "a broken branch for the other depth range": (
        {SKY: f"{GLSL}#ifndef RENDERPEARL_DEPTH_IS_ZERO_TO_ONE\nvec4 a = b;\n#endif\n{MAIN}"},
        "sky.fsh:4: 'b' : undeclared identifier, in its sky (!RENDERPEARL_DEPTH_IS_ZERO_TO_ONE)",
    ),
    "a broken branch for Apple's devices": (
        {SKY: f"{GLSL}#ifdef RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE\nvec4 a = b;\n#endif\n{MAIN}"},
        "in its sky (RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE)",
    ),
    "a sampler that Pearl does not bind either": (
        {SKY: GLSL + "uniform sampler2D Noise;\n" + MAIN},
        "sky.fsh:3: the game does not bind 'Noise'",
    ),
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


@pytest.mark.parametrize(
    "declaration", ["uniform float loose;", "in vec2 loose;", "layout(std140) uniform loose { vec4 a; };"]
)
def test_a_packs_author_gets_no_advice_on_the_python_api(null_device, tmp_path, declaration):
    files = chain(fragment_shader="mine:it") | {"mine/shaders/it.fsh": f"{GLSL}{declaration}\n{MAIN}"}
    (write_pack(tmp_path, files) / "pack.mcmeta").write_text('{"pack": {"min_format": 97, "max_format": 97}}')
    (fault,) = check_packs(open_packs([tmp_path]), [null_device]).faults.values()
    assert "it.fsh:3: " in fault
    assert "'loose'" in fault
    assert "device." not in fault
    assert "BindGroupLayout" not in fault


def test_pearls_pipelines_have_defines_that_the_games_have():
    def public(pipeline):
        return {name: str(value) for name, value in pipeline.defines.items() if not name.startswith("PEARL_")}

    for pipeline in PIPELINES:
        if (name := pipeline.fragment_shader.removeprefix("minecraft:core/")) in PROGRAMS:
            assert public(pipeline) in [public(each) for each in game_pipelines(name)], pipeline.location
