"""Lockstep names the very draw that a planted fault spoils, among others that it leaves alone."""

import numpy as np
import pytest

import pearl
from pearl.api import (
    AddressMode,
    BlendFunction,
    BufferUsage,
    ColorTargetState,
    ColorWrite,
    CompareOp,
    DepthStencilState,
    FilterMode,
    GpuFormat,
    IndexType,
    PolygonMode,
    StencilFace,
    StencilOp,
    StencilState,
    TextureUsage,
)
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLOCK,
    COVER,
    COVER_VERTEX,
    GREEN,
    HIGH,
    LOW,
    PAINT_FORMAT,
    PAINT_FRAGMENT,
    PAINT_VERTEX,
    RED,
    SAMPLER,
    TO_CLIP,
    WHOLE,
    triangles,
)
from pearl.lockstep import DivergenceError, LockstepBackend
from tests.support import faulty_backends

RESULT = "layout(location = 0) out vec4 result;"
NOISE = np.random.default_rng(1).integers(0, 256, (6, 7, 13, 4), np.uint8)
TWO_COLOURS = triangles((WHOLE, RED), (WHOLE, GREEN))


def step(pipeline, *calls):
    """One draw: each call is a method of the pass, and its arguments."""
    return [("set_pipeline", pipeline), *calls]


def paint(gpu, records, *calls, **fields):
    pipeline = gpu.pipeline(PAINT_VERTEX, PAINT_FRAGMENT, vertex_bindings=[PAINT_FORMAT], **fields)
    buffer = gpu.buffer(records) if isinstance(records, np.ndarray) else records
    return step(pipeline, ("set_vertex_buffer", 0, buffer), *(calls or [("draw", 6)]))


def shade(gpu, declarations, colour, uniforms, *calls):
    fragment = f"{RESULT} {declarations} void main() {{ result = {colour}; }}"
    return step(gpu.pipeline(COVER_VERTEX, fragment, uniforms), *calls, ("draw", 3))


def sample(gpu, view, at, kind="sampler2D", **sampler):
    bind = ("set_uniform", "Image", view, gpu.sampler(**sampler))
    return [shade(gpu, f"uniform {kind} Image;", f"texture(Image, {at})", {"Image": SAMPLER}, bind)]


def instances(gpu, *arguments):
    vertex = f"""layout(location = 0) flat out vec4 color;
        void main() {{ {COVER} color = vec4(gl_InstanceIndex % 2); }}"""
    return [step(gpu.pipeline(vertex, PAINT_FRAGMENT), ("draw", 3, *arguments))]


def indices(gpu, *, offset=0, base=0):
    buffer = gpu.buffer(np.arange(12, dtype=np.uint16))
    return [
        paint(
            gpu,
            TWO_COLOURS,
            ("set_index_buffer", buffer.slice(start), IndexType.SHORT),
            ("draw_indexed", 6, 1, 0, base_vertex),
        )
        for start, base_vertex in [(0, 0), (offset, base)]
    ]


def rebound_indices(gpu):
    first, second = indices(gpu, offset=12)
    return [first[:-1] + second]


def records(gpu, count):
    commands = np.array([[6, 1, 0, 0]] * (count - 1) + [[6, 1, 6, 0], [0, 0, 0, 0]], np.uint32)
    return [paint(gpu, TWO_COLOURS, ("draw_indirect", gpu.buffer(commands), count))]


def moved_block(gpu, offset, blocks_before=0):
    values = np.zeros(offset // 4 + 4, np.float32)
    values[-4:] = 1
    buffer, names = gpu.buffer(values), [f"Unused{number}" for number in range(blocks_before)]
    uniforms, first = dict.fromkeys([*names, "Tint"], BLOCK), ("set_uniform", "Tint", buffer.slice(0, 16))
    return [
        shade(gpu, "uniform Tint { vec4 tint; };", "tint", uniforms, first),
        [("set_uniform", "Tint", buffer.slice(offset, 16)), ("draw", 3)],
    ]


def written(gpu):
    gpu.encoder.write_to_buffer(buffer := gpu.buffer(TWO_COLOURS.nbytes), TWO_COLOURS)
    return [paint(gpu, buffer)]


def written_late(gpu):
    gpu.encoder.write_to_buffer(buffer := gpu.buffer(2 << 20), np.resize(TWO_COLOURS, (2 << 20) // 16))
    return [paint(gpu, buffer.slice(96 << 14))]


def mapped(gpu):
    buffer = gpu.buffer(TWO_COLOURS.nbytes, BufferUsage.VERTEX | BufferUsage.MAP_WRITE)
    with buffer.map() as view:
        view.write(0, TWO_COLOURS)
    return [paint(gpu, buffer)]


def odd_rows(gpu):
    gpu.encoder.write_to_texture(texture := gpu.target(GpuFormat.R8_UNORM), NOISE[0, ..., :1].copy())
    return sample(gpu, texture, "gl_FragCoord.xy / vec2(13, 7)")


def top_face(gpu):
    cube = gpu.texture(np.zeros((6, 1, 1, 4), np.uint8))
    gpu.encoder.write_to_texture(cube, bytes(RED), face=2)
    return sample(gpu, cube, "vec3(0, 1, 0)", "samplerCube")


def middle_level(gpu):
    texture = gpu.texture([np.full((4 >> level, 4 >> level, 4), 80 * level, np.uint8) for level in range(3)])
    return sample(
        gpu, gpu.own(gpu.device.create_texture_view(texture, 1, 1)), "gl_FragCoord.xy", mipmaps=True
    )


def equal_depth(gpu, **second):
    return [
        paint(gpu, TWO_COLOURS, ("draw", 6, 1, first), depth_stencil=DepthStencilState(**state))
        for first, state in [(0, {}), (6, second)]
    ]


def blended(gpu, **target):
    return [paint(gpu, triangles((WHOLE, (9, 9, 9, 128))), color_targets=[ColorTargetState(**target)])]


def shadow(gpu):
    gpu.encoder.clear_depth_texture(depth := gpu.target(GpuFormat.D32_FLOAT), 0.5)
    bind = ("set_uniform", "Image", depth, gpu.sampler(compare=CompareOp.LESS_THAN))
    return [
        shade(
            gpu,
            "uniform sampler2DShadow Image;",
            "vec4(texture(Image, vec3(0.25)))",
            {"Image": SAMPLER},
            bind,
        )
    ]


def counted_past_255(gpu):
    """The second draw spoils the stencil, which cannot be read, and the third shows it."""
    faces = [
        StencilFace(on_pass=StencilOp.REPLACE),
        StencilFace(on_pass=StencilOp.INCREMENT_CLAMP),
        StencilFace(CompareOp.EQUAL),
    ]
    return [
        paint(
            gpu,
            triangles((WHOLE, colour)),
            ("set_stencil_reference", 255),
            ("draw", 6),
            depth_stencil=DepthStencilState(stencil=StencilState(face)),
        )
        for face, colour in zip(faces, (RED, RED, GREEN), strict=True)
    ]


def bundled(gpu, steps):
    bundle = gpu.device.create_draw_bundle("props", lambda recording: make(recording, steps))
    return [[("execute_bundle", gpu.own(bundle))]]


# Each gives draws of which the last, and no earlier one, is wrong under that fault.
PROGRAMS = {
    "FlippedY": lambda gpu: [paint(gpu, triangles((LOW, RED)))],
    "WrongWinding": lambda gpu: [paint(gpu, TWO_COLOURS)],
    "NoCulling": lambda gpu: [paint(gpu, TWO_COLOURS), paint(gpu, TWO_COLOURS[::-1].copy())],
    "ScissorFromTheTop": lambda gpu: [paint(gpu, TWO_COLOURS, ("enable_scissor", *HIGH), ("draw", 6))],
    "DepthFromMinusOne": lambda gpu: equal_depth(gpu)[:1],
    "EqualDepthFails": equal_depth,
    "DepthBiasIgnored": lambda gpu: equal_depth(gpu, bias_constant=-8),
    "WriteMaskIgnored": lambda gpu: blended(gpu, write_mask=ColorWrite.RED),
    "AlphaBlendsAsColour": lambda gpu: blended(gpu, blend=BlendFunction.TRANSLUCENT),
    "BaseVertexIgnored": lambda gpu: indices(gpu, base=6),
    "IndexOffsetIgnored": lambda gpu: indices(gpu, offset=12),
    "IndicesCachedByBufferAlone": rebound_indices,
    "FirstInstanceIgnored": lambda gpu: instances(gpu, 1, 0, 1),
    "InstanceCountHas16Bits": lambda gpu: instances(gpu, 0x10000),
    "IndirectStrideIs20": lambda gpu: records(gpu, 2),
    "IndirectCountHas8Bits": lambda gpu: records(gpu, 256),
    "StaleUniforms": lambda gpu: moved_block(gpu, 256),
    "UniformOffsetHas16Bits": lambda gpu: moved_block(gpu, 0x10000),
    "LateBlocksNeverMove": lambda gpu: moved_block(gpu, 256, blocks_before=16),
    "LargeWritesCut": written_late,
    "MappingNeverFlushed": mapped,
    "RowsPaddedToFourBytes": odd_rows,
    "CubeFacesSwapped": top_face,
    "ViewsIgnoreTheirLastLevel": middle_level,
    "RepeatClamps": lambda gpu: sample(
        gpu, gpu.texture(NOISE[0]), "vec2(0.1, 1.1)", address_v=AddressMode.REPEAT
    ),
    "SrgbStoredAsLinear": lambda gpu: sample(gpu, gpu.texture(NOISE[0], GpuFormat.RGBA8_SRGB), "vec2(0.1)"),
    "MirrorRepeats": lambda gpu: sample(
        gpu, gpu.texture(NOISE[0]), "vec2(0.1, 1.1)", address_v=AddressMode.MIRRORED_REPEAT
    ),
    "ArrayLayersReversed": lambda gpu: sample(
        gpu, gpu.shaped(data=NOISE[:2], layers=2), "vec3(0.1)", "sampler2DArray"
    ),
    "ThirdAxisAlwaysClamps": lambda gpu: sample(
        gpu, gpu.shaped(data=NOISE[:2], depth=2), "vec3(1.1)", "sampler3D", address_w=AddressMode.REPEAT
    ),
    "ViewsAreOfTheFirstLayer": lambda gpu: sample(
        gpu, gpu.view(gpu.shaped(data=NOISE[:2], layers=2), layer=1), "vec2(0.1)"
    ),
    "ShadowsCompareBackwards": shadow,
    "StencilIncrementsAlwaysWrap": counted_past_255,
    "ViewportFromTheTop": lambda gpu: [paint(gpu, TWO_COLOURS, ("set_viewport", *HIGH), ("draw", 6))],
    "BundlesNeverMoveABlock": lambda gpu: bundled(gpu, moved_block(gpu, 256)),
    "MinificationUnfiltered": lambda gpu: sample(
        gpu, gpu.texture(NOISE[0]), "gl_FragCoord.xy / 5.0", min_filter=FilterMode.LINEAR
    ),
    "WireframeNotCulled": lambda gpu: [
        paint(gpu, TWO_COLOURS[::-1].copy(), polygon_mode=PolygonMode.WIREFRAME)
    ],
}


def bystander(gpu):
    """Draws the first column, in a way that no fault changes."""
    corner = "vec2(gl_VertexIndex == 1, gl_VertexIndex == 2) * vec2(2, 1000) - vec2(0, 400)"
    vertex = f"{TO_CLIP} void main() {{ gl_Position = to_clip({corner}, 0.5); }}"
    return step(
        gpu.pipeline(vertex, f"{RESULT} void main() {{ result = vec4(1); }}", cull=False), ("draw", 3)
    )


def make(render_pass, steps):
    for calls in steps:
        for name, *arguments in calls:
            getattr(render_pass, name)(*arguments)


def divergence_of(fault, program, before=2, samples=1):
    faulty = getattr(faulty_backends, fault)() if isinstance(fault, str) else fault
    backend = LockstepBackend("opengl", faulty, artifacts=None)
    with pearl.create_device(backend) as device, Harness(device, backend) as gpu:
        suspects, innocent = program(gpu), bystander(gpu)
        formats = GpuFormat.RGBA8_UNORM, GpuFormat.D32_FLOAT_S8_UINT
        color, depth = (gpu.shaped(each, TextureUsage.RENDER_ATTACHMENT, samples=samples) for each in formats)
        try:
            # Nothing is cleared, so each second run needs the attachments put back.
            with gpu.encoder.render_pass("subject", color, depth) as render_pass:
                make(render_pass, [innocent] * before + suspects + [innocent] * 3)
        except DivergenceError as error:
            return error.divergence, before + len(suspects)
    return None, None


@pytest.mark.parametrize("fault", PROGRAMS)
def test_the_draw_that_a_fault_spoils_is_named(fault):
    found, culprit = divergence_of(fault, PROGRAMS[fault])
    assert (found.pass_label, found.draw, found.draw_count) == ("subject", culprit, culprit + 3)


@pytest.mark.extended
@pytest.mark.parametrize("fault", PROGRAMS)
def test_without_the_fault_there_is_nothing_to_name(fault):
    assert divergence_of("Faultless", PROGRAMS[fault]) == (None, None)


@pytest.mark.parametrize("before", [0, 63, 333])
def test_one_draw_is_found_among_many(before):
    found, _ = divergence_of("StaleUniforms", PROGRAMS["StaleUniforms"], before)
    assert found.draw == before + 2


def test_a_wrong_draw_is_found_though_a_later_one_covers_it():
    def program(gpu):
        wrong = paint(gpu, triangles((HIGH, GREEN)))
        return [wrong, *[paint(gpu, TWO_COLOURS)] * 8, wrong]

    assert divergence_of("FlippedY", program)[0].draw == 3


def test_writes_that_come_late_are_found_in_their_pass():
    """Reading the attachment back lets the writes through, so the pass is right when it is run again."""
    found, _ = divergence_of("WritesReordered", written)
    assert (found.pass_label, found.draw) == ("subject", None)
    assert "agreed when it was run again" in str(found)


def test_the_draw_is_named_in_a_multisampled_pass():
    assert divergence_of("EqualDepthFails", equal_depth, samples=4)[0].draw == 4


def test_the_draw_inside_a_bundle_is_named():
    class StaleInBundlesToo(faulty_backends.StaleUniforms):
        def execute_bundle(self, good, bundle):
            bundle.replay(faulty_backends.Forwarding(good, self))

    def program(gpu):
        return bundled(gpu, [bystander(gpu), *moved_block(gpu, 256), bystander(gpu)])

    found, _ = divergence_of(StaleInBundlesToo(), program)
    assert (found.draw, found.pipeline) == (3, "case pipeline")
    assert found.call.endswith('draw 3 of the bundle "props"')
    assert found.state["Tint"] == 'buffer="case buffer", offset=256, size=16'
