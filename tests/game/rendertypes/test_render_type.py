import numpy as np
import pytest

from game.builtin.pack.files import open_packs
from game.camera import Camera
from game.rendertypes import render_types
from game.rendertypes.pipelines import block, decal, entity, line, particle, text
from game.rendertypes.render_type import LayeringTransform, TextureTransform
from game.rendertypes.shader_manager import ShaderManager


def test_every_pipeline_compiles(device):
    shaders = ShaderManager(open_packs())
    pipelines = [each for family in (block, decal, entity, line, particle, text) for each in family.PIPELINES]
    assert len({device.compile_pipeline(each, shaders).pipeline.location for each in pipelines}) == len(
        pipelines
    )


def test_types_compare_by_name_and_setup():
    pig = render_types.entity_cutout("pig")
    assert len({pig, render_types.entity_cutout("pig")}) == 1
    assert pig not in (render_types.entity_cutout("cow"), render_types.entity_solid("pig"), "pig")
    assert render_types.GLINT != render_types.GLINT_DIRECT


def test_the_outline_variant_keeps_texture_and_culling():
    outline = render_types.entity_cutout_no_cull("pig").outline
    assert (outline.setup.texture.id, outline.setup.pipeline) == ("pig", decal.OUTLINE_NO_CULL)
    assert render_types.entity_cutout("pig").outline.setup.pipeline is decal.OUTLINE_CULL
    assert outline.outline is render_types.eyes("pig").outline is None


def test_a_texture_transform_scales_then_turns_then_slides():
    matrix = TextureTransform(2, 90, (0.1, -0.1)).matrix(ticks=12)
    assert (np.array([1, 0, 0, 1]) @ matrix)[:2] == pytest.approx((0.2, 2.8))


@pytest.mark.parametrize("ortho_height", [None, 20.0])
def test_layering_brings_a_point_nearer_on_the_same_pixel(ortho_height):
    camera = Camera((0, 0, 0), 20, 30, ortho_height=ortho_height)
    layered = LayeringTransform.VIEW_OFFSET_Z.apply(camera.view_rotation, orthographic=camera.is_orthographic)
    plain, nearer = (
        np.array([1, -2, 9, 1]) @ view @ camera.projection for view in (camera.view_rotation, layered)
    )
    assert nearer[:2] / nearer[3] == pytest.approx(plain[:2] / plain[3], abs=1e-6)
    assert nearer[2] / nearer[3] > plain[2] / plain[3]
