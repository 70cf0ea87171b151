"""What a pass had bound at one of its draws, worked out from its calls and put into words."""

from enum import Enum
from inspect import signature
from typing import Any

import numpy as np

from pearl.frontend.backend import Bundle, PassTargets, RenderPassBackend
from pearl.lockstep.pairs import Call, Pair

_SETS_STATE = ("set_", "bind_", "move_", "push_", "pop_")


def is_draw(call: Call) -> bool:
    """Whether a call in a pass can change the attachments."""
    return not call.name.startswith(_SETS_STATE)


def describe(call: Call) -> str:
    """A call in a pass, as in `draw(vertex_count=3, ...)`."""
    return f"{call.name}({_listed(_named(call))})"


class PassState:
    """The open `groups`, the `pipeline`'s location and all else that holds after some calls."""

    def __init__(self, targets: PassTargets, calls: list[Call]) -> None:
        self.groups: list[str] = []
        self.pipeline: str | None = None
        self._uniform_names: dict[int, str] = {}
        self._uniforms: dict[str, dict[str, Any]] = {}
        self._others: dict[str, dict[str, Any]] = {"scissor": {"rect": targets.area}}
        for call in calls:
            if call.name == "execute_bundle":
                self.pipeline, self._uniforms = None, {}
            elif not is_draw(call):
                self._note(call)

    def lines(self) -> dict[str, str]:
        """Each uniform by its name, and then the buffers, the scissor and whatever else was set."""
        return {name: _listed(values) for name, values in (self._uniforms | self._others).items()}

    def _note(self, call: Call) -> None:
        if call.name == "push_debug_group":
            self.groups.append(call.arguments[0])
        elif call.name == "pop_debug_group":
            self.groups.pop()
        elif call.name == "set_pipeline":
            pipeline, program = call.arguments[0].origin.arguments
            self.pipeline, self._uniforms = pipeline.location, {}
            self._uniform_names = {binding.index: binding.name for binding in program.bindings}
        elif "binding" in (values := _named(call)):
            self._uniforms.setdefault(self._uniform_names[values.pop("binding")], {}).update(values)
        else:
            subject = call.name.partition("_")[2].replace("_", " ")
            self._others[f"{subject} {values.pop('slot', '')}".strip()] = values


def _named(call: Call) -> dict[str, Any]:
    _, *names = signature(getattr(RenderPassBackend, call.name)).parameters
    return dict(zip(names, call.arguments, strict=False))


def _listed(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}={_words(value)}" for name, value in values.items())


def _words(value: Any) -> str:
    if isinstance(value, Pair):
        # What made a handle takes first its label, or a record or another handle that has one.
        maker = value.origin.arguments[0]
        label = getattr(maker, "label", maker)
        return f'"{label}"' if isinstance(label, str) else _words(label)
    if isinstance(value, Bundle):
        return f'"{value.label}"'
    if isinstance(value, tuple):
        return f"({', '.join(map(_words, value))})"
    if isinstance(value, np.ndarray):
        return np.array2string(value, threshold=8)
    return value.name if isinstance(value, Enum) else str(value)
