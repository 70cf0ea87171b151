from concurrent.futures import ThreadPoolExecutor

import pytest

from pearl.api import (
    BindGroupLayout,
    ColorTargetState,
    ColorWrite,
    Glsl,
    GpuFormat,
    PearlError,
    RenderPipeline,
    ShaderError,
    UniformType,
    VertexFormat,
)
from pearl.frontend.backend import glsl_for_opengl, spirv_for_wgpu
from pearl.frontend.shaders import ScalarKind, build_program, glslang, spirv
from pearl.frontend.shaders.spirv import Decoration, Op

SAMPLER, BLOCK = UniformType.COMBINED_IMAGE_SAMPLER, UniformType.UNIFORM_BUFFER
LAYOUT = BindGroupLayout.of(Spare=BLOCK, Fog=BLOCK, Sampler0=SAMPLER, Faces=GpuFormat.R8_SINT)
FORMATS = (
    VertexFormat.of(Position=GpuFormat.RGB32_FLOAT, UV2=GpuFormat.RG16_SINT),
    VertexFormat.of(per_instance=True, Color=GpuFormat.RGBA8_UNORM),
)
OUTPUT = "layout(location = 0) out vec4 color;"


class Source:
    def get_shader(self, id, stage):
        return None

    def get_include(self, id):
        return Glsl("float a;\nfloat b = undeclared;", "pack/broken.glsl")


def build(vertex="", fragment="", output=OUTPUT, **fields):
    """Each stage's declarations are on its line 3."""
    stages = (
        Glsl(f"#version 330\n\n{declarations}\n{rest} void main() {{}}", name)
        for declarations, rest, name in ((vertex, "", "a.vsh"), (fragment, output, "a.fsh"))
    )
    fields = {"vertex_bindings": FORMATS, "bind_group_layouts": [LAYOUT], **fields}
    return build_program(RenderPipeline("test", *stages, **fields), Source())


def fault(**arguments):
    with pytest.raises(ShaderError) as caught:
        build(**arguments)
    return str(caught.value)


def test_bindings_are_what_is_declared_at_its_place_in_the_layouts():
    fog = "uniform Fog { vec4 c; float d; };"
    program = build(f"uniform isamplerBuffer Faces; {fog}", f"{fog} uniform usamplerCube Sampler0;")
    assert [
        (b.name, b.index, b.in_vertex, b.in_fragment, b.size, b.kind, b.cube) for b in program.bindings
    ] == [
        ("Fog", 1, True, True, 20, ScalarKind.FLOAT, False),
        ("Sampler0", 2, False, True, 0, ScalarKind.UINT, True),
        ("Faces", 3, True, False, 0, ScalarKind.SINT, False),
    ]


@pytest.mark.parametrize("shape", ["2DShadow", "2DArray", "2DArrayShadow", "3D", "CubeShadow"])
def test_a_binding_has_its_samplers_shape(shape):
    (binding,) = build(f"uniform sampler{shape} Sampler0;").bindings
    assert binding.shape + "Shadow" * binding.shadow == shape


def test_the_spirv_has_the_layouts_bindings_whatever_the_shader_says():
    module = build(fragment="layout(binding = 9) uniform sampler2D Sampler0;").fragment.spirv
    decorations = (operands for op, operands in spirv.decode(module) if op == Op.DECORATE)
    assert [operands[2] for operands in decorations if operands[1] == Decoration.BINDING] == [2]


@pytest.mark.parametrize(
    ("members", "size"),
    [
        ("mat4 a; mat4 b; vec4 c; vec3 d;", 156),
        ("float a[3];", 48),
        ("float a; mat3 b;", 64),
        ("layout(row_major) mat2x4 a;", 64),
        ("ivec3 a; bool b;", 16),
    ],
)
def test_a_block_ends_with_its_last_member(members, size):
    assert build(f"uniform Fog {{ {members} }} fog;").bindings[0].size == size


def test_attributes_match_by_name_and_may_read_fewer_components():
    program = build("layout(location = 5) in vec2 Position; layout(location = 0) in vec4 Color;")
    assert {(a.name, a.location, a.slot) for a in program.attributes} == {("Position", 5, 0), ("Color", 0, 1)}


@pytest.mark.parametrize(
    ("declaration", "words"),
    [
        ("uniform float Time;", "'Time' is a loose uniform"),
        ("uniform Lighting { vec3 a; };", "'Lighting' is not in the layouts"),
        ("uniform sampler2D Fog;", "has it as a UNIFORM_BUFFER"),
        ("uniform sampler2D Sampler0[2];", "cannot be bound"),
        ("uniform sampler2DMS Sampler0;", "cannot be bound"),
        ("uniform sampler1D Sampler0;", "cannot be bound"),
        ("uniform samplerBuffer Faces;", "R8_SINT does not hold"),
        ("in vec3 Position;", "has no location"),
        ("layout(location = 0) in vec3 Normal;", "'Normal' is not in the vertex formats"),
        ("layout(location = 0) in vec2 UV2;", "RG16_SINT gives a ivec2"),
        ("layout(location = 0) in vec4 Position;", "RGB32_FLOAT gives a vec3"),
        ("layout(location = 16) in vec3 Position;", "the last is 15"),
        ("layout(location = 14) out mat4 m;", "'m[2]' is at location 16"),
        ("int i = gl_VertexID;", "Write gl_VertexIndex"),
        ("attribute vec3 Position;", "Declare 'Position' with layout(location = ...)"),
        (
            "vec4 f(sampler2D s) { return texture2D(s, vec2(0)); }",
            "'texture2D' is not in core GLSL. Write",
        ),
        ("buffer Data { float x[]; };", "'Data' is a storage buffer"),
        ("layout(push_constant) uniform Push { float x; };", "'Push' is a push constant"),
        ("uniform sampler2D sampler;", "'sampler' is a keyword"),
    ],
)
def test_a_vertex_shader_that_does_not_fit(declaration, words):
    message = fault(vertex=declaration)
    assert message.startswith("a.vsh:3: ")
    assert words in message


@pytest.mark.parametrize(
    ("vertex", "fragment", "words"),
    [
        ("", "layout(location = 1) in vec2 uv;", "a.vsh puts out nothing"),
        ("layout(location = 1) out vec3 uv;", "layout(location = 1) in vec2 uv;", "a.vsh puts out a vec3"),
        ("layout(location = 1) flat out vec2 uv;", "layout(location = 1) in vec2 uv;", "a flat vec2"),
        ("uniform Fog { vec4 a; };", "uniform Fog { mat4 a; };", "declared differently in a.vsh"),
    ],
)
def test_stages_that_do_not_fit_each_other(vertex, fragment, words):
    message = fault(vertex=vertex, fragment=fragment)
    assert message.startswith("a.fsh:3: ")
    assert words in message


def test_each_written_target_needs_its_output():
    assert "needs a vec4 output at location 0, not a ivec4" in fault(output=OUTPUT.replace("vec", "ivec"))
    assert "not a vec3" in fault(output=OUTPUT.replace("vec4", "vec3"))
    assert "location 1, not none" in fault(color_targets=[ColorTargetState()] * 2)
    unwritten = ColorTargetState(write_mask=ColorWrite.NONE)
    assert len(build(color_targets=[ColorTargetState(), unwritten]).fragment.reflection.outputs) == 1


def test_a_stage_has_at_most_sixteen_samplers():
    names = [f"S{n}" for n in range(17)]
    layouts = [BindGroupLayout.of(**dict.fromkeys(names, SAMPLER))]
    assert (
        len(build(f"uniform sampler2D {', '.join(names[:16])};", bind_group_layouts=layouts).bindings) == 16
    )
    assert "'S16' passes" in fault(
        vertex=f"uniform sampler2D {', '.join(names)};", bind_group_layouts=layouts
    )


def test_what_would_crash_a_compiler_is_refused():
    assert fault(vertex="float a, b = " + "a + " * 200_000 + "a;").startswith(
        "a.vsh:3: this statement has more"
    )
    assert "an array holds 2,000,000,000 numbers" in fault(vertex="vec4 a[500000000];")
    table = "const vec2 a[] = vec2[](" + "vec2(-1.0, -0.5), " * 5000 + "vec2(0)); vec2 b = a[gl_VertexIndex];"
    assert build(table).vertex.reflection.most_scalars == 10_002


def test_a_compile_error_in_an_include_names_the_include():
    assert fault(fragment="#include <broken>") == "pack/broken.glsl:2: 'undeclared' : undeclared identifier"


@pytest.mark.parametrize(
    "log",
    [
        "0:1(7): warning: odd\n0:2(12): error: no good",
        "0(2) : error C1008: no good",
        "ERROR: 0:2: '' : no good",
    ],
)
def test_drivers_logs_are_traced_to_the_source(log):
    assert str(build("float a;").vertex.error(log)) == "a.vsh:4: no good"


def test_both_stages_faults_are_reported_at_once():
    with pytest.raises(ShaderError) as caught:
        build("float a = b;", "#include <broken>")
    assert [(each.file, each.line) for each in (caught.value, *caught.value.others)] == [
        ("a.vsh", 3),
        ("pack/broken.glsl", 2),
    ]


def test_a_missing_shader_is_named():
    with pytest.raises(ShaderError, match=r'core/sky: the vertex shader of pipeline "sky" was not found'):
        build_program(RenderPipeline("sky", "core/sky", "core/sky"), Source())


def test_workers_compile_side_by_side(tmp_path, monkeypatch):
    monkeypatch.setenv("PEARL_CACHE_DIR", str(tmp_path))
    with ThreadPoolExecutor(4) as workers:
        programs = workers.map(lambda n: build(f"uniform Fog {{ vec4 a[{n}]; }};"), range(1, 25))
        assert [program.bindings[0].size for program in programs] == list(range(16, 400, 16))


def test_a_warm_cache_needs_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("PEARL_CACHE_DIR", str(tmp_path))
    first = build("float a;")
    monkeypatch.setattr(glslang, "_compile", None)
    assert build("float a; // Only the code counts.") == first


def test_another_compiler_does_not_get_this_one_s_cache(tmp_path, monkeypatch):
    build("float a;")
    monkeypatch.setenv("PEARL_GLSLANG", str(tmp_path / "absent.so"))
    with pytest.raises(PearlError, match=r"absent\.so cannot be used.*PEARL_GLSLANG"):
        build("float a;")


@pytest.mark.parametrize("redeclared", ["", "out gl_PerVertex { vec4 gl_Position; };"])
def test_the_position_is_invariant_for_every_driver(redeclared):
    vertex = Glsl(f"#version 410\n{redeclared} void main() {{ gl_Position = vec4(1); }}")
    pipeline = RenderPipeline("test", vertex, Glsl(f"{OUTPUT} void main() {{}}"))
    program = build_program(pipeline)
    text = glsl_for_opengl(program.vertex, clip_control=False, draw_parameters=False)
    assert "invariant gl_Position;" in text.source()
    invariant = 18  # The number of this decoration in SPIR-V.
    for module in (program.vertex.spirv, spirv_for_wgpu(pipeline, program, program.vertex, {})):
        marks = [words for op, words in spirv.decode(module) if op in (Op.DECORATE, Op.MEMBER_DECORATE)]
        (position,) = (mark[:-2] for mark in marks if mark[-2:] == [Decoration.BUILT_IN, 0])
        assert [*position, invariant] in marks
