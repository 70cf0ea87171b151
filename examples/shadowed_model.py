"""A pearl and a ring, lit by the sun and casting shadows, in plain OpenGL GLSL. Writes shadowed_model.png.

It needs PyGLM: pip install pyglm. docs/tutorial.md builds this up a step at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

import pearl
from pearl.api import (
    BufferUsage,
    CompareOp,
    DepthStencilState,
    FilterMode,
    GpuFormat,
    RenderPass,
    TextureUsage,
)
from pearl.toolkit import RenderTarget

WIDTH, HEIGHT, SHADOW_SIDE = 640, 400, 2048
EYE, FOCUS, UP = glm.vec3(0, 3, 6), glm.vec3(0, 0.7, 0), glm.vec3(0, 1, 0)
TO_SUN = glm.vec3(-2, 2, 1) / 3

VERTEX = """#version 330 core
in vec3 position;
in vec3 normal;
uniform mat4 model, camera;
out Surface { vec3 position; vec3 normal; } surface;
void main() {
    surface.position = vec3(model * vec4(position, 1.0));
    surface.normal = mat3(model) * normal;
    gl_Position = camera * vec4(surface.position, 1.0);
}"""
FRAGMENT = """#version 330 core
struct Sun { vec3 direction; mat4 camera; sampler2DShadow depths; };
struct Material { vec3 color; float gloss; };
uniform Sun sun;
uniform Material material;
uniform vec3 eye;
uniform float ambient = 0.25;
in Surface { vec3 position; vec3 normal; } surface;
out vec4 color;
void main() {
    vec3 normal = normalize(surface.normal);
    // Looking from just above the surface keeps it from shadowing itself.
    vec3 from_sun = vec3(sun.camera * vec4(surface.position + 0.02 * normal, 1.0)) * 0.5 + 0.5;
    float lit = texture(sun.depths, from_sun) * max(dot(normal, sun.direction), 0.0);
    vec3 halfway = normalize(sun.direction + normalize(eye - surface.position));
    float shine = material.gloss * pow(max(dot(normal, halfway), 0.0), 40.0);
    color = vec4(material.color * mix(ambient, 1.0, lit) + shine * lit, 1.0);
}"""
DEPTH_ONLY = "void main() {}"


class Part(NamedTuple):
    vertices: NDArray[np.float64]
    model: glm.mat4
    color: tuple[float, float, float]
    gloss: float


def torus(radius: float, thickness: float, steps: int = 96) -> NDArray[np.float64]:
    """Triangles of (position, normal) around the z axis. With no radius it is a ball."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (1, 1), (0, 1), (0, 0)])
    around, across = (
        (np.indices((steps, steps)).T.reshape(-1, 1, 2) + corners).reshape(-1, 2).T * 2 * np.pi / steps
    )
    outward = np.column_stack([np.cos(around), np.sin(around), 0 * around])
    normals = outward * np.cos(across)[:, None] + np.outer(np.sin(across), (0, 0, 1))
    return np.hstack([outward * radius + normals * thickness, normals])


FLOOR = np.array(
    [(x, 0, z, 0, 1, 0) for x, z in ((-4, -4), (-4, 4), (4, 4), (4, 4), (4, -4), (-4, -4))], float
)
PARTS = [
    Part(FLOOR, glm.mat4(), (0.55, 0.7, 0.75), 0.0),
    Part(torus(0.0, 0.7), glm.translate((-1.2, 0.7, 0.9)), (0.95, 0.9, 0.9), 0.6),
    Part(torus(0.9, 0.25), glm.translate((0.6, 1.15, -0.2)), (0.95, 0.7, 0.2), 0.9),
]
CAMERA = glm.perspective(glm.radians(35), WIDTH / HEIGHT, 1, 20) * glm.lookAt(EYE, FOCUS, UP)
SUN_CAMERA = glm.ortho(-6, 6, -6, 6, 1, 15) * glm.lookAt(TO_SUN * 8, glm.vec3(), UP)

with pearl.create_device() as device:
    nearest = DepthStencilState(CompareOp.LESS_THAN)
    casting = device.compile_glsl(VERTEX, DEPTH_ONLY, depth_stencil=nearest)
    shading = device.compile_glsl(VERTEX, FRAGMENT, depth_stencil=nearest)
    meshes = [
        device.create_buffer("mesh", BufferUsage.VERTEX, data=p.vertices.astype(np.float32)) for p in PARTS
    ]
    usage = TextureUsage.RENDER_ATTACHMENT | TextureUsage.TEXTURE_BINDING
    depths = device.create_texture("sun's depths", usage, GpuFormat.D32_FLOAT, SHADOW_SIDE, SHADOW_SIDE)
    comparing = device.create_sampler(
        min_filter=FilterMode.LINEAR, mag_filter=FilterMode.LINEAR, compare=CompareOp.LESS_THAN_OR_EQUAL
    )
    target = RenderTarget(device, "picture", WIDTH, HEIGHT)

    def draw_parts(drawing: RenderPass) -> None:
        for part, mesh in zip(PARTS, meshes, strict=True):
            drawing.set_uniform("model", part.model)
            drawing.set_uniform("material.color", part.color)
            drawing.set_uniform("material.gloss", part.gloss)
            drawing.set_vertex_buffer(0, mesh)
            drawing.draw(len(part.vertices))

    with device.create_command_encoder().render_pass("shadows", None, depths, clear_depth=1) as drawing:
        drawing.set_pipeline(casting)
        drawing.set_uniform("camera", SUN_CAMERA)
        draw_parts(drawing)

    with target.render_pass("picture", clear_color=(0.1, 0.12, 0.2, 1), clear_depth=1) as drawing:
        drawing.set_pipeline(shading)
        drawing.set_uniform("camera", CAMERA)
        drawing.set_uniform("eye", EYE)
        drawing.set_uniform("sun.direction", TO_SUN)
        drawing.set_uniform("sun.camera", SUN_CAMERA)
        drawing.set_uniform("sun.depths", depths, comparing)
        draw_parts(drawing)

    target.to_image().save("shadowed_model.png")
