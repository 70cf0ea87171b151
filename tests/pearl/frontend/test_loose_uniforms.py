import threading

import numpy as np
import pytest
from pyglm import glm

import pearl
from pearl.api import ValidationError
from pearl.conformance import Harness
from pearl.conformance.cases.plain_glsl import FLOATS, plain

COUNTING = np.arange(16, dtype=np.float32)


@pytest.fixture(scope="module")
def gpu():
    with pearl.create_device("opengl", fallback=False) as device, Harness(device, "opengl") as harness:
        yield harness


def showing(gpu, declarations, read):
    return plain(gpu, f"{declarations}; void main() {{ color = vec4({read}); }}")


def color_after(gpu, pipeline, steps):
    """Each step is the arguments of `set_uniform`, a pipeline, a function of the pass, or None for a draw."""
    target = gpu.target(FLOATS, (1, 1))
    with gpu.encoder.render_pass("loose", target) as drawing:
        for step in (pipeline, *steps, None):
            if step is None:
                drawing.draw(3)
            elif type(step) is tuple:
                drawing.set_uniform(*step)
            elif callable(step):
                step(drawing)
            else:
                drawing.set_pipeline(step)
    return gpu.encoder.read_texture(target)[0, 0].tolist()


# A name's first value in a pass is looked at closely, and later ones take a shortcut.
@pytest.fixture(params=["first", "later"])
def earlier(request):
    return lambda value: [] if request.param == "first" else [None, ("u", value), None]


@pytest.mark.parametrize(
    ("type", "read", "value", "expected"),
    [
        ("float u", "u", 2, [2] * 4),
        ("float u", "u", np.float32(0.5), [0.5] * 4),
        ("int u", "u", np.int64(-3), [-3] * 4),
        ("bool u", "u", np.True_, [1] * 4),
        ("bool u", "u", -0.5, [1] * 4),
        ("vec4 u", "u", [1, 2, 3, 4.5], [1, 2, 3, 4.5]),
        ("vec4 u", "u", range(4), [0, 1, 2, 3]),
        ("vec4 u", "u", np.arange(8.0)[::2], [0, 2, 4, 6]),
        ("vec4 u", "u", np.arange(4, dtype=">f4"), [0, 1, 2, 3]),
        ("vec3 u", "u, 0", glm.vec3(1, 2, 3), [1, 2, 3, 0]),
        ("ivec2 u", "u, u", glm.ivec2(1, -2), [1, -2, 1, -2]),
        ("mat4 u", "u * vec4(0, 0, 0, 1)", glm.translate(glm.vec3(5, 6, 7)), [5, 6, 7, 1]),
        ("mat3 u", "u[1], 0", glm.dmat3(*range(9)), [3, 4, 5, 0]),
        ("mat2x3 u", "u[1], 0", glm.mat2x3(*range(6)), [3, 4, 5, 0]),
        ("mat4 u", "u[1]", COUNTING, [4, 5, 6, 7]),
        ("mat4 u", "u[1]", COUNTING.reshape(4, 4), [4, 5, 6, 7]),
        ("mat4 u", "u[1]", COUNTING.reshape(4, 4).T, [1, 5, 9, 13]),
        ("mat4 u", "u[1]", COUNTING.tobytes(), [4, 5, 6, 7]),
        ("mat3 u", "u[1], 0", COUNTING[:9].tobytes(), [3, 4, 5, 0]),
        ("mat2 u[2]", "u[1]", [(0, 1, 2, 3), (4, 5, 6, 7)], [4, 5, 6, 7]),
        ("mat4 u[3]", "u[1][3]", [glm.mat4(), glm.translate(glm.vec3(5, 6, 7))], [5, 6, 7, 1]),
        ("mat4 u[2]", "u[1][3]", glm.array(glm.mat4(), glm.translate(glm.vec3(5, 6, 7))), [5, 6, 7, 1]),
    ],
)
def test_each_form_of_a_value(gpu, earlier, type, read, value, expected):
    pipeline = showing(gpu, f"uniform {type}", read)
    zeros = np.zeros(np.size(np.frombuffer(value, "f4") if isinstance(value, bytes) else value), int)
    assert color_after(gpu, pipeline, [*earlier(zeros), ("u", value)]) == expected


@pytest.mark.parametrize(
    ("type", "good", "bad"),
    [
        ("int u", 1, 1.5),
        ("uint u", 1, -1),
        ("float u", 1, 1e39),
        ("float u", 1, "1"),
        ("float u", 1, None),
        ("vec2 u", (1, 1), 1.0),
        ("vec2 u", (1, 1), (2, "2")),
        ("vec2 u", (1, 1), {1: 2, 3: 4}),
        ("vec2 u", (1, 1), bytes(16)),
        ("vec4 u", (1,) * 4, glm.mat2()),
        ("mat3 u", np.eye(3), np.eye(4)),
        ("mat2x3 u", np.ones((2, 3)), glm.mat3x2()),
        ("mat2x3 u", np.ones((2, 3)), np.ones((3, 2))),
        ("vec3 u[4]", (1, 1, 1), np.ones((3, 4))),
        ("vec3 u[2]", (1, 1, 1), np.ones((3, 3))),
        ("vec3 u[2]", (1, 1, 1), []),
    ],
)
def test_a_value_that_does_not_fit_is_refused_and_changes_nothing(gpu, earlier, type, good, bad):
    def refused(drawing):
        with pytest.raises(ValidationError, match=r'set_uniform\("u"\)'):
            drawing.set_uniform("u", bad)

    pipeline = showing(gpu, f"uniform {type}", "float(u[0])" if "[" in type else "float(u)")
    assert color_after(gpu, pipeline, [*earlier(good), ("u", good), refused]) == [1] * 4


def test_values_outlive_a_change_of_pipeline_as_they_were_when_set(gpu, earlier):
    first = showing(gpu, "uniform ivec2 u", "u, 0, 0")
    second = showing(gpu, "uniform vec2 for_later, u", "u, for_later")
    pair = np.array([1, 2])
    steps = [*earlier((0, 0)), ("u", pair), ("for_later", pair), lambda _: pair.fill(9), None, second]
    assert color_after(gpu, first, steps) == [1, 2, 1, 2]


def test_a_name_may_have_another_type_in_the_next_pipeline(gpu):
    first, second = showing(gpu, "uniform vec3 u", "u, 0"), showing(gpu, "uniform vec4 u", "u")
    assert color_after(gpu, first, [("u", (1, 1, 1)), None, second, ("u", (1, 2, 3, 4))]) == [1, 2, 3, 4]
    with pytest.raises(ValidationError, match='"u" is a vec4'):
        color_after(gpu, first, [("u", (1, 1, 1)), None, second])


def test_an_array_and_its_elements_are_written_in_order(gpu):
    pipeline = showing(gpu, "uniform float u[4]", "u[0], u[1], u[2], u[3]")
    assert color_after(gpu, pipeline, [("u[1]", 9), ("u", [1, 1, 1]), ("u[1]", [2, 3])]) == [1, 2, 3, 0]


def test_a_new_pass_starts_from_the_initial_values(gpu):
    pipeline = showing(gpu, "uniform float u = 3.0", "u")
    assert [color_after(gpu, pipeline, steps)[0] for steps in ([("u", 1)], [])] == [1, 3]


@pytest.mark.parametrize("drawn", [[], [None]], ids=["before a draw", "after one"])
@pytest.mark.parametrize("name", ["lihgt.color", "U", "light", "u[2]", "light.color[0]", "lamps[2].color"])
def test_a_name_that_cannot_be_meant(gpu, name, drawn):
    declarations = "struct L { vec4 color; }; uniform L light, lamps[2]; uniform float u[2]"
    lit = [(f"lamps[{index}].color", (1,) * 4) for index in range(2)]
    with pytest.raises(ValidationError, match="uniform-name"):
        color_after(gpu, showing(gpu, declarations, "light.color"), [*lit, *drawn, (name, 1)])


def test_numbers_and_resources_do_not_stand_in_for_each_other(gpu):
    sampling = showing(gpu, "uniform sampler2D image", "texture(image, vec2(0))")
    tinting = showing(gpu, "uniform vec4 tint", "tint")
    for pipeline, steps in ((sampling, [("image", 0)]), (tinting, [("image", 0), sampling])):
        with pytest.raises(ValidationError, match="not the number of a unit"):
            color_after(gpu, pipeline, steps)
    for drawn in ([], [("tint", (1,) * 4), None]):
        with pytest.raises(ValidationError, match='"tint" is a vec4, but was given a buffer'):
            color_after(gpu, tinting, [*drawn, ("tint", gpu.buffer(16))])


def test_the_shortcut_is_closed_to_other_threads_and_after_the_pass(gpu):
    rules, passes = [], []

    def attempt(drawing):
        with pytest.raises(ValidationError) as caught:
            drawing.set_uniform("u", 2.0)
        rules.append(caught.value.rule)

    def from_a_thread(drawing):
        thread = threading.Thread(target=attempt, args=[drawing])
        thread.start()
        thread.join()

    color_after(gpu, showing(gpu, "uniform float u", "u"), [None, ("u", 1.0), from_a_thread, passes.append])
    attempt(passes[0])
    assert rules == ["device-thread", "pass-closed"]


def test_a_block_packs_itself_as_the_driver_reads_it(gpu):
    declarations = """struct S { bool on; vec3 v; }; uniform Values {
        float a[2]; layout(row_major) mat4x3 m; S s[2]; } values"""
    pipeline = showing(gpu, declarations, "values.a[1], values.m[3].y, values.s[1].on, values.s[1].v.z")
    block = pipeline.blocks["Values"]
    offsets = {name: member.offset for name, member in block.members.items()}
    assert offsets == {"a": 0, "m": 32, "s[0].on": 80, "s[0].v": 96, "s[1].on": 112, "s[1].v": 128}
    data = block.pack({"s[1].on": True, "s[1].v": (1, 2, 3)}, a=[4, 5], m=np.arange(12).reshape(4, 3))
    assert color_after(gpu, pipeline, [("Values", gpu.buffer(data))]) == [5, 10, 1, 3]
    record = np.frombuffer(data, block.dtype)[0]
    assert (record["a"][1, 0], record["m"][1, 3], record["s[1].v"].tolist()) == (5, 10, [1, 2, 3])
    with pytest.raises(ValidationError, match='there is no "b"'):
        block.pack(b=1)


def test_a_bundle_keeps_its_values_and_leaves_the_pass_its_own(gpu):
    pipeline = showing(gpu, "uniform float u, v", "u, v, 0, 0")

    def record(drawing):
        drawing.set_pipeline(pipeline)
        for value in (1.0, 2.0, 3.0):
            drawing.set_uniform("u", value)
            drawing.draw(3)

    bundle, target = gpu.own(gpu.device.create_draw_bundle("loose", record)), gpu.target(FLOATS, (1, 1))
    for _ in range(4):  # Until transient memory has come round.
        steps = [None, ("u", 7.0), None, lambda drawing: drawing.execute_bundle(bundle), ("v", 8.0)]
        assert color_after(gpu, pipeline, steps) == [7, 8, 0, 0]
        gpu.encoder.submit()
    with gpu.encoder.render_pass("replay", target) as drawing:
        drawing.execute_bundle(bundle)
    assert gpu.encoder.read_texture(target)[0, 0].tolist() == [3, 0, 0, 0]
