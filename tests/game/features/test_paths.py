"""What both paths promise the level, and that they agree."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

import game
import pearl
from game.buffersource.path import BufferSourcePath
from game.builtin.scenes import crowd
from game.builtin.scenes.catalogue import build_scene
from game.camera import Camera
from game.entities.collector import FULL_BRIGHT
from game.entities.entity_path import FeatureFrame
from game.entities.geometry.nodes import Kind
from game.features.path import SubmitPath
from game.features.storage import SubmitNodeCollection
from game.profiling.profiler import Profiler
from game.rendertypes import sheets
from game.spikes.studio import BACKDROP, Studio
from game.world.block_state import BlockState
from game.world.entity import Entity
from game.world.world import World
from pearl.api import BlendFunction, ColorTargetState
from pearl.toolkit import Projection, RenderTarget
from tests.support.studio import (
    CUBE,
    FRONT,
    GLASS_SKIN,
    SIDE,
    SOUTH_LIGHT,
    WHITE_SKIN,
    at,
    near,
    painted,
    picture,
    scripted,
    write_pack,
)

LIT = 255 * SOUTH_LIGHT


def frame_of(scene):
    world = scene.world
    world.load()
    block_entities = [each for chunk in world.loaded_chunks() for each in chunk.block_entities.values()]
    camera = Camera(*world.viewpoint, aspect=16 / 9)
    return FeatureFrame(world, camera, 37.5, world.entities(), block_entities, hitboxes=scene.hitboxes)


@pytest.mark.parametrize("name", ["crowd", "stronghold"])
def test_both_paths_give_the_same_picture_of_a_scene(backend, name):
    pictures = [
        np.asarray(game.render(name, backend=backend, no_fallback=True, features=path, size=(480, 270)), int)
        for path in ("submit", "buffer-source")
    ]
    assert (np.abs(pictures[0] - pictures[1]) > 2).any(axis=2).mean() <= 0.001


def test_both_paths_give_the_same_picture_of_the_crowd_alone(device):
    frame, pictures = frame_of(crowd.build()), []
    with Studio(device, 480, 270) as studio:
        for path_type in SubmitPath, BufferSourcePath:
            studio.draw(path_type(studio.features, studio.dispatcher()), frame)
            pictures.append(studio.target.read_pixels()[..., :3].astype(int))
    assert painted(pictures[0]).mean() > 0.03
    assert (np.abs(pictures[0] - pictures[1]) > 2).any(axis=2).mean() <= 0.001


def test_draw_calls_of_the_submit_path_do_not_grow_with_the_crowd(null_device):
    calls = []
    with Studio(null_device, 16, 16) as studio:
        for mobs in 50, 1000:
            before = null_device.statistics.draw_calls
            path, frame = SubmitPath(studio.features, studio.dispatcher()), frame_of(crowd.build(mobs))
            studio.draw(path, frame)
            assert len(path.dispatcher.extract_entities(frame.world, frame.entities, frame.camera, 0)) == mobs
            calls.append(null_device.statistics.draw_calls - before)
    assert len(crowd.KINDS) <= calls[0] == calls[1] < 2 * len(crowd.KINDS)
    assert null_device.live_resources() == []


def test_draw_calls_do_not_grow_with_a_crowd_of_players_in_several_skins(null_device):
    def draw_calls(count):
        players = [
            Entity("player", (0, 0, -index), data={"profile": {"model": ("slim", "wide")[index % 2]}})
            for index in range(count)
        ]
        before = null_device.statistics.draw_calls
        studio.draw(
            SubmitPath(studio.features, studio.dispatcher()), FeatureFrame(World(), FRONT, entities=players)
        )
        return null_device.statistics.draw_calls - before

    with Studio(null_device, 16, 16) as studio:
        assert draw_calls(2) == draw_calls(20) == 2


def test_lines_keep_their_width_under_supersampling(path_type):
    def blue(supersample):
        features = "submit" if path_type is SubmitPath else "buffer-source"
        picture = renderer.render(
            world, size=(96, 96), hitboxes=True, supersample=supersample, features=features
        )
        red, _, blue = np.asarray(picture, int).T
        return (blue - red > 128).sum()

    world = World.from_array(np.zeros((4, 1, 4), int), ["stone"])
    world.add_entity(Entity("pig", (2, 1, 1)))
    with game.Renderer() as renderer:
        assert blue(3) == pytest.approx(blue(1), rel=0.25)
        assert blue(1) > 20


def test_the_features_scene_has_all_fourteen_kinds(null_device, monkeypatch):
    kinds = set()
    monkeypatch.setattr(SubmitNodeCollection, "add", lambda _, kind, node: kinds.add(kind))
    with Studio(null_device, 16, 16) as studio:
        studio.draw(SubmitPath(studio.features, studio.dispatcher()), frame_of(build_scene("features")))
    assert kinds == set(Kind)
    assert len(kinds) == 14


def test_what_glows_has_a_silhouette_for_a_later_pass(studio, path_type):
    def script(pose, collector):
        collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT, outline_color=0xFF00FFFF)
        pose.translate(1.25, 0, 0)
        collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT)

    path, frame = scripted(studio, path_type, script)
    with RenderTarget(studio.system.device, "outlines", SIDE, SIDE, depth=False) as target:
        later_pass(studio, path, frame, target, path.draw_outlines)
        pixels = target.read_pixels()
    assert at(pixels, 0, 0) == (0, 255, 255, 255)
    assert np.count_nonzero(pixels[..., 3]) == 16 * 16


@pytest.mark.parametrize("glowing", [True, False])
def test_outlines_are_known_before_the_passes(studio, path_type, glowing):
    path = path_type(studio.features, studio.dispatcher())
    path.prepare(
        FeatureFrame(World(), FRONT, entities=[Entity("pig", (0, 0, 0), data={"Glowing": glowing})]),
        Profiler(),
    )
    assert path.has_outlines is glowing


def test_translucent_batches_can_be_replayed_with_other_pipelines(studio, path_type):
    def script(pose, collector):
        collector.submit_model(CUBE, None, pose, GLASS_SKIN, FULL_BRIGHT, color=0xFFFF0000)

    additive = cache(
        lambda pipeline: replace(pipeline, color_targets=[ColorTargetState(blend=BlendFunction.LIGHTNING)])
    )

    def twice(render_pass):
        path.draw_order_independent(render_pass, additive)
        path.draw_order_independent(render_pass, additive)

    path, frame = scripted(studio, path_type, script, order_independent=True)
    with RenderTarget(studio.system.device, "stage", SIDE, SIDE) as target:
        later_pass(studio, path, frame, target, twice)
        assert at(target.read_pixels(), 0, 0)[:3] == near((LIT, 0, 0), 2)
    assert not painted(studio.target.read_pixels()[..., :3].astype(int)).any()


def test_order_independent_frames_keep_opaque_texels_and_their_glint_in_the_main_pass(studio, path_type):
    def script(pose, collector):
        collector.submit_item(pose, sheets.TRANSLUCENT_CULL_BLOCK, quads, FULL_BRIGHT, foil=True)

    quads = studio.bakery.bake(BlockState.of("stone")).quads()
    path, frame = scripted(studio, path_type, script, order_independent=True)
    later_pass(
        studio,
        path,
        frame,
        studio.target,
        lambda later: path.draw_order_independent(later, lambda same: same),
    )
    assert at(studio.target.read_pixels(), 0.5, 0.5)[:3] == near((LIT, LIT, LIT + 128 * 128 / 255))


def later_pass(studio, path, frame, target, draw):
    system = studio.system
    system.projection = Projection(frame.camera.projection)
    path.prepare(frame, Profiler())
    with studio.target.render_pass("main", clear_color=BACKDROP, clear_depth=0.0) as render_pass:
        system.bind_default_uniforms(render_pass)
        path.draw_solid(render_pass)
        path.draw_translucent(render_pass)
    with target.render_pass("later") as render_pass:
        system.bind_default_uniforms(render_pass)
        draw(render_pass)
    system.end_frame()


def test_a_frame_that_fails_leaves_nothing_for_the_next(studio, path_type):
    def script(pose, collector):
        if not failed:
            collector.submit_model(CUBE, None, pose, sheets.CHEST, FULL_BRIGHT, sprite="white")
            failed.append(True)
            raise ZeroDivisionError

    failed = []
    path, frame = scripted(studio, path_type, script)
    with pytest.raises(ZeroDivisionError):
        studio.draw(path, frame)
    studio.draw(path, frame)
    assert not painted(studio.target.read_pixels()[..., :3].astype(int)).any()


def test_a_sheet_may_grow_in_the_middle_of_a_frame(backend, path_type, tmp_path):
    def script(pose, collector):
        pose.translate(-1.25, 0, 0)
        for sheet, sprite in (
            (sheets.BED, "block/green"),
            (sheets.CHEST, "block/white"),
            (sheets.CHEST, "huge"),
        ):
            collector.submit_model(CUBE, None, pose, sheet, FULL_BRIGHT, sprite=sprite)
            pose.translate(1.25, 0, 0)

    Image.new("RGBA", (1024, 512), "red").save(write_pack(tmp_path) / "assets/minecraft/textures/huge.png")
    with (
        pearl.create_device(backend, fallback=False) as device,
        Studio(device, SIDE, SIDE, [tmp_path]) as studio,
    ):
        pixels = picture(studio, path_type, script)
    assert [at(pixels, x, 0) for x in (-1.25, 0, 1.25)] == [
        near((0, LIT, 0)),
        near([LIT] * 3),
        near((LIT, 0, 0)),
    ]


def test_a_later_order_is_drawn_later_though_only_the_earlier_one_blends(studio):
    """Both cubes are in one place, so the one drawn last shows."""

    def script(pose, collector):
        collector.order(-1).submit_model(CUBE, None, pose, GLASS_SKIN, FULL_BRIGHT, color=0xFFFF0000)
        collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT)

    assert at(picture(studio, SubmitPath, script), 0, 0) == near((LIT, LIT, LIT))
