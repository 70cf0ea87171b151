"""Keeps kernels' machine code in the disk cache, under all that it was made from."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from game.kernels.ingredients import ingredients, numba_settings
from game.kernels.loader import MachineCode, prepare_linker, toolchain
from pearl import disk_cache

log = logging.getLogger(__name__)
_ANNOUNCING = threading.Lock()


def machine_code(
    function: Callable[..., Any], types: object, args: tuple[Any, ...], *, apart: bool = False
) -> MachineCode:
    """A kernel's code for arguments like these: from the cache, or else compiled now and stored."""
    key = repr((toolchain(), numba_settings(), types, ingredients(function))).encode()
    entry = disk_cache.remember("kernels", key, lambda: _compiled(function, args, apart))
    entry_point, environment, object_file = entry.split(b"\0", 2)
    return MachineCode(entry_point.decode(), environment.decode(), object_file)


@cache
def _announce() -> None:
    log.warning("Compiling kernels, which takes some seconds. Later runs will not need to.")


def _compiled(function: Callable[..., Any], args: tuple[Any, ...], apart: bool) -> bytes:
    from game.kernels.apart import compile_apart

    with _ANNOUNCING:
        _announce()
    code = compile_apart(function, args) if apart else None
    if code is None:
        prepare_linker()
        from game.kernels.compiler import compile_kernel

        code = compile_kernel(function, args)
    return b"\0".join([code.entry_point.encode(), code.environment.encode(), code.object_file])
