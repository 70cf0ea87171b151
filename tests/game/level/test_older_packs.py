"""Packs from before 26.3 run as they are, or are named as too old."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

import game
from game.builtin.pack.files import open_packs
from game.rendertypes.shader_manager import ShaderManager
from tests.support.pictures import flat_blocks, lopsided_world, pixels, write_pack

CORE = "minecraft/shaders/core/"
HEAD = "#version 150\n#moj_import <fog.glsl>\n#moj_import <projection.glsl>\n"
SECTION = "#moj_import <globals.glsl>\n#moj_import <chunksection.glsl>\n"
# In the order that they had then, and with no guard.
OWN_BLOCK = """#version 150
layout(std140) uniform DynamicTransforms {
    mat4 ModelViewMat; vec4 ColorModulator; vec3 ModelOffset; mat4 TextureMat; float LineWidth;
};"""


def old_pack(folder, format, files):
    write_pack(folder, files)
    (folder / "pack.mcmeta").write_text(json.dumps({"pack": {"pack_format": format}}))
    return folder


def terrain(head, offset):
    return f"""{HEAD}{head}
in vec3 Position; in vec4 Color; in vec2 UV0; in ivec2 UV2; in vec3 Normal; in vec2 UV1;
uniform sampler2D Sampler2, Sampler7;
out vec2 texCoord0; out vec4 vertexColor; out vec3 normal;
out float cylindricalVertexDistance, sphericalVertexDistance;
void main() {{
    gl_Position = ProjMat * ModelViewMat * vec4(Position + {offset}, 1f);
    sphericalVertexDistance = cylindricalVertexDistance = UV1.x;
    vertexColor = Color * texelFetch(Sampler2, UV2 / 16, 0);
    texCoord0 = UV0;
    normal = Normal;
}}"""


def draw(backend, pack=(), world=None, **options):
    options = {"size": (40, 30), "transparent": True, "pack_shaders": True} | options
    return pixels(
        game.render(world or lopsided_world(), backend=backend, no_fallback=True, pack=pack, **options)
    )


TERRAINS = {
    64: {
        CORE + "terrain.vsh": terrain('#moj_import "mine.glsl"\n#moj_import "./mine.glsl"', "ModelOffset"),
        CORE + "mine.glsl": "#moj_import <dynamictransforms.glsl>\nconst int ONCE = 1;",
        "minecraft/shaders/include/dynamictransforms.glsl": OWN_BLOCK,
    },
    75: {CORE + "terrain.vsh": terrain(SECTION, "(ChunkPosition - CameraBlockPos) + CameraOffset")},
}


@pytest.mark.parametrize("format", TERRAINS)
def test_a_vertex_shader_that_does_the_usual_gives_the_usual_picture(backend, tmp_path, format):
    world = game.World(min_y=0, height=64)
    world.set_block(40, 20, -70, "red_concrete")
    world.set_block(41, 20, -70, "blue_concrete")
    own = draw(backend, world=world, filtering="none" if format >= 75 else None)
    assert own[..., 3].any()
    assert np.abs(draw(backend, old_pack(tmp_path, format, TERRAINS[format]), world) - own).max() <= 3


def test_lines_are_drawn_beside_a_packs_block_that_has_a_line_width(backend, tmp_path):
    world = lopsided_world()
    world.add_entity(game.Entity("pig", (2, 1, 1)))
    pack = old_pack(tmp_path, 64, TERRAINS[64])
    own = draw(backend, world=world, hitboxes=True)
    assert (own != draw(backend, world=world)).any()
    assert np.abs(draw(backend, pack, world, hitboxes=True) - own).max() <= 3


def test_terrain_has_normals(backend, tmp_path):
    shader = HEAD + "in vec3 normal; out vec4 color; void main() { color = vec4(0.4 + 0.4 * normal, 1.0); }"
    pack = old_pack(tmp_path, 64, TERRAINS[64] | {CORE + "terrain.fsh": shader})
    world = game.World(min_y=0, height=16)
    world.set_block(0, 0, 0, "stone")
    picture = draw(backend, pack, world, camera=(2.5, 2.5, -1.5, 45, 35))
    up, north, east = (102, 204, 102, 255), (102, 102, 0, 255), (204, 102, 102, 255)
    assert set(map(tuple, picture.reshape(-1, 4).tolist())) == {(0, 0, 0, 0), up, north, east}


def test_a_packs_terrain_gets_texel_edges_exactly(backend, tmp_path):
    vertex = TERRAINS[75][CORE + "terrain.vsh"].replace(
        "normal = Normal", "normal = fract(UV0.xyx * TextureSize.xyx)"
    )
    fragment = "in vec3 normal; out vec4 color; void main() { color = vec4(sign(normal), 1.0); }"
    pack = old_pack(tmp_path, 75, {CORE + "terrain.vsh": vertex, CORE + "terrain.fsh": fragment})
    picture = draw(backend, pack)
    assert picture[..., 3].any()
    assert not picture[..., :3].any()


def test_an_old_entity_shader_goes_with_pearls_other_stage_and_keeps_its_glint(backend, tmp_path):
    vertex = f"""{HEAD}#moj_import <dynamictransforms.glsl>
#moj_import <light.glsl>
in vec3 Position; in vec4 Color; in vec2 UV0; in ivec2 UV1; in ivec2 UV2; in vec3 Normal;
uniform sampler2D Sampler1, Sampler2;
out float sphericalVertexDistance, cylindricalVertexDistance;
out vec4 vertexColor, lightMapColor, overlayColor; out vec2 texCoord0;
void main() {{
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    sphericalVertexDistance = cylindricalVertexDistance = 0.0;
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
    lightMapColor = texelFetch(Sampler2, UV2 / 16, 0);
    overlayColor = texelFetch(Sampler1, UV1, 0);
    texCoord0 = UV0;
}}"""
    world = lopsided_world()
    armour = {"id": "iron_chestplate", "components": {"minecraft:enchantment_glint_override": True}}
    world.add_entity(game.Entity("armor_stand", (1.5, 1, 0.5), data={"equipment": {"chest": armour}}))
    pack = old_pack(tmp_path, 64, {CORE + "entity.vsh": vertex})
    differing = np.abs(draw(backend, pack, world) - draw(backend, world=world)).max(axis=2) > 3
    assert differing.sum() <= 3


@pytest.mark.parametrize("name", ["glint_armor", "glint_entity", "item_glint", "glint_item"])
def test_armour_takes_its_glint_by_the_name_of_any_version_but_not_an_items(tmp_path, name):
    def picture(glints, packs):
        world = game.World()
        armour = {"id": "iron_chestplate", "components": {"minecraft:enchantment_glint_override": glints}}
        world.add_entity(game.Entity("armor_stand", (0.5, 0, 0.5), data={"equipment": {"chest": armour}}))
        return game.render(world, size=(32, 32), camera=(0.5, 1, 2, 180, 0), pack=packs).tobytes()

    black = tmp_path / f"assets/minecraft/textures/misc/enchanted_{name}.png"
    black.parent.mkdir(parents=True)
    Image.new("RGB", (4, 4)).save(black)
    assert (picture(True, [tmp_path]) == picture(False, [])) == (name != "glint_item")


@pytest.mark.parametrize("format", [64, 75, 88, 97])
def test_sun_shadows_and_end_portals_outlast_a_pack_that_replaces_something_else(backend, tmp_path, format):
    sky = "#version 330\nlayout(location = 0) out vec4 color; void main() { color = vec4(1.0); }"
    pack = old_pack(tmp_path, format, {CORE + "stars.fsh": sky})
    world = game.World.from_array(np.zeros((6, 1, 6), int), ["stone"])
    world.set_block(1, 1, 4, "oak_leaves")
    world.set_block(4, 1, 1, "end_portal")
    world.add_entity(game.Entity("pig", (3.5, 1, 4.5)))
    options = {"backend": backend, "size": (64, 48), "sun_shadows": True}
    plain, packed = (
        pixels(game.render(world, pack=each, pack_shaders=True, **options)) for each in ([], pack)
    )
    assert (np.abs(packed - plain).max(axis=2) > 3).sum() <= 3


def glass_over_stone():
    world = game.World(min_y=0, height=16)
    world.set_block(0, 0, 0, "test:floor")
    world.set_block(0, 1, 0, "test:glass")
    return world, flat_blocks(floor=(0, 0, 200, 255), glass=(250, 0, 0, 102))


FROM_ABOVE = {"size": (9, 9), "camera": (0.5, 5, 0.5, 0, 90), "fov": 60, "transparent": False}


def test_the_transparency_chain_gets_its_layers_and_forward_depth(backend, tmp_path):
    world, files = glass_over_stone()
    files["mine/shaders/post/quad.vsh"] = """#moj_import <projection.glsl>
        in vec4 Position; uniform SamplerInfo { vec2 OutSize; }; out vec2 uv;
        void main() {
            gl_Position = vec4((ProjMat * vec4(Position.xy * OutSize, 0, 1)).xy, 0.2, 1);
            uv = Position.xy;
        }"""
    files["mine/shaders/post/look.fsh"] = """uniform sampler2D GlassSampler, NearSampler, FarSampler;
        in vec2 uv; out vec4 color;
        void main() {
            float near = texture(NearSampler, uv).r, far = texture(FarSampler, uv).r;
            color = vec4(texture(GlassSampler, uv).a, near < far, far == 1.0, 0.0);
        }"""
    inputs = [
        {"sampler_name": "Glass", "target": "translucent"},
        {"sampler_name": "Near", "target": "translucent", "use_depth_buffer": True},
        {"sampler_name": "Far", "target": "main", "use_depth_buffer": True},
    ]
    step = {
        "vertex_shader": "mine:post/quad",
        "fragment_shader": "mine:post/look",
        "inputs": inputs,
        "output": "main",
    }
    files["minecraft/post_effect/transparency.json"] = {"passes": [step]}
    picture = draw(backend, old_pack(tmp_path, 64, files), world, **FROM_ABOVE)
    assert picture[4, 4].tolist() == [102, 255, 0]
    assert picture[::8, ::8].reshape(-1, 3).tolist() == [[0, 0, 255]] * 4


@pytest.mark.parametrize("transparent", [False, True])
def test_the_built_in_transparency_shader_joins_the_layers_as_blending_does(backend, tmp_path, transparent):
    world, files = glass_over_stone()
    chain = ShaderManager(open_packs([old_pack(tmp_path, 75, TERRAINS[75] | files)])).get_post_chain(
        "transparency"
    )
    options = FROM_ABOVE | {"transparent": transparent}
    plain = draw(backend, tmp_path, world, **options)
    old_pack(tmp_path, 75, {"minecraft/post_effect/transparency.json": chain.text()})
    assert np.abs(draw(backend, tmp_path, world, **options) - plain).max() <= 1


@pytest.mark.parametrize(
    ("formats", "files", "release"),
    [
        (81, TERRAINS[64], "1.21.9"),
        (55, TERRAINS[75], "1.21.11"),
        (1000, {CORE + "rendertype_text.vsh": SECTION}, None),
        (97, TERRAINS[75], "26.3"),
        (34, {CORE + "sky.fsh": "uniform vec4 FogColor; out vec4 color;"}, "1.21"),
    ],
)
def test_a_packs_files_correct_the_format_that_it_claims(tmp_path, formats, files, release):
    old_pack(tmp_path, formats, files)
    if release is None:
        (tmp_path / "pack.mcmeta").write_text(json.dumps({"pack": {"min_format": 1, "max_format": formats}}))
    (found,) = ShaderManager(open_packs([tmp_path]), pack_shaders=True).shader_packs.values()
    assert found.release == (release or "26.1")


def test_an_older_pack_without_shaders_gets_no_word_about_them(tmp_path, caplog):
    with open_packs([old_pack(tmp_path, 15, {"minecraft/models/block/stone.json": "{}"})]) as packs:
        assert str(ShaderManager(packs, pack_shaders=True).version) == "26.3"
    assert not caplog.messages


def test_an_older_jar_gets_one_message_and_gives_its_textures(backend, tmp_path, caplog):
    files = {
        "minecraft/textures/block/stone.png": np.full((16, 16, 4), (255, 0, 255, 255), np.uint8),
        CORE + "lightmap.fsh": "#version 150\nuniform float Level; out vec4 color; void main() {}",
    }
    folder = write_pack(tmp_path / "client", files)
    (folder / "pack.mcmeta").unlink()
    (folder / "version.json").write_text('{"id": "1.21.3"}')
    jar = shutil.make_archive(tmp_path / "client", "zip", folder)
    world = game.World(min_y=0, height=16)
    world.set_block(0, 0, 0, "stone")
    assert draw(backend, jar, world).max(axis=(0, 1)).tolist() == pytest.approx([255, 0, 255, 255], abs=5)
    assert ["are for Minecraft 1.21.3" in message for message in caplog.messages] == [True]
