"""GLSL as packs really write it, which a backend that rewrites or translates shaders must follow."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray

from pearl.api import AddressMode, ColorAttachment, ColorTargetState, GpuFormat, RenderPassDescriptor
from pearl.conformance import Harness, expect
from pearl.conformance.drawing import BLOCK, COVER, COVER_VERTEX, SAMPLER, glsl_prefix

Uniform: TypeAlias = tuple[Any, ...]
"""A uniform's entry in the layout, and then the arguments of `set_uniform`."""

FLOATS = GpuFormat.RGBA32_FLOAT
COLOR = "layout(location = 0) out vec4 color;\n"
ROUNDING = 1e-5


def shade(
    gpu: Harness, fragment: str, vertex: str = COVER_VERTEX, *, targets: int = 1, **uniforms: Uniform
) -> NDArray[Any]:
    """The channels of the one texel of each target, end to end."""
    layout = {name: kind for name, (kind, *_) in uniforms.items()}
    pipeline = gpu.pipeline(vertex, fragment, layout, color_targets=[ColorTargetState(FLOATS)] * targets)
    textures = [gpu.target(FLOATS, (1, 1)) for _ in range(targets)]
    descriptor = RenderPassDescriptor("shade", [ColorAttachment(texture) for texture in textures])
    with gpu.encoder.create_render_pass(descriptor) as render_pass:
        render_pass.set_pipeline(pipeline)
        for name, (_, *arguments) in uniforms.items():
            render_pass.set_uniform(name, *arguments)
        render_pass.draw(3)
    return np.concatenate([gpu.encoder.read_texture(texture)[0, 0] for texture in textures])


def texture(
    gpu: Harness,
    row: Sequence[Sequence[int]],
    format: GpuFormat = FLOATS,
    address: AddressMode = AddressMode.CLAMP_TO_EDGE,
) -> Uniform:
    return SAMPLER, gpu.texture(np.array([row], format.dtype), format), gpu.sampler(address_u=address)


def block(gpu: Harness, *floats: float) -> Uniform:
    return BLOCK, gpu.buffer(np.array(floats, np.float32))


def texel_buffer(gpu: Harness, format: GpuFormat, values: ArrayLike) -> Uniform:
    return format, gpu.buffer(np.array(values, format.dtype))


def test_samplers_pass_through_functions_and_macros(gpu: Harness) -> None:
    fragment = f"""{COLOR}
        #define DECLARE(name) uniform sampler2D name##Sampler
        DECLARE(In);
        uniform lowp sampler2D A, B;
        vec4 first(in sampler2D A) {{ return texelFetch(A, ivec2(0), 0); }}
        vec4 both(sampler2D one, float scale, const sampler2D other);
        void main() {{ color = both(B, 10.0, A) + vec4(textureSize(InSampler, 0), 0, 0) * 100.0; }}
        vec4 both(sampler2D one, float scale, const sampler2D other) {{
            return first(one) * scale + textureLod(other, vec2(0.5), 0.0);
        }}"""
    a, b, three_wide = (
        texture(gpu, [(1, 2, 3, 4)]),
        texture(gpu, [(5, 6, 7, 8)]),
        texture(gpu, [(0,) * 4] * 3),
    )
    expect(shade(gpu, fragment, A=a, B=b, InSampler=three_wide), [351, 162, 73, 84])


def test_a_sampler_may_be_unused_or_only_passed_on(gpu: Harness) -> None:
    fragment = f"""{COLOR} uniform sampler2D A; uniform sampler2D B;
        float ignore(sampler2D s) {{ return 3.0; }}
        vec4 never(samplerCube s) {{ return texture(s, vec3(1)); }}
        void main() {{ color = vec4(ignore(A)); }}"""
    expect(shade(gpu, fragment, A=texture(gpu, [(0,) * 4]), B=texture(gpu, [(0,) * 4])), 3)


@pytest.mark.parametrize("format", [GpuFormat.RGBA16_SINT, GpuFormat.RGBA8_UINT], ids=lambda each: each.name)
def test_integer_textures_are_sampled_with_their_address_mode(gpu: Harness, format: GpuFormat) -> None:
    fragment = f"""{COLOR} uniform {glsl_prefix(format)}sampler2D A;
        void main() {{ color = vec4(texture(A, vec2(1.5, 0.5))); }}"""
    source = texture(gpu, [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)], format, AddressMode.REPEAT)
    expect(shade(gpu, fragment, A=source), [5, 6, 7, 8])


@pytest.mark.parametrize(
    ("format", "values", "second"),
    [
        (GpuFormat.R8_SINT, [1, -2, 3, 4], [-2, 0, 0, 1]),
        (GpuFormat.RG8_UINT, [1, 2, 200, 4], [200, 4, 0, 1]),
        (GpuFormat.R16_FLOAT, [1, -2.5], [-2.5, 0, 0, 1]),
    ],
    ids=["signed", "unsigned", "float"],
)
def test_one_of_two_texel_buffers_is_passed_to_a_function(
    gpu: Harness, format: GpuFormat, values: list[float], second: list[float]
) -> None:
    type = f"{glsl_prefix(format)}samplerBuffer"
    fragment = f"""layout(location = 0) out vec4 color[2];
        uniform {type} Other;
        uniform {type} Texels;
        vec4 at({type} from, int index) {{ return vec4(texelFetch(from, index)); }}
        void main() {{ color[0] = at(Texels, 1); color[1] = vec4(textureSize(Texels)); }}"""
    other, texels = texel_buffer(gpu, format, [0] * 16), texel_buffer(gpu, format, values)
    size = len(values) // format.channels
    expect(shade(gpu, fragment, targets=2, Other=other, Texels=texels), [*second, *[size] * 4])


@pytest.mark.parametrize(
    ("declaration", "write", "read"),
    [
        ("flat {} mat2 m", "m = mat2(1, 2, 3, 4);", "vec4(m[0], m[1])"),
        ("{} float a[4]", "a = float[](1.0, 2.0, 3.0, 4.0);", "vec4(a[0], a[1], a[2], a[3])"),
        ("flat {} Pair p", "p = Pair(ivec3(1, 2, 3), 4.0);", "vec4(p.a, p.b)"),
    ],
    ids=["matrix", "array", "struct"],
)
def test_composite_varyings(gpu: Harness, declaration: str, write: str, read: str) -> None:
    head = "struct Pair { ivec3 a; float b; }; layout(location = 1) "
    vertex = f"""{head}{declaration.format("out")};
        layout(location = 0) out float scale;
        void give(out float value) {{ value = 2.0; }}
        void main() {{ {COVER} {write} give(scale); }}"""
    fragment = f"""{head}{declaration.format("in")};
        layout(location = 0) in float factor; {COLOR}
        void main() {{ color = {read} * factor; }}"""
    expect(shade(gpu, fragment, vertex), [2, 4, 6, 8], ROUNDING)


def test_an_early_return_still_ends_the_vertex_shader_properly(gpu: Harness) -> None:
    vertex = f"""layout(location = 0) out float y;
        void main() {{ {COVER} y = gl_Position.y; if (gl_VertexIndex < 5) return; y = 0.0; }}"""
    fragment = f"layout(location = 0) in float y; {COLOR} void main() {{ color = vec4(dFdy(y)); }}"
    expect(shade(gpu, fragment, vertex), 2, ROUNDING)


def test_a_redeclared_depth_may_have_nowhere_to_go(gpu: Harness) -> None:
    fragment = f"""#version 420
        {COLOR} out float gl_FragDepth; void main() {{ gl_FragDepth = 0.25; color = vec4(3); }}"""
    expect(shade(gpu, fragment), 3)


def test_two_row_matrices_are_std140_wherever_they_are(gpu: Harness) -> None:
    fragment = f"""{COLOR} struct Warp {{ float gain; mat2 turn; }};
        uniform Values {{ mat3x2 skews[2]; Warp warp; }} values;
        void main() {{ color = vec4(values.skews[1][2], values.warp.gain, values.warp.turn[1].y); }}"""
    expect(shade(gpu, fragment, Values=block(gpu, *range(36))), [20, 21, 24, 33])


def test_initialiser_lists(gpu: Harness) -> None:
    fragment = f"""#version 410
        {COLOR} struct Pair {{ vec2 v; float f[2]; }};
        const Pair pairs[] = {{ {{ {{1, 2}}, {{3, 4}} }}, {{ vec2(5), {{6, 7,}} }}, }};
        void main() {{
            mat2 m = {{ {{1, 2}}, {{3, 4}} }}, n = {{ m[1], m[0] }};
            color = vec4(pairs[0].v.y, pairs[1].f[1], n[0]);
        }}"""
    expect(shade(gpu, fragment), [2, 7, 3, 4])


def test_a_const_may_be_worked_out_late_and_qualifiers_come_in_any_order(gpu: Harness) -> None:
    vertex = f"out flat layout(location = 0) int one; void main() {{ {COVER} one = 1; }}"
    fragment = f"""{COLOR} in flat layout(location = 0) int one; float twice(float x) {{ return 2.0 * x; }}
        void main() {{
            const int two = 2, three = two + 1, four = int[](3, 4)[1];
            const int five = four + one;
            const float six = twice(3.0), seven = six + 1.0;
            float sized[four];
            const int size = sized.length();
            float again[size + three];
            color = vec4(five, six, seven, again.length());
        }}"""
    expect(shade(gpu, fragment, vertex), [5, 6, 7, 7])


def test_no_macro_of_a_driver_is_visible(gpu: Harness) -> None:
    fragment = f"""{COLOR} void main() {{
        color = vec4(__VERSION__, VULKAN, RENDERPEARL_DEPTH_IS_ZERO_TO_ONE, 0);
        #if defined GL_ARB_gpu_shader5 || defined GL_ES || defined GL_GOOGLE_include_directive
        color.w = 1.0;
        #endif
    }}"""
    expect(shade(gpu, fragment), [330, 100, 1, 0])


@pytest.mark.parametrize(
    ("members", "read", "expected"),
    [
        ("float a; vec3 b;", "vec4(a, b)", [0, 4, 5, 6]),
        ("float a[3];", "vec4(a[0], a[1], a[2], 0)", [0, 4, 8, 0]),
        ("mat3 m;", "vec4(m[2], m[1][1])", [8, 9, 10, 5]),
        ("mat2 m;", "vec4(m[0], m[1])", [0, 1, 4, 5]),
        ("layout(row_major) mat4 m;", "m[1]", [1, 5, 9, 13]),
        ("bool off; bool on;", "vec4(off, on, 0, 0)", [0, 1, 0, 0]),
        ("layout(row_major) mat2 m;", "vec4(m[0], m[1])", [0, 4, 1, 5]),
        ("layout(row_major) mat4x3 m; float a;", "vec4(m[3], a)", [3, 7, 11, 12]),
    ],
    ids=["vec3", "array", "mat3", "mat2", "row_major", "bool", "row_major mat2", "row_major mat4x3"],
)
def test_blocks_are_std140_even_unasked(gpu: Harness, members: str, read: str, expected: list[int]) -> None:
    fragment = f"{COLOR} uniform Values {{ {members} }}; void main() {{ color = {read}; }}"
    expect(shade(gpu, fragment, Values=block(gpu, *range(16))), expected)


def test_a_named_block_holds_structs_of_bools_and_matrices_by_rows(gpu: Harness) -> None:
    fragment = f"""{COLOR} layout(row_major) uniform; struct Lamp {{ bool on; }}; struct Turn {{ mat3x2 m; }};
        uniform Values {{ Lamp lamps[2]; Turn turn; }} values;
        void main() {{ color = vec4(values.lamps[0].on, values.lamps[1].on, values.turn.m[2]); }}"""
    expect(shade(gpu, fragment, Values=block(gpu, *range(16))), [0, 1, 10, 14])


LESS_COMMON = {
    "inverse": ("color = inverse(mat4(x))[1];", [0, 0.5, 0, 0]),
    "modf": ("float whole; color = vec4(modf(x + 0.25, whole), 0, 0, 0); color.y = whole;", [0.25, 2, 0, 0]),
    "signs": ("color = vec4(isnan(x), isinf(x), mod(-x, 3.0), sign(x));", [0, 0, 1, 1]),
    "outer": (
        "color = vec4(outerProduct(vec2(x, 1), vec2(3, 4))[1], determinant(mat2(x)), 0);",
        [8, 4, 4, 0],
    ),
    "oblong outer": (
        "color = vec4(outerProduct(vec2(x, 1), vec3(3, 4, 5)) * vec3(0, 1, 1), 0, 0);",
        [18, 9, 0, 0],
    ),
    "remainders": (
        "color = vec4(ivec3(7, 8, 123456789) % int(x + 3.0), (123456789 + int(x)) % 10);",
        [2, 3, 4, 1],
    ),
    "directions of one float": (
        "color = vec4(reflect(x, -1.0), refract(x / 2.0, -1.0, 0.5), faceforward(x, 1.0, 1.0), 0);",
        [-2, 1, -2, 0],
    ),
    "GLSL 420": (
        "struct S { float f; } s = S(x); vec3 u, v = x.xxx; "
        "color = vec4(v.y.rr + s.f.xx, u.length() * float(x).x, mat2x3(1).length());",
        [4, 4, 6, 2],
    ),
    "transpose": (
        "color = vec4(matrixCompMult(mat2(x), mat2(3))[0], transpose(mat2(0, x, 0, 0))[1]);",
        [6, 0, 2, 0],
    ),
    "switch": (
        "color = vec4(0); switch (int(x)) { case 2: color.x = 1.0; case 3: color.y = 1.0; }",
        [1, 1, 0, 0],
    ),
    "table": (
        "const int t[3] = int[](5, 6, 7); color = vec4(t[int(x)], t.length(), 7 % int(x), 0);",
        [7, 3, 1, 0],
    ),
    "extremes": (
        "color = vec4(min(x, 1.0 / 0.0), max(x, -1e39), normalize(-x), -uint(x) + 5u);",
        [2, 2, -1, 3],
    ),
    "built-ins": ("gl_FragDepth = 0.5; color = vec4(gl_FrontFacing, 0, 0, 0);", [1, 0, 0, 0]),
    "later keywords": ("float sample = x, buffer = x; color = vec4(sample, buffer, 0, 0);", [2, 2, 0, 0]),
}


@pytest.mark.parametrize(("code", "expected"), LESS_COMMON.values(), ids=LESS_COMMON)
def test_less_common_glsl(gpu: Harness, code: str, expected: list[float]) -> None:
    fragment = f"{COLOR} uniform Values {{ float x; }}; void main() {{ {code} }}"
    expect(shade(gpu, fragment, Values=block(gpu, 2, 0, 0, 0)), expected, ROUNDING)


@pytest.mark.parametrize(
    ("arms", "expected"),
    [
        ("case 0: r += 1; case 1: r += 10; default: r += 100;", [111, 110, 100, 100]),
        ("case 0: r += 1; default: r += 10; break; case 1: r += 100;", [11, 100, 10, 10]),
        ("default: r += 1; case 0: case 3: r += 10; break; case 1: return 7;", [10, 7, 11, 10]),
        ("case 1: return 7; case 3: default: return 9;", [9, 7, 9, 9]),
    ],
    ids=["default last", "default between", "default first", "default shared"],
)
def test_a_switch_falls_through_in_the_order_it_is_written(
    gpu: Harness, arms: str, expected: list[int]
) -> None:
    fragment = f"""{COLOR} int f(int k) {{ int r = 0; switch (k) {{ {arms} }} return r; }}
        void main() {{ color = vec4(f(0), f(1), f(2), f(3)); }}"""
    expect(shade(gpu, fragment), expected)


def test_a_function_may_lack_a_return_that_is_never_reached(gpu: Harness) -> None:
    fragment = f"""{COLOR} uniform sampler2D A;
        vec4 second(int level) {{ if (level == 0) return texelFetchOffset(A, ivec2(0), level, ivec2(1, 0)); }}
        void main() {{ color = second(0); }}"""
    expect(shade(gpu, fragment, A=texture(gpu, [(1, 2, 3, 4), (5, 6, 7, 8)])), [5, 6, 7, 8])
