"""What the terrain renderer does frame by frame, on the null backend."""

import dataclasses
import gc
import sys
import threading

import numpy as np
import pytest

import game
from game.assets.quads import Layer
from game.camera import Camera
from game.errors import InputError
from game.rendertypes.pipelines.terrain import INDIRECT_PIPELINES, unfogged
from game.terrain.dispatcher import RebuildMode
from game.terrain.meshing.mesher import MeshJob, load_mesher_ahead
from game.terrain.meshing.sections import mesh_sections
from game.world.chunk import Chunk
from game.world.world import World
from pearl.backends.null import Recorder
from tests.support.terrain import caverns, update, world_of

SOUTHWARDS = Camera((8.5, 3.5, 0.5), 0, 10)


class Plain:
    """An endless source of one layer of stone, which can be held up."""

    def __init__(self):
        self.open = threading.Event()
        self.open.set()

    def positions(self):
        return None

    def load(self, x, z, states):
        assert self.open.wait(20)
        chunk = Chunk.empty(x, z, 0, 16)
        chunk.blocks[0] = states.id_of("stone")
        return chunk


def endless(source=None):
    return World(min_y=0, height=16, source=source or Plain())


@pytest.fixture
def workers_may_run(monkeypatch):
    """While this event is clear, mesh jobs on other threads wait. Its `ran` has every finished job."""
    event, run = threading.Event(), MeshJob.run
    event.ran = []

    def held_up(job):
        assert threading.current_thread() is threading.main_thread() or event.wait(20)
        event.ran.append(job)
        return run(job)

    monkeypatch.setattr(MeshJob, "run", held_up)
    event.set()
    yield event
    event.set()


def test_figures_of_a_small_world(null_stage):
    terrain = null_stage.terrain(world_of({(8, 2, 8): "stone", (8, 2, -40): "stone"}), cull=False)
    null_stage.frame(terrain, SOUTHWARDS, wait=True)
    assert dataclasses.astuple(terrain.stats)[:4] == (2, 2, 0, 24)
    terrain.cull = True
    null_stage.frame(terrain, SOUTHWARDS, wait=True)
    # The other section is behind the camera, and no south face of this one can point at it.
    assert dataclasses.astuple(terrain.stats)[:4] == (2, 1, 0, 12)
    null_stage.frame(terrain, dataclasses.replace(SOUTHWARDS, position=(8.5, 3.5, -9)), wait=True)
    assert terrain.stats.triangles == 10


def test_an_empty_world_draws_nothing(null_stage):
    terrain = null_stage.terrain(World())
    null_stage.frame(terrain, SOUTHWARDS, wait=True)
    assert terrain.stats.sections_total == null_stage.system.device.statistics.draw_calls == 0


def test_from_a_closed_room_only_its_walls_are_drawn_and_meshed(null_stage, workers_may_run):
    blocks = np.ones((112, 48, 112), np.uint8)
    blocks[54:58, 22:26, 54:58] = blocks[54:58, 22:26, 90:94] = 0
    terrain = null_stage.terrain(World.from_array(blocks, ["air", "stone"]))
    null_stage.frame(terrain, Camera((56, 24, 56), fov=110), wait=True)
    assert terrain.stats.sections_total == 7 * 3 * 7
    assert terrain.stats.sections_drawn == sum(len(job.tasks) for job in workers_may_run.ran) <= 7
    assert terrain.stats.triangles == 2 * 6 * 4 * 4


def test_a_block_of_rock_seen_from_outside_is_only_its_three_near_sides(null_stage):
    terrain = null_stage.terrain(World.from_array(np.ones((64, 64, 64), int), ["air", "stone"]))
    null_stage.frame(terrain, Camera((65, 65, 65), 135, 35, ortho_height=200), wait=True)
    assert terrain.stats.sections_drawn == 4**3 - 3**3
    assert terrain.stats.triangles == 3 * 64 * 64 * 2


def test_a_captured_camera_goes_on_culling(null_stage):
    terrain = null_stage.terrain(world_of({(8, 2, 40): "stone"}))
    turned = dataclasses.replace(SOUTHWARDS, yaw=180)
    for terrain.captured, drawn in (None, 0), (SOUTHWARDS, 1):
        null_stage.frame(terrain, turned, wait=True)
        assert terrain.stats.sections_drawn == drawn


def test_each_layer_is_one_draw_call(null_stage):
    terrain = null_stage.terrain(caverns(1), cull=False)
    null_stage.frame(terrain, SOUTHWARDS, wait=True)
    assert null_stage.system.device.statistics.draw_calls == len(Layer)


def test_a_layer_can_be_drawn_with_another_pipeline(null_stage):
    terrain = null_stage.terrain(world_of({(8, 2, 8): "water"}))
    update(terrain, SOUTHWARDS, wait=True)
    other = INDIRECT_PIPELINES[Layer.TRANSLUCENT].with_defines("test:other", OPAQUE=True)
    with null_stage.target.render_pass("other") as render_pass:
        null_stage.system.bind_default_uniforms(render_pass)
        terrain.draw(
            render_pass, Layer.TRANSLUCENT, {unfogged(INDIRECT_PIPELINES[Layer.TRANSLUCENT]): other}.get
        )
    (call,) = Recorder.of(null_stage.system.device).named("set_pipeline")
    assert call.arguments[0].label == "test:other"


@pytest.mark.parametrize("sort", [True, False])
def test_a_moving_camera_uploads_new_orders_unless_sorting_is_off(null_stage, sort):
    terrain = null_stage.terrain(world_of({(8, 2, 8): "water"}), sort_translucent=sort)
    null_stage.settle(terrain, SOUTHWARDS)
    recorder = Recorder.of(null_stage.system.device)
    recorder.calls.clear()
    null_stage.settle(terrain, dataclasses.replace(SOUTHWARDS, position=(5, 5, 1)))
    assert [call.arguments[2].label for call in recorder.named("copy_buffer")] == ["translucent order"] * sort


def test_a_steady_frame_runs_no_more_python_for_more_sections(null_stage):
    def lines_run(distance):
        terrain, lines = null_stage.terrain(endless()), []
        null_stage.settle(terrain, SOUTHWARDS, distance=distance)

        def trace(frame, event, argument):
            lines.append(event)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        update(terrain, dataclasses.replace(SOUTHWARDS, yaw=20), distance=distance)
        sys.settrace(before)
        return terrain.stats.sections_drawn, len(lines)

    (few, short), (many, long) = lines_run(1), lines_run(9)
    assert many >= 10 * few
    assert long <= short + 20


@pytest.mark.parametrize(
    ("mode", "edit", "at_once"),
    [
        (RebuildMode.THREADED, (10, 2, 8), False),
        (RebuildMode.PLAYER_AFFECTED, (10, 2, 8), True),
        (RebuildMode.PLAYER_AFFECTED, (10, 2, 72), False),
        (RebuildMode.NEARBY, (10, 2, 8), True),
    ],
)
def test_which_edits_a_frame_waits_for(null_stage, workers_may_run, mode, edit, at_once):
    world = world_of({(8, 2, 8): "stone", (8, 2, 72): "stone"})
    terrain = null_stage.terrain(world, rebuild_mode=mode, cull=False)
    null_stage.settle(terrain, SOUTHWARDS)
    workers_may_run.clear()
    world.set_block(*edit, "stone")
    null_stage.frame(terrain, SOUTHWARDS)
    assert terrain.stats.triangles == (36 if at_once else 24)
    workers_may_run.set()
    null_stage.settle(terrain, SOUTHWARDS)
    assert terrain.stats.triangles == 36


@pytest.mark.parametrize(("mode", "triangles"), [(RebuildMode.NEARBY, 12), (RebuildMode.PLAYER_AFFECTED, 0)])
def test_only_the_nearby_mode_waits_for_first_meshes(null_stage, workers_may_run, mode, triangles):
    terrain = null_stage.terrain(
        world_of({(8, 2, 8): "stone", (8, 2, 72): "stone"}), rebuild_mode=mode, cull=False
    )
    workers_may_run.clear()
    null_stage.frame(terrain, SOUTHWARDS)
    assert terrain.stats.triangles == triangles
    workers_may_run.set()


def test_the_nearest_sections_are_meshed_first(null_stage, workers_may_run):
    world = world_of({(8, 2, 8 + 32 * step): "stone" for step in range(12)})
    null_stage.settle(null_stage.terrain(world, workers=1), Camera((8, 3, 380), 180, 0))
    assert [job.snapshot.origin[2] for job in workers_may_run.ran] == [
        32 * step for step in range(11, -1, -1)
    ]


def test_a_job_that_a_later_edit_overtakes_is_cancelled(null_stage, workers_may_run):
    world = world_of({(8, 2, 8): "stone"})
    terrain = null_stage.terrain(world, workers=1, rebuild_mode=RebuildMode.THREADED, cull=False)
    workers_may_run.clear()
    for x in 2, 4, 6, 10, 12:
        world.set_block(x, 2, 8, "stone")
        null_stage.frame(terrain, SOUTHWARDS)
    workers_may_run.set()
    null_stage.settle(terrain, SOUTHWARDS)
    assert terrain.stats.triangles == 6 * 12
    assert len(workers_may_run.ran) <= 3  # The one that was running, and the last two at most.


def test_frames_keep_coming_while_chunks_load(null_stage):
    source = Plain()
    source.open.clear()
    terrain = null_stage.terrain(endless(source), cull=False)
    for _ in range(3):
        null_stage.frame(terrain, SOUTHWARDS, distance=1)
    assert terrain.is_busy
    assert terrain.stats.triangles == 0
    source.open.set()
    null_stage.settle(terrain, SOUTHWARDS, distance=1)
    assert terrain.stats.triangles == 3 * 3 * 256 * 2 * 2  # Tops and bottoms; the layer goes on at the edges.


def test_an_orthographic_view_cuts_the_world_at_its_range(null_stage):
    terrain = null_stage.terrain(endless(), cull=False)
    null_stage.frame(terrain, dataclasses.replace(SOUTHWARDS, ortho_height=50), distance=1, wait=True)
    assert terrain.stats.triangles == (48 * 48 * 2 + 48 * 4) * 2


def test_a_flight_forgets_chunks_and_reuses_buffers(null_stage):
    world = endless()
    terrain, sizes = null_stage.terrain(world), []
    for x in range(0, 1600, 40):
        null_stage.settle(terrain, Camera((x, 9, 0), 270, 20), distance=2)
        sizes.append((terrain.stats.buffer_bytes, len(null_stage.system.device.live_resources())))
    assert sizes[-1] == sizes[len(sizes) // 2]
    assert min(chunk.x for chunk in world.loaded_chunks()) > 1560 // 16 - 8


def test_an_error_while_loading_reaches_the_caller(null_stage):
    class Broken(Plain):
        def load(self, x, z, states):
            raise InputError("the disk is gone")

    with pytest.raises(InputError, match="the disk is gone"):
        null_stage.settle(null_stage.terrain(endless(Broken())), SOUTHWARDS, distance=1)


def test_an_endless_world_needs_a_distance(null_stage):
    with pytest.raises(InputError, match="view distance"):
        update(null_stage.terrain(endless()), SOUTHWARDS)


def test_missing_models_are_those_of_blocks_that_are_there(null_stage):
    world = world_of({(1, 1, 1): "some_mod:thing", (2, 1, 1): "some_mod:gone", (3, 1, 1): "barrier"})
    world.set_block(2, 1, 1, "stone")
    terrain = null_stage.terrain(world)
    update(terrain, SOUTHWARDS, wait=True)
    assert terrain.resident.missing_models() == ["some_mod:thing"]


def test_block_entities_come_in_the_walks_order_and_beacons_always(null_stage):
    chests = [(8, 2, 9), (9, 2, 9), (3, 2, 12), (8, 2, 20), (8, 2, 70)]
    world = world_of(dict.fromkeys([*reversed(chests), (8, 2, -60)], "chest") | {(9, 2, -60): "beacon"})
    terrain = null_stage.terrain(world)
    update(terrain, SOUTHWARDS, wait=True)
    assert [each.position for each in terrain.visible_block_entities("minecraft:beacon".__eq__)] == [
        *chests,
        (9, 2, -60),
    ]


def test_progress_counts_up_to_every_section(null_stage):
    reports = []
    update(
        null_stage.terrain(endless(), cull=False),
        SOUTHWARDS,
        distance=1,
        wait=True,
        progress=lambda *report: reports.append(report),
    )
    assert ("Loading chunks", 25, 25) in reports
    assert reports[-1] == ("Meshing", 9, 9)


def test_closing_leaves_no_buffer_thread_or_listener(null_stage):
    world, threads = caverns(1, size=(32, 32, 32)), threading.active_count()
    terrain = null_stage.terrain(world)
    null_stage.settle(terrain, SOUTHWARDS)
    terrain.close()
    terrain.resident.close()
    labels = " ".join(
        each.label for each in null_stage.system.device.live_resources() if "pipeline" not in each.label
    )
    assert not any(word in labels for word in ("terrain", "translucent", "section", "atlas"))
    assert (threading.active_count(), world.listeners) == (threads, [])


def test_a_world_does_not_keep_a_dropped_renderers_device_alive():
    world, renderer = game.World.from_array([[[0]]], ["stone"]), game.Renderer("null")
    renderer.render(world, size=(8, 8))
    with pytest.warns(ResourceWarning) as heard:  # noqa: PT031
        del renderer
        gc.collect()
    assert any("device" in str(warning.message) for warning in heard)
    assert world.listeners == []


def test_the_mesher_that_is_loaded_ahead_is_the_one_that_runs(null_stage):
    load_mesher_ahead()
    null_stage.frame(null_stage.terrain(world_of({(8, 2, 8): "stone"})), SOUTHWARDS, wait=True)
    assert len(mesh_sections._entries) == 1
