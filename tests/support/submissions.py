"""Runs entity renderers with no GPU, and keeps what they submit."""

import inspect
from types import SimpleNamespace

import numpy as np

from game.assets.bakery import ModelBakery
from game.assets.font import Font
from game.builtin.pack.files import open_packs
from game.builtin.pack.stored import DATA
from game.camera import Camera
from game.entities.collector import OrderedSubmitNodeCollector
from game.entities.decorations import submit_entity
from game.entities.dispatcher import EntityRenderDispatcher
from game.world.entity import Entity
from game.world.world import World
from pearl.toolkit import BufferBuilder, DefaultVertexFormat, Pose, PoseStack

OVERHEAD = Camera((0, 0, 0), pitch=90, ortho_height=1000, near=-500, far=500)
"""Sees everything, from the origin, so that submitted poses are in world coordinates."""

MOBS = sorted(path.stem for path in (DATA / "mobs").iterdir())
"""The built-in pack's."""
OBJECTS = sorted(path.stem for path in (DATA / "objects").iterdir())
"""Its files for entities that do not live."""


class Recorder:
    """A collector that lists each call with its arguments by name, its `kind`, `order` and `pose`."""

    def __init__(self, calls=None, order=0):
        self.calls = [] if calls is None else calls
        self._order = order

    def order(self, order):
        return Recorder(self.calls, order)

    def __getattr__(self, name):
        def record(*args, **kwargs):
            bound = inspect.signature(getattr(OrderedSubmitNodeCollector, name)).bind(self, *args, **kwargs)
            bound.apply_defaults()
            fields = {"state": None, "model": bound.arguments.get("part")} | bound.arguments
            pose = fields["pose_stack"].last() if "pose_stack" in fields else None
            self.calls.append(
                SimpleNamespace(**fields, kind=name.removeprefix("submit_"), order=self._order, pose=pose)
            )

        return record


def dispatcher_for(*packs, renderers=None):
    stack = open_packs(packs)
    return EntityRenderDispatcher(ModelBakery(stack), Font(stack), renderers)


def submit_entities(dispatcher, entities, world=None, time=0, camera=OVERHEAD, hitbox=False):
    recorder, pose_stack = Recorder(), PoseStack()
    for state in dispatcher.extract_entities(world or World(), entities, camera, time):
        submit_entity(state, pose_stack, recorder, hitbox=hitbox)
    assert pose_stack.is_empty()
    assert pose_stack.last() == Pose()
    return recorder.calls


def submit_mob(dispatcher, name, yaw=0, **data):
    return submit_entities(dispatcher, [Entity(name, (0, 0, 0), (yaw, 0), data)])


def submit_block_entity(dispatcher, world, position=(0, 0, 0), time=0):
    recorder = Recorder()
    if state := dispatcher.block_entities.extract(world, world.get_block_entity(*position), OVERHEAD, time):
        state.submit(PoseStack(), recorder)
    return recorder.calls


def submit_block(dispatcher, block, time=0, **data):
    world = World(min_y=0, height=16)
    world.set_block(0, 0, 0, block)
    world.get_block_entity(0, 0, 0).data.update(data)
    return submit_block_entity(dispatcher, world, time=time)


def write_model(model, motions, poses, light=0, overlay=0, color=0xFFFFFFFF):
    out = np.zeros(len(poses) * model.vertex_count, DefaultVertexFormat.ENTITY.dtype)
    shading = (np.full(len(poses), value, np.uint32) for value in (light, overlay, color))
    model.write(out, motions, Pose.matrices(poses), *shading)
    return out


def positions(*calls):
    """Every vertex of these calls' models."""
    return np.concatenate([write_model(call.model, [call.state], [call.pose])["Position"] for call in calls])


def bounds(*calls):
    """The lowest and the highest corner of these calls' models, in pixels."""
    points = positions(*calls) * 16
    return np.array([points.min(axis=0), points.max(axis=0)])


def skin_of(call):
    return (call.sprite or call.render_type.setup.texture.id).removeprefix("minecraft:")


def custom_positions(call):
    """The vertices that a call of `submit_custom_geometry` writes."""
    builder = BufferBuilder(call.render_type.format, call.render_type.topology)
    call.write(call.pose, builder)
    return builder.build().vertices["Position"]
