"""The example backend, as `make wgpu-backend` installs it: in a folder where no other test finds it."""

import ast
import os
import subprocess
import sys
from importlib import import_module
from xml.etree import ElementTree

import pytest

from tests.support.processes import REPOSITORY

EXAMPLE, INSTALLED = REPOSITORY / "examples/wgpu_backend", REPOSITORY / "build/wgpu-backend"


def pearl(folder, *arguments):
    assert INSTALLED.is_dir(), "Install it with `make wgpu-backend`."
    command, variables = (
        [sys.executable, "-m", "game", *arguments],
        os.environ | {"PYTHONPATH": str(INSTALLED)},
    )
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.extended
def test_nine_cases_in_ten_pass_and_the_rest_have_a_reason(tmp_path):
    known = f"--expect-failures={EXAMPLE / 'expected-failures.txt'}"
    output = pearl(
        tmp_path, "conformance", "--backend=wgpu", known, "--", "--junitxml=out.xml", "--assert=plain"
    )
    counts = ElementTree.parse(tmp_path / "out.xml").find("testsuite").attrib
    assert int(counts["skipped"]) <= int(counts["tests"]) / 10  # Expected failures are among these.
    assert "match no case" not in output


@pytest.mark.extended
def test_it_draws_the_village(tmp_path):
    output = pearl(tmp_path, "compare", "village", "--backends=opengl,wgpu", "--size=320x180")
    assert "within the tolerance" in output


def test_it_uses_public_names_alone():
    nodes = [node for file in EXAMPLE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    imports = [
        node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("pearl.")
    ]
    assert {node.module for node in imports} == {"pearl.api", "pearl.frontend.backend"}
    for node in imports:
        assert {each.name for each in node.names} <= set(import_module(node.module).__all__)
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert {name for name in attributes if name.startswith("_")} <= {"_replace"}  # That one is NamedTuple's.
