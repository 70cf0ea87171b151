"""Runs a pass on both backends, compares what it drew, and if they differ, finds the draw.

A pass is recorded, and runs unbroken on each backend when it ends. Only if the results differ is it run again,
from its attachments as they were, stopping after more and more of its draws.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np

from pearl.api import Rect
from pearl.frontend.backend import (
    Attachment,
    Bytes,
    CommandEncoderBackend,
    DeviceBackend,
    PassTargets,
    RenderPassBackend,
    TextureRegion,
    TextureSpec,
)
from pearl.lockstep.difference import Difference
from pearl.lockstep.divergence import Divergence
from pearl.lockstep.pairs import Both, Call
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
        self._device = Both(DeviceBackend, devices, devices)
        self._encoder = Both(CommandEncoderBackend, self._encoders, devices)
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
        with self._way_back(targets) as go_back:

            def finding_after(some_calls: list[Call]) -> _Finding | None:
                go_back()
                self._run(targets, some_calls)
                return self._finding(targets)

            self._run(targets, calls)
            if (finding := self._finding(targets, reconcile=True)) is None:
                return
            ends = [0, *(place + 1 for place, call in enumerate(calls) if is_draw(call))]
            number, finding = _first(lambda draws: finding_after(calls[: ends[draws]]), len(ends), finding)
            go_back()
            self._run(targets, calls)
        state = PassState(targets, calls[: ends[number or 0]])
        self._part(
            finding,
            debug_groups=(*groups, *state.groups),
            pass_label=targets.label,
            pass_number=self._pass_count,
            draw=number,
            draw_count=len(ends) - 1,
            call=describe(calls[ends[number] - 1]) if number else None,
            pipeline=state.pipeline,
            state=state.lines(),
        )

    def read_texture(self, region: TextureRegion, groups: tuple[str, ...]) -> Bytes:
        """The first backend's texels. Comparing them catches a wrong write or copy that no pass has shown."""
        first, second = self._read(region)
        if not self._has_reported and not (difference := self._difference(region, first, second)).passed:
            self._part((_spec(region).label, difference), debug_groups=groups, call="read_texture")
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

    @contextmanager
    def _way_back(self, targets: PassTargets) -> Iterator[Callable[[], None]]:
        """Copy what the pass does not clear, and give the function that puts it back."""
        copies = []
        with ExitStack() as cleanup:
            for attachment, region in _attachments(targets):
                if attachment.clear is None or targets.area != region.rect:
                    _, _, width, height = region.rect
                    spec = _spec(region)._replace(width=width, height=height, mip_levels=1, faces=1)
                    copy = TextureRegion(self._device.create_texture(spec, []), 0, 0, region.rect)
                    cleanup.callback(self._device.release, copy.texture)
                    self._encoder.copy_texture(region, copy)
                    copies.append((copy, region))

            def go_back() -> None:
                for copy, region in copies:
                    self._encoder.copy_texture(copy, region)

            cleanup.callback(self._finish)
            yield go_back

    def _finish(self) -> None:
        fence = self._encoder.submit()
        self._encoder.wait(fence, None)
        self._device.release(fence)

    def _finding(self, targets: PassTargets, *, reconcile: bool = False) -> _Finding | None:
        """To `reconcile` is to take what was forgiven out of the second's colours, lest a later pass magnify it."""
        for _, region in _attachments(targets):
            spec, difference = _spec(region), self._difference(region, *self._read(region))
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
        spec, shape = _spec(region), (region.rect.height, region.rect.width, -1)
        texels = (each.view(spec.format.dtype).reshape(shape)[::-1] for each in (first, second))
        return self._compare(*texels, format=spec.format)


def _first(
    finding_after: Callable[[int], _Finding | None], count: int, otherwise: _Finding
) -> tuple[int | None, _Finding]:
    """The least number of draws below `count` that gives a finding, or None if a second run gives none."""
    found: tuple[int | None, _Finding] = None, otherwise
    agree, limit = -1, count - 1
    while agree < limit:
        step = max(1, (limit - agree) // _TRIES_A_ROUND)
        for draws in [*range(agree + 1, limit, step), limit]:
            if finding := finding_after(draws):
                found, limit = (draws, finding), draws - 1
                break
            agree = draws
    return found


def _spec(region: TextureRegion) -> TextureSpec:
    spec: TextureSpec = region.texture.origin.arguments[0]
    return spec


def _attachments(targets: PassTargets) -> Iterator[tuple[Attachment, TextureRegion]]:
    for attachment in filter(None, (*targets.colors, targets.depth)):
        texture, level, *_ = attachment.view.origin.arguments
        yield attachment, TextureRegion(texture, level, 0, Rect(0, 0, targets.width, targets.height))
