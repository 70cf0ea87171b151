"""What all the objects of one device share: who may call, what is alive, and when it may be released."""

from __future__ import annotations

import os
import sys
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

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
_FEATURES_OF_REVISION_2 = (
    "srgb_formats",
    "mipmap_generation",
    "comparison_samplers",
    "multisampling",
    "stencil",
    "texture_arrays",
    "texture_3d",
    "layer_views",
    "viewport",
    "mirrored_addressing",
    "independent_blend",
)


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


class Claim(weakref.ref[Any]):
    """The handles that an object must give back, which are still known if the program drops it."""

    __slots__ = ("footprint", "handles")
    handles: list[Handle]
    footprint: int
    __hash__, __eq__ = object.__hash__, object.__eq__


class Context:
    """One device's shared state. `owner` is the id of the only thread that may call, if any may.

    Each object of the device holds this, and this holds none of them, so it ends when the last one does.
    """

    closed = True  # Until it is whole.

    def __init__(self, backend: DeviceBackend, strict: bool) -> None:
        self.backend = backend
        self.encoder = backend.encoder
        self.revision: int = getattr(backend, "revision", 1)
        self.info = backend.info
        if self.revision < 2:
            lacking = dict.fromkeys(_FEATURES_OF_REVISION_2, False)
            self.info = replace(self.info, features=replace(self.info.features, **lacking))
        self.strict = strict
        self.owner = threading.get_ident()
        self.open_pass: OpenPass | None = None
        self.versions = count()
        self.sound_records: dict[tuple[int, ...], bytes] = {}
        self.after_pass: list[Callable[[], None]] = []
        self._claims: dict[Claim, int] = {}
        self._serials = count()
        self._dropped: list[Claim] = []
        self.last_dropped: str | None = None
        self.draw_calls = self.render_passes = 0
        self._thread = threading.current_thread()
        self._process = os.getpid()
        self._turn = Turn.of_this_thread()
        # Once a thread has ended, a new one may get its id, but not its local data.
        self._local = threading.local()
        self._local.is_owner = True
        self._on_turn_end = partial(_end_turn, weakref.ref(self))
        self._retired: list[Handle] = []
        self._retired_bytes = 0
        self._in_flight: deque[_Submit] = deque()
        if hasattr(os, "register_at_fork"):
            # A fork keeps its thread's id, and asking for the process id at each draw is too slow.
            os.register_at_fork(after_in_child=partial(_disown, weakref.ref(self)))
        self.closed = False

    def enter(self, call: str) -> None:
        """Refuse a call to a closed device, or from a stranger."""
        if threading.get_ident() != self.owner or not hasattr(self._local, "is_owner"):
            raise self._refusal(call)
        if self._turn.holder is not self._on_turn_end:
            self._turn.pass_to(self._on_turn_end)

    def recheck_pass(self) -> None:
        """Have the open pass, if there is one, check and bind all its state again."""
        if self.open_pass is not None:
            self.open_pass.recheck()

    def enter_outside_pass(self, call: str) -> None:
        """As `enter`, and also refuse the call while a pass is open."""
        self.enter(call)
        if self.open_pass is not None:
            raise Rule.PASS_OPEN.error(call, label=self.open_pass.label)

    def outside_pass(self, work: Callable[[], None]) -> None:
        """Give the encoder commands now, or else as soon as the open pass has ended."""
        if self.open_pass is None:
            work()
        else:
            self.after_pass.append(work)

    def _refusal(self, call: str) -> ValidationError:
        if self.closed:
            return Rule.DEVICE_CLOSED.error(call, label=self.info.name)
        if self.owner == _NOBODY:
            return Rule.DEVICE_FORKED.error(call, owner=self._process, process=os.getpid())
        return Rule.DEVICE_THREAD.error(call, thread=threading.current_thread().name, owner=self._thread.name)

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

    @property
    def live(self) -> list[Resource]:
        """The open resources that the program still holds, oldest first."""
        return [holder for claim in self._claims if isinstance(holder := claim(), Resource)]

    def claim(self, holder: object, handles: list[Handle], footprint: int = 0) -> Claim:
        """Note handles that are to be retired if `holder` is dropped. More can be added to the claim."""
        self._retire_dropped()
        # The collector may run on any thread, in the middle of any call, so it only takes a note.
        claim = Claim(holder, self._dropped.append)
        claim.handles, claim.footprint = handles, footprint
        self._claims[claim] = next(self._serials)
        return claim

    def settle(self, claim: Claim) -> None:
        """Retire what is claimed."""
        self._retire_dropped()
        self._retire_claims([claim])

    def _retire_dropped(self) -> None:
        dropped = []
        while self._dropped:
            dropped.append(self._dropped.pop())
        if dropped := [claim for claim in dropped if claim in self._claims]:
            self._retire_claims(sorted(dropped, key=self._claims.__getitem__))

    def _retire_claims(self, claims: list[Claim]) -> None:
        """Retire the newest handle first, which puts views before their textures."""
        for claim in claims:
            del self._claims[claim]
        handles = [handle for claim in claims for handle in claim.handles]
        self.retire(handles[::-1], sum(claim.footprint for claim in claims))

    def retire(self, handles: list[Handle], size: int = 0) -> None:
        """Release handles once the GPU has finished the commands so far."""
        self._retired += handles
        self._retired_bytes += size + len(handles) * _NOMINAL_BYTES
        self.recheck_pass()
        if self._retired_bytes > _MOST_RETIRED_BYTES and self.open_pass is None and not self.closed:
            self.finish()

    def submit(self) -> None:
        """Send the commands so far, and wait for the submit that would be one too many in flight."""
        self._retire_dropped()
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
        self._retire_dropped()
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
            for resource in reversed(self.live):
                resource.close()
        finally:
            self._turn.pass_to(None)
            self._close_backend()

    def _close_backend(self) -> None:
        self.closed, self.owner = True, _NOBODY
        try:
            if self.open_pass is not None:
                self.open_pass.end()
            self._retire_claims(list(self._claims))
            self.finish()
        finally:
            self.backend.close()

    def __del__(self) -> None:
        if self.closed or self.owner == _NOBODY or sys.is_finalizing():
            return
        try:
            _warn_dropped(f'{self.info.backend_name} device "{self.info.name}"')
        finally:
            if hasattr(self._local, "is_owner") or not self._thread.is_alive():
                self._close_backend()
            else:
                self._turn.chores.append(self._close_backend)


def _warn_dropped(what: str) -> None:
    message = f"The {what} was dropped without being closed. Call its close(), or make it in a `with`."
    warnings.warn(message, ResourceWarning, stacklevel=3)


def _end_turn(reference: weakref.ref[Context]) -> None:
    if context := reference():
        context.recheck_pass()


def _disown(reference: weakref.ref[Context]) -> None:
    if context := reference():
        context.owner = _NOBODY
        context.recheck_pass()


class Resource(GpuResource):
    """A backend's handle with a label and an owner. `footprint` is roughly its bytes of GPU memory.

    `kind` is what errors call it, and `maker` the call that makes one. One that is not `listed` only borrows
    its handle. Any other has a `claim`, to which it adds each further handle that it makes.
    """

    kind: ClassVar[str]
    maker: ClassVar[str]
    footprint = 0
    claim: Claim
    _listed = False

    def __init__(self, context: Context, label: str, handle: Handle, *, listed: bool = True) -> None:
        self.context = context
        self.label = label
        self.handle = handle
        self.closed = False
        if listed:
            self.claim, self._listed = context.claim(self, [handle], self.footprint), True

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
            self._retire()

    def _retire(self) -> None:
        if self._listed:
            self.context.settle(self.claim)

    def __del__(self) -> None:
        if self._listed and not self.closed and not sys.is_finalizing():
            self.context.last_dropped = repr(self)
            _warn_dropped(f'{self.kind} "{self.label}"')

    def __repr__(self) -> str:
        return f'<{"closed " if self.closed else ""}{self.kind} "{self.label}">'
