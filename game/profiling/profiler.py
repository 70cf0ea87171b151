"""Times nested, named sections of a frame, as the game's debug profiler does.

Code that is profiled takes a `Profiler`. That class itself records nothing, so leaving the calls in costs
one empty method call each; an `ActiveProfiler` records.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter_ns

from pearl.api.errors import PearlError

ROOT = "root"
UNSPECIFIED = "unspecified"


class ProfilerError(PearlError):
    """Pushes and pops do not balance."""


@dataclass(frozen=True, slots=True)
class ProfileNode:
    """The time spent in one section, with its children's included."""

    name: str
    nanoseconds: int
    count: int = 1
    children: tuple["ProfileNode", ...] = ()

    @property
    def unspecified(self) -> int:
        """The nanoseconds that no child accounts for."""
        return self.nanoseconds - sum(child.nanoseconds for child in self.children)

    def slices(self) -> list["ProfileNode"]:
        """The children and the `unspecified` remainder, longest first."""
        remainder = ProfileNode(UNSPECIFIED, self.unspecified, self.count)
        return sorted([*self.children, remainder], key=lambda node: (-node.nanoseconds, node.name))

    def find(self, path: str) -> "ProfileNode | None":
        """The descendant at a dotted path such as `level.entities.unspecified`; "" is this node."""
        if not path:
            return self
        name, _, rest = path.partition(".")
        return next((node.find(rest) for node in self.slices() if node.name == name), None)


class Profiler:
    """The profiler that is switched off."""

    __slots__ = ()

    def start_frame(self) -> None:
        """Open the root section."""

    def end_frame(self) -> None:
        """Close the root section. Every other section must have been popped."""

    def push(self, name: str) -> None:
        """Open a section inside the current one."""

    def pop(self) -> None:
        """Close the current section."""

    def pop_push(self, name: str) -> None:
        """Close the current section and open a sibling."""

    @contextmanager
    def section(self, name: str) -> Iterator[None]:
        """Push for the length of a `with` block."""
        self.push(name)
        try:
            yield
        finally:
            self.pop()


@dataclass(slots=True)
class _Totals:
    name: str
    nanoseconds: int = 0
    count: int = 0
    children: dict[str, "_Totals"] = field(default_factory=dict)

    def freeze(self) -> ProfileNode:
        children = tuple(child.freeze() for child in self.children.values())
        return ProfileNode(self.name, self.nanoseconds, self.count, children)


class ActiveProfiler(Profiler):
    """Sums the time of each section over frames. With `trace`, it also keeps every span."""

    __slots__ = ("_clock", "_open", "_root", "_spans")

    def __init__(self, *, trace: bool = False, clock: Callable[[], int] = perf_counter_ns) -> None:
        self._clock = clock
        self._root = _Totals(ROOT)
        self._open: list[tuple[_Totals, int]] = []
        self._spans: list[tuple[str, int, int]] | None = [] if trace else None

    @property
    def path(self) -> str:
        """The dotted path of the current section, such as `root.gameRenderer.level`."""
        return ".".join(totals.name for totals, _ in self._open)

    def start_frame(self) -> None:
        if self._open:
            raise ProfilerError(f"start_frame(): the last frame is still open, in {self.path}.")
        self._open.append((self._root, self._clock()))

    def end_frame(self) -> None:
        if len(self._open) != 1:
            raise ProfilerError(f"end_frame(): expected to be in root, but in {self.path or 'no frame'}.")
        self._close()

    def push(self, name: str) -> None:
        if not self._open:
            raise ProfilerError(f"push({name!r}): no frame is open. Call start_frame() first.")
        siblings = self._open[-1][0].children
        totals = siblings.get(name) or siblings.setdefault(name, _Totals(name))
        self._open.append((totals, self._clock()))

    def pop(self) -> None:
        if len(self._open) < 2:
            raise ProfilerError("pop(): no section is open.")
        self._close()

    def pop_push(self, name: str) -> None:
        self.pop()
        self.push(name)

    def _close(self) -> None:
        now = self._clock()
        totals, start = self._open.pop()
        totals.nanoseconds += now - start
        totals.count += 1
        if self._spans is not None:
            self._spans.append((totals.name, start, now - start))

    def results(self) -> ProfileNode:
        """The tree of totals since the last `reset`. The root's `count` is the number of frames."""
        return self._root.freeze()

    def reset(self) -> None:
        """Start the totals again, between two frames. The trace is kept."""
        if self._open:
            raise ProfilerError(f"reset(): a frame is open, in {self.path}.")
        self._root = _Totals(ROOT)

    def chrome_trace(self) -> dict[str, object]:
        """Every span, ready for `json.dump`, in the format that Perfetto and chrome://tracing open."""
        spans = sorted(self._spans or (), key=lambda span: (span[1], -span[2]))
        origin = spans[0][1] if spans else 0
        thread = {"ph": "X", "pid": os.getpid(), "tid": 0}
        events = [
            {"name": name, "ts": (start - origin) / 1000, "dur": duration / 1000, **thread}
            for name, start, duration in spans
        ]
        return {"traceEvents": events, "displayTimeUnit": "ms"}
