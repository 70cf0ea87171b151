import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from game.kernels import helper, kernel
from game.kernels.ingredients import ingredients, numba_settings
from tests.support.processes import run_python

KERNEL = """
import sys
import numpy as np
from game.kernels import kernel
from factor import scaled

@kernel
def total(values):
    result = 0
    for value in values:
        result += scaled(value)
    return result

print(total(np.arange(5)), "numba" in sys.modules)
"""
HELPER = (
    "from game.kernels import helper\nFACTOR = {}\n@helper\ndef scaled(value):\n    return value * FACTOR\n"
)


@pytest.fixture
def run(tmp_path):
    (tmp_path / "main.py").write_text(KERNEL)

    def run(factor=2, cache="cache", **settings):
        (tmp_path / "factor.py").write_text(HELPER.format(factor))
        env = os.environ | {"PEARL_CACHE_DIR": str(tmp_path / cache)} | settings
        done = subprocess.run(
            [sys.executable, "-B", "main.py"], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        result, imported_numba = done.stdout.split()
        compiled = done.stderr.count("Compiling kernels") == 1
        assert imported_numba == str(compiled)
        return int(result), compiled

    return run


def test_a_kernel_compiles_once_and_again_only_if_it_changed_or_its_entry_is_damaged(run, tmp_path):
    assert run() == (20, True)
    assert run() == (20, False)
    (entry,) = (tmp_path / "cache/kernels").iterdir()
    entry.write_bytes(entry.read_bytes()[:-100] + bytes(100))
    assert run() == (20, True)
    assert run(factor=3) == (30, True)


def test_a_kernel_runs_with_no_cache_to_write_to_and_numbas_jit_disabled(run):
    assert run(cache="main.py/cache", NUMBA_DISABLE_JIT="1") == (20, True)


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ("def f():\n def inner(): return {}\n return inner()", 1, 2),
        ("N = {}\ndef f():\n def inner(): return N\n return inner()", 1, 2),
        ("N = {}\ndef f(): return sum([N for _ in range(2)])", 1, 1.0),
        ("TEXT = {!r}\ndef f(): return len(TEXT)", "a", "ab"),
        ("TEXT = {!r}\ndef f(): return TEXT[0]", b"a", b"b"),
        ("PART = slice(0, {})\ndef f(v): return v[PART]", 1, 2),
        ("def f(v): return v[:{}]", 1, 2),  # From Python 3.14 on, the slice is one constant.
        ("class E(enum.Enum): A = {}\ndef f(): return E.A.value", 1, 2),
        ("class E(enum.IntEnum): A = {}\nA = E.A\ndef f(): return A + 1", 1, 2),
        ("T = collections.namedtuple('T', {!r})\ndef f(): return T(1, 2).a", "a b", "b a"),
        ("T = (np.zeros(2000),)\nT[0][1000] = {}\ndef f(): return T[0].sum()", 1, 2),
        ("KIND = np.{}\ndef f(): return KIND(300)", "uint8", "int16"),
        ("def make(n): return lambda: n\nf = make({})", 1, 2),
        ("g = helper(lambda n={}: n)\ndef f(): return g()", 1, 2),
        ("g, h = helper(lambda: 1), helper(lambda: 2)\nk = {}\ndef f(): return g() + h() + k()", "g", "h"),
        ("m = types.ModuleType('m')\nm.m, m.N = m, {}\ndef f(): return m.m.N", 1, 2),
        ("m = types.ModuleType('m')\nm.m = helper(lambda: {})\ndef f(): return m.m()", 1, 2),
    ],
)
def test_the_key_changes_with_whatever_a_kernel_names_and_with_nothing_else(source, old, new):
    def key(value, before=""):
        scope = {"np": np, "helper": helper}
        exec(f"import collections, enum, types\n{before}{source.format(value)}", scope)
        return repr(ingredients(scope["f"]))

    assert key(old) == key(old, before="UNUSED = 1\n")
    assert key(old) != key(new)


def test_numbas_settings_count_from_its_file_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain = numba_settings()
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    assert numba_settings() == plain
    (tmp_path / ".numba_config.yaml").write_text("boundscheck: 1")
    assert numba_settings() != plain


OVERRUN = """
import numpy as np
from game.kernels import helper, kernel
read = helper(lambda values, index: values[index])
try:
    print(kernel(lambda values: read(values, 2))(np.arange(3)[:2]))
except AssertionError as error:
    print(error)
"""


@pytest.mark.extended
def test_bounds_checks_catch_an_overrun_though_unchecked_code_is_in_the_cache(tmp_path):
    """`make test-bounds` rests on this."""
    runs = [run_python(OVERRUN, PEARL_CACHE_DIR=tmp_path, NUMBA_BOUNDSCHECK=on) for on in (None, 1, 1, None)]
    caught = "The kernel <lambda> overran an array."
    assert [each.stdout.strip() for each in runs] == ["2", caught, caught, "2"]


class Tables(NamedTuple):
    values: np.ndarray
    start: int


@kernel
def weighted_sum(tables, weight):
    if weight < 0:
        raise ValueError("a negative weight")
    result = 0.0
    for index in range(tables.start, len(tables.values)):
        result += tables.values[index] * weight
    return result, len(tables.values)


def test_each_type_and_layout_of_argument_gets_code_of_its_own():
    values = np.arange(6, dtype=np.int16)
    assert weighted_sum(Tables(values, 1), 2) == (30, 6)
    assert weighted_sum(Tables(values[::2], 1), 2) == (12, 3)
    assert weighted_sum(Tables(values.astype(np.float32), 1), 0.5) == (7.5, 6)


def test_an_array_that_is_in_both_orders_shares_the_code_for_c_order():
    @kernel
    def last(table):
        return table[-1, -1]

    table = np.arange(6).reshape(2, 3)
    assert (last(table), last(table[:1]), len(last._entries)) == (5, 2, 1)
    assert (last(table.T), len(last._entries)) == (5, 2)


def test_an_error_in_a_kernel_is_raised():
    with pytest.raises(ValueError, match="a negative weight"):
        weighted_sum(Tables(np.arange(6, dtype=np.int16), 1), -1)


def test_a_kernel_loaded_ahead_is_compiled_by_another_process(tmp_path):
    (tmp_path / "far.py").write_text(
        "from game.kernels import kernel\n@kernel\ndef twice(x):\n    return 2 * x\n"
    )
    program = (
        "import sys, threading, far\nfar.twice.load_ahead(1)\nthreading.enumerate()[-1].join()\n"
        "print(far.twice(21), 'numba' in sys.modules)"
    )
    env = os.environ | {"PEARL_CACHE_DIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.stdout.split() == ["42", "False"]
