"""Keeps kernels' machine code in the disk cache, under all that it was made from."""

import logging
from collections.abc import Callable
from typing import Any

from game.kernels.ingredients import ingredients, numba_settings
from game.kernels.loader import MachineCode, toolchain
from pearl import disk_cache

log = logging.getLogger(__name__)


def machine_code(function: Callable[..., Any], types: object, args: tuple[Any, ...]) -> MachineCode:
    """A kernel's code for arguments like these: from the cache, or else compiled now and stored."""
    key = repr((toolchain(), numba_settings(), types, ingredients(function))).encode()
    entry = disk_cache.remember("kernels", key, lambda: _compiled(function, args))
    entry_point, environment, object_file = entry.split(b"\0", 2)
    return MachineCode(entry_point.decode(), environment.decode(), object_file)


def _compiled(function: Callable[..., Any], args: tuple[Any, ...]) -> bytes:
    log.warning("Compiling the kernel %s. Later runs will not need to.", function.__name__)
    from game.kernels.compiler import compile_kernel

    code = compile_kernel(function, args)
    return b"\0".join([code.entry_point.encode(), code.environment.encode(), code.object_file])
