from dataclasses import replace

import numpy as np

from game.buffersource.collector import ImmediateCollector
from game.buffersource.path import BufferSourcePath
from game.buffersource.render_buffers import FIXED_BUFFERS
from game.entities.collector import FULL_BRIGHT, Hitboxes
from game.entities.entity_path import FeatureFrame
from game.entities.geometry.context import Output
from game.profiling.profiler import ActiveProfiler
from game.rendertypes import render_types, sheets
from game.rendertypes.buffer_source import BufferSource
from game.rendertypes.render_types import LINES
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import Globals, Pose, PoseStack, Projection
from tests.support.studio import CUBE, FRONT, SIDE, SOUTH_LIGHT, WHITE_SKIN, at, near, scripted


def test_chest_then_lines_then_chest_uploads_the_lines_first(studio):
    system, uploads, steps = studio.system, [], []
    system.projection, system.globals = Projection(FRONT.projection), Globals(screen_size=(SIDE, SIDE))
    uploader, source = studio.features.uploader(FRONT, 0), BufferSource(FIXED_BUFFERS)
    collector = ImmediateCollector(Output(source, source, studio.features, FRONT))

    def upload(render_type, mesh):
        uploader.upload(render_type, mesh).draw(render_pass)
        uploads.append((render_type, mesh.vertex_count))

    def chest(x):
        collector.submit_model(
            CUBE, None, PoseStack(Pose(tx=x, tz=-8)), sheets.CHEST, FULL_BRIGHT, sprite="block/green"
        )

    def line():
        collector.submit_hitbox(PoseStack(Pose(tz=-8)), Hitboxes([], -1, (0, 1, 0)))

    with studio.target.render_pass("example", clear_color=(0, 0, 0, 1), clear_depth=0.0) as render_pass:
        system.bind_default_uniforms(render_pass)
        source.begin(upload)
        for step in source.end_batch, lambda: chest(-1), line, lambda: chest(1), source.end_batch:
            step()
            steps.append((source.last_state, len(source.started), uploads.copy()))
            uploads.clear()
    system.end_frame()
    assert steps == [
        (None, 0, []),
        (sheets.CHEST, 1, []),
        (LINES, 2, []),
        (sheets.CHEST, 1, [(LINES, 4)]),
        (None, 0, [(sheets.CHEST, 2 * CUBE.vertex_count)]),
    ]
    pixels, green = studio.target.read_pixels()[..., :3], near((0, 255 * SOUTH_LIGHT, 0))
    assert [at(pixels, x, 0) for x in (-1, 0, 1)] == [green, (0, 0, 255), green]


def observe(studio, script, **frame):
    """Each upload with its section, and the profile of the level."""
    profiler, seen = ActiveProfiler(), []

    def watched(*arguments):
        def note(batch):
            seen.append((profiler.path.removeprefix("root.gameRenderer.level."), batch.render_type))

        return BufferSourcePath(*arguments, on_upload=note)

    studio.draw(*scripted(studio, watched, script, **frame), profiler)
    return seen, profiler.results().find("gameRenderer.level")


def test_the_level_ends_its_batches_at_these_points(studio):
    def script(pose, collector):
        for render_type in *reversed(FIXED_BUFFERS), WHITE_SKIN:
            collector.submit_model(CUBE, None, pose, render_type, FULL_BRIGHT, sprite="white")

    world = World.from_array(np.zeros((1, 1, 1), int), ["stone"])
    seen, _ = observe(studio, script, world=world, breaking={(0, 0, 0): 9})
    glints = [
        render_types.ARMOR_GLINT,
        render_types.ARMOR_ENTITY_GLINT,
        render_types.GLINT,
        render_types.ENTITY_GLINT,
    ]
    expected = {
        "entities.entities": [sheets.SOLID_BLOCK, sheets.CUTOUT_BLOCK],
        "entities.blockentities": [sheets.BED, sheets.SHULKER_BOX, sheets.SIGN, sheets.CHEST],
        "entities": [
            *(sheets.TRANSLUCENT_CULL_BLOCK, sheets.BANNER, sheets.SHIELD, *glints, render_types.WATER_MASK),
            render_types.DESTROY_TYPES[9],  # From a source of its own, so it did not flush the fallback.
            WHITE_SKIN,
            *(
                render_types.TRANSLUCENT_NO_CRUMBLING,
                render_types.GLINT_DIRECT,
                render_types.ENTITY_GLINT_DIRECT,
            ),
        ],
    }
    assert seen == [(section, each) for section, render_types in expected.items() for each in render_types]


def test_outlines_have_a_source_of_their_own(studio):
    def script(pose, collector):
        for _ in range(2):
            collector.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT, outline_color=0xFFFFFFFF)

    assert observe(studio, script)[0] == [("entities", WHITE_SKIN)]


def test_sections_are_the_games_and_outline_comes_only_with_a_hovered_block(studio):
    def names(node):
        return [child.name for child in node.children]

    _, plain = observe(studio, lambda *_: None)
    _, hovering = observe(studio, lambda *_: None, hovered=(0, 0, 0))
    assert names(plain.find("entities")) == ["prepare", "entities", "blockentities", "destroyProgress"]
    assert (names(plain), names(hovering)) == (
        ["entities", "particles"],
        ["entities", "outline", "particles"],
    )


def test_something_writes_to_each_of_the_17_fixed_buffers(studio):
    def glinting(name, **components):
        return {"id": name, "components": {"minecraft:enchantment_glint_override": 1, **components}}

    world, written = World(min_y=0, height=16), set()
    blocks = "red_banner", "red_bed", "shulker_box", "oak_sign", "chest"
    for y, block in enumerate(blocks):
        world.set_block(0, y, 0, block)
    gear = {"head": "iron_helmet", "chest": "elytra", "mainhand": "iron_sword"}
    gear = {slot: glinting(name) for slot, name in gear.items()} | {
        "offhand": glinting("shield", base_color="red")
    }
    things = [
        ("zombie", {"equipment": gear, "HasVisualFire": 1}),
        ("item", {"Item": glinting("red_stained_glass")}),
        ("trident", {"item": glinting("trident")}),
        ("falling_block", {"BlockState": {"Name": "red_stained_glass"}}),
        ("oak_boat", {}),
    ]
    path = BufferSourcePath(
        studio.features, studio.dispatcher(), on_upload=lambda batch: written.add(batch.render_type)
    )
    frame = FeatureFrame(
        world,
        replace(FRONT, ortho_height=20),
        entities=[Entity(kind, (0, 0, 0), data=data) for kind, data in things],
        block_entities=[world.get_block_entity(0, y, 0) for y in range(len(blocks))],
    )
    studio.draw(path, frame)
    assert len(FIXED_BUFFERS) == 17
    assert [str(each) for each in FIXED_BUFFERS if each not in written] == []
