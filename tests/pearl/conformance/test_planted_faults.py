"""The suite must fail a backend with any one of these faults, and for that reason."""

from xml.etree import ElementTree

import pytest

from pearl.conformance import run
from pearl.conformance.runner import CASES
from tests.support import faulty_backends

# Only the module that should catch a fault is run, which keeps this quick.
CAUGHT_BY = {
    "FlippedY": "coordinates",
    "WrongWinding": "coordinates",
    "NoCulling": "coordinates",
    "ScissorFromTheTop": "coordinates",
    "DepthFromMinusOne": "depth",
    "EqualDepthFails": "depth",
    "DepthBiasIgnored": "depth",
    "WriteMaskIgnored": "blending",
    "AlphaBlendsAsColour": "blending",
    "ClearsIgnoreTheArea": "clears",
    "BaseVertexIgnored": "draws",
    "FirstInstanceIgnored": "draws",
    "IndirectStrideIs20": "draws",
    "IndexOffsetIgnored": "draws",
    "StaleUniforms": "uniforms",
    "WritesReordered": "ordering",
    "MappingNeverFlushed": "buffers",
    "BuffersNotZeroed": "buffers",
    "RowsPaddedToFourBytes": "textures",
    "CubeFacesSwapped": "textures",
    "ViewsIgnoreTheirLastLevel": "sampling",
    "RepeatClamps": "sampling",
    "MinificationUnfiltered": "sampling",
    "IndirectCountHas8Bits": "sizes",
    "InstanceCountHas16Bits": "sizes",
    "UniformOffsetHas16Bits": "sizes",
    "LargeWritesCut": "sizes",
    "IndicesCachedByBufferAlone": "draws",
    "ReadbacksShareAnArray": "textures",
    "CopiesOutOfTheFirstLevel": "textures",
    "ClearsGoThroughFloats": "clears",
    "WireframeNotCulled": "topologies",
    "AlignedRowsCopiedFromTheOrigin": "textures",
    "LateBlocksNeverMove": "uniforms",
    "SrgbStoredAsLinear": "srgb",
    "MipmapsGeneratedOnce": "mipmaps",
    "ShadowsCompareBackwards": "shadows",
    "OneSample": "multisampling",
    "StencilIncrementsAlwaysWrap": "stencil",
    "ArrayLayersReversed": "layers",
    "ThirdAxisAlwaysClamps": "layers",
    "ViewsAreOfTheFirstLayer": "layers",
    "ViewportFromTheTop": "viewports",
    "MirrorRepeats": "layers",
    "FirstBlendServesAll": "blending",
    "BundlesNeverMoveABlock": "bundles",
}


def first_failure(fault, modules, folder):
    report = folder / "report.xml"
    options = ["-x", "--tb=line", "--assert=plain", f"--artifacts={folder}", f"--junit-xml={report}"]
    paths = [CASES / f"{module}.py" for module in modules]
    code = run(getattr(faulty_backends, fault)(), paths=paths, options=options)
    failure = ElementTree.parse(report).find(".//failure")
    assert code == (0 if failure is None else 1)
    return None if failure is None else failure.get("message")


@pytest.mark.parametrize("fault", CAUGHT_BY)
def test_a_planted_fault_gives_a_wrong_answer(fault, tmp_path):
    assert "MismatchError" in first_failure(fault, [CAUGHT_BY[fault]], tmp_path)


def test_a_driver_error_fails_a_case_whose_picture_is_right(tmp_path):
    assert "GL_INVALID_OPERATION" in first_failure("DriverComplains", ["clears"], tmp_path)


def test_a_timer_in_the_wrong_unit_fails(tmp_path):
    assert "the timer read" in first_failure("TimersInMicroseconds", ["ordering"], tmp_path)


def test_the_wrapper_alone_passes(tmp_path):
    assert first_failure("Faultless", sorted(set(CAUGHT_BY.values())), tmp_path) is None
