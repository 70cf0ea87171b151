"""What most cases draw with: flat rectangles on texel boundaries, whose picture is plain arithmetic."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pearl.api import (
    ColorTargetState,
    CompiledRenderPipeline,
    DrawBundle,
    GpuFormat,
    GpuTexture,
    Rect,
    RenderPass,
    UniformType,
    VertexFormat,
    ViewLike,
)
from pearl.conformance.harness import HEIGHT, WIDTH, Harness

Rgba: TypeAlias = tuple[int, int, int, int]
Patch: TypeAlias = tuple[Rect, Rgba]
Records: TypeAlias = NDArray[np.void]

BLOCK = UniformType.UNIFORM_BUFFER
SAMPLER = UniformType.COMBINED_IMAGE_SAMPLER

NOTHING = (0, 0, 0, 0)
RED = (200, 10, 20, 255)
GREEN = (30, 180, 40, 254)
BLUE = (50, 60, 220, 253)
WHITE = (255, 255, 255, 255)

WHOLE = Rect(0, 0, WIDTH, HEIGHT)
# Three rectangles that do not touch, of which none is a mirror image of itself or of another.
LOW = Rect(1, 0, 3, 2)
MIDDLE = Rect(5, 1, 2, 4)
HIGH = Rect(8, 4, 5, 3)
PATCHES = ((LOW, RED), (MIDDLE, GREEN), (HIGH, BLUE))

PAINT_FORMAT = VertexFormat.of(Position=GpuFormat.RGB32_FLOAT, Color=GpuFormat.RGBA8_UNORM)
TO_CLIP = f"""
vec4 to_clip(vec2 texel, float depth) {{
    return vec4(texel / vec2({WIDTH}, {HEIGHT}) * 2.0 - 1.0, depth, 1.0);
}}
"""
PAINT_VERTEX = f"""{TO_CLIP}
layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 0) flat out vec4 color;
void main() {{
    gl_Position = to_clip(Position.xy, Position.z);
    color = Color;
}}
"""
PAINT_FRAGMENT = """
layout(location = 0) flat in vec4 color;
layout(location = 0) out vec4 result;
void main() { result = color; }
"""
COVER = "gl_Position = vec4(gl_VertexIndex % 3 == 1 ? 3.0 : -1.0, gl_VertexIndex % 3 == 2 ? 3.0 : -1.0, 0.5, 1.0);"
COVER_VERTEX = f"void main() {{ {COVER} }}"


def unit(color: Sequence[int]) -> tuple[float, ...]:
    """A colour of bytes as a shader sees it."""
    return tuple(channel / 255 for channel in color)


def vertices(points: Sequence[Sequence[float]], colors: Rgba | Sequence[Rgba], depth: Any = 0.5) -> Records:
    """Records of `PAINT_FORMAT`, at positions measured in texels."""
    records = np.zeros(len(points), PAINT_FORMAT.dtype)
    records["Position"][:, :2], records["Position"][:, 2], records["Color"] = points, depth, colors
    return records


def corners(rect: Rect) -> list[tuple[int, int]]:
    """A rectangle's corners, counter-clockwise from its origin."""
    x, y, width, height = rect
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def quads(*patches: Patch, depth: Any = 0.5) -> Records:
    """Four vertices for each rectangle."""
    return np.concatenate([vertices(corners(rect), color, depth) for rect, color in patches])


def triangles(*patches: Patch, depth: Any = 0.5) -> Records:
    """Six vertices for each rectangle. `depth` is one for all, or one for each corner."""
    return quads(*patches, depth=depth).reshape(-1, 4)[:, [0, 1, 2, 2, 3, 0]].ravel()


def window(rect: Rect) -> tuple[slice, slice]:
    """The index of a rectangle in an array of texels."""
    return slice(rect.y, rect.y + rect.height), slice(rect.x, rect.x + rect.width)


def picture(*patches: tuple[Rect, Sequence[float]], background: Sequence[float] = NOTHING) -> NDArray[Any]:
    """What a default target holds once these rectangles are painted on it, in order."""
    texels = np.full((HEIGHT, WIDTH, len(background)), background, np.float64)
    for rect, color in patches:
        texels[window(rect)] = color
    return texels


def centres(width: int = WIDTH, height: int = HEIGHT) -> NDArray[Any]:
    """The x and y of each texel's centre, as [row, column, axis]."""
    return np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + 0.5


def noise(format: GpuFormat, *shape: int, seed: int = 0) -> NDArray[Any]:
    """Seeded elements of a format, with a last axis of channels. Integers span their whole range."""
    random, size = np.random.default_rng(seed), (*shape, format.channels)
    if format.kind == "FLOAT":
        return (random.integers(-1000, 1000, size) / 8).astype(format.dtype)
    signed = format.dtype.kind == "i"
    most = 2 ** (format.bits - signed) - 1
    # The least integer is left out: as SNORM it means what the next does, and a driver may store either.
    return random.integers(-most if signed else 0, most, size, endpoint=True).astype(format.dtype)


def as_shader_reads(elements: NDArray[Any], format: GpuFormat) -> NDArray[np.float64]:
    """Stored elements as four channels: normalised if their format is, and filled up with (0, 0, 0, 1)."""
    values = np.full((*elements.shape[:-1], 4), (0.0, 0.0, 0.0, 1.0))
    scale = 2 ** (format.bits - (format.kind == "SNORM")) - 1 if format.is_normalized else 1
    values[..., : format.channels] = elements.astype(np.float64) / scale
    return values


def glsl_prefix(format: GpuFormat) -> str:
    """What goes before `vec4` and `sampler2D` for this format's kind of number."""
    return {"UINT": "u", "SINT": "i"}.get(format.kind, "")


def widest(format: GpuFormat) -> GpuFormat:
    """The target that holds, unrounded, whatever a shader reads from this format."""
    return GpuFormat[f"RGBA32_{format.kind if format.is_integer else 'FLOAT'}"]


def paint_pipeline(gpu: Harness, fragment: str = PAINT_FRAGMENT, **fields: Any) -> CompiledRenderPipeline:
    """The pipeline that draws `vertices`, each primitive in its first vertex's colour."""
    return gpu.pipeline(PAINT_VERTEX, fragment, vertex_bindings=[PAINT_FORMAT], **fields)


def paint(gpu: Harness, render_pass: RenderPass, records: Records, **fields: Any) -> None:
    """Draw `records` with a new `paint_pipeline`."""
    render_pass.set_pipeline(paint_pipeline(gpu, **fields))
    render_pass.set_vertex_buffer(0, gpu.buffer(records))
    render_pass.draw(len(records))


def painted(gpu: Harness, records: Records, **fields: Any) -> GpuTexture:
    """A new target with `records` drawn on it."""
    target = gpu.target()
    with gpu.encoder.render_pass("paint", target) as render_pass:
        paint(gpu, render_pass, records, **fields)
    return target


def cover_pipeline(
    gpu: Harness,
    expression: str,
    declarations: str = "",
    uniforms: Mapping[str, UniformType | GpuFormat] | None = None,
    format: GpuFormat = GpuFormat.RGBA8_UNORM,
    **fields: Any,
) -> CompiledRenderPipeline:
    """A pipeline whose three vertices cover the target with a GLSL expression, in which `texel` is an ivec2."""
    fragment = f"""{declarations}
    layout(location = 0) out {glsl_prefix(format)}vec4 result;
    void main() {{
        ivec2 texel = ivec2(gl_FragCoord.xy);
        result = {expression};
    }}
    """
    fields.setdefault("color_targets", [ColorTargetState(format)])
    return gpu.pipeline(COVER_VERTEX, fragment, uniforms, **fields)


def cover(gpu: Harness, target: ViewLike, pipeline: CompiledRenderPipeline, **uniforms: Any) -> None:
    """Draw three vertices in a pass of their own. A sampled texture is given as (view, sampler)."""
    with gpu.encoder.render_pass("cover", target) as render_pass:
        render_pass.set_pipeline(pipeline)
        for name, value in uniforms.items():
            render_pass.set_uniform(name, *value if type(value) is tuple else [value])
        render_pass.draw(3)


def tint_pipeline(gpu: Harness, **fields: Any) -> CompiledRenderPipeline:
    """A `cover_pipeline` whose colour is the block `Tint`."""
    return cover_pipeline(
        gpu, "tint", "layout(std140) uniform Tint { vec4 tint; };", {"Tint": BLOCK}, **fields
    )


def tint(color: Rgba) -> NDArray[np.float32]:
    """The block `Tint`."""
    return np.array(unit(color), np.float32)


def bundle_of(gpu: Harness, draw: Callable[[RenderPass], object]) -> DrawBundle:
    """A bundle of what a function draws."""
    return gpu.own(gpu.device.create_draw_bundle("case bundle", draw))


def replayed(gpu: Harness, bundle: DrawBundle, depth: GpuTexture | None = None) -> GpuTexture:
    """A new target with a bundle drawn on it."""
    target = gpu.target()
    with gpu.encoder.render_pass("replay", target, depth) as render_pass:
        render_pass.execute_bundle(bundle)
    return target
