"""The lockstep backend: a device and an encoder that stand for two."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import fields, is_dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, cast

from pearl.api import DeviceInfo, NativeWindow, TextureUsage, WindowSpec
from pearl.backends.choice import open_backend
from pearl.frontend.backend import (
    Bundle,
    Bytes,
    CommandEncoderBackend,
    DeviceBackend,
    GpuBackend,
    PassTargets,
    SurfaceBackend,
    TextureRegion,
    TextureSpec,
)
from pearl.lockstep.difference import Difference
from pearl.lockstep.divergence import Divergence, DivergenceError
from pearl.lockstep.pairs import Both, Pair
from pearl.lockstep.referee import RecordedPass, Referee


class LockstepBackend(GpuBackend):
    """Runs every call on two backends, each a name or an object. A program sees the first one's results.

    Where they first part, three images go into the folder `artifacts`, unless that is None. Then
    `on_divergence` is called, or if there is none, `DivergenceError` is raised. Nothing later is compared.
    `levels` and `tolerance` are those of `Difference`.
    """

    def __init__(
        self,
        first: str | GpuBackend = "opengl",
        second: str | GpuBackend = "vulkan",
        *,
        levels: int | None = None,
        tolerance: float | None = None,
        artifacts: str | PathLike[str] | None = "pearl-lockstep",
        on_divergence: Callable[[Divergence], object] | None = None,
    ) -> None:
        self._backends = first, second
        self._compare = partial(Difference, levels=levels, tolerance=tolerance)
        self._artifacts, self._on_divergence = artifacts, on_divergence

    def create_device(
        self, window: WindowSpec | NativeWindow | None, adapter: str | int | None
    ) -> DeviceBackend:
        with ExitStack() as opened:
            devices = []
            for backend, its_window in zip(self._backends, (window, None), strict=True):
                devices.append(open_backend(backend, its_window, adapter))
                opened.callback(devices[-1].close)
            referee = Referee(devices, self._compare, self._report)
            return cast(DeviceBackend, _Device(devices, referee, opened.pop_all()))

    create_device_in = create_device

    def _report(self, divergence: Divergence) -> None:
        if self._artifacts is not None:
            divergence = divergence.saved_in(Path(self._artifacts))
        if self._on_divergence is None:
            raise DivergenceError(divergence)
        self._on_divergence(divergence)


class _Device(Both):
    def __init__(self, devices: list[DeviceBackend], referee: Referee, opened: ExitStack) -> None:
        super().__init__(DeviceBackend, devices, devices)
        first, second = (device.info for device in devices)
        self.info: DeviceInfo = replace(
            _in_common("", first, second),
            name=f"{first.name} beside {second.name}",
            backend_name=f"lockstep:{first.backend_name},{second.backend_name}",
        )
        self.revision = min(getattr(device, "revision", 1) for device in devices)
        self.encoder = _Encoder(devices, referee)
        self.surface = devices[0].surface and _Surface(devices[0], devices[0].surface)
        self.close = opened.close

    def call(self, name: str, *arguments: Any) -> Any:
        return super().call(name, *map(_copyable, arguments))

    def release(self, handle: Pair) -> None:
        for device, own in zip(self._devices, handle.handles, strict=True):
            for part in own.compiled.values() if isinstance(own, Bundle) else [own]:
                device.release(part)

    def debug_messages(self) -> list[str]:
        return [
            f"{each.info.backend_name}: {line}" for each in self._devices for line in each.debug_messages()
        ]


class _Encoder(Both):
    def __init__(self, devices: list[DeviceBackend], referee: Referee) -> None:
        super().__init__(CommandEncoderBackend, [device.encoder for device in devices], devices)
        self._referee = referee
        self._groups: list[str] = []

    def begin_pass(self, targets: PassTargets) -> RecordedPass:
        return RecordedPass(partial(self._referee.run_pass, targets, tuple(self._groups)))

    def read_texture(self, region: TextureRegion) -> Bytes:
        return self._referee.read_texture(region, tuple(self._groups))

    def push_debug_group(self, label: str) -> None:
        self.call("push_debug_group", label)
        self._groups.append(label)

    def pop_debug_group(self) -> None:
        self.call("pop_debug_group")
        self._groups.pop()


class _Surface(Both):
    """The window is the first backend's alone."""

    def __init__(self, device: DeviceBackend, surface: SurfaceBackend) -> None:
        super().__init__(SurfaceBackend, [surface], [device])
        self.window, self.present_modes = surface.window, surface.present_modes


def _copyable(argument: Any) -> Any:
    """The referee reads and restores whatever is drawn into."""
    if isinstance(argument, TextureSpec) and TextureUsage.RENDER_ATTACHMENT in argument.usage:
        return argument._replace(usage=argument.usage | TextureUsage.COPY_SRC | TextureUsage.COPY_DST)
    return argument


def _in_common(name: str, first: Any, second: Any) -> Any:
    """A `DeviceInfo`, or the part of one that has this name, which both devices live up to."""
    if is_dataclass(first) and not isinstance(first, type):
        parts = {
            part: _in_common(f"{name}.{part}", getattr(first, part), getattr(second, part))
            for part in (field.name for field in fields(first))
        }
        return replace(first, **parts)
    if isinstance(first, int):  # Flags too. A hint is a weakness, which either may have.
        return max(first, second) if name.startswith((".hints.", ".limits.min_")) else min(first, second)
    return first & second if isinstance(first, frozenset) else first
