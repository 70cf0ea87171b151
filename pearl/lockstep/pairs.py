"""Making one call on two backends. Nothing here knows a method by name, so a new one needs no new code."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pearl.frontend.backend import Bundle, DeviceBackend, Handle


class Call(NamedTuple):
    """A method of the backend interface, and its arguments, among which each handle is a `Pair`."""

    name: str
    arguments: tuple[Any, ...]

    def make(self, target: object, side: int) -> Any:
        """Call it on an object of the first backend or of the second, with that one's own handles."""
        return getattr(target, self.name)(*_one_side(self.arguments, side))


@dataclass(eq=False, frozen=True)
class Pair:
    """Each backend's handle for one thing, and the call that made them, less its data."""

    handles: tuple[Handle, ...]
    origin: Call


def _one_side(value: Any, side: int) -> Any:
    if isinstance(value, Pair):
        return value.handles[side]
    if isinstance(value, tuple | list):
        parts = [_one_side(part, side) for part in value]
        if all(new is old for new, old in zip(parts, value, strict=True)):
            return value
        return getattr(type(value), "_make", type(value))(parts)
    if isinstance(value, Bundle):
        # Each backend gets a bundle of its own. The frontend hands the pair of them to `release`.
        if Pair not in value.compiled:
            twins = (replace(value, calls=_one_side(value.calls, each), compiled={}) for each in (0, 1))
            value.compiled[Pair] = Pair(tuple(twins), Call("execute_bundle", (value.label,)))
        return value.compiled[Pair].handles[side]
    return value


class Both:
    """Stands for the `interface` of each of `devices`: `targets` has those, in the same order."""

    def __init__(self, interface: type, targets: list[Any], devices: list[DeviceBackend]) -> None:
        self._interface, self._targets, self._devices = interface, targets, devices

    def __getattr__(self, name: str) -> Any:
        getattr(self._interface, name)
        return partial(self.call, name)

    def call(self, name: str, *arguments: Any) -> Any:
        """A `Pair` if the interface says that the method gives a handle, or else the first's answer."""
        call, answers = Call(name, arguments), []
        gives_handle = getattr(self._interface, name).__annotations__.get("return") == "Handle"
        try:
            for side, target in enumerate(self._targets):
                answers.append(call.make(target, side))
        except Exception as error:
            error.add_note(f"In lockstep, this came from {self._devices[len(answers)].info.backend_name}.")
            if gives_handle and answers:
                self._devices[0].release(answers[0])
            raise
        if gives_handle:
            kept = (None if isinstance(each, np.ndarray | list) else each for each in arguments)
            return Pair(tuple(answers), Call(name, tuple(kept)))
        return all(answers) if isinstance(answers[0], bool) else answers[0]
