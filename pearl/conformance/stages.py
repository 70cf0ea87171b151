"""The order of the cases, which is an order to build a backend in: no stage needs anything of a later one."""

from pathlib import Path
from types import MappingProxyType

import pytest

CASES = Path(__file__).with_name("cases")

STAGES = MappingProxyType(
    {
        "buffers": ("buffers",),
        "textures": ("textures",),
        "clears": ("clears",),
        "triangles": ("coordinates",),
        "geometry": ("vertex_input", "topologies", "draws"),
        "bindings": ("uniforms", "sampling"),
        "output": ("depth", "blending"),
        "shaders": ("dialect", "plain_glsl"),
        "ordering": ("ordering", "lifetime", "sizes", "bundles"),
        "features": (),
        "contract": (),
    }
)
"""Each stage's modules. `features` takes the cases that require one, and `contract` every other module."""


def stage_of(item: pytest.Item) -> str:
    """The stage that a case is marked with, or else the one that its needs or its module give it."""
    if marker := item.get_closest_marker("stage"):
        if marker.args not in [(name,) for name in STAGES]:
            raise pytest.UsageError(f"{item.nodeid}: stage() takes one of {', '.join(STAGES)}")
        return str(marker.args[0])
    if item.path.parent == CASES:
        if item.get_closest_marker("requires"):
            return "features"
        for name, modules in STAGES.items():
            if item.path.stem in modules:
                return name
    return "contract"


def rank(stage: str) -> int:
    """How many stages come before this one."""
    return list(STAGES).index(stage)
