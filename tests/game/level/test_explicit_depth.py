"""Order-independent transparency on a device that needs its fragments to state their depth."""

from dataclasses import replace

import numpy as np
import pytest

import game
import pearl
from game.level.loaded_packs import LoadedPacks
from game.rendertypes.pipelines.environment import CLOUDS
from pearl.api import HintsAndWorkarounds
from pearl.frontend.backend import GpuBackend


class Apple(GpuBackend):
    def __init__(self, name):
        self.name = name

    def create_device(self, window, adapter):
        device = pearl.load_backend(self.name).create_device(window, adapter)
        device.info = replace(device.info, hints=HintsAndWorkarounds(is_explicit_depth_required=True))
        return device


def test_each_stage_writes_depth_only_where_the_hint_asks():
    for backend, expected in ("null", False), (Apple("null"), True):
        with pearl.create_device(backend) as device:
            packs = LoadedPacks(device)
            for stage in packs.oit.stages(CLOUDS):
                program = device.prepare_pipeline(stage, packs.shaders).program
                assert ("gl_FragDepth" in program.fragment.source()) is expected
            packs.close()


@pytest.mark.extended
def test_the_picture_is_the_same(backend):
    world, pictures = game.World.from_array([[[0, 1], [1, 0]]], ["stone", "ice"]), []
    for each in backend, Apple(backend):
        with game.Renderer(each, no_fallback=True) as renderer:
            pictures.append(np.asarray(renderer.render(world, size=(48, 48), transparency="oit")))
    assert np.array_equal(*pictures)
