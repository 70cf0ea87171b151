"""Runs a pass on both backends, compares what it drew, and if they differ, finds the draw.

A pass is recorded, and runs unbroken on each backend when it ends. Only if the results differ is it run again,
from its attachments as they were, stopping after more and more of its draws.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pearl.frontend.backend import Bundle, Bytes, DeviceBackend, PassTargets, RenderPassBackend, TextureRegion
from pearl.lockstep.attachments import Attachments, spec_of
from pearl.lockstep.difference import Difference
from pearl.lockstep.divergence import Divergence
from pearl.lockstep.pairs import Call
from pearl.lockstep.state import PassState, describe, is_draw

# Halving would be quicker, but would miss the first wrong draw whenever a later one covers it.
_TRIES_A_ROUND = 32

_Finding = tuple[str, Difference]
"""The label of a texture, and how the backends differ in it."""


class RecordedPass:
    """Takes any call of `RenderPassBackend`, and hands them all to `run` at the end."""

    def __init__(self, run: Callable[[list[Call]], None]) -> None:
        self._calls: list[Call] = []
        self.end = partial(run, self._calls)

    def __getattr__(self, name: str) -> Any:
        getattr(RenderPassBackend, name)
        return partial(self._record, name)

    def _record(self, name: str, *arguments: Any) -> None:
        kept = (each.copy() if isinstance(each, np.ndarray) else each for each in arguments)
        self._calls.append(Call(name, tuple(kept)))


class Referee:
    """Compares two devices until it has one `Divergence` to report."""

    def __init__(
        self,
        devices: list[DeviceBackend],
        compare: Callable[..., Difference],
        report: Callable[[Divergence], None],
    ) -> None:
        self._encoders = [device.encoder for device in devices]
        self._devices = devices
        self._names = devices[0].info.backend_name, devices[1].info.backend_name
        self._compare, self._report = compare, report
        self._pass_count = 0
        self._has_reported = False

    def run_pass(self, targets: PassTargets, groups: tuple[str, ...], calls: list[Call]) -> None:
        """Carry out a pass that was begun inside these debug groups."""
        self._pass_count += 1
        if self._has_reported:
            self._run(targets, calls)
            return
        with Attachments(self._devices, targets) as attachments:

            def finding_after(some_calls: list[Call]) -> _Finding | None:
                attachments.restore()
                self._run(targets, some_calls)
                return self._finding(attachments)

            self._run(targets, calls)
            if (finding := self._finding(attachments, reconcile=True)) is None:
                return
            draw, done, finding = _search(finding_after, [], calls) or (None, [], finding)
            call = describe(done[-1]) if draw else None
            if draw and isinstance(bundle := done[-1].arguments[0], Bundle):
                inner = _search(finding_after, done[:-1], [Call(*each) for each in bundle.calls])
                if inner:  # Otherwise its draws are right when they are made one by one.
                    number, done, finding = inner
                    call = f'{describe(done[-1])}, draw {number} of the bundle "{bundle.label}"'
            finding_after(calls)
        state = PassState(targets, done)
        self._part(
            finding,
            debug_groups=(*groups, *state.groups),
            pass_label=targets.label,
            pass_number=self._pass_count,
            draw=draw,
            draw_count=sum(map(is_draw, calls)),
            call=call,
            pipeline=state.pipeline,
            state=state.lines(),
        )

    def read_texture(self, region: TextureRegion, groups: tuple[str, ...]) -> Bytes:
        """The first backend's texels. Comparing them catches a wrong write or copy that no pass has shown."""
        first, second = self._read(region)
        if not self._has_reported and not (difference := self._difference(region, first, second)).passed:
            self._part((spec_of(region).label, difference), debug_groups=groups, call="read_texture")
        return first

    def _part(self, finding: _Finding, **place: Any) -> None:
        self._has_reported = True
        self._report(Divergence(self._names, *finding, **place))

    def _run(self, targets: PassTargets, calls: list[Call]) -> None:
        open_groups = [Call("pop_debug_group", ())] * len(PassState(targets, calls).groups)
        for side, encoder in enumerate(self._encoders):
            render_pass = Call("begin_pass", (targets,)).make(encoder, side)
            try:
                for call in calls + open_groups:
                    call.make(render_pass, side)
            except Exception as error:
                error.add_note(f"In lockstep, this came from {describe(call)} on {self._names[side]}.")
                raise
            finally:
                render_pass.end()

    def _finding(self, attachments: Attachments, *, reconcile: bool = False) -> _Finding | None:
        """To `reconcile` is to take what was forgiven out of the second's colours, lest a later pass magnify it."""
        attachments.resolve()
        for region in attachments.readable:
            spec, difference = spec_of(region), self._difference(region, *self._read(region))
            if not difference.passed:
                return spec.label, difference
            if reconcile and (texels := difference.reconciled()) is not None:
                Call("write_texture", (region, texels[::-1].ravel().view(np.uint8))).make(
                    self._encoders[1], 1
                )
        return None

    def _read(self, region: TextureRegion) -> list[Bytes]:
        return [Call("read_texture", (region,)).make(each, side) for side, each in enumerate(self._encoders)]

    def _difference(self, region: TextureRegion, first: Bytes, second: Bytes) -> Difference:
        spec, shape = spec_of(region), (region.rect.height, region.rect.width, -1)
        texels = (each.view(spec.format.dtype).reshape(shape)[::-1] for each in (first, second))
        return self._compare(*texels, format=spec.format)


def _search(
    finding_after: Callable[[list[Call]], _Finding | None], before: list[Call], calls: list[Call]
) -> tuple[int, list[Call], _Finding] | None:
    """The fewest draws of `calls` that give a finding, with all calls up to there. None if no number does."""
    ends = [0, *(place + 1 for place, call in enumerate(calls) if is_draw(call))]
    found = None
    agree, limit = -1, len(ends) - 1
    while agree < limit:
        step = max(1, (limit - agree) // _TRIES_A_ROUND)
        for draws in [*range(agree + 1, limit, step), limit]:
            if finding := finding_after(done := before + calls[: ends[draws]]):
                found, limit = (draws, done, finding), draws - 1
                break
            agree = draws
    return found
