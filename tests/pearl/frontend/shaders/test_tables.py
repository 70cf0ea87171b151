"""A large array that wgpu is given in parts holds what it did whole."""

import pytest

from pearl.toolkit import RenderTarget

VERTEX = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"
FILLS = {
    "at fixed places": (100, "lamps[0] = Lamp(vec4(0.2), 0); lamps[1].color = 3.0 * lamps[0].color;"),
    "in a loop": (32, "for (int i = 0; i < 2; i++) lamps[i].color = vec4(0.2 + 0.4 * i);"),
    "by a function": (32, "for (int i = 0; i < 2; i++) set(lamps[i].color, i);"),
}


@pytest.mark.parametrize("fill", FILLS)
def test_a_table_is_read_at_any_place(device, fill):
    length, statements = FILLS[fill]
    fragment = f"""struct Lamp {{ vec4 color; int mode; }};
        Lamp lamps[{length}];
        out vec4 color;
        void set(out vec4 it, int i) {{ it = vec4(0.2 + 0.4 * i); }}
        void main() {{ {statements} color = lamps[int(gl_FragCoord.x)].color; }}"""
    with device.compile_glsl(VERTEX, fragment) as pipeline, RenderTarget(device, "", 2, 1) as target:
        with target.render_pass("") as drawing:
            drawing.set_pipeline(pipeline)
            drawing.draw(3)
        assert target.read_pixels()[0, :, 0].tolist() == [51, 153]
