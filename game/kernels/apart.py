"""Compiles a kernel in a process of its own. numba's compiler is mostly Python, so threads would take turns."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from game.kernels.loader import MachineCode


def compile_apart(function: Callable[..., Any], args: tuple[Any, ...]) -> MachineCode | None:
    """`compile_kernel` for a kernel at the top of a module. None if no other Python can be started for it."""
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((function.__module__, function.__name__, args)),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            check=True,
        )
        return MachineCode(*pickle.loads(done.stdout))
    except (OSError, subprocess.CalledProcessError, pickle.UnpicklingError, EOFError):
        return None


if __name__ == "__main__":
    import gc

    gc.disable()
    from game.kernels.compiler import compile_kernel

    module, name, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(compile_kernel(getattr(import_module(module), name).function, arguments), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # Taking numba apart again would be a tenth of the time.
