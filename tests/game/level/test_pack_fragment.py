"""A pack's fragment shader gets Pearl's ending however it is written, and keeps its line numbers."""

import pytest

import game
from game.builtin.pack.files import open_packs
from game.level.pack_check import check_packs
from tests.support.pictures import GLSL, lopsided_world, pixels, write_pack

TERRAIN = "minecraft/shaders/core/terrain.fsh"
OUTPUT = "layout(location = 0) out vec4 tone;\n"
MAIN = "void main() {\n    tone = vec4(1.0, 0.0, 1.0, 0.2);\n}\n"
STYLES = {
    "plain": {TERRAIN: GLSL + OUTPUT + MAIN},
    "notepad": {TERRAIN: "\ufeff" + (GLSL + OUTPUT + MAIN + "// the end").replace("\n", "\r\n")},
    "terse": {TERRAIN: "layout(location=0)out highp vec4 c;void main(void){c=vec4(1,0,1,.2);return;}"},
    "commented out": {TERRAIN: GLSL + "// layout(location = 0) out vec4 old; if (x) {\n" + OUTPUT + MAIN},
    "braces in branches": {
        TERRAIN: GLSL + OUTPUT + "#ifdef GLINT\nvoid glint() {\n#else\nvoid matte() {\n#endif\n}\n" + MAIN
    },
    "all in includes": {
        TERRAIN: GLSL + '#include <mine:body.glsl>\n#ifdef IS_GUI\n#include "../absent.glsl"\n#endif\n',
        "mine/shaders/include/body.glsl": "#include <mine:output.glsl>\n" + MAIN,
        "mine/shaders/include/output.glsl": OUTPUT,
    },
}
ALPHA_AS_GREEN = {
    "minecraft/post_effect/end_of_frame.json": {
        "passes": [
            {
                "vertex_shader": "minecraft:core/screenquad",
                "fragment_shader": "mine:post/alpha",
                "inputs": [{"sampler_name": "In", "target": "minecraft:main"}],
                "output": "minecraft:main",
            }
        ]
    },
    "mine/shaders/post/alpha.fsh": GLSL
    + OUTPUT
    + "uniform sampler2D InSampler;\nlayout(location = 0) in vec2 uv;\n"
    + "void main() { tone = vec4(0.0, texture(InSampler, uv).a, 0.0, 1.0); }",
}


def colors(backend, pack, **options):
    picture = game.render(
        lopsided_world(), backend=backend, no_fallback=True, size=(20, 15), pack=pack, **options
    )
    return {tuple(pixel) for row in pixels(picture).tolist() for pixel in row}


@pytest.mark.parametrize("style", STYLES)
def test_solid_terrain_is_opaque_whatever_alpha_the_pack_writes(backend, tmp_path, style):
    pack = write_pack(tmp_path, STYLES[style])
    assert colors(backend, pack, pack_shaders=True, transparent=True) == {(0, 0, 0, 0), (255, 0, 255, 255)}


def test_end_of_frame_reads_the_packs_alpha_and_runs_before_the_chosen_chain(backend, tmp_path):
    pack = write_pack(tmp_path, STYLES["plain"] | ALPHA_AS_GREEN)
    assert colors(backend, pack, pack_shaders=True) == {(0, 51, 0), (0, 0, 0)}
    assert colors(backend, pack, pack_shaders=True, post="invert") == {(255, 204, 255), (255, 255, 255)}
    assert colors(backend, pack, pack_shaders=True, post="end_of_frame") == {(0, 51, 0), (0, 0, 0)}
    assert colors(backend, pack) == colors(backend, [])


def test_a_chain_that_writes_no_alpha_keeps_a_transparent_pictures_coverage(backend, tmp_path):
    shader = "mine/shaders/post/alpha.fsh"
    files = ALPHA_AS_GREEN | {shader: ALPHA_AS_GREEN[shader].replace("0.0, 1.0)", "0.0, 0.0)")}
    found = colors(backend, write_pack(tmp_path, files), pack_shaders=True, transparent=True)
    assert found == {(0, 0, 0, 0), (0, 255, 0, 255)}


@pytest.mark.parametrize(
    ("body", "line"),
    [(MAIN.replace("tone", "tune"), 5), (MAIN.replace("}", "if (true) {\n}\n\n"), 7), (MAIN + "}\n\n", 7)],
    ids=["misspelt", "brace left open", "brace too many"],
)
def test_a_fault_keeps_its_line(null_device, tmp_path, body, line):
    pack = write_pack(tmp_path, {TERRAIN: GLSL + OUTPUT + body})
    (fault,) = check_packs(open_packs([pack]), [null_device]).faults.values()
    assert f"terrain.fsh:{line}: " in fault
