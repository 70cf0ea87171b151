"""No sequence of calls crashes, hangs or upsets the driver.

Each run has a process of its own, in case one does.
"""

import json
import os
import subprocess
import sys

import pytest

from tests.support.processes import (
    REPOSITORY,
    VALIDATION_LAYER,
    requires_validation_layer,
    validation_findings,
)

DEEP_CALLS = (
    "draw",
    "draw_indexed",
    "draw_indirect",
    "draw_indexed_indirect",
    "copy_texture_to_buffer",
    "execute_bundle",
    "generate_mipmaps",
    "wait",
)


def run_machine(backend, runs, **environment):
    command = [sys.executable, "-X", "faulthandler", "-m", "tests.support.api_machine", backend, str(runs)]
    result = subprocess.run(
        command, cwd=REPOSITORY, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )
    if result.returncode != 0:
        pytest.fail(result.stdout + result.stderr, pytrace=False)
    return result.stdout


def test_any_calls_succeed_or_raise_pearls_errors(backend):
    carried_out = json.loads(run_machine(backend, 20))
    assert [call for call in DEEP_CALLS if call not in carried_out] == []


@requires_validation_layer
def test_vulkans_validation_layer_reports_nothing():
    assert validation_findings(run_machine("vulkan", 8, **VALIDATION_LAYER)) == []
