"""Makes a list of C calls from machine code, since the quickest call from Python costs as much as a small draw.

Each function gets eight integers. On every system that Pearl runs on, the caller clears away the arguments, so a
function that takes fewer is none the worse.
"""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

MOST_ARGUMENTS = 8

_SLOTS = range(1, MOST_ARGUMENTS + 1)
_ROW = f"{{ ptr{', i64' * MOST_ARGUMENTS} }}"
_FIELDS = "\n".join(f"%field{slot} = extractvalue {_ROW} %row, {slot}" for slot in (0, *_SLOTS))
_LOOP = f"""
define void @run(ptr %rows, i64 %count) {{
start:
    br label %step
step:
    %index = phi i64 [0, %start], [%next, %step]
    %place = getelementptr {_ROW}, ptr %rows, i64 %index
    %row = load {_ROW}, ptr %place
    {_FIELDS}
    call void %field0({", ".join(f"i64 %field{slot}" for slot in _SLOTS)})
    %next = add i64 %index, 1
    %more = icmp slt i64 %next, %count
    br i1 %more, label %step, label %end
end:
    ret void
}}"""


def call_loop(calls: Sequence[Sequence[int]]) -> Callable[[], None]:
    """What makes the calls. There is at least one, and each is a function's address and then its arguments."""
    rows = np.array([(*call, *(0,) * (MOST_ARGUMENTS + 1 - len(call))) for call in calls], np.int64)
    run, _ = _compiled()
    return lambda: run(rows.ctypes.data, len(rows))


@cache
def _compiled() -> tuple[Any, object]:
    """The loop, and the engine that owns its code."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(_LOOP), machine)
    engine.finalize_object()
    signature = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64)
    return signature(engine.get_function_address("run")), engine
