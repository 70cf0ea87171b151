from dataclasses import asdict
from types import SimpleNamespace

import pytest

from pearl.api import DeviceType
from pearl.backends.opengl.capabilities import probe_texture_size
from pearl.backends.opengl.heuristics import device_type, hints

AMD, INTEL = "anisotropy_has_known_issues", "multi_draw_indirect_has_known_issues"


@pytest.mark.parametrize(
    ("vendor", "renderer", "kind", "habits"),
    [
        ("Mesa/X.org", "llvmpipe (LLVM 15.0.6, 256 bits)", DeviceType.CPU, []),
        ("NVIDIA Corporation", "NVIDIA GeForce RTX 3060/PCIe/SSE2", DeviceType.DISCRETE, []),
        ("ATI Technologies Inc.", "Radeon RX 580 Series", DeviceType.DISCRETE, [AMD]),
        ("ATI Technologies Inc.", "AMD Radeon(TM) Graphics", DeviceType.INTEGRATED, [AMD]),
        ("Intel", "Intel(R) UHD Graphics 620", DeviceType.INTEGRATED, [INTEL]),
        ("Intel", "Intel(R) Arc(TM) A770 Graphics", DeviceType.DISCRETE, []),
        ("Apple", "Apple M2", DeviceType.INTEGRATED, ["is_explicit_depth_required"]),
        (
            "Microsoft Corporation",
            "D3D12 (NVIDIA GeForce GTX 1650)",
            DeviceType.DISCRETE,
            ["write_to_buffer_is_slow"],
        ),
        ("VMware, Inc.", "SVGA3D; build: RELEASE;", DeviceType.VIRTUAL, []),
        ("Acme", "Abacus", DeviceType.OTHER, []),
    ],
)
def test_names_suggest_a_type_and_habits(vendor, renderer, kind, habits):
    assert device_type(vendor, renderer) is kind
    assert [
        name for name, on in asdict(hints(vendor, renderer, windows_on_arm=False)).items() if on
    ] == habits


INTEGRATED_RADEONS = [
    "AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 17.0.6, DRM 3.57, 6.8.0)",
    "AMD Radeon(TM) 680M",
    "AMD Radeon (TM) 610M",
    "AMD Radeon(TM) 8060S Graphics",
    "AMD Radeon(TM) RX Vega 10 Graphics",
    "AMD Radeon Vega 8 (raven, LLVM 15.0.7)",
    "AMD Radeon R7 Graphics",
    "AMD RENOIR (DRM 3.42.0, 5.15.0, LLVM 13.0.1)",
    "AMD Custom GPU 0405 (vangogh, LLVM 14.0.6)",
]
DISCRETE_RADEONS = [
    "AMD Radeon RX 6800M",
    "AMD Radeon RX 7600S",
    "AMD Radeon Pro 5500M OpenGL Engine",
    "AMD Radeon HD 7970M",
    "Radeon RX Vega 56",
    "AMD Radeon Graphics (radeonsi, gfx1201, LLVM 19.1.7)",
]


def test_radeons_inside_a_processor_are_told_from_cards():
    assert {device_type("AMD", name) for name in INTEGRATED_RADEONS} == {DeviceType.INTEGRATED}
    assert {device_type("AMD", name) for name in DISCRETE_RADEONS} == {DeviceType.DISCRETE}


def test_windows_on_arm_is_taken_for_direct3d():
    assert hints("Acme", "Abacus", windows_on_arm=True).write_to_buffer_is_slow


def test_the_texture_size_is_halved_until_the_driver_takes_it():
    asked = []

    def report_width(target, level, parameter, result):
        result[0] = asked[-1] if asked[-1] <= 5000 else 0

    gl = SimpleNamespace(
        TexImage2D=lambda *arguments: asked.append(arguments[3]), GetTexLevelParameteriv=report_width
    )
    assert probe_texture_size(gl, 32768) == 4096
    assert asked == [32768, 16384, 8192, 4096]
