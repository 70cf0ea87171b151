"""Uniform blocks and texel buffers: layout, slices, rebinding, and declarations that go unused."""

import struct

import numpy as np
import pytest

from pearl.api import BlendFunction, ColorTargetState, GpuFormat, IndexType
from pearl.conformance import Harness
from pearl.conformance.drawing import (
    BLOCK,
    BLUE,
    COVER,
    COVER_VERTEX,
    GREEN,
    HIGH,
    LOW,
    MIDDLE,
    PAINT_FRAGMENT,
    PATCHES,
    RED,
    SAMPLER,
    WHOLE,
    as_shader_reads,
    cover,
    cover_pipeline,
    glsl_prefix,
    noise,
    paint_pipeline,
    picture,
    tint,
    tint_pipeline,
    triangles,
    widest,
)
from pearl.conformance.harness import HEIGHT, WIDTH
from pearl.frontend.shaders.checks import MAX_UNIFORMS_OF_A_STAGE
from pearl.toolkit import UniformRing

FLOATS = GpuFormat.RGBA32_FLOAT
MOST_BLOCKS = MAX_UNIFORMS_OF_A_STAGE[BLOCK]
TINT = "layout(std140) uniform Tint { vec4 tint; };"


@pytest.mark.parametrize(
    ("members", "expression", "words"),
    [
        ("float a; vec2 b; float c;", "vec4(a, b, c)", (0, 2, 3, 4)),
        ("float a; vec3 b; float c;", "vec4(b, c)", (4, 5, 6, 7)),
        ("float a[3]; float b;", "vec4(a[0], a[1], a[2], b)", (0, 4, 8, 12)),
        ("vec2 a; mat3 b;", "vec4(b[1], b[2][0])", (8, 9, 10, 12)),
        ("mat2 a;", "vec4(a[0], a[1])", (0, 1, 4, 5)),
        ("mat4 a;", "a * vec4(0, 0, 1, 0)", (8, 9, 10, 11)),
        ("Pair a[2]; float b;", "vec4(a[0].y, a[1].x, b)", (2, 3, 4, 8)),
    ],
    ids=["vec2", "vec3", "array", "mat3", "mat2", "mat4", "struct"],
)
def test_blocks_are_std140(gpu: Harness, members: str, expression: str, words: tuple[int, ...]) -> None:
    target = gpu.target(FLOATS)
    declarations = f"struct Pair {{ float x; vec2 y; }}; layout(std140) uniform Block {{ {members} }};"
    pipeline = cover_pipeline(gpu, expression, declarations, {"Block": BLOCK}, FLOATS)
    cover(gpu, target, pipeline, Block=gpu.buffer(np.arange(32, dtype=np.float32)))
    gpu.expect(target, words)


def test_a_named_block_holds_integers(gpu: Harness) -> None:
    target = gpu.target(GpuFormat.RGBA32_SINT)
    declaration = "layout(std140) uniform Block { ivec3 cell; bool on; } block;"
    pipeline = cover_pipeline(
        gpu, "ivec4(block.cell, block.on)", declaration, {"Block": BLOCK}, target.format
    )
    cover(gpu, target, pipeline, Block=gpu.buffer(struct.pack("<4i", -30_000_001, 2, 2**31 - 1, 1)))
    gpu.expect(target, (-30_000_001, 2, 2**31 - 1, 1))


def test_a_block_of_the_declared_size_is_read_to_its_end(gpu: Harness) -> None:
    count = min(gpu.device.info.limits.max_uniform_buffer_size, 1 << 16) // 16
    target, values = gpu.target(FLOATS), noise(FLOATS, count)
    declaration = f"layout(std140) uniform Block {{ vec4 values[{count}]; }};"
    pipeline = cover_pipeline(
        gpu, f"values[{count - WIDTH} + texel.x]", declaration, {"Block": BLOCK}, FLOATS
    )
    cover(gpu, target, pipeline, Block=gpu.buffer(values))
    gpu.expect(target, values[-WIDTH:])


@pytest.mark.parametrize("source", ["slices", "buffers", "transient"])
def test_each_draw_sees_its_own_block(gpu: Harness, source: str) -> None:
    target, step = gpu.target(), max(16, gpu.device.info.limits.min_uniform_offset_alignment)
    shared = gpu.buffer(b"".join(tint(color).tobytes().ljust(step, b"\0") for _, color in PATCHES))
    with gpu.encoder.render_pass("blocks", target) as render_pass:
        render_pass.set_pipeline(tint_pipeline(gpu))
        for number in 1, 2, 0:
            rect, color = PATCHES[number]
            if source == "slices":
                render_pass.set_uniform("Tint", shared.slice(number * step, 16))
            elif source == "buffers":
                render_pass.set_uniform("Tint", gpu.buffer(tint(color)))
            else:
                render_pass.set_uniform("Tint", gpu.encoder.transient_memory.upload(tint(color)))
            render_pass.enable_scissor(*rect)
            render_pass.draw(3)
    gpu.expect(target, picture(*PATCHES))


def test_a_ring_keeps_each_frames_blocks_while_it_grows_and_turns(gpu: Harness) -> None:
    ring, pipeline = gpu.own(UniformRing(gpu.device, size=256)), tint_pipeline(gpu)
    target, colors = gpu.target(), noise(GpuFormat.RGBA8_UNORM, HEIGHT, WIDTH)
    for row in range(HEIGHT):
        with gpu.encoder.render_pass("row", target) as render_pass:
            render_pass.set_pipeline(pipeline)
            for column in range(WIDTH):
                render_pass.set_uniform("Tint", ring.write(tint(colors[row, column])))
                render_pass.enable_scissor(column, row, 1, 1)
                render_pass.draw(3)
        ring.end_frame()
        gpu.encoder.submit()
    gpu.expect(target, colors)


def test_uniforms_outlive_a_change_of_pipeline_and_of_binding(gpu: Harness) -> None:
    target = gpu.target()
    declarations = TINT + "layout(std140) uniform Other { vec4 other; };"
    second = cover_pipeline(gpu, "vec4(tint.rg, other.ba)", declarations, {"Other": BLOCK, "Tint": BLOCK})
    with gpu.encoder.render_pass("pipelines", target) as render_pass:
        render_pass.set_uniform("Tint", gpu.buffer(tint(RED)))
        render_pass.set_uniform("Other", gpu.buffer(tint(BLUE)))
        for rect, pipeline in (LOW, tint_pipeline(gpu)), (HIGH, second):
            render_pass.set_pipeline(pipeline)
            render_pass.enable_scissor(*rect)
            render_pass.draw(3)
    gpu.expect(target, picture((LOW, RED), (HIGH, RED[:2] + BLUE[2:])))


def test_one_of_eight_blocks_moves_between_draws(gpu: Harness) -> None:
    target, memory = gpu.target(GpuFormat.R32_UINT), gpu.encoder.transient_memory
    declarations = "".join(f"layout(std140) uniform Block{n} {{ uvec4 digit{n}; }};" for n in range(8))
    expression = " + ".join(f"digit{n} * {10**n}u" for n in range(8))
    pipeline = cover_pipeline(
        gpu, expression, declarations, {f"Block{n}": BLOCK for n in range(8)}, target.format
    )
    with gpu.encoder.render_pass("eight", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        for n in range(8):
            render_pass.set_uniform(f"Block{n}", memory.upload(np.full(4, n + 1, np.uint32)))
        render_pass.draw(3)
        render_pass.set_uniform("Block5", memory.upload(np.full(4, 9, np.uint32)))
        render_pass.enable_scissor(*LOW)
        render_pass.draw(3)
    gpu.expect(target, picture((LOW, [87954321]), background=[87654321]))


def test_both_stages_read_one_block(gpu: Harness) -> None:
    vertex = f"{TINT} layout(location = 0) flat out vec4 color; void main() {{ {COVER} color = tint; }}"
    fragment = TINT + PAINT_FRAGMENT.replace("= color", "= vec4(color.rg, tint.ba)")
    target = gpu.target()
    cover(gpu, target, gpu.pipeline(vertex, fragment, {"Tint": BLOCK}), Tint=gpu.buffer(tint(GREEN)))
    gpu.expect(target, GREEN)


@pytest.mark.parametrize("declared", [True, False], ids=["declared", "in the layout alone"])
def test_unused_blocks_and_samplers_are_harmless(gpu: Harness, declared: bool) -> None:
    target = gpu.target()
    unused = "layout(std140) uniform Spare { vec4 spare; }; uniform sampler2D Idle;" if declared else ""
    pipeline = cover_pipeline(gpu, "tint", unused + TINT, {"Spare": BLOCK, "Idle": SAMPLER, "Tint": BLOCK})
    idle = gpu.target(), gpu.sampler()
    cover(gpu, target, pipeline, Spare=gpu.buffer(tint(RED)), Idle=idle, Tint=gpu.buffer(tint(GREEN)))
    gpu.expect(target, GREEN)


def test_defines_choose_the_same_branches(gpu: Harness) -> None:
    fragment = """layout(location = 0) out vec4 result;
    void main() {
        result = vec4(LEVEL / 255.0, 0, 0, 0);
    #if defined(FLAG) && !defined(OFF)
        result.g = 1.0;
    #endif
    #ifdef RENDERPEARL_DEPTH_IS_ZERO_TO_ONE
        result.b = 1.0;
    #endif
    #ifdef VULKAN
        result.a = 1.0;
    #endif
    }"""
    target = gpu.target()
    cover(
        gpu, target, gpu.pipeline(COVER_VERTEX, fragment, defines={"LEVEL": 77, "FLAG": True, "OFF": False})
    )
    gpu.expect(target, (77, 255, 255, 255))


@pytest.mark.parametrize(
    "format",
    [
        each
        for each in GpuFormat
        if each.is_texture_format and not (each.is_depth or each.feature) and each.kind != "SNORM"
    ],
    ids=lambda each: each.name,
)
def test_a_texel_buffer_of_every_format(gpu: Harness, format: GpuFormat) -> None:
    target, elements = gpu.target(widest(format), (16, 1)), noise(format, 16)
    declaration = f"uniform {glsl_prefix(format)}samplerBuffer Table;"
    pipeline = cover_pipeline(
        gpu, "texelFetch(Table, texel.x)", declaration, {"Table": format}, target.format
    )
    cover(gpu, target, pipeline, Table=gpu.buffer(elements))
    gpu.expect(target, as_shader_reads(elements, format), 1e-4)


def test_a_texel_buffer_slice_has_its_own_start_and_length(gpu: Harness) -> None:
    vertex = f"""uniform isamplerBuffer Table;
    layout(location = 0) flat out vec4 color;
    void main() {{
        {COVER}
        color = vec4(texelFetch(Table, 0).r, texelFetch(Table, 2).r, textureSize(Table), 0) / 255;
    }}"""
    target, step = gpu.target(), gpu.device.info.limits.min_uniform_offset_alignment
    buffer = gpu.buffer(bytes(step) + np.array([11, 22, 33, 44], np.int32).tobytes())
    pipeline = gpu.pipeline(vertex, PAINT_FRAGMENT, {"Table": GpuFormat.R32_SINT})
    cover(gpu, target, pipeline, Table=buffer.slice(step, 12))
    gpu.expect(target, (11, 33, 3, 0))


def test_a_texel_buffer_sees_writes_in_call_order(gpu: Harness) -> None:
    table, targets = gpu.buffer(4), {RED: gpu.target(), GREEN: gpu.target()}
    uniforms = {"Table": GpuFormat.RGBA8_UNORM}
    pipeline = cover_pipeline(gpu, "texelFetch(Table, 0)", "uniform samplerBuffer Table;", uniforms)
    for color, target in targets.items():
        gpu.encoder.write_to_buffer(table, bytes(color))
        cover(gpu, target, pipeline, Table=table)
    for color, target in targets.items():
        gpu.expect(target, color)


def test_a_texel_buffer_changes_between_draws(gpu: Harness) -> None:
    target, uniforms = gpu.target(), {"Table": GpuFormat.RGBA8_UNORM}
    pipeline = cover_pipeline(gpu, "texelFetch(Table, 0)", "uniform samplerBuffer Table;", uniforms)
    with gpu.encoder.render_pass("tables", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        for rect, color in PATCHES:
            render_pass.set_uniform("Table", gpu.encoder.transient_memory.upload(bytes(color)))
            render_pass.enable_scissor(*rect)
            render_pass.draw(3)
    gpu.expect(target, picture(*PATCHES))


def test_a_shaders_own_sets_and_bindings_are_passed_over(gpu: Harness) -> None:
    declarations = """layout(set = 2, std140, binding = 5) uniform Tint { vec4 tint; };
    layout(binding = 5) uniform sampler2D Image;"""
    target, uniforms = gpu.target(), {"Tint": BLOCK, "Image": SAMPLER}
    pipeline = cover_pipeline(gpu, "vec4(tint.rg, texture(Image, vec2(0)).ba)", declarations, uniforms)
    image = gpu.texture(np.array([[BLUE]], np.uint8)), gpu.sampler()
    cover(gpu, target, pipeline, Tint=gpu.buffer(tint(RED)), Image=image)
    gpu.expect(target, RED[:2] + BLUE[2:])


@pytest.mark.parametrize("moved", [0, 2 * MOST_BLOCKS - 1], ids=["first", "last"])
def test_one_block_moves_when_both_stages_have_all_they_may(gpu: Harness, moved: int) -> None:
    """That is more than some drivers can bind at dynamic offsets."""

    def stage(numbers: range) -> tuple[str, str]:
        blocks = "".join(f"uniform Block{n} {{ float value{n}; }};" for n in numbers)
        return blocks, " + ".join(f"value{n}" for n in numbers)

    count, target, memory = 2 * MOST_BLOCKS, gpu.target(GpuFormat.R32_FLOAT), gpu.encoder.transient_memory
    (early, early_sum), (late, late_sum) = stage(range(MOST_BLOCKS)), stage(range(MOST_BLOCKS, count))
    pipeline = gpu.pipeline(
        f"{early} layout(location = 0) flat out vec4 color; void main() {{ {COVER} color = vec4({early_sum}); }}",
        late + PAINT_FRAGMENT.replace("= color", f"= color + {late_sum}"),
        {f"Block{n}": BLOCK for n in range(count)},
        color_targets=[ColorTargetState(target.format)],
    )
    with gpu.encoder.render_pass("many blocks", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        for n in range(count):
            render_pass.set_uniform(f"Block{n}", memory.upload(np.full(4, 2**n, np.float32)))
        render_pass.draw(3)
        render_pass.set_uniform(f"Block{moved}", memory.upload(np.zeros(4, np.float32)))
        render_pass.enable_scissor(*LOW)
        render_pass.draw(3)
    gpu.expect(target, picture((LOW, [2**count - 1 - 2**moved]), background=[2**count - 1]))


def test_a_block_that_moved_is_bound_back_after_a_change_of_pipeline(gpu: Harness) -> None:
    target, pipelines = gpu.target(), (tint_pipeline(gpu), tint_pipeline(gpu, cull=False))
    red, green = (gpu.encoder.transient_memory.upload(tint(color)) for color in (RED, GREEN))
    steps = (0, red, WHOLE), (0, green, WHOLE), (1, red, LOW), (0, red, HIGH), (0, red, MIDDLE)
    with gpu.encoder.render_pass("back", target) as render_pass:
        for number, block, rect in steps:
            render_pass.set_uniform("Tint", block)
            render_pass.set_pipeline(pipelines[number])
            render_pass.enable_scissor(*rect)
            render_pass.draw(3)
    gpu.expect(target, picture((LOW, RED), (HIGH, RED), (MIDDLE, RED), background=GREEN))


def test_a_long_run_of_slices_survives_other_changes_of_state(gpu: Harness) -> None:
    step = gpu.device.info.limits.min_uniform_offset_alignment
    values = np.zeros((4, step // 4), np.float32)
    values[:, :4] = np.eye(4) / 255
    slices = gpu.buffer(values).slice().split(16, step)
    targets, target = [ColorTargetState(blend=BlendFunction.ADDITIVE)], gpu.target()
    with gpu.encoder.render_pass("run", target) as render_pass:
        for pipeline in tint_pipeline(gpu, color_targets=targets), tint_pipeline(gpu, color_targets=targets):
            render_pass.set_pipeline(pipeline)
            for channel in 1, 2, 3, 3, 0, 3, 2, 3, 2, 1:
                render_pass.set_uniform("Tint", slices[channel])
                render_pass.draw(3)
            render_pass.set_uniform("Tint", slices[2])
    gpu.expect(target, (2, 4, 6, 8))


@pytest.mark.parametrize("blocks", [2, 12])
def test_hundreds_of_draws_of_every_kind_keep_their_order_and_their_slices(gpu: Harness, blocks: int) -> None:
    """Each draw adds the first and the last block to one rectangle. A backend may have room to move only some."""
    step = gpu.device.info.limits.min_uniform_offset_alignment
    values = np.zeros((4, step // 4), np.float32)
    values[:, :4] = np.eye(4) / 255
    slices = gpu.buffer(values).slice().split(16, step)
    names = [f"Block{n}" for n in range(blocks)]
    declarations = "".join(f"layout(std140) uniform {name} {{ vec4 of{name}; }};" for name in names)
    fragment = f"""{declarations}
    layout(location = 0) out vec4 result;
    void main() {{ result = {" + ".join(f"of{name}" for name in names)}; }}"""
    uniforms, targets = dict.fromkeys(names, BLOCK), [ColorTargetState(blend=BlendFunction.ADDITIVE)]
    pipeline = paint_pipeline(gpu, fragment, uniforms=uniforms, color_targets=targets)
    indices = gpu.buffer(np.array([0, 0, *range(12)], np.uint16)).slice(4)
    random, sums, target = np.random.default_rng(0), np.zeros((len(PATCHES), 4)), gpu.target()
    with gpu.encoder.render_pass("hundreds", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        render_pass.set_vertex_buffer(0, gpu.buffer(triangles(*PATCHES)))
        render_pass.set_index_buffer(indices, IndexType.SHORT)
        for name in names[1:-1]:
            render_pass.set_uniform(name, gpu.buffer(16))
        channels = {names[0]: 0, names[-1]: 0}
        for number, (patch, channel, way) in enumerate(random.integers(0, (3, 4, 4), (400, 3)).tolist()):
            channels[names[way // 2 - 1]] = channel
            for name in [names[way // 2 - 1]] if number else channels:
                render_pass.set_uniform(name, slices[channels[name]])
            instances = 2 if number in (150, 300) else 1
            if way % 2:
                render_pass.draw(6, instances, 6 * patch)
            else:
                render_pass.draw_indexed(6, instances, 6 * (patch % 2), 12 * (patch // 2))
            np.add.at(sums[patch], list(channels.values()), instances)
    gpu.expect(
        target, picture(*((rect, total) for (rect, _), total in zip(PATCHES, sums.tolist(), strict=True)))
    )
