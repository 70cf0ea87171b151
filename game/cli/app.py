"""The entry point, which sets up the process. It imports next to nothing, so as to be ready for Ctrl-C early."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn


def main() -> NoReturn:
    """The `pearl` command."""
    # A KeyboardInterrupt would wait for the compiler, the driver and the worker threads, and is lost inside
    # their callbacks. Nothing needs tidying, since `write_file` holds the signal back while it writes.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Redirected, Windows's streams take a code page that lacks µ, × and most of the world's names.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports make objects that live for ever. Collecting among them is a tenth of a short run's time.
    gc.set_threshold(200_000)
    # No matrix here is worth OpenBLAS's threads, which spin on every core as numpy loads, in each worker too.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit code."""
    from game.cli.commands import dispatch

    return dispatch(arguments)
