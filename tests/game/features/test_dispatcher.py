import numpy as np
import pytest

from game.camera import Camera
from game.entities.collector import (
    FULL_BRIGHT,
    Hitbox,
    Hitboxes,
    Leash,
    MovingBlock,
    NameTag,
    ParticleGroup,
    ShadowPiece,
    Text,
    TextMode,
)
from game.features.dispatcher import STEPS, FeatureRenderDispatcher
from game.rendertypes import render_types, sheets
from game.world.block_state import BlockState
from pearl.toolkit import Pose, PoseStack
from tests.support.studio import CUBE, FRONT, GLASS_SKIN, WHITE_SKIN

STONE = BlockState.of("stone")
OTHER_GLASS = render_types.entity_translucent_cull("minecraft:other_half")
EYES = render_types.eyes("minecraft:white")
LENSES = pytest.mark.parametrize(
    "camera", [FRONT, Camera((0, 0, 0), 180)], ids=["orthographic", "perspective"]
)


@pytest.fixture
def features(studio):
    yield FeatureRenderDispatcher(studio.features)
    studio.system.end_frame()


def cube(collector, render_type, z=0.0):
    collector.submit_model(CUBE, None, PoseStack(Pose(tz=z)), render_type, FULL_BRIGHT)


def drawn(features, camera=FRONT):
    return [batch.render_type for batch in features.prepare(camera).batches]


def test_the_twelve_steps_come_in_their_order_whatever_was_submitted_first(features, studio):
    pose, quads, storage = PoseStack(), studio.bakery.bake(STONE).quads(), features.storage
    one = np.ones(1, np.uint32)
    storage.submit_particle_group(
        ParticleGroup(
            render_types.OPAQUE_PARTICLE, ["white"], one - 1, np.zeros((1, 3), np.float32), one, one, one
        )
    )
    storage.submit_custom_geometry(
        pose, render_types.WATER_MASK, lambda _, out: out.add_vertices(Position=np.eye(4, 3))
    )
    storage.submit_block_model(pose, sheets.SOLID_BLOCK, quads, FULL_BRIGHT)
    storage.submit_block(pose, STONE, FULL_BRIGHT)
    storage.submit_moving_block(pose, MovingBlock(STONE, FULL_BRIGHT))
    storage.submit_item(pose, sheets.TRANSLUCENT_ITEM, quads, FULL_BRIGHT, foil=True)
    storage.submit_leash(pose, Leash((0, 0, 0), (1, 1, 1)))
    storage.submit_hitbox(pose, Hitboxes([Hitbox((0, 0, 0), (1, 1, 1))], 0.5, (1, 0, 0)))
    storage.submit_text(pose, Text("a", mode=TextMode.POLYGON_OFFSET))
    storage.submit_name_tag(pose, NameTag("a", 1))
    storage.submit_flame(pose, 1, 1)
    storage.submit_model_part(CUBE, pose, sheets.CHEST, FULL_BRIGHT, sprite="white")
    for render_type in GLASS_SKIN, EYES, WHITE_SKIN:
        cube(storage, render_type)
    storage.submit_shadow(pose, 1, [ShadowPiece(0, 0, 0, 1)])
    assert len(STEPS) == 12
    assert drawn(features) == [
        render_types.ENTITY_SHADOW,
        *(WHITE_SKIN, EYES, GLASS_SKIN),
        sheets.CHEST,
        sheets.CUTOUT_BLOCK,
        *(render_types.TEXT_SEE_THROUGH, render_types.TEXT),
        render_types.TEXT_POLYGON_OFFSET,
        render_types.LINES,
        render_types.LEASH,
        *(sheets.TRANSLUCENT_ITEM, render_types.GLINT),
        *(render_types.SOLID, sheets.CUTOUT_BLOCK, sheets.SOLID_BLOCK),
        render_types.WATER_MASK,
        render_types.OPAQUE_PARTICLE,
    ]


def test_lower_orders_come_first(features):
    storage = features.storage
    storage.order(2).submit_shadow(PoseStack(), 1, [ShadowPiece(0, 0, 0, 1)])
    cube(storage.order(0), WHITE_SKIN)
    storage.order(-1).submit_leash(PoseStack(), Leash((0, 0, 0), (1, 1, 1)))
    assert drawn(features) == [render_types.LEASH, WHITE_SKIN, render_types.ENTITY_SHADOW]


def test_storage_is_cleared_after_use(features):
    cube(features.storage, WHITE_SKIN)
    cube(features.storage.order(1), EYES)
    assert [len(drawn(features)), len(drawn(features))] == [2, 0]


def test_poses_are_snapshotted_at_submission(features):
    pose = PoseStack()
    pose.translate(3, 0, 0)
    features.storage.submit_model(CUBE, None, pose, WHITE_SKIN, FULL_BRIGHT)
    pose.translate(100, 0, 0)
    (batch,) = features.prepare(FRONT).batches
    assert batch.mesh.vertices["Position"].mean(axis=0) == pytest.approx((3, 0, 0))


def test_a_leash_is_two_ribbons_of_24_segments(features):
    features.storage.submit_leash(PoseStack(), Leash((0, 0, 0), (24, 1, 0)))
    (batch,) = features.prepare(FRONT).batches
    assert batch.mesh.vertex_count == 2 * 24 * 4
    assert np.unique(batch.mesh.vertices["Position"][:, 0].round(3)).tolist() == list(range(25))


def test_opaque_models_share_a_batch_for_each_type(features):
    other = render_types.entity_solid("minecraft:half")
    for render_type in [WHITE_SKIN, other] * 50:
        cube(features.storage, render_type)
    assert [batch.mesh.vertex_count for batch in features.prepare(FRONT).batches] == [50 * 24] * 2


@LENSES
def test_translucent_models_go_from_far_to_near_across_types(features, camera):
    for render_type, z in (GLASS_SKIN, -2), (GLASS_SKIN, -9), (OTHER_GLASS, -5), (GLASS_SKIN, -7):
        cube(features.storage, render_type, z)
    batches = features.prepare(camera).batches
    assert [batch.mesh.vertices["Position"][:, 2].mean() for batch in batches] == [-8, -5, -2]


@LENSES
def test_quads_of_one_translucent_type_go_from_far_to_near(features, camera):
    for z in -2, -9, -5:
        cube(features.storage, GLASS_SKIN, z)
    (mesh,) = (batch.mesh for batch in features.prepare(camera).batches)
    depths = mesh.vertices["Position"][mesh.indices, 2].reshape(3, -1).mean(axis=1)
    assert depths.tolist() == [-9, -5, -2]


@LENSES
def test_name_tags_go_from_far_to_near(features, camera):
    for z in -2, -9, -5:
        features.storage.submit_name_tag(PoseStack(Pose(tz=z)), NameTag("a", 0))
    see_through, _ = features.prepare(camera).batches
    assert see_through.mesh.vertices["Position"][:, 2].reshape(3, -1).mean(axis=1).round().tolist() == [
        -9,
        -5,
        -2,
    ]


def test_types_with_the_same_transforms_share_a_uniform_slice(studio):
    uploader = studio.features.uploader(FRONT, ticks=0)
    zombie, pig, armor = (
        uploader.prepare(make(skin)).transforms
        for make, skin in (
            (render_types.entity_cutout_no_cull, "entity/zombie/zombie"),
            (render_types.entity_cutout_no_cull, "entity/pig/pig_temperate"),
            (render_types.armor_cutout_no_cull, "entity/zombie/zombie"),
        )
    )
    studio.system.end_frame()
    assert zombie == pig != armor
