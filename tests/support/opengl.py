"""Cutting OpenGL down to macOS's, and watching what is asked of it."""

from collections import Counter

# Only what Mesa can switch off. Naming an extension that it cannot takes all such away, even those of 4.1.
NEWER_THAN_4_1 = """clip_control buffer_storage base_instance multi_draw_indirect shader_draw_parameters
    texture_view texture_buffer_range copy_image clear_texture shading_language_420pack enhanced_layouts"""
MACOS_OPENGL = {
    "MESA_GL_VERSION_OVERRIDE": "4.1",
    "MESA_GLSL_VERSION_OVERRIDE": "410",
    "MESA_EXTENSION_OVERRIDE": " ".join(f"-GL_ARB_{name}" for name in NEWER_THAN_4_1.split()),
}


def count_calls(gl, *names):
    counts = Counter()

    def counting(name, function):
        return lambda *arguments: (counts.update([name]), function(*arguments))[1]

    for name in names:
        setattr(gl, name, counting(name, getattr(gl, name)))
    return counts
