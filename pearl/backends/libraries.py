"""Calls into the system's own libraries, whose arguments are all integers and pointers."""

import ctypes
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from pearl.api import NativeWindow

# A pointer goes in as a number, bytes, None or a ctypes array. It comes out as a number, z.
_C_TYPES: Mapping[str, Any] = MappingProxyType(
    {"v": None, "b": ctypes.c_bool, "i": ctypes.c_int, "p": ctypes.c_void_p, "z": ctypes.c_size_t}
)


def function_at(address: int, signature: str, *, waits: bool = False) -> Any:
    """A function whose signature is its result and then its arguments, as in "i:pp".

    Unless it `waits`, it keeps the GIL, which a busy worker would otherwise take at each of many small calls.
    """
    result, arguments = signature.split(":")
    prototype = ctypes.CFUNCTYPE if waits else ctypes.PYFUNCTYPE
    return prototype(_C_TYPES[result], *(_C_TYPES[code] for code in arguments))(address)


class Library:
    """A loaded library, with each function that is given a signature as an attribute. May raise `OSError`."""

    def __init__(self, path: str | None, *, waiting: tuple[str, ...] = (), **signatures: str) -> None:
        self._library = ctypes.CDLL(path)
        self._signatures, self._waiting = signatures, waiting

    def address(self, name: str) -> int:
        """Where a function is, or 0."""
        return ctypes.cast(getattr(self._library, name, 0), ctypes.c_void_p).value or 0

    def __getattr__(self, name: str) -> Any:
        if not (address := self.address(name)):
            raise OSError(f"{self._library._name} has no {name}")
        function = function_at(address, self._signatures[name], waits=name in self._waiting)
        setattr(self, name, function)
        return function


def integers(*values: int) -> "ctypes.Array[ctypes.c_int]":
    """A C array of these."""
    return (ctypes.c_int * len(values))(*values)


def pointers(count: int) -> "ctypes.Array[ctypes.c_size_t]":
    """Room for so many pointers."""
    return (ctypes.c_size_t * count)()


def x11_display(window: NativeWindow) -> int:
    """The window's own connection to the X server, or else Pearl's."""
    return window.display or _own_x11_display()


def x11_window_exists(window: NativeWindow) -> bool:
    """Ask through XCB, which returns an error where Xlib would end the process."""
    xcb = Library("libxcb.so.1", xcb_get_geometry="i:pi", xcb_get_geometry_reply="z:pip")
    connection = Library("libX11-xcb.so.1", XGetXCBConnection="z:p").XGetXCBConnection(x11_display(window))
    error = pointers(1)
    reply = xcb.xcb_get_geometry_reply(connection, xcb.xcb_get_geometry(connection, window.handle), error)
    Library(None, free="v:p").free(reply or error[0])
    return bool(reply)


@cache
def _own_x11_display() -> int:
    """It is never closed, since EGL remembers a connection for as long as the process lives."""
    if display := Library("libX11.so.6", XOpenDisplay="z:p").XOpenDisplay(None):
        return int(display)
    raise OSError("the X server that DISPLAY names did not answer")
