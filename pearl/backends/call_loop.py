"""Makes a list of C calls from machine code, since the quickest call from Python costs as much as a small draw.

Each function gets eight integers. On every system that Pearl runs on, the caller clears away the arguments, so a
function that takes fewer is none the worse.
"""

import ctypes
import struct
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pearl.frontend.backend import DRAW, DRAW_INDEXED, MOVE, STEP_NUMBERS

MOST_ARGUMENTS = 8
LEAST_NUMBERS = 512
"""Steps of fewer numbers are made from Python, which spares most programs from loading LLVM."""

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


class Calls:
    """Room for at least one call. A row is a function's address and then its arguments."""

    def __init__(self, count: int) -> None:
        self._rows = np.zeros((count, 1 + MOST_ARGUMENTS), np.int64)

    @classmethod
    def of(cls, calls: Sequence[Sequence[int]]) -> Self:
        """These rows."""
        made = cls(len(calls))
        made._rows[:] = [(*call, *(0,) * (MOST_ARGUMENTS + 1 - len(call))) for call in calls]
        return made

    def put(self, places: NDArray[np.intp], *call: int | NDArray[np.int64]) -> None:
        """Fill some rows. Each part is one number for them all, or one for each."""
        for column, values in zip(self._rows.T, call, strict=False):
            column[places] = values

    def run(self) -> None:
        """Make the calls, in order."""
        loop, _ = _compiled()
        loop(self._rows.ctypes.data, len(self._rows))


def by_kind(steps: list[int]) -> Iterator[tuple[int, NDArray[np.intp], NDArray[np.int64]]]:
    """Each kind of step that there is, the places of those steps, and a row for each of their three numbers."""
    table = np.frombuffer(struct.pack(f"{len(steps)}q", *steps), np.int64).reshape(-1, STEP_NUMBERS)
    for kind in MOVE, DRAW, DRAW_INDEXED:
        if len(places := np.flatnonzero(table[:, 0] == kind)):
            yield kind, places, table.take(places, axis=0).T[1:]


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
