"""What all the objects of one device share: who may call, what is alive, and when it may be released."""

from __future__ import annotations

import os
import threading
import weakref
from collections import deque
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from pearl.api import DeviceLostError, GpuResource, ValidationError
from pearl.api.arguments import wrong_type
from pearl.api.rules import Rule
from pearl.frontend.backend import DeviceBackend, Handle
from pearl.frontend.turns import Turn

R = TypeVar("R", bound="Resource")

SUBMITS_IN_FLIGHT = 2
_NOBODY = 0
# A program that closes resources and never submits would otherwise hold them all for ever.
_MOST_RETIRED_BYTES = 256 << 20
_NOMINAL_BYTES = 64 << 10


class OpenPass(Protocol):
    """What a device needs of the pass that is open on it."""

    label: str

    def recheck(self) -> None:
        """Check and bind all state again before the next draw."""

    def end(self) -> None:
        """End the pass, however it stands."""


class _Submit(NamedTuple):
    fence: Handle
    retired: list[Handle]


class Context:
    """One device's shared state. `owner` is the id of the only thread that may call, if any may."""

    def __init__(self, backend: DeviceBackend, strict: bool) -> None:
        self.backend = backend
        self.encoder = backend.encoder
        self.info = backend.info
        self.strict = strict
        self.owner = threading.get_ident()
        self.closed = False
        self.open_pass: OpenPass | None = None
        self.live: dict[Resource, None] = {}
        self.draw_calls = self.render_passes = 0
        self._owner_name = threading.current_thread().name
        self._process = os.getpid()
        self._turn = Turn.of_this_thread()
        # Once a thread has ended, a new one may get its id, but not its local data.
        self._local = threading.local()
        self._local.is_owner = True
        self._on_turn_end = self._recheck_pass
        self._retired: list[Handle] = []
        self._retired_bytes = 0
        self._in_flight: deque[_Submit] = deque()
        if hasattr(os, "register_at_fork"):
            # A fork keeps its thread's id, and asking for the process id at each draw is too slow.
            os.register_at_fork(after_in_child=partial(_disown, weakref.ref(self)))

    def enter(self, call: str) -> None:
        """Refuse a call to a closed device, or from a stranger."""
        if threading.get_ident() != self.owner or not hasattr(self._local, "is_owner"):
            raise self._refusal(call)
        if self._turn.holder is not self._on_turn_end:
            self._turn.pass_to(self._on_turn_end)

    def _recheck_pass(self) -> None:
        if self.open_pass is not None:
            self.open_pass.recheck()

    def enter_outside_pass(self, call: str) -> None:
        """As `enter`, and also refuse the call while a pass is open."""
        self.enter(call)
        if self.open_pass is not None:
            raise Rule.PASS_OPEN.error(call, label=self.open_pass.label)

    def _refusal(self, call: str) -> ValidationError:
        if self.closed:
            return Rule.DEVICE_CLOSED.error(call, label=self.info.name)
        if self.owner == _NOBODY:
            return Rule.DEVICE_FORKED.error(call, owner=self._process, process=os.getpid())
        return Rule.DEVICE_THREAD.error(call, thread=threading.current_thread().name, owner=self._owner_name)

    def require(self, call: str, feature: str) -> None:
        """Refuse a call that needs a flag of `DeviceFeatures`, or of `DeviceInfo`, which is off."""
        if not getattr(self.info.features if hasattr(self.info.features, feature) else self.info, feature):
            raise Rule.FEATURE_MISSING.error(call, label=self.info.name, feature=feature)

    def own(self, call: str, value: object, kind: type[R]) -> R:
        """`value`, which must be an open resource of this device."""
        if not isinstance(value, kind):
            raise wrong_type(
                call,
                f"the {kind.kind}",
                value,
                f"a {kind.kind} that a device made",
                f"Pass what {kind.maker} returns",
            )
        if value.context is not self:
            raise Rule.RESOURCE_DEVICE.error(call, kind=value.kind, label=value.label)
        if value.closed:
            raise value.closed_error(call)
        return value

    def retire(self, handle: Handle, size: int = 0) -> None:
        """Release a handle once the GPU has finished the commands so far."""
        self._retired.append(handle)
        self._retired_bytes += size + _NOMINAL_BYTES
        self._recheck_pass()
        if self._retired_bytes > _MOST_RETIRED_BYTES and self.open_pass is None and not self.closed:
            self.finish()

    def submit(self) -> None:
        """Send the commands so far, and wait for the submit that would be one too many in flight."""
        self._in_flight.append(_Submit(self.encoder.submit(), self._retired))
        self._retired, self._retired_bytes = [], 0
        if len(self._in_flight) > SUBMITS_IN_FLIGHT:
            self.encoder.wait(self._in_flight[0].fence, None)
            self._release_oldest()

    def finish(self) -> None:
        """Wait for the GPU, and release all that was retired."""
        # A lost device runs nothing more, and the next call that needs it will say so.
        with suppress(DeviceLostError):
            self._retired.append(self.encoder.submit())
            self.encoder.wait(self._retired[-1], None)
        while self._in_flight:
            self._release_oldest()
        retired, self._retired, self._retired_bytes = self._retired, [], 0
        self._release(retired)

    def tidy(self) -> None:
        """Release all that was retired, after a readback has stalled the program anyway.

        A readback waits only for the commands that wrote its bytes, so the rest must be waited for too.
        """
        if self._retired or any(submit.retired for submit in self._in_flight):
            self.finish()

    def _release_oldest(self) -> None:
        fence, retired = self._in_flight.popleft()
        self._release([*retired, fence])

    def _release(self, handles: list[Handle]) -> None:
        for handle in handles:
            self.backend.release(handle)

    def close(self) -> None:
        """Close every resource and then the backend."""
        self.closed = True
        try:
            for resource in reversed(list(self.live)):
                resource.close()
            self.finish()
        finally:
            self.owner = _NOBODY
            self._turn.pass_to(None)
            self.backend.close()


def _disown(reference: weakref.ref[Context]) -> None:
    if context := reference():
        context.owner = _NOBODY


class Resource(GpuResource):
    """A backend's handle with a label and an owner. `footprint` is roughly its bytes of GPU memory.

    `kind` is what errors call it, and `maker` the call that makes one.
    """

    kind: ClassVar[str]
    maker: ClassVar[str]
    footprint = 0

    def __init__(self, context: Context, label: str, handle: Handle, *, listed: bool = True) -> None:
        self.context = context
        self.label = label
        self.handle = handle
        self.closed = False
        if listed:
            context.live[self] = None

    def closed_error(self, call: str) -> ValidationError:
        """The error for using this resource after its end."""
        return Rule.RESOURCE_CLOSED.error(call, kind=self.kind, label=self.label)

    def enter(self, call: str) -> None:
        """Refuse a call on this resource from a stranger, or after its end."""
        self.context.enter(call)
        if self.closed:
            raise self.closed_error(call)

    def close(self) -> None:
        if not self.closed:
            self.context.enter("close")
            self.closed = True
            self.context.live.pop(self, None)
            self._retire()

    def _retire(self) -> None:
        self.context.retire(self.handle, self.footprint)

    def __repr__(self) -> str:
        return f'<{"closed " if self.closed else ""}{self.kind} "{self.label}">'
