import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.assets.shapes.cube import Cube
from game.assets.shapes.shape import ModelPart, Shape
from game.entities.animation import STILL, Motion
from game.entities.model import Model
from game.errors import InputError
from pearl.toolkit import Pose, PoseStack
from tests.support.submissions import MOBS, dispatcher_for, submit_mob, write_model

BOX = Cube((0, 0, 0), (4, 6, 2), (10, 20))
UNMOVED = Pose()


def quads_of(*parts, pose=UNMOVED):
    return write_model(Model(Shape(parts, (64, 32))), [STILL], [pose]).reshape(-1, 4)


def test_a_cube_unfolds_as_in_the_game():
    areas = {}
    for quad in quads_of(ModelPart("box", [BOX])):
        texels = quad["UV0"] * (64, 32)
        areas[tuple(quad["Normal"][0, :3] // 127)] = (*texels.min(axis=0), *texels.max(axis=0))
    assert areas == {
        (0, -1, 0): (12, 20, 16, 22),
        (0, 1, 0): (16, 20, 20, 22),
        (-1, 0, 0): (10, 22, 12, 28),
        (0, 0, -1): (12, 22, 16, 28),
        (1, 0, 0): (16, 22, 18, 28),
        (0, 0, 1): (18, 22, 22, 28),
    }


@pytest.mark.parametrize("cube", [BOX, BOX.opposite()])
def test_faces_wind_counter_clockwise_around_an_outward_normal(cube):
    quads = quads_of(ModelPart("box", [cube]))
    corners, normals = quads["Position"], quads["Normal"][:, 0, :3] / 127
    wound = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 1])
    assert np.allclose(wound / np.linalg.norm(wound, axis=1, keepdims=True), normals)
    assert (((corners.mean(axis=1) - corners.mean(axis=(0, 1))) * normals).sum(axis=1) > 0).all()


def test_the_opposite_cube_shows_each_texel_at_the_mirrored_place():
    def pairs(cube, sign):
        vertices = quads_of(ModelPart("box", [cube])).ravel()
        return sorted(np.hstack([vertices["Position"] * (sign, 1, 1), vertices["UV0"]]).tolist())

    assert pairs(BOX.opposite(), -1) == pairs(BOX, 1)


def test_inflating_moves_the_corners_and_not_the_texels():
    plain, grown = quads_of(ModelPart("box", [BOX])), quads_of(ModelPart("box", [BOX]).inflated(1))
    assert np.ptp(grown["Position"], axis=(0, 1)).tolist() == [6 / 16, 8 / 16, 4 / 16]
    assert (grown["UV0"] == plain["UV0"]).all()


def test_a_flat_cube_has_two_sides():
    assert len(quads_of(ModelPart("sheet", [Cube((0, 0, 0), (4, 6, 0), (0, 0))]))) == 2


@given(st.lists(st.floats(-3, 3), min_size=6, max_size=6))
def test_parts_compose_as_a_pose_stack_does(angles):
    child = ModelPart("child", [BOX], (1, 2, 3), tuple(angles[:3]))
    parent = ModelPart("parent", [], (-4, 5, 6), tuple(angles[3:]), [child], scale=0.5)
    stack = PoseStack()
    stack.translate(7, 8, 9)
    stack.rotate_y(30)
    built = quads_of(parent, pose=stack.last())
    for part in parent, child:
        stack.translate(*np.divide(part.pivot, 16))
        for rotate, angle in zip(
            (stack.rotate_z, stack.rotate_y, stack.rotate_x), part.rotation[::-1], strict=True
        ):
            rotate(np.degrees(angle))
        stack.scale(*[part.scale] * 3)
    at_rest = quads_of(ModelPart("box", [BOX]))
    assert np.allclose(built["Position"], stack.last().transform_positions(at_rest["Position"]), atol=1e-5)
    normals = stack.last().transform_normals(at_rest["Normal"][..., :3])
    assert np.allclose(built["Normal"][..., :3], normals * 127, atol=0.51)


def test_colour_overlay_and_light_reach_every_vertex():
    model = Model(Shape([ModelPart("box", [BOX])]))
    vertices = write_model(
        model, [STILL], [Pose()], light=32 | 240 << 16, overlay=5 | 3 << 16, color=0x80112233
    )
    assert (vertices["Color"] == (0x11, 0x22, 0x33, 0x80)).all()
    assert (vertices["UV1"] == (5, 3)).all()
    assert (vertices["UV2"] == (32, 240)).all()


@pytest.mark.parametrize("mob", MOBS)
def test_a_crowd_is_built_exactly_as_its_members_are_alone(mob):
    model = submit_mob(dispatcher_for(), mob)[0].model
    motions = [Motion(5 * n, 1.3 * n, 0.8, 0.1 * n, -0.2, n % 2) for n in range(5)]
    poses = [Pose(tx=n) for n in range(5)]
    alone = [write_model(model, [motion], [pose]) for motion, pose in zip(motions, poses, strict=True)]
    assert write_model(model, motions, poses).tobytes() == np.concatenate(alone).tobytes()
    assert not np.allclose(alone[0]["Position"], alone[2]["Position"] - (2, 0, 0), atol=0.01)


def test_parts_need_distinct_names():
    with pytest.raises(InputError, match="leg, leg"):
        Shape([ModelPart("leg", children=[ModelPart("leg")])])
