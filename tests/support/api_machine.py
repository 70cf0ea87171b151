"""Any sequence of API calls, right or wrong, on a strict device: `python -m tests.support.api_machine BACKEND
RUNS`.

A call may succeed or raise one of Pearl's errors. Anything else fails, and so does a complaint from the
driver. Most arguments are plausible, so that runs get as far as drawing; a few are wild. It prints how often
each call was carried out.
"""

import json
import math
import sys
from collections import Counter

import numpy as np
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import pearl
from pearl.api import (
    AddressMode,
    BindGroupLayout,
    BlendFactor,
    BlendFunction,
    BlendOp,
    BufferUsage,
    ColorAttachment,
    ColorTargetState,
    ColorWrite,
    CompareOp,
    DepthAttachment,
    DepthStencilState,
    FilterMode,
    Glsl,
    GpuBufferSlice,
    GpuFormat,
    IndexedDraw,
    IndexType,
    PearlError,
    PolygonMode,
    PrimitiveTopology,
    Rect,
    RenderPassDescriptor,
    RenderPipeline,
    TextureUsage,
    UniformType,
    VertexFormat,
)
from pearl.frontend.shaders import ScalarKind

WILD_SHARE = 0.025
WILD = (
    None,
    -1,
    0,
    1,
    3,
    2**31,
    2**64,
    -(2**40),
    0.5,
    math.nan,
    math.inf,
    True,
    "",
    "é\0\ud800",
    b"x",
    (),
    [0, 0],
)
ANY_BUFFER = ~(BufferUsage.MAP_WRITE | BufferUsage.MAP_READ)
ANY_TEXTURE = ~TextureUsage.CUBEMAP_COMPATIBLE
TEXTURE_FORMATS = [format for format in GpuFormat if format.is_texture_format]
COLOR_FORMATS = [format for format in GpuFormat if format.is_renderable and not format.is_depth]
SIZES = ((1, 1), (7, 5), (64, 3))
PREFIXES = {ScalarKind.FLOAT: "", ScalarKind.SINT: "i", ScalarKind.UINT: "u"}

# Both vertex buffers are read, so their sizes bound every draw and none is endless.
VERTEX_BINDINGS = (
    VertexFormat.of(Position=GpuFormat.RG8_SNORM),
    VertexFormat.of(per_instance=True, Shift=GpuFormat.R16_SINT),
)
VERTEX = Glsl("""
layout(location = 0) in vec2 Position;
layout(location = 3) in int Shift;
uniform Block { vec4 scale; };
uniform isamplerBuffer Texels;
void main() { gl_Position = vec4(Position * 40.0 + scale.xy - 1.0, texelFetch(Texels, Shift).x, 1.0); }""")
LAYOUT = BindGroupLayout.of(
    Block=UniformType.UNIFORM_BUFFER, Texels=GpuFormat.R8_SINT, Sampler=UniformType.COMBINED_IMAGE_SAMPLER
)
chance = st.randoms(use_true_random=True)


def fragment_shader(formats, sampled):
    types = [ScalarKind.of(format).vector(4) for format in formats]
    outputs = "".join(f"layout(location = {n}) out {type} color{n};" for n, type in enumerate(types))
    writes = "".join(f"color{n} = {type}(texel);" for n, type in enumerate(types))
    sampler = f"uniform {PREFIXES[ScalarKind.of(sampled)]}sampler2D Sampler;"
    return Glsl(
        f"{outputs} {sampler} void main() {{ vec4 texel = vec4(texture(Sampler, vec2(0.3))); {writes} }}"
    )


class ApiMachine(RuleBasedStateMachine):
    def __init__(self, backend, done):
        super().__init__()
        self.device = pearl.create_device(backend, fallback=False, strict=True)
        self.encoder = self.device.create_command_encoder()
        self.done = done
        self.buffers, self.textures, self.views, self.samplers, self.pipelines = [], [], [], [], []
        self.mappings, self.fences, self.timers, self.bundles = [], [], [], []
        self.drawing = None

    def teardown(self):
        self.device.close()

    @invariant()
    def the_driver_has_no_complaint(self):
        assert self.device.debug_messages() == []

    def call(self, owner, name, *arguments, keep=None, **options):
        """Make a call, with a wild value in place of an argument now and then."""
        arguments = [self.spoilt(each) for each in arguments]
        options = {key: self.spoilt(each) for key, each in options.items()}
        try:
            result = getattr(owner, name)(*arguments, **options)
        except PearlError:
            return None
        except BaseException:
            note(f"{name}{arguments!a} {options!a}")
            raise
        self.done[name] += 1
        if keep is not None:
            keep.append(result)
        return result

    def spoilt(self, value):
        if self.random.random() > WILD_SHARE:
            return value
        return self.pick(WILD if self.random.random() < 0.6 else self.everything())

    def everything(self):
        return (
            self.buffers
            + self.textures
            + self.views
            + self.samplers
            + self.pipelines
            + self.fences
            + self.timers
        )

    def pick(self, choices):
        """One of the choices, most often a recent one."""
        choices = list(choices)
        return choices[-1 - int(len(choices) * self.random.random() ** 1.5)] if choices else None

    def small(self, most=8):
        return self.random.randint(0, most)

    def data(self, size):
        """Bytes that read as small numbers, whether as indices or as indirect records, but for a few."""
        words = [self.small(6) if self.random.random() < 0.98 else 2**32 - 1 for _ in range(size // 4 + 1)]
        return np.array(words, np.uint32).tobytes()[:size]

    def usual(self, resources):
        """One of the resources: an open one, but for now and then."""
        return self.pick(each for each in resources if not each.closed or self.random.random() < 0.05)

    def slice(self):
        if self.random.random() < 0.1:
            return self.unwritten()
        buffer = self.usual(self.buffers)
        if buffer is None or self.random.random() < 0.4:
            return buffer
        if buffer.size > 512 and self.random.random() < 0.6:
            offset = self.pick((4, 16, 32, 256))
            return buffer.slice(offset, self.pick((64, buffer.size - offset)))
        offset = self.pick((0, 0, 256, 256, 4, 2, 16, buffer.size))
        size = self.pick((0, 3, 20, 64, 64, buffer.size - offset, buffer.size - offset))
        return GpuBufferSlice(buffer, self.spoilt(offset), self.spoilt(size))

    def unwritten(self):
        """Part of a new buffer, which a driver may only now get round to zeroing."""
        buffer = self.call(self.device, "create_buffer", "b", ANY_BUFFER, 1024, keep=self.buffers)
        return buffer and buffer.slice(self.pick((1, 6, 2, 4, 0)), self.pick((7, 30, 512)))

    def rect(self, width, height):
        x, y = self.small(width - 1), self.small(height - 1)
        sides = (x, y, 1 + self.small(width - x - 1), 1 + self.small(height - y - 1))
        return self.pick((None, Rect(*map(self.spoilt, sides))))

    def place(self, texture):
        """Options that name part of a texture, and its size in bytes."""
        level = self.small(texture.mip_levels - 1)
        region = self.rect(*texture.mip_size(level))
        sides = (
            region[2:] if region and all(type(side) is int for side in region) else texture.mip_size(level)
        )
        size = min(max(sides[0] * sides[1] * texture.format.size, 0), 4096)
        return {"mip_level": level, "face": self.small(texture.layers - 1), "region": region}, size

    def color(self):
        return self.pick(
            (None, [self.spoilt(self.pick((0, 1, 1, 0.25, 200))) for _ in range(4)], (0, 1, 0, 1))
        )

    def new_texture(self, format, usage, size):
        levels = self.pick((1, max(size).bit_length()))
        faces = 6 if TextureUsage.CUBEMAP_COMPATIBLE in usage else 1
        data = self.pick((None, self.data(size[0] * size[1] * format.size * faces)))
        options = {"mip_levels": levels, "data": None if format.is_depth else data}
        return self.call(
            self.device, "create_texture", "t", usage, format, *size, keep=self.textures, **options
        )

    def new_pipeline(self, formats, depth, sampled):
        factors, ops = self.random.choices(list(BlendFactor), k=4), self.random.choices(list(BlendOp), k=2)
        blend = self.pick((None, BlendFunction(*factors, *ops)))
        masks = (ColorWrite(self.small(15)), ColorWrite.ALL)
        depth_state = DepthStencilState(
            self.pick(CompareOp), self.small(1) == 1, self.small(2), self.small(2)
        )
        pipeline = RenderPipeline(
            "p",
            VERTEX,
            fragment_shader(formats, sampled),
            VERTEX_BINDINGS,
            [LAYOUT],
            [
                ColorTargetState(each, None if each.is_integer else blend, self.pick(masks))
                for each in formats
            ],
            self.pick((None, depth_state)) if depth and formats else depth_state if depth else None,
            self.pick(
                [*PrimitiveTopology, *[PrimitiveTopology.TRIANGLES, PrimitiveTopology.TRIANGLE_STRIP] * 2]
            ),
            self.pick(reversed(PolygonMode)),
        )
        return self.call(self.device, "compile_pipeline", pipeline, keep=self.pipelines)

    @initialize(random=chance)
    def start(self, random):
        self.random = random
        self.create_resources(random)

    @rule(random=chance)
    def create_resources(self, random):
        self.random, device = random, self.device
        mapped = BufferUsage.MAP_WRITE | ANY_BUFFER & ~BufferUsage.COPY_DST
        usage = self.pick(
            (BufferUsage(self.small(1023)), mapped, ANY_BUFFER | BufferUsage.MAP_READ, ANY_BUFFER)
        )
        size = self.pick((1, 6, 20, 1022, 1024, 4096))
        self.call(device, "create_buffer", "b", usage, size, data=self.data(size), keep=self.buffers)
        usage = self.pick((TextureUsage(self.small(31)), ~TextureUsage(0), ANY_TEXTURE, ANY_TEXTURE))
        size = (4, 4) if TextureUsage.CUBEMAP_COMPATIBLE in usage else self.pick(SIZES)
        self.new_texture(self.pick([*GpuFormat, *TEXTURE_FORMATS]), usage, size)
        texture = self.pick(self.textures)
        self.call(
            device, "create_texture_view", texture, self.small(2), self.pick((None, 1)), keep=self.views
        )
        modes = [*random.choices(list(AddressMode), k=2), *random.choices(list(FilterMode), k=2)]
        options = {"mipmaps": self.small(1) == 1, "max_anisotropy": self.pick((4, 1, 1))}
        self.call(device, "create_sampler", *modes, keep=self.samplers, **options)

    @rule(random=chance)
    def use_layers_and_samples(self, random):
        self.maybe_end_pass(random)
        format, size = (
            self.pick((*TEXTURE_FORMATS, *[each for each in GpuFormat if each.feature] * 6)),
            self.pick(SIZES),
        )
        shape, count = self.pick(("layers", "depth")), self.pick((1, 2, 6))
        usage = ANY_TEXTURE if shape == "layers" else ANY_TEXTURE & ~TextureUsage.RENDER_ATTACHMENT
        make = self.device, "create_texture", "t"
        options = {shape: count, "mip_levels": self.pick((1, 2))}
        texture = self.call(*make, usage, format, *size, keep=self.textures, **options)
        view = self.call(
            self.device, "create_texture_view", texture, layer=self.small(count - 1), keep=self.views
        )
        self.call(self.encoder, "generate_mipmaps", self.pick((texture, self.pick(self.textures))))
        samples = self.call(
            *make, TextureUsage.RENDER_ATTACHMENT, format, *size, samples=4, keep=self.textures
        )
        if format.is_depth:
            attachments = None, self.pick((view, samples))
            options = {"clear_depth": self.pick((None, 0.5)), "clear_stencil": self.pick((None, 3))}
        else:
            attachments, options = (samples,), {"clear_color": self.color(), "resolve": view}
        if drawing := self.call(
            self.encoder, "render_pass", "p", *attachments, area=self.rect(*size), **options
        ):
            drawing.close()

    @rule(random=chance)
    def close_something(self, random):
        self.random = random
        if victim := self.pick(self.pick((self.everything(), self.mappings, self.buffers, self.textures))):
            self.call(victim, "close")

    @rule(random=chance)
    def use_a_mapping(self, random):
        self.random = random
        if buffer := self.pick(self.buffers):
            self.call(buffer, "map", self.small(), self.pick((None, 16)), keep=self.mappings)
        if mapping := self.pick(self.mappings):
            self.call(mapping, "write", self.small(), self.data(self.small(16)))
            self.call(mapping, "flush", self.small())
        memory = self.encoder.transient_memory
        scratch = self.call(memory, "upload", self.data(self.pick((0, 5, 512))), self.pick((None, 12)))
        if scratch and not self.small(3):
            self.buffers.append(scratch.buffer)
        self.call(memory, "allocate", self.small(64), keep=self.mappings)

    @rule(random=chance)
    def transfer(self, random):
        self.maybe_end_pass(random)
        self.call(self.device, "create_buffer", "b", ANY_BUFFER, 4096, keep=self.buffers)
        encoder = self.encoder
        self.call(encoder, "write_to_buffer", self.slice(), self.data(self.pick((0, 1, 6, 20, 64))))
        self.call(encoder, "copy_to_buffer", self.slice(), self.slice())
        for texture in random.choices(self.textures, k=2) if self.textures else ():
            place, size = self.place(texture)
            self.call(encoder, "write_to_texture", texture, self.data(size), **place)
            self.call(encoder, "copy_buffer_to_texture", self.slice(), texture, **self.place(texture)[0])
            self.call(encoder, "copy_texture_to_buffer", texture, self.slice(), **self.place(texture)[0])
            twin = self.pick(each for each in self.textures if each.format is texture.format)
            self.call(
                encoder,
                "copy_texture_to_texture",
                texture,
                twin,
                region=place["region"],
                to=(self.small(1), 0),
                source_mip_level=place["mip_level"],
                source_face=place["face"],
                destination_mip_level=self.small(1),
                destination_face=self.small(twin.layers - 1),
            )

    @rule(random=chance)
    def clear_and_read(self, random):
        self.maybe_end_pass(random)
        self.call(self.encoder, "read_buffer", self.slice())
        if texture := self.pick(self.textures):
            area = self.rect(texture.width, texture.height)
            self.call(
                self.encoder,
                "clear_color_texture",
                self.pick((self.usual(self.views), texture)),
                self.color(),
                area,
            )
            depth = self.usual(each for each in self.textures if each.format.is_depth) or texture
            depth_area = self.rect(depth.width, depth.height)
            self.call(self.encoder, "clear_depth_texture", depth, self.pick((2, 0, 0.5, 1)), depth_area)
            self.call(self.encoder, "read_texture", texture, **self.place(texture)[0])

    @rule(random=chance)
    def synchronise(self, random):
        self.maybe_end_pass(random)
        self.call(self.encoder, "create_fence", keep=self.fences)
        self.call(self.encoder, "begin_timer", "timer", keep=self.timers)
        if fence := self.pick(self.fences):
            self.call(fence, "wait", self.pick((None, 0, 0.001)))
        if timer := self.pick(self.timers):
            self.call(timer, "end")
            self.call(self.pick(self.timers), "nanoseconds", wait=self.small(1) == 1)
        if self.small(1):
            self.call(self.encoder, "submit")

    @rule(random=chance)
    def change_debug_groups(self, random):
        self.random = random
        owner = self.pick((self.encoder, self.drawing or self.encoder))
        if self.small(1):
            self.call(owner, "push_debug_group", self.pick(("group", "g" * 5000)))
        else:
            self.call(owner, "pop_debug_group")

    def maybe_end_pass(self, random):
        self.random = random
        if self.drawing and random.random() < 0.9:
            self.call(self.drawing, "close")

    def begin_pass(self, colors, depth, size):
        descriptor = RenderPassDescriptor(
            "pass",
            [ColorAttachment(color, self.color()) for color in colors],
            depth and DepthAttachment(depth, self.pick((None, 0.0, 1.0))),
            self.rect(*size),
        )
        if drawing := self.call(self.encoder, "create_render_pass", descriptor):
            self.drawing = drawing

    @rule(random=chance)
    def begin_any_pass(self, random):
        self.maybe_end_pass(random)
        targets = self.textures + self.views
        self.begin_pass(
            [self.pick(targets) for _ in range(self.small(2))], self.pick((*targets, None)), SIZES[0]
        )

    @rule(random=chance)
    def begin_a_pass_ready_to_draw(self, random):
        self.maybe_end_pass(random)
        size, has_depth = self.pick(SIZES), self.small(1) == 1
        formats = random.choices(COLOR_FORMATS, k=self.pick((8, 0 if has_depth else 1, 2, 1)))
        sampled = self.pick((*TEXTURE_FORMATS, *[GpuFormat.D32_FLOAT] * 4))
        colors = [self.new_texture(format, ANY_TEXTURE, size) for format in formats]
        depth = self.new_texture(GpuFormat.D32_FLOAT, ANY_TEXTURE, size) if has_depth else None
        source = self.new_texture(sampled, ANY_TEXTURE, size)
        buffer = self.call(
            self.device, "create_buffer", "b", ANY_BUFFER, data=self.data(1024), keep=self.buffers
        )
        sampler = self.call(self.device, "create_sampler", keep=self.samplers)
        pipeline = self.new_pipeline(formats, has_depth, sampled)

        def draw_into(drawing):
            self.drawing = drawing
            self.call(drawing, "set_pipeline", pipeline)
            self.call(drawing, "set_uniform", "Sampler", source, sampler)
            for name, slot in (("Block", 0), ("Texels", 1)):
                self.call(drawing, "set_uniform", name, buffer)
                self.call(drawing, "set_vertex_buffer", slot, buffer)
            self.call(
                drawing, "set_index_buffer", self.pick((self.unwritten(), buffer)), self.pick(IndexType)
            )
            self.draw(random)

        bundle = self.call(self.device, "create_draw_bundle", "bundle", draw_into, keep=self.bundles)
        self.begin_pass([color for color in colors if color], depth, size)
        if self.drawing:
            self.call(self.drawing, "execute_bundle", bundle)
            draw_into(self.drawing)

    @precondition(lambda self: self.drawing)
    @rule(random=chance)
    def change_state_and_draw(self, random):
        self.random = random
        for _ in range(3):
            name, *arguments = random.choice(
                (
                    ("set_pipeline", self.pick(self.pipelines)),
                    ("set_uniform", random.choice(("Block", "Texels", "Sampler", "Other")), self.slice()),
                    (
                        "set_uniform",
                        "Sampler",
                        self.pick(self.views + self.textures),
                        self.pick(self.samplers),
                    ),
                    ("set_vertex_buffer", self.small(2), self.slice()),
                    ("set_index_buffer", self.slice(), self.pick(IndexType)),
                    (
                        "enable_scissor",
                        *self.pick(((0, 0, 1, 1), (0, 0, 0, 0), [self.small(4) for _ in range(4)])),
                    ),
                    ("disable_scissor",),
                    ("set_viewport", *[self.small(4) for _ in range(4)]),
                    ("set_stencil_reference", self.small(255)),
                    ("execute_bundle", self.pick(self.bundles)),
                )
            )
            self.call(self.drawing, name, *arguments)
            self.draw(random)

    @precondition(lambda self: self.drawing)
    @rule(random=chance)
    def draw(self, random):
        self.random, small = random, self.small
        runs = np.array([[small(), small(), small() - 1] for _ in range(small(3))], int).reshape(-1, 3)
        batch = [
            IndexedDraw(small(), small(), small(), self.pick((self.slice(), None))) for _ in range(small(2))
        ]
        for name, *arguments in (
            ("draw", self.pick((300, small())), small(2), small(), small(1)),
            ("draw_indexed", self.pick((600, small())), small(2), small(), small() - 1, small(1)),
            ("draw_multiple_indexed", batch),
            ("multi_draw", runs[:, :2]),
            ("multi_draw_indexed", runs),
            ("multi_draw_separate", *runs.T[:2]),
            ("multi_draw_indexed_separate", *runs.T),
            ("draw_indirect", self.slice(), small(3)),
            ("draw_indexed_indirect", self.slice(), small(3)),
        ):
            self.call(self.drawing, name, *arguments)


def main(backend, runs, seeded=True):
    done = Counter()
    options = settings(
        max_examples=runs,
        stateful_step_count=40,
        derandomize=seeded,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: ApiMachine(backend, done), settings=options)
    print(json.dumps(done))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), seeded="--unseeded" not in sys.argv)
