import itertools

import numpy as np
import pytest

import game
from game.assets.shapes.library import ShapeLibrary
from game.builtin.pack.files import open_packs
from game.entities.geometry import writers
from game.level.loaded_packs import LoadedPacks
from game.level.oit import OrderIndependentTransparency
from game.rendertypes.layouts import DEFAULT_UNIFORMS
from pearl.api import BlendFunction, Glsl, RenderPipeline
from pearl.toolkit import DefaultVertexFormat, FrameGraphBuilder, MeshData, RenderTarget
from tests.support.pictures import GLSL, flat_blocks, pixels, write_pack

PANE = (
    RenderPipeline.builder()
    .with_vertex_shader(
        Glsl(
            GLSL + "layout(location = 0) in vec3 Position; layout(location = 1) in vec4 Color;\n"
            "layout(location = 0) out vec4 tint; void main() { tint = Color; gl_Position = vec4(Position, 1); }"
        )
    )
    .with_fragment_shader(
        Glsl(
            GLSL + "#include <pearl/fragment_output.glsl>\nlayout(location = 0) in vec4 tint;\n"
            "void main() { write_fragment(tint); }"
        )
    )
    .with_vertex_bindings(DefaultVertexFormat.POSITION_COLOR)
    .with_layouts(DEFAULT_UNIFORMS)
    .with_color_target(blend=BlendFunction.TRANSLUCENT)
    .with_depth_stencil()
    .build("pane")
)
BACKGROUND = np.array([40, 90, 200])
WIDTH = 32


@pytest.fixture
def blend(device):
    """Draws panes, each (depth at the left edge, depth at the right edge, RGBA), and gives a row of pixels."""
    resources = LoadedPacks(device)
    system, target = resources.system, RenderTarget(device, "main", WIDTH, 1)
    oit = OrderIndependentTransparency(system, resources.shaders)

    def blend(panes, wall=0.0):
        def draw(render_pass, variant):
            render_pass.set_pipeline(system.get_compiled_pipeline(variant(PANE)))
            for left, right, color in panes:
                vertices = np.zeros(6, DefaultVertexFormat.POSITION_COLOR.dtype)
                corners = np.array([(-1, -1, left), (1, -1, right), (1, 1, right), (-1, 1, left)])
                vertices["Position"], vertices["Color"] = corners[[0, 1, 2, 2, 3, 0]], color
                system.draw_mesh(
                    render_pass, MeshData(DefaultVertexFormat.POSITION_COLOR, PANE.topology, vertices)
                )

        target.clear((*BACKGROUND / 255, 1), wall)
        graph = FrameGraphBuilder()
        oit.add_to_frame(graph, graph.import_external("main", target), target.size, draw)
        graph.execute(system.target_pool)
        system.end_frame()
        return target.read_pixels()[0, :, :3].astype(int)

    yield blend
    resources.close()


def back_to_front(colors, background=BACKGROUND):
    result = np.array(background, float)
    for *color, alpha in colors:
        result += (color - result) * alpha / 255
    return result


def test_up_to_four_separated_layers_are_near_exact(blend):
    random, errors = np.random.default_rng(1), []
    for count in [1, 2, 3, 4] * 15:
        depths = np.linspace(0.2, 0.8, count) + random.uniform(-0.05, 0.05, count)
        colors = random.integers(0, 256, (count, 4))
        panes = [(depth, depth, color) for depth, color in zip(depths, colors, strict=True)]
        errors.append(np.abs(blend(panes[::-1]) - back_to_front(colors)))
    assert np.mean(errors) < 0.5
    assert np.max(errors) < 2


def test_no_order_changes_a_pixel_by_more_than_two_levels(blend):
    random = np.random.default_rng(2)
    panes = [(*random.uniform(0.1, 0.9, 2), random.integers(0, 256, 4)) for _ in range(10)]
    rows = np.array([blend([panes[index] for index in random.permutation(10)]) for _ in range(20)])
    assert np.ptp(rows, axis=0).max() <= 2


def test_crossing_panes_each_lie_in_front_on_their_own_side(blend):
    red, green = (255, 0, 0, 160), (0, 255, 0, 160)
    for panes in itertools.permutations([(0.8, 0.2, red), (0.2, 0.8, green)]):
        row = blend(panes)
        assert np.abs(row[: WIDTH // 2] - back_to_front([green, red])).max() < 1.5
        assert np.abs(row[WIDTH // 2 :] - back_to_front([red, green])).max() < 1.5


def test_what_lies_behind_a_solid_wall_is_left_out(blend):
    near, far = (255, 0, 0, 128), (0, 255, 0, 128)
    assert np.abs(blend([(0.7, 0.7, near), (0.3, 0.3, far)], wall=0.5) - back_to_front([near])).max() < 1.5


@pytest.mark.parametrize("transparency", ["sorted", "oit"])
def test_layers_of_terrain_blend_as_arithmetic_says(backend, tmp_path, transparency):
    layers = {
        "a": (250, 20, 20, 120),
        "b": (20, 250, 20, 200),
        "c": (20, 20, 250, 60),
        "d": (250, 250, 20, 100),
    }
    pack = write_pack(tmp_path, flat_blocks(floor=(200, 200, 200, 255), **layers))
    world = game.World(min_y=0, height=64)
    for index, name in enumerate(["floor", *layers]):
        world.set_block(0, 9 * index, 0, f"test:{name}")
    options = {"size": (9, 9), "camera": (0.5, 45, 0.5, 0, 90), "fov": 1, "transparency": transparency}
    options["night_vision"] = True  # Or each layer would shade those below it.
    picture = game.render(world, backend=backend, no_fallback=True, pack=pack, **options)
    assert pixels(picture)[4, 4] == pytest.approx(back_to_front(layers.values(), (200, 200, 200)), abs=2)


@pytest.mark.parametrize("features", ["submit", "buffer-source"])
def test_no_mobs_quads_are_sorted_under_oit(monkeypatch, features):
    world, sorted_meshes = game.World(min_y=0, height=16), []
    world.add_entity(game.Entity("player", (0, 1, 3)))
    monkeypatch.setattr(MeshData, "sort_quads", lambda mesh: sorted_meshes.append(mesh) or mesh)
    options = {"backend": "null", "size": (8, 8), "camera": (0, 1, 0, 0, 0), "features": features}
    game.render(world, transparency="oit", **options)
    assert not sorted_meshes
    game.render(world, transparency="sorted", **options)
    assert sorted_meshes


def test_no_translucent_models_are_put_in_order_under_oit(monkeypatch):
    world, renderers, ordered = game.World(min_y=0, height=16), game.EntityRenderers(), []
    for z, name in enumerate(["test:near", "test:far"], 3):
        renderers.add_texture(name, np.full((64, 64, 4), 128, np.uint8))
        renderers.add_entity(
            name,
            game.MobRenderer([game.MobLayer(ShapeLibrary(open_packs()).get("zombie"), name, "translucent")]),
        )
        world.add_entity(game.Entity(name, (0, 1, z)))
    monkeypatch.setattr(writers, "far_to_near", lambda nodes, *_: ordered.extend(nodes) or ordered)
    options = {"backend": "null", "size": (8, 8), "camera": (0, 1, 0, 0, 0), "renderers": renderers}
    game.render(world, transparency="oit", **options)
    assert not ordered
    game.render(world, transparency="sorted", **options)
    assert len(ordered) == 2
