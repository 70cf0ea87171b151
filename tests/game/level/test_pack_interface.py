"""What docs/effects.md promises to a pack: the varyings, the includes, and branches that are not taken."""

import re

import numpy as np
import pytest

import game
from game.builtin.pack.files import open_packs
from game.level.pack_check import check_packs
from game.rendertypes.shader_manager import BUILT_IN
from tests.support.pictures import GLSL, flat_blocks, lopsided_world, pixels, write_pack

FOG = "0 float sphere; 1 float cylinder;"
COLOR_AND_UV = FOG + "2 vec4 tint; 3 vec2 uv;"
VARYINGS = {
    "terrain": COLOR_AND_UV + "4 float visibility;",
    **dict.fromkeys(["block", "rendertype_crumbling", "rendertype_entity_shadow"], COLOR_AND_UV),
    "entity": FOG
    + """
#ifdef PER_FACE_LIGHTING
2 vec4 back; 3 vec4 front;
#else
2 vec4 tint;
#endif
#ifndef EMISSIVE
4 vec4 light;
#endif
#ifndef NO_OVERLAY
5 vec4 overlay;
#endif
6 vec2 uv;""",
    "item": FOG + "2 vec4 tint; 3 vec4 light; 4 vec4 overlay; 5 vec2 uv;",
    "particle": FOG + "2 vec2 uv; 3 vec4 tint;",
    "glint": FOG + "2 vec2 uv;",
    "rendertype_lines": FOG + "2 vec4 tint;",
    "rendertype_leash": FOG + "2 flat vec4 tint;",
    "sky": FOG,
    **dict.fromkeys(["rendertype_beacon_beam", "rendertype_outline"], "0 vec4 tint; 1 vec2 uv;"),
    "clouds": "0 float reach; 1 vec4 tint;",
    "position_color": "0 vec4 tint;",
    "position_tex": "0 vec2 uv;",
    "position_tex_color": "0 vec2 uv; 1 vec4 tint;",
    "text": f"#ifndef IS_SEE_THROUGH\n{FOG}\n#endif\n2 vec4 tint; 3 vec2 uv;",
}


def declared(id, direction):
    return re.sub(r"\b(\d) (flat )?", rf"layout(location = \1) \2{direction} ", VARYINGS[id]) + "\n"


def fragment(id, shade, head=""):
    """A fragment shader as packs for 26.3 have them: `shade` sets `color`, and OIT and fog follow."""
    text = f"""{GLSL}
#include <minecraft:fog.glsl>
#include <minecraft:globals.glsl>
#include <minecraft:oit.glsl>
{head}
uniform sampler2D Sampler0;
{declared(id, "in")}
#ifdef GLINT
uniform sampler2D GlintSampler;
layout(location = 7) in vec2 glintUv;
#endif
#ifdef DISSOLVE
uniform sampler2D DissolveMaskSampler;
#endif
#ifdef IS_GUI
#include <mine:menus.glsl>
#endif
#ifndef OIT_ALPHA_ONLY
layout(location = 0) out vec4 result;
#endif
void leave_early(float alpha) {{ executeAlphaOnlyPhase(gl_FragCoord.z, alpha); }}
void main() {{
{shade}
#ifdef ALPHA_CUTOUT
    if (color.a < ALPHA_CUTOUT) discard;
#endif
#ifdef OIT_ALPHA_ONLY
    leave_early(color.a);
#else
    color = apply_fog(color, sphere, cylinder, FogEnvironmentalStart, FogEnvironmentalEnd,
        FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
  #ifdef OIT_ACCUMULATE
    color = sampleColorForAccumulation(color);
  #endif
    result = color;
#endif
}}
"""
    return {f"minecraft/shaders/core/{id}.fsh": text}


SAMPLING = "#include <minecraft:terrainglobals.glsl>\n#include <minecraft:texture_sampling.glsl>"
TERRAIN = fragment(
    "terrain", "vec4 color = sampleNearest(Sampler0, uv, 1.0 / TextureSize) * tint * visibility;", SAMPLING
)
ENTITY = fragment(
    "entity",
    """
#ifdef PER_FACE_LIGHTING
    vec4 tint = gl_FrontFacing ? front : back;
#endif
    vec4 color = texture(Sampler0, uv) * tint;
#ifndef NO_OVERLAY
    color.rgb += (overlay.rgb - color.rgb) * (1.0 - overlay.a);
#endif
#ifndef EMISSIVE
    color *= light;
#endif""",
)


def faults(device, pack):
    return list(check_packs(open_packs([pack]), [device]).faults.values())


def test_a_pack_may_replace_every_vertex_shader_alone(null_device, tmp_path):
    main = "void main() { gl_Position = vec4(0.0); }"
    files = {f"minecraft/shaders/core/{id}.vsh": GLSL + declared(id, "out") + main for id in VARYINGS}
    report = check_packs(open_packs([write_pack(tmp_path, files)]), [null_device])
    assert (report.faults, report.unused) == ({}, [])


def test_a_pack_may_replace_every_fragment_shader_alone(null_device, tmp_path):
    main = "layout(location = 0) out vec4 result; void main() { result = vec4(1.0); }"
    files = {f"minecraft/shaders/core/{id}.fsh": GLSL + declared(id, "in") + main for id in VARYINGS}
    report = check_packs(open_packs([write_pack(tmp_path, files)]), [null_device])
    assert (report.faults, report.unused) == ({}, [])


def test_includes_need_no_guards(null_device, tmp_path):
    files = {}
    for path in (BUILT_IN / "shaders/include").glob("*.glsl"):
        text, guards = re.subn(r"#ifndef MINECRAFT_\w+_GLSL", "#if 1", path.read_text())
        assert guards == 1
        files[f"minecraft/shaders/include/{path.name}"] = text
    assert faults(null_device, write_pack(tmp_path, files)) == []


@pytest.mark.parametrize("transparency", ["sorted", "oit"])
def test_a_pack_that_shades_as_the_game_does_gives_the_same_picture(backend, tmp_path, transparency):
    world = lopsided_world()
    world.set_block(2, 1, 0, "red_stained_glass")
    world.add_entity(game.Entity("pig", (1.5, 1, 1.5), data={"HurtTime": 4}))
    world.add_entity(game.Entity("player", (3.5, 1, 1.5)))
    # Packs often carry the game's own OIT includes, and shaders of things that Pearl does not draw.
    unread = {
        "minecraft/shaders/include/oit.glsl": "#include <minecraft:oit_common.glsl>",
        "minecraft/shaders/core/oit_composite.fsh": "#include <minecraft:oit_common.glsl>",
        "minecraft/shaders/core/rendertype_end_portal.fsh": "#error never read",
    }
    pack = write_pack(tmp_path, TERRAIN | ENTITY | unread)
    options = {"backend": backend, "no_fallback": True, "size": (60, 45), "transparency": transparency}
    options |= {"time": 13000, "filtering": "none", "transparent": True}
    own, packs = game.render(world, **options), game.render(world, pack=pack, pack_shaders=True, **options)
    assert np.abs(pixels(packs) - pixels(own)).max() <= 1


def test_a_shader_that_needs_the_games_inner_oit_includes_is_sound_but_only_sorted(null_device, tmp_path):
    head = "#ifdef OIT\n#include <minecraft:oit_common.glsl>\n#endif"
    pack = write_pack(tmp_path, fragment("terrain", "vec4 color = tint;", head))
    assert faults(null_device, pack) == []
    world = lopsided_world()
    world.set_block(2, 1, 0, "red_stained_glass")
    with pytest.raises(game.InputError, match="inner oit_ files"):
        game.render(world, backend="null", pack=pack, pack_shaders=True, transparency="oit")


def test_a_packs_atlas_is_linear_and_sharpened_to_one_pixel_of_blend(backend, tmp_path):
    files = flat_blocks(halves=(0, 0, 0, 255))
    files["test/textures/block/halves.png"][:, 8:, :3] = 240
    files |= fragment("terrain", "vec4 color = sampleRGSS(Sampler0, uv, 1.0 / TextureSize);", SAMPLING)
    world = game.World(min_y=0, height=16)
    world.set_block(0, 0, 0, "test:halves")
    # The edge between the halves runs through the middle pixel's centre.
    options = {
        "size": (9, 9),
        "camera": (0.5, 2, 0.5, 0, 90),
        "fov": 10,
        "pack_shaders": True,
    }
    picture = game.render(
        world, backend=backend, no_fallback=True, pack=write_pack(tmp_path, files), **options
    )
    assert sorted(pixels(picture)[4, :, 0]) == pytest.approx([0] * 4 + [120] + [240] * 4, abs=1)
