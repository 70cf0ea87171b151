"""Each program is drawn by moderngl, which hands its text to the driver as it stands, and by Pearl."""

import sys
from typing import NamedTuple

import moderngl
import numpy as np
import pytest

import pearl
from pearl.api import CompareOp, DepthStencilState, GpuFormat, VertexFormat
from pearl.conformance import Harness

SIDE = 32
RANDOM = np.random.default_rng(13)
# Two triangles that cut through each other, of which one is clockwise and leaves by the near plane.
PLACES = [(-1, -1, -0.75), (1, -1, 0.5), (-0.5, 1, 0), (1, 1, -1.5), (0.75, -0.5, 0.25), (-1, 0.25, 0.75)]
VERTICES = np.hstack([PLACES, RANDOM.random((6, 2))]).astype(np.float32)
FORMAT = VertexFormat.of(place=GpuFormat.RGB32_FLOAT, corner=GpuFormat.RG32_FLOAT)
TEXELS = RANDOM.integers(0, 256, (4, 4, 4, 4), np.uint8)
TURN = np.array([(0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0.25), (0.125, 0, 0, 1)], np.float32)

INPUTS = "#version 330 core\nin vec3 place; in vec2 corner;\n"
VERTEX = INPUTS + "out vec2 uv; void main() { uv = corner; gl_Position = vec4(place, 1); }"
HEAD = "#version 330 core\nin vec2 uv; out vec4 color;\n"


class Program(NamedTuple):
    fragment: str
    vertex: str = VERTEX
    values: tuple = ()
    textures: tuple = ()
    instances: int = 1


PROGRAMS = {
    "depth": Program(HEAD + "void main() { color = vec4(gl_FragCoord.z, uv.x, gl_FrontFacing, 1); }"),
    "numbers": Program(
        HEAD
        + """uniform highp float gain; uniform int steps, spare; uniform bool flip, never_set; uniform uvec2 mask;
        void main() { color = vec4(floor(uv * steps) * gain, flip && !never_set, float(mask.x & mask.y) / 9); }""",
        values=(("gain", 0.2), ("steps", 5), ("flip", True), ("mask", (7, 13))),
    ),
    "matrices": Program(
        HEAD
        + """uniform mat3 grade; uniform mat2 turn; uniform mat4 model; uniform mat3x2 skew;
        void main() { color = vec4(grade * vec3(turn * uv, model[3].x), (skew * vec3(uv, 1)).y); }""",
        INPUTS + """uniform mat4 model; out vec2 uv;
        void main() { uv = corner; gl_Position = model * vec4(place, 1); }""",
        (("model", TURN), ("grade", RANDOM.random((3, 3))), ("turn", RANDOM.random((2, 2))),
         ("skew", RANDOM.random((3, 2)))),
    ),
    "two-row matrices in arrays and structs": Program(
        HEAD
        + """struct Warp { float gain; mat2 turn; }; uniform Warp warps[2]; uniform mat2 turns[2];
        vec2 warped(Warp w) { return w.gain * (w.turn * uv); }
        void main() { int i = int(gl_FragCoord.x) & 1; color = vec4(warped(warps[i]), turns[i] * uv); }""",
        values=(("turns", RANDOM.random((2, 2, 2))), ("warps[0].gain", 0.5), ("warps[1].gain", 0.9),
                ("warps[0].turn", RANDOM.random((2, 2))), ("warps[1].turn", RANDOM.random((2, 2)))),
    ),
    "arrays of structs": Program(
        HEAD
        + """uniform float weights[3];
        float weigh(int i) { return weights[i]; }
        const int COUNT = 1 + 1;
        struct Fade { float near, far; };
        struct Light { vec3 color; Fade fade; vec2 at; };
        uniform Light lights[COUNT];
        void main() {
            color = vec4(0, 0, 0, weigh(2));
            for (int i = 0; i < lights.length(); i++) {
                Light light = lights[i];
                color.rgb += weigh(i) * light.color * (light.fade.far - distance(uv, light.at));
            }
        }""",
        values=(("weights", [0.9, 0.7, 0.5]), ("lights[0].color", (1, 0.5, 0)), ("lights[1].color", (0, 0.5, 1)),
                ("lights[0].fade.far", 1), ("lights[1].fade.far", 1.5), ("lights[1].at", (1, 1))),
    ),
    "initial values": Program(
        HEAD
        + """const float HALF = 0.5; struct Band { bool on; ivec2 steps; mat3 mix; };
        uniform float taps[] = float[](0.125, sqrt(HALF), -HALF), gain = 9.0;
        uniform Band bands[2] = Band[2](Band(false, ivec2(1), mat3(0)), Band(true, ivec2(3, -2), mat3(HALF)));
        void main() {
            Band band = bands[int(gl_FragCoord.y) & 1];
            color = vec4(band.mix * vec3(uv * abs(band.steps), band.on), taps[int(gl_FragCoord.x) % 3] * gain);
        }""",
        values=(("gain", 1.25),),
    ),
    "constants that glslang does not work out": Program(
        HEAD
        + """const mat2 SKEW = mat2(2, 0.5, 0, 4); const mat2 BACK = inverse(transpose(SKEW));
        const int BITS = floatBitsToInt(0.75); const float AFTER = 7.0;
        uniform mat3x2 turn = transpose(mat2x3(BACK)); uniform vec2 gain = sinh(vec2(0.5, determinant(BACK)));
        uniform mat2 both = matrixCompMult(SKEW, BACK);
        void main() { color = vec4(turn * uv.xyx + gain, BACK[1] * uv + both[1] * intBitsToFloat(BITS)); }"""
    ),
    "a uniform of both stages, named like other things": Program(
        HEAD
        + """uniform float x[2]; float copy[x.length()];
        void main() { struct Local { float w, x; }; Local own = Local(0.5, x[1]); copy = x;
            color = vec4(uv.x * own.x, uv.y * own.w, copy[0], 1); }""",
        VERTEX.replace("void", "uniform float x[2]; void").replace("= corner", "= corner * x[1]"),
        (("x", (0.25, 0.75)),),
    ),
    "what main never reaches": Program(
        HEAD
        + """uniform sampler2D glow, normal, base; uniform Spare { vec4 spare; }; in vec4 unfed;
        vec4 never() { return texture(glow, uv) + spare + unfed; };
        void main() { vec2 normal = uv.yx; color = texture(base, normal); }""",
        textures=("base",),
    ),
    "later functions, defined by hand": Program(
        """#version 330
        in vec2 uv; layout(location = 0, index = 0) out vec4 color;
        float fma(float a, float b, float c) { return a * b - c; } int bitCount(int n) { return n; }
        void main() { color = vec4(fma(uv.x, 2.0, 0.25), uv.y * bitCount(2), gl_DepthRange.far / 2, 1); }"""
    ),
    "samplers in structs": Program(
        HEAD
        + """struct Maps { sampler2D diffuse, glow; }; struct Material { Maps maps; float shine; };
        uniform Material material; uniform sampler2D unused;
        vec4 look(Maps, float);
        vec4 shade(in Material m) { return look(m.maps, m.shine); }
        vec4 look(Maps maps, float shine) { return mix(texture(maps.diffuse, uv), texture(maps.glow, uv), shine); }
        void main() {
            color = shade(material);
            { vec4 material = texture(material.maps.glow, uv.yx); color.a = material.a; }
            color.r = material.shine;
        }""",
        values=(("material.shine", 0.25),),
        textures=("material.maps.diffuse", "material.maps.glow"),
    ),
    "an array of samplers": Program(
        """#version 400
        in vec2 uv; out vec4 color; uniform sampler2D layers[3]; uniform int last;
        void main() {
            color = texture(layers[0], uv) * 0.25;
            for (int i = 1; i < layers.length(); i++) color += texture(layers[i], uv) * 0.25;
            color.a = texelFetch(layers[last], ivec2(1), 0).r;
        }""",
        VERTEX.replace("330", "400"),
        (("last", 2),),
        ("layers[0]", "layers[1]", "layers[2]"),
    ),
    "keywords as names": Program(
        HEAD
        + """precision mediump float; uniform lowp sampler2D sampler, other; uniform float textureCube, shared;
        void main() { mediump vec4 samplerShadow = texture(sampler, uv);
            color = mix(samplerShadow, texture(other, uv), textureCube - shared); }""",
        values=(("textureCube", 0.75), ("shared", 0.125)),
        textures=("sampler", "other"),
    ),
    "varyings in another order": Program(
        """#version 330
        in mat2 basis; in float unwritten; noperspective in float shade; in vec2 pair[2]; out vec4 color;
        vec2 early = basis * pair[1];
        void main() { color = vec4(early, shade, pair[0].y); }""",
        INPUTS
        + """out vec4 unread[20]; out vec2 pair[2]; noperspective out float shade; out mat2 basis;
        void main() { pair = vec2[2](corner, corner.yx); shade = corner.x; basis = mat2(0.5, 0.25, 0, 1);
            gl_Position = vec4(place, 1.0 + corner.y); }""",
    ),
    "interface blocks": Program(
        """#version 330
        in Surface { vec2 uv; mat3 frame; flat int which; } surface; in Extra { float extra; }; out vec4 color;
        void main() { color = vec4(surface.frame * vec3(surface.uv, surface.which), extra); }""",
        INPUTS
        + """out Extra { float extra; } more; out Surface { vec2 uv; mat3 frame; flat int which; };
        void main() { uv = corner; frame = mat3(0.75); which = gl_VertexID / 3; more.extra = corner.x;
            gl_Position = vec4(place, 1); }""",
    ),
    "instances": Program(
        HEAD + "void main() { color = vec4(uv, 0, 1); }",
        INPUTS
        + """uniform vec2 offsets[3]; out vec2 uv;
        void main() { uv = corner * (gl_InstanceID + 1) / 3.0;
            gl_Position = vec4(place.xy / 2.0 + offsets[gl_InstanceID], place.z + gl_InstanceID / 64.0, 1); }""",
        (("offsets", [(-0.5, -0.5), (0.5, 0), (0, 0.5)]),),
        instances=3,
    ),
    "old GLSL": Program(
        """#version 120
        varying vec2 uv; uniform sampler2D texture;
        vec2 round(vec2 v) { return floor(v * 4.0) / 4.0 + 0.125; }
        void main() { gl_FragColor = texture2D(texture, round(uv)); }""",
        """#version 120
        attribute vec4 place; attribute vec2 corner; varying vec2 uv;
        void main() { uv = corner; gl_Position = place; }""",
        textures=("texture",),
    ),
    "GLSL ES": Program(
        """#version 300 es
        precision highp float; in vec2 uv; layout(location = 0) out vec4 color;
        void main() {
        #ifndef VULKAN
            color = vec4(uv, 1, 1);
        #endif
        }""",
        VERTEX.replace("330 core", "300 es"),
    ),
    "a redeclared depth": Program(
        """#version 420
        in vec2 uv; out vec4 color; layout(depth_any) out float gl_FragDepth;
        void main() { color = vec4(uv, 0, 1); gl_FragDepth = uv.x; }"""
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def peer():
    if sys.platform != "linux":
        pytest.skip("it needs Linux's EGL")
    context = moderngl.create_context(standalone=True, backend="egl")
    yield context
    context.release()


@pytest.fixture(scope="module")
def gpu(backend):
    with pearl.create_device(backend, fallback=False) as device, Harness(device, backend) as harness:
        yield harness


def drawn_by_moderngl(context, program):
    with context:
        linked = context.program(program.vertex, program.fragment)
        for name, value in program.values:
            linked[name].write(np.asarray(value, "f4" if "f" in linked[name].fmt else "i4").tobytes())
        for unit, name in enumerate(program.textures):
            texture = context.texture((4, 4), 4, TEXELS[unit])
            texture.filter, texture.repeat_x, texture.repeat_y = (moderngl.NEAREST,) * 2, False, False
            texture.use(unit)
            if name.endswith("]"):
                linked[name.partition("[")[0]].value = list(range(len(program.textures)))
            else:
                linked[name].value = unit
        target = context.simple_framebuffer((SIDE, SIDE))
        target.use()
        target.clear()
        context.enable(moderngl.DEPTH_TEST)
        sources = [(context.buffer(VERTICES), "3f 2f", "place", "corner")]
        context.vertex_array(linked, sources, skip_errors=True).render(instances=program.instances)
        return np.frombuffer(target.read(components=4), np.uint8).reshape(SIDE, SIDE, 4)


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_the_picture_is_moderngls(gpu, peer, program):
    expected = drawn_by_moderngl(peer, program)
    assert len(np.unique(expected.reshape(-1, 4), axis=0)) > 8
    fields = {} if "in vec3 place" in program.vertex else {"vertex_bindings": [FORMAT]}
    less = DepthStencilState(CompareOp.LESS_THAN)
    pipeline = gpu.own(
        gpu.device.compile_glsl(program.vertex, program.fragment, depth_stencil=less, **fields)
    )
    assert pipeline.pipeline.vertex_bindings == (FORMAT,)
    color, depth = gpu.target(size=(SIDE, SIDE)), gpu.target(GpuFormat.D32_FLOAT, (SIDE, SIDE))
    with gpu.encoder.render_pass("plain", color, depth, clear_color=(0, 0, 0, 0), clear_depth=1) as drawing:
        drawing.set_pipeline(pipeline)
        drawing.set_vertex_buffer(0, gpu.buffer(VERTICES))
        for name, value in program.values:
            drawing.set_uniform(name, value)
        for texels, name in zip(TEXELS, program.textures, strict=False):
            drawing.set_uniform(name, gpu.texture(texels), gpu.sampler())
        drawing.draw(len(VERTICES), program.instances)
    gpu.expect(color, expected, 1)
    assert gpu.device.debug_messages() == []
