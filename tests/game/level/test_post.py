import re

import numpy as np
import pytest

import game
from game.builtin.pack.files import open_packs
from game.camera import Camera
from game.level.frame import Frame
from game.level.level_renderer import LevelRenderer
from game.level.loaded_packs import LoadedPacks
from game.level.post.config import read_post_chain
from game.profiling.profiler import Profiler
from game.rendertypes.shader_manager import ShaderManager
from pearl.api import ShaderError
from pearl.toolkit import RenderTarget
from tests.support.pictures import GLSL, lopsided_world, pixels, write_pack

SIZE = 47, 33
HEAD = GLSL + (
    "uniform sampler2D InSampler;\nlayout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; };\n"
    "layout(location = 0) in vec2 texCoord;\nlayout(location = 0) out vec4 fragColor;\n"
)
TEXELS = np.array([[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (9, 9, 9, 255)]], np.uint8)


def step(shader, source, output, **more):
    source = source if isinstance(source, dict) else {"target": source}
    return {
        "vertex_shader": "minecraft:core/screenquad",
        "fragment_shader": f"mine:post/{shader}",
        "inputs": [{"sampler_name": "In", **source}],
        "output": output,
        **more,
    }


def chain(*passes, **targets):
    return {"targets": targets, "passes": passes}


GAIN = {"Gain": [{"type": "float", "value": 0.5}, {"type": "vec3", "value": [0.0, 0.2, 0.4]}]}
BODIES = {
    "copy": "void main() { fragColor = texture(InSampler, texCoord); }",
    "raise": "void main() { fragColor = texture(InSampler, texCoord - vec2(0, 3) / InSize).bgra; }",
    "gain": "layout(std140) uniform Gain { float Times; vec3 Plus; };\n"
    "void main() { fragColor = vec4(texture(InSampler, texCoord).rgb * Times + Plus, 1); }",
    "step": "void main() { fragColor = texture(InSampler, texCoord) + 10.0 / 255.0; }",
    "solid": "void main() { fragColor = vec4(texture(InSampler, texCoord).r > 0.0); }",
    "broken": "void main() {\n  fragColor = nothing;\n}",
}
SIZES = GLSL + (
    "layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; vec2 AbsentSize; };\n"
    "layout(std140) uniform Count { int Seven; };\nlayout(location = 0) out vec4 fragColor;\n"
    "void main() { fragColor = vec4(InSize, AbsentSize.x + Seven, 255) / 255.0; }"
)
CHAINS = {
    "two": chain(
        step("raise", "main", "swap"), step("gain", "swap", "minecraft:main", uniforms=GAIN), swap={}
    ),
    "in_place": chain(step("raise", "main", "main")),
    "cleared": chain(step("copy", "tiny", "main"), tiny={"width": 2, "height": 1, "clear_color": 0xFF102030}),
    "texture": chain(step("copy", {"location": "mine:four", "width": 2, "height": 2}, "main")),
    "depth": chain(step("solid", {"target": "main", "use_depth_buffer": True}, "main")),
    "counter": chain(step("step", "kept", "kept"), step("copy", "kept", "main"), kept={"persistent": True}),
    "broken": chain(step("broken", "main", "main")),
    "short": chain(step("gain", "main", "main", uniforms={"Gain": GAIN["Gain"][:1]})),
    "sizes": chain(step("sizes", "main", "main", uniforms={"Count": [{"type": "int", "value": 7.0}]})),
    "nothing": {},
    "turned": chain(
        {
            "vertex_shader": "post/rotscale",
            "fragment_shader": "post/spiderclip",
            "inputs": [{"sampler_name": "In", "target": "main"}, {"sampler_name": "Blur", "target": "grey"}],
            "output": "main",
            "uniforms": {
                "RotScaleConfig": [
                    {"type": "vec2", "value": [-1, 1]},
                    {"type": "vec2", "value": [0, 0]},
                    {"type": "float", "value": 90},
                ],
                "SpiderConfig": [
                    {"type": "vec4", "value": [0, 0, 1, 0.75]},
                    {"type": "vec4", "value": [0, 0, 1, 0.5]},
                ],
            },
        },
        grey={"clear_color": 0xFF808080},
    ),
}


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    files = {f"mine/shaders/post/{name}.fsh": HEAD + body for name, body in BODIES.items()}
    files["mine/shaders/post/sizes.fsh"] = SIZES
    files |= {f"mine/post_effect/{name}.json": each for name, each in CHAINS.items()}
    return write_pack(tmp_path_factory.mktemp("post"), files | {"mine/textures/effect/four.png": TEXELS})


@pytest.fixture(scope="module")
def renderer(backend, pack):
    with game.Renderer(backend, no_fallback=True, pack=pack) as renderer:
        yield renderer


@pytest.fixture(scope="module")
def draw(renderer):
    world = lopsided_world()
    return lambda post=None, **options: pixels(renderer.render(world, size=SIZE, post=post, **options))


def raised(picture):
    return np.pad(picture, ((0, 3), (0, 0), (0, 0)), "edge")[3:, :, ::-1]


def test_invert(draw):
    assert (draw("invert") == 255 - draw()).all()


def test_blur_is_two_rounds_of_a_box_of_eleven(draw):
    expected = draw().astype(float)
    for axis in 1, 0, 1, 0:
        reach = np.arange(expected.shape[axis])
        expected = np.mean(
            [expected.take(reach + offset, axis, mode="clip") for offset in range(-5, 6)], axis=0
        )
    assert np.abs(draw("blur") - expected).max() < 2


def test_a_creeper_sees_green_squares(draw):
    picture = draw("creeper")[::-1][:32, :44]
    assert not picture[..., [0, 2]].any()
    assert (picture == picture[::4, ::4].repeat(4, axis=0).repeat(4, axis=1)).all()
    assert len(np.unique(picture[..., 1])) > 2


def test_a_spider_sees_dim_red_between_its_eyes(draw):
    assert draw("spider")[-1, 0] == pytest.approx(draw()[-1, 0] * [0.55, 0.25, 0.25], abs=6)


def test_a_users_two_pass_chain_is_the_right_way_up(draw):
    expected = np.minimum(raised(draw()) * 0.5 + np.array([0, 0.2, 0.4]) * 255, 255)
    assert np.abs(draw("mine:two") - expected).max() <= 1


def test_a_pass_may_read_and_write_the_frame(draw):
    assert (draw("mine:in_place") == raised(draw())).all()


def test_a_target_starts_as_its_clear_colour(draw):
    assert (draw("mine:cleared") == (0x10, 0x20, 0x30)).all()


def test_a_textures_first_row_is_at_v_zero(draw):
    assert (draw("mine:texture")[[-1, 0]][:, [0, -1]] == TEXELS[..., :3]).all()


def test_the_depth_buffer_can_be_read(draw):
    assert (draw("mine:depth")[..., 0] == draw(transparent=True)[..., 3]).all()


def test_sampler_info_is_zero_beyond_the_inputs(draw):
    assert (draw("mine:sizes") == (*SIZE, 7)).all()


def test_a_chain_of_nothing_changes_nothing(draw):
    assert (draw("mine:nothing") == draw()).all()


def test_rotscale_turns_the_input_and_spiderclip_fades_it(renderer):
    def draw(post):
        return pixels(renderer.render(lopsided_world(), size=(32, 32), post=post))[::-1]

    # A quarter turn takes (u, v) to (-v, u), and the scale then to (v, u).
    cover = np.clip((0.75 - (np.arange(32) + 0.5) / 32) / 0.25, 0, 1)[:, None]
    assert np.abs(draw("mine:turned") - (128 + (draw(None).swapaxes(0, 1) - 128) * cover)).max() <= 1


def test_too_few_values_for_a_block_name_both_files_and_leave_the_renderer_working(draw):
    before = draw("mine:two")
    with pytest.raises(game.InputError, match=r"short\.json:15: .*too few values.*gain\.fsh:7: "):
        draw("mine:short")
    assert (draw("mine:two") == before).all()


def test_a_persistent_target_lasts_through_an_orbit_but_not_into_the_next_picture(renderer):
    for _ in range(2):
        frames = renderer.render_frames(lopsided_world(), size=SIZE, post="mine:counter", orbit=3)
        assert [frame.getpixel((0, 0))[0] for frame in frames] == [10, 20, 30]


def test_a_broken_shader_names_its_line_and_leaves_the_renderer_working(draw):
    before = draw("mine:two")
    with pytest.raises(ShaderError, match=r"mine/shaders/post/broken\.fsh:8: .*nothing"):
        draw("mine:broken")
    assert (draw("mine:two") == before).all()


SOUND = """{
  // A comment, with "quotes" and a [bracket.
  "targets": {"swap": {"width": 4}},
  "passes": [
    {"vertex_shader": "core/screenquad", "fragment_shader": "post/blit", "output": "swap",
     "inputs": [{"sampler_name": "In", "target": "main"}],
     "uniforms": {"BlitConfig": [{"type": "vec4", "value": [1, 1, 1, 1]}]}},
    {"vertex_shader": "core/screenquad",
     "fragment_shader": "post/invert",
     "inputs": [{"sampler_name": "In", "target": "swap"}],
     "uniforms": {"InvertConfig": [{"type": "float",
       "value": 0.5}]},
     "output": "main"}
  ]
}"""


@pytest.mark.parametrize(
    ("sound", "wrong", "line", "cause"),
    [
        ('"width": 4', '"width": 0', 3, "from 1 to"),
        ('"width": 4', '"width": "4"', 3, "whole number"),
        ('"target": "swap"', '"target": "swop"', 10, "no target 'swop'"),
        ('"post/invert"', '"post/absent"', 9, "no pack has the fragment shader"),
        ('"post/invert"', '"../../secret"', 9, "outside the pack"),
        ('"output": "main"', '"outpot": "main"', 8, '"output" is missing'),
        ('"type": "float"', '"type": "double"', 11, "not one of"),
        ("0.5", "[1, 2]", 12, "not a value of the type float"),
        ("0.5", '"half"', 12, "not a value of the type float"),
        ("0.5", "NaN", 12, "not a value of the type float"),
        ("0.5", "-Infinity", 12, "not a value of the type float"),
        ("0.5", "1e39", 12, "not a value of the type float"),
        ("0.5", "null", 12, "not a value of the type float"),
        ("[1, 1, 1, 1]", "[1, 1, Infinity, 1]", 7, "not a value of the type vec4"),
        ('"width": 4', '"clear_color": [0, NaN, 0, 1]', 3, "a colour is"),
        ('"passes"', '"pases"', 1, '"passes" is missing'),
        (
            '"post/invert",\n     "inputs": [{"sampler_name": "In", "target": "swap"}],\n     "uniforms": {"Invert',
            '"post/color_convolve",\n"inputs": [{"sampler_name": "In", "target": "swap"}],\n"uniforms": {"Color',
            11,
            r"too few values.*color_convolve\.fsh:8: .*16 bytes",
        ),
        ('"InvertConfig"', '"Globals"', 11, "already"),
        ('"target": "main"', '"location": "gone"', 6, "textures/effect/gone.png"),
        ('"post/invert",', '"post/invert"', 10, "JSON"),
    ],
)
def test_a_mistake_in_a_chain_names_its_file_and_line(tmp_path, sound, wrong, line, cause):
    pack = write_pack(tmp_path, {"mine/post_effect/it.json": SOUND.replace(sound, wrong)})
    with pytest.raises(game.InputError, match=rf"post_effect/it\.json:{line}: .*{cause}"):
        game.render(lopsided_world(), backend="null", pack=pack, post="mine:it")


def test_a_chain_reads_the_same_however_it_was_saved(tmp_path):
    def read(text):
        pack = write_pack(tmp_path, {"mine/post_effect/it.json": text})
        chain = read_post_chain(ShaderManager(open_packs([pack])), "mine:it")
        return chain.targets, [
            (each.pipeline.uniforms, each.inputs, each.output, each.uniforms) for each in chain.passes
        ]

    untidy = SOUND.replace('"width": 4', '/* two\nlines */ "width": 4.0,').replace(
        '{"Blit', '{"None": [], "Blit'
    )
    untidy = "\ufeff" + untidy.replace("\n", "\r\n")
    assert read(untidy) == read(re.sub("//.*", "", SOUND))
    with pytest.raises(game.InputError, match=r"it\.json:11: .*swop"):
        read(untidy.replace('"target": "swap"', '"target": "swop"'))


def test_an_unknown_chain_lists_those_that_there_are(pack):
    with pytest.raises(game.InputError, match=r"no post effect 'blurr'.*mine:two, blur, creeper"):
        game.render(lopsided_world(), backend="null", pack=pack, post="blurr")


def test_a_steady_frame_allocates_no_target_and_resizing_leaks_none(device):
    resources = LoadedPacks(device)
    level, target = LevelRenderer(resources, lopsided_world()), RenderTarget(device, "main", 16, 16)
    world_camera = Camera((2, 3, -4), pitch=30)
    frame = Frame(camera=world_camera, order_independent=True, post="spider")

    def draw_frames(count):
        for _ in range(count):
            level.update_terrain(frame, Profiler())
            passes = level.draw(target, frame, Profiler())
            resources.system.end_frame()
        return passes

    assert "entity_outline" not in draw_frames(6)  # Nothing glows, so it feeds nothing.
    allocations, live = resources.system.target_pool.allocations, len(device.live_resources())
    draw_frames(10)
    assert resources.system.target_pool.allocations == allocations
    for side in range(17, 117):
        target.resize(side, 9)
        draw_frames(1)
    draw_frames(6)
    assert len(device.live_resources()) == live
    for each in level, target, resources:
        each.close()
    assert not device.live_resources()
