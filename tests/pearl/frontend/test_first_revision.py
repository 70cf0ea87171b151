"""A backend written against the first release keeps working, and lacks what came later."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

import pearl
from pearl.api import AddressMode, DeviceFeatures, GpuFormat, ValidationError
from pearl.conformance import Harness, run
from pearl.conformance.stages import CASES
from pearl.frontend import backend

RELEASED = json.loads((Path(__file__).parents[2] / "released/first_backend.json").read_text("utf-8"))
"""The first release's features and backend methods. `surface.json` grows with each release, and this never does."""
LATER_FEATURES = [
    each.name for each in fields(DeviceFeatures) if f"pearl.api.DeviceFeatures.{each.name}" not in RELEASED
]


def tracer(interface):
    """A subclass that has just the released methods, and hands each to OpenGL, whose `info` it passes on."""

    def forward(name):
        def method(self, *arguments):
            result = getattr(self.inner, name)(*arguments)
            return Pass(result) if name == "begin_pass" else result

        return method

    def init(self, inner):
        self.inner = inner
        if interface is backend.DeviceBackend:
            self.info, self.encoder, self.surface = inner.info, Encoder(inner.encoder), inner.surface

    prefix = f"pearl.frontend.backend.{interface.__name__}."
    names = [
        path.removeprefix(prefix)
        for path, entry in RELEASED.items()
        if path.startswith(prefix) and "called_with" in entry
    ]
    return type(
        interface.__name__, (interface,), {"__init__": init, **{name: forward(name) for name in names}}
    )


Device, Encoder, Pass = map(
    tracer, (backend.DeviceBackend, backend.CommandEncoderBackend, backend.RenderPassBackend)
)


class Released(backend.GpuBackend):
    def create_device(self, window, adapter):
        return Device(pearl.load_backend("opengl").create_device(window, adapter))


def test_it_lacks_the_later_features_though_its_info_claims_them():
    with pearl.create_device(Released(), fallback=False) as device, Harness(device, "opengl") as gpu:
        assert len(LATER_FEATURES) >= 11
        assert not any(getattr(device.info.features, name) for name in LATER_FEATURES)
        assert device.info.features.wireframe_fill_mode
        with pytest.raises(ValidationError, match="srgb_formats"):
            gpu.target(GpuFormat.RGBA8_SRGB)
        with pytest.raises(ValidationError, match="mirrored_addressing"):
            gpu.sampler(address_u=AddressMode.MIRRORED_REPEAT)


def test_it_replays_bundles_and_never_samples_an_empty_level(tmp_path):
    paths = [CASES / f"{name}.py" for name in ("bundles", "mipmaps", "stencil")]
    assert run(Released(), paths=paths, options=[f"--artifacts={tmp_path}"]) == 0
