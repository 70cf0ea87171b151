"""What `compile_glsl` infers, and what it refuses."""

import pytest

from pearl.api import (
    BindGroupLayout,
    ColorTargetState,
    ColorWrite,
    CompareOp,
    Glsl,
    GpuFormat,
    ShaderError,
    ValidationError,
    VertexFormat,
)


@pytest.fixture
def build(null_device):
    """Each stage's declarations begin on its line 2."""

    def compiled(vertex="", fragment="out vec4 color;", **fields):
        stages = (
            Glsl(f"#version 330\n{text}\n{'' if 'main' in text else 'void main() {}'}", name)
            for text, name in ((vertex, "a.vs"), (fragment, "a.fs"))
        )
        kept.append(null_device.compile_glsl(*stages, **fields))
        return kept[-1]

    kept = []
    return compiled


def test_inputs_are_interleaved_in_the_order_of_their_locations(build):
    pipeline = build("in float c; layout(location = 0) in vec3 a; in uvec2 sampler; in mat2 m;").pipeline
    (format,) = pipeline.vertex_bindings
    assert [(each.name, each.offset, each.format.name) for each in format.elements] == [
        ("a", 0, "RGB32_FLOAT"),
        ("c", 12, "R32_FLOAT"),
        ("sampler", 16, "RG32_UINT"),
        ("m[0]", 24, "RG32_FLOAT"),
        ("m[1]", 32, "RG32_FLOAT"),
    ]
    assert (format.stride, pipeline.cull, pipeline.depth_stencil) == (40, False, None)


def test_inputs_for_each_instance_get_the_second_buffer(build):
    formats = build("in mat4 model; in vec3 place;", per_instance=["model"]).pipeline.vertex_bindings
    assert [(each.stride, each.per_instance) for each in formats] == [(12, False), (64, True)]


def test_a_given_format_may_lack_an_unused_input(build):
    format = VertexFormat.of(place=GpuFormat.RG32_FLOAT)
    vertex = "in vec3 normal; in vec4 place; void main() { gl_Position = place; }"
    assert build(vertex, vertex_bindings=[format]).pipeline.vertex_bindings == (format,)


def test_each_output_gets_a_target(build):
    targets = build(fragment="out vec3 a; layout(location = 2) out uint b;").pipeline.color_targets
    unwritten = ColorTargetState(write_mask=ColorWrite.NONE)
    assert targets == (ColorTargetState(), unwritten, ColorTargetState(GpuFormat.RGBA32_UINT))


@pytest.mark.parametrize("fields", [{}, {"color_targets": []}])
def test_a_program_with_no_output_draws_depth(build, fields):
    pipeline = build(fragment="", **fields).pipeline
    assert (pipeline.color_targets, pipeline.depth_stencil.compare) == ((), CompareOp.LESS_THAN)


def test_a_pipeline_shows_its_loose_uniforms_and_its_blocks(build):
    pipeline = build(
        "uniform mat4 bones[3]; uniform Camera { mat3 turn; } camera; mat3 m = camera.turn;",
        "struct Skin { sampler2D map; bool shiny; }; uniform Skin skins[2]; uniform Unused { int i; };",
    )
    assert pipeline.uniforms == {"bones": "mat4[3]", "skins[0].shiny": "bool", "skins[1].shiny": "bool"}
    assert [(block.name, block.size) for block in pipeline.blocks.values()] == [("Camera", 48)]


def test_a_texel_buffer_needs_its_format(build):
    vertex = "uniform samplerBuffer data; vec4 first = texelFetch(data, 0);"
    with pytest.raises(ShaderError, match=r"a.vs:2: 'data'.*BindGroupLayout.of\(data=its GpuFormat\)"):
        build(vertex)
    build(vertex, bind_group_layouts=[BindGroupLayout.of(data=GpuFormat.R32_FLOAT)])


MAPS = "uniform sampler2D maps[2];\n"


@pytest.mark.parametrize(
    ("vertex", "fragment", "message"),
    [
        ("out vec2 uv;", "\nin vec2 UV; vec2 v = UV;", "a.fs:3: the input 'UV' is a vec2, but a.vs has no output"),
        ("out vec2 uv;", "in vec3 uv; vec3 v = uv;", "a.fs:2: the input 'uv' is a vec3, but a.vs has it as a vec2"),
        ("out B { int a; };", "in B {\nflat int b; }; int c = b;", "a.fs:3: the input 'B.b' is a int, but"),
        ("uniform vec2 size;", "\nuniform\nvec3 size;", "a.fs:4: 'size' is a vec3, but a vec2 in a.vs"),
        ("out vec2 uv\nvoid main() {}", "in vec2 uv; vec2 v = uv;", "a.vs:2: syntax error in this declaration"),
        ("uniform float a\nuniform float b;", "", "a.vs:2: syntax error in this declaration"),
        ("uniform float a;\nstruct S { float b };\nuniform S s;", "", "a.vs:3: syntax error"),
        ("uniform float a;\nvoid main() {\nfloat b = (a;\n}", "", "a.vs:4: syntax error"),
        (MAPS + "void main() {\ntexture(maps[0, vec2(0));\n}", "", "a.vs:4: "),
        ("uniform float a;\n\nlowp\nfloat b = sampler;", "", "a.vs:5: 'sampler' : undeclared identifier"),
        ("uniform float a;\nuniform float b = a;", "", "a.vs:3: "),
        (MAPS + "vec4 c = texture(maps[2], vec2(0));", "", "a.vs:3: 'maps[2]' : undeclared identifier"),
        (MAPS + "int i; vec4 c = texture(maps[i++], vec2(0));", "", "a.vs:3: a sampler in 'maps' cannot be chosen"),
        ("uniform sampler2D maps[1000000000];", "", "a.vs:2: 'maps' takes more samplers than a stage has"),
        ("uniform sampler1D a[1]; vec4 c = texture(a[0], 0.0);", "", "a.vs:2: 'a[0]' cannot be bound"),
        ("in mat4 a, b, c, d,\ne;", "", "a.vs:3: 'e[0]' is at location 16"),
        ("", "out vec4 colors[9];", "a.fs:2: 'colors[8]' is at location 8"),
        ("struct S { float a; }; uniform S s[5000];", "", "a.vs: the loose uniforms take 80,000 bytes"),
        ("", "layout(origin_upper_left) in vec4 gl_FragCoord;", "a.fs:2: 'gl_FragCoord' cannot be given a layout"),
        ("", "layout(location = 0, index = 1) out vec4 b;", "a.fs:2: 'b' cannot have index 1"),
        ("const mat2 m = inverse(mat2(0));", "", "a.vs:2: "),
        ("const float f = determinant(1.0, nothing);", "", "a.vs:2: 'nothing' : undeclared identifier"),
        ("const float f = sinh(1.0;", "", "a.vs:2: syntax error"),
        ("const float f = sinh();", "", "a.vs:2: 'sinh' : no matching"),
        ("const vec2 f = transpose(vec2(1));", "", "a.vs:2: 'transpose' : no matching"),
        ("buffer Data { float x[]; };", "", "a.vs:2: 'Data' is a storage buffer"),
        ("layout(push_constant) uniform P { float x; };", "", "a.vs:2: 'P' is a push constant"),
        ("void main() { gl_Position = gl_Vertex; }", "", "a.vs:2: 'gl_Vertex' went with OpenGL's fixed functions"),
        ("", "void mainImage(out vec4 c, vec2 p) {}", "a.fs:2: there is a 'mainImage' but no 'main'"),
    ],
)  # fmt: skip
def test_a_mistake_is_told_at_its_line_in_its_authors_words(build, vertex, fragment, message):
    with pytest.raises(ShaderError) as caught:
        build(vertex, fragment)
    assert str(caught.value).startswith(message)
    assert "pearl_" not in str(caught.value)


def test_arguments_that_cannot_be_meant(build, null_device):
    with pytest.raises(ValidationError, match="Read a file first"):
        null_device.compile_glsl("shaders/a.vs", "shaders/a.fs")
    with pytest.raises(ShaderError, match="per_instance names 'modle'"):
        build("in mat4 model;", per_instance=["modle"])
    with pytest.raises(ValidationError, match="empty beside vertex_bindings"):
        build("in mat4 model;", per_instance=["model"], vertex_bindings=[])
