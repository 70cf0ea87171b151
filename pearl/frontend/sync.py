"""Fences and timers: the two ways to learn how far the GPU has got."""

import math

from pearl.api import GpuFence, GpuTimerQuery
from pearl.api.rules import Rule
from pearl.frontend.arguments import number
from pearl.frontend.backend import Handle
from pearl.frontend.context import Context, Resource


class FrontendFence(Resource, GpuFence):
    """A fence. Making one sends the commands before it, so waiting on it cannot hang."""

    kind, maker = "fence", "create_fence"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "fence", context.encoder.submit())
        self._signalled = False

    def wait(self, timeout: float | None = None) -> bool:
        self.enter("wait")
        seconds = math.inf if timeout is None else number("wait", "timeout", timeout, 0, math.inf)
        if not self._signalled:
            self._signalled = self.context.encoder.wait(self.handle, None if seconds == math.inf else seconds)
        return self._signalled


class FrontendTimerQuery(Resource, GpuTimerQuery):
    """Two timestamps, and a fence that says when they can be read."""

    kind, maker = "timer", "begin_timer"

    def __init__(self, context: Context, label: str) -> None:
        super().__init__(context, label, context.encoder.write_timestamp())
        self._end: tuple[Handle, Handle] | None = None

    def end(self) -> None:
        self._enter_outside_pass("end")
        if self._end is not None:
            raise Rule.TIMER_STATE.error("end", label=self.label, state="already ended")
        self._end = self.context.encoder.write_timestamp(), self.context.encoder.submit()
        self.claim.handles += self._end

    def nanoseconds(self, *, wait: bool = False) -> int | None:
        self._enter_outside_pass("nanoseconds")
        if self._end is None:
            raise Rule.TIMER_STATE.error("nanoseconds", label=self.label, state="still running")
        encoder, (timestamp, fence) = self.context.encoder, self._end
        if not encoder.wait(fence, None if wait else 0):
            return None
        return max(0, encoder.read_timestamp(timestamp) - encoder.read_timestamp(self.handle))

    def _enter_outside_pass(self, call: str) -> None:
        self.context.enter_outside_pass(call)
        self.enter(call)
