import json
import shutil

import pytest

import game
from game.builtin.pack.files import open_packs
from game.cli.app import run
from game.level.loaded_packs import LoadedPacks
from game.level.pack_check import check_packs
from game.rendertypes.pipelines.catalogue import PIPELINES
from game.rendertypes.pipelines.oit import OitPipelineSet, can_stand_in_for, supports_oit
from game.rendertypes.shader_manager import ShaderManager
from pearl.api import PearlError, ShaderError
from tests.support.pictures import GLSL, lopsided_world, pixels, write_pack

# Written to the game's names alone, with varyings of its own.
VERTEX = (
    GLSL
    + """
#include <fog.glsl>
#include <minecraft:globals.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:terrainglobals.glsl>
#include <minecraft:sample_lightmap.glsl>

#include <minecraft:matrix.glsl>
layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec2 UV0;
layout(location = 3) in ivec2 UV2;
#ifdef MULTIDRAW_TERRAIN
layout(location = 4) in ivec3 ChunkPosition;
layout(location = 5) in float ChunkVisibility;
#else
#include <minecraft:chunksection.glsl>
#endif
#ifndef OIT_ALPHA_ONLY
uniform sampler2D Sampler2;
#endif
layout(location = 0) out vec4 light;
void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position + (ChunkPosition - CameraBlockPos) + CameraOffset, 1.0);
#ifndef OIT_ALPHA_ONLY
    light = sample_lightmap(Sampler2, ivec2(0, 240)) * ChunkVisibility;
#endif
}
"""
)
FRAGMENT = (
    GLSL
    + """layout(location = 0) in vec4 light;
layout(location = 0) out vec4 fragColor;
void main() { fragColor = light * vec4(1.0, 0.0, 1.0, 1.0); }
"""
)
MAGENTA = {"minecraft/shaders/core/terrain.vsh": VERTEX, "minecraft/shaders/core/terrain.fsh": FRAGMENT}


def test_every_pipeline_and_its_oit_stages_compile(device):
    shaders = ShaderManager(open_packs())
    translucent = [pipeline for pipeline in PIPELINES if can_stand_in_for(pipeline)]
    assert len(translucent) > 8
    assert all(supports_oit(device, pipeline, shaders) for pipeline in translucent)
    for pipeline in (*PIPELINES, *(stage for each in translucent for stage in OitPipelineSet.of(each))):
        device.compile_pipeline(pipeline, shaders).close()


def test_a_pack_replaces_core_shaders_only_when_asked_to(backend, tmp_path):
    def draw(**options):
        world = lopsided_world()
        return pixels(
            game.render(world, backend=backend, no_fallback=True, size=(40, 30), transparent=True, **options)
        )

    pack, plain = write_pack(tmp_path, MAGENTA), draw()
    assert (draw(pack=pack) == plain).all()
    assert (draw(pack=pack, pack_shaders=True) == plain[..., 3:] * [1, 0, 1, 1]).all()


def test_a_packs_apply_fog_colours_terrain_where_there_is_no_fog_too(backend, tmp_path):
    own = ShaderManager(open_packs()).get_include("minecraft:fog.glsl").text
    tinted = own.replace("color.rgb + cover * (fog.rgb - color.rgb)", "1.0, 0.0, 1.0")
    pack = write_pack(tmp_path, {"minecraft/shaders/include/fog.glsl": tinted})
    options = {"backend": backend, "no_fallback": True, "size": (40, 30), "transparent": True}
    picture = pixels(game.render(lopsided_world(), pack=pack, pack_shaders=True, **options))
    assert picture.any()
    assert (picture == picture[..., 3:] * [1, 0, 1, 1]).all()


def test_an_old_clients_shaders_and_chains_do_no_harm(tmp_path):
    files = {
        "minecraft/shaders/core/terrain.vsh": "#version 150\n#moj_import <light.glsl>\n",
        "minecraft/shaders/include/fog.glsl": "uniform vec4 FogColor;",
        "minecraft/post_effect/invert.json": {"passes": [{"program": "minecraft:post/invert"}]},
        "minecraft/post_effect/entity_outline.json": "not even JSON",
        "minecraft/post_effect/end_of_frame.json": "not even JSON",
        "minecraft/shaders/post/invert.fsh": "uniform float InverseAmount;",
    }
    jar = shutil.make_archive(tmp_path / "client", "zip", write_pack(tmp_path / "client", files))
    options = {"backend": "null", "size": (8, 8), "pack": jar, "transparency": "oit"}
    world = lopsided_world()
    world.add_entity(game.Entity("pig", (1, 1, 1), data={"Glowing": True}))
    assert game.render(world, post="invert", **options).size == (8, 8)


def test_a_shader_without_the_oit_stages_says_so(tmp_path):
    world = lopsided_world()
    world.set_block(2, 1, 0, "red_stained_glass")
    with pytest.raises(game.InputError, match=r"core/terrain does not include <minecraft:oit\.glsl>"):
        game.render(
            world, backend="null", pack=write_pack(tmp_path, MAGENTA), pack_shaders=True, transparency="oit"
        )


def test_check_pack_passes_a_sound_pack(tmp_path, capsys):
    assert run(["check-pack", str(write_pack(tmp_path, MAGENTA))]) == 0
    assert "opengl and vulkan. Pipelines: 6. Post chains: 0. Faults: 0." in capsys.readouterr().out


def test_check_pack_prints_each_fault_once_with_its_line(tmp_path, capsys):
    files = {
        "minecraft/shaders/core/terrain.vsh": VERTEX.replace("ProjMat *", "Projection_ *"),
        "minecraft/shaders/core/terrain.fsh": FRAGMENT.replace("light *", "lite *"),
        "minecraft/shaders/core/stars.vsh": GLSL + "\n#import <fog.glsl>\n",
        "minecraft/shaders/core/panorama.vsh": GLSL,
        "mine/post_effect/bad.json": '{\n"passes": 3}',
    }
    assert run(["check-pack", str(write_pack(tmp_path, files))]) == 1
    output = capsys.readouterr()
    places = [line.split(": ")[0].rpartition("/")[2] for line in output.out.splitlines()[:-1]]
    assert sorted(places) == ["bad.json:2", "stars.vsh:4", "terrain.fsh:5", "terrain.vsh:26"]
    assert "panorama.vsh" in output.err


def test_a_fault_in_a_shared_include_is_one_fault(null_device, tmp_path):
    pack = write_pack(
        tmp_path, {"minecraft/shaders/include/projection.glsl": "\n#include <projection.glsl>\n"}
    )
    report = check_packs(open_packs([pack]), [null_device])
    assert report.pipelines > 20
    assert [fault.split(": ")[0].rpartition("/")[2] for fault in report.faults.values()] == [
        "projection.glsl:2"
    ]


LARGER_BLOCK = {
    "minecraft/shaders/core/terrain.vsh": VERTEX.replace("#include <fog.glsl>", ""),
    "minecraft/shaders/core/terrain.fsh": FRAGMENT.replace(
        "void main", "/* uniform Fog {} */\nuniform Fog { vec4 Colors[4]; };\nvoid main"
    ),
}
BROKEN_UNDER_OIT = (
    GLSL
    + """#include <oit.glsl>
#ifdef OIT
#error
#endif
layout(location = 0) out vec4 result; void main() { result = vec4(1.0); }
"""
)


def test_a_core_shaders_block_that_is_too_large_names_its_line(tmp_path, capsys):
    pack, fault = (
        write_pack(tmp_path, LARGER_BLOCK),
        "terrain.fsh:6: the block Fog is larger than the 48 bytes",
    )
    assert run(["check-pack", str(pack)]) == 1
    assert capsys.readouterr().out.count(fault) == 1
    with pytest.raises(ShaderError, match=fault):
        game.render(lopsided_world(), backend="null", pack=pack, pack_shaders=True)


def test_check_pack_finds_the_faults_of_every_pass_of_a_chain(null_device, tmp_path):
    def step(shader, source=None, **more):
        inputs = [{"sampler_name": "In", **(source or {"target": "main"})}]
        return json.dumps(
            {
                "vertex_shader": "core/screenquad",
                "fragment_shader": shader,
                "inputs": inputs,
                "output": "swap",
            }
            | more
        )

    steps = [
        step("mine:absent"),
        step("post/blit", uniforms={"BlitConfig": [{"type": "vec4", "value": [1, 1, 1, 1]}]}),
        step("post/color_convolve", uniforms={"ColorConfig": [{"type": "vec3", "value": [1, 0, 0]}]}),
        step("mine:whole"),
        step("mine:sizes"),
        step("post/entity_sobel", {"location": "mine:torn"}),
    ]
    main = "layout(location = 0) out vec4 result; void main() { result = vec4(1.0); }"
    files = {
        "mine/post_effect/it.json": '{"targets": {"swap": {"width": -1}}, "passes": [\n'
        + ",\n".join(steps)
        + "]}",
        "mine/shaders/whole.fsh": GLSL + "uniform isampler2D InSampler;\n" + main,
        "mine/shaders/sizes.fsh": GLSL + "\nuniform SamplerInfo { vec2 Sizes[99]; };\n" + main,
        "mine/textures/effect/torn.png": "not a picture",
    }
    report = check_packs(open_packs([write_pack(tmp_path, files)]), [null_device])
    places = sorted(fault.split(": ")[0].rpartition("/")[2] for fault in report.faults.values())
    assert places == ["it.json:1", "it.json:2", "it.json:4", "sizes.fsh:4", "torn.png", "whole.fsh:3"]


@pytest.mark.parametrize(
    ("files", "place"),
    [
        (LARGER_BLOCK, "terrain.fsh:6"),
        ({"minecraft/post_effect/entity_outline.json": '{\n"passes": 3}'}, "entity_outline.json:2"),
        ({"minecraft/shaders/core/particle.fsh": BROKEN_UNDER_OIT}, "particle.fsh:5"),
    ],
    ids=["block", "outline", "oit"],
)
def test_a_reload_finds_what_a_later_frame_would_meet(null_device, tmp_path, files, place):
    resources = LoadedPacks(null_device, [write_pack(tmp_path, files)], pack_shaders=True)
    with pytest.raises(PearlError, match=place):
        resources.compile_pack_shaders()
    resources.close()
