"""Runs queues through the real 1.16 path, and watches its uploads and its profiler."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from types import MappingProxyType
from typing import NamedTuple

from game.buffersource.path import BufferSourcePath
from game.profiling.profiler import ROOT, UNSPECIFIED, ActiveProfiler, ProfileNode
from game.progress import Progress, no_progress
from game.rendertypes import sheets
from game.rendertypes.prepared import Batch
from game.rendertypes.render_type import RenderType
from game.spikes.queue import Setup
from game.spikes.studio import Studio

LEVEL = "gameRenderer.level"
SUBMIT = "updateDisplay"
SECTIONS = ("entities.entities", "entities.blockentities", "entities.unspecified", "outline")
_NAMES = MappingProxyType({sheets.TRANSLUCENT_CULL_BLOCK: "item"})


class Upload(NamedTuple):
    """One batch that was uploaded and drawn, and the section under the level that the profiler was in."""

    section: str
    what: str
    vertices: int


@dataclass
class Reading:
    """The uploads of a setup's last frame, and the profile of each of its frames."""

    setup: Setup
    uploads: list[Upload] = field(default_factory=list)
    frames: list[ProfileNode] = field(default_factory=list)

    def samples(self, section: str) -> list[float]:
        """The microseconds that each frame spent in one of `SECTIONS`, or in `SUBMIT`."""
        nodes = (frame.find(section if section == SUBMIT else f"{LEVEL}.{section}") for frame in self.frames)
        return [node.nanoseconds / 1000 if node else 0.0 for node in nodes]

    def microseconds(self, section: str) -> float:
        """The median of `samples`."""
        return median(self.samples(section))

    def typical_frame(self) -> ProfileNode:
        """A profile made of each section's median own time, so that a stall in one frame does not show."""
        return _median_tree(self.frames)


def _median_tree(nodes: Sequence[ProfileNode]) -> ProfileNode:
    children = tuple(map(_median_tree, zip(*(node.children for node in nodes), strict=True)))
    own = round(median(node.unspecified for node in nodes))
    return ProfileNode(nodes[0].name, own + sum(child.nanoseconds for child in children), 1, children)


class _Bench:
    def __init__(self, studio: Studio, setup: Setup) -> None:
        self.reading = Reading(setup)
        self._studio = studio
        self._frame = setup.frame()
        self._profiler = ActiveProfiler()
        self._seen: list[tuple[str, Batch]] = []
        self._path = BufferSourcePath(
            studio.features,
            studio.dispatcher(),
            separate_fallback_state=setup.separate_fallback_state,
            on_upload=lambda batch: self._seen.append((self._profiler.path, batch)),
        )

    def run_frame(self, number: int) -> None:
        self._profiler.reset()
        self._seen.clear()
        self._studio.draw(self._path, replace(self._frame, ticks=number), self._profiler)
        self.reading.uploads = [
            Upload(_section(path), _what(batch.render_type), batch.mesh.vertex_count)
            for path, batch in self._seen
        ]
        self.reading.frames.append(self._profiler.results())


def _section(path: str) -> str:
    section = path.removeprefix(f"{ROOT}.{LEVEL}.")
    return f"{section}.{UNSPECIFIED}" if section == "entities" else section


def _what(render_type: RenderType) -> str:
    """The last word of the texture's id, such as `zombie` or `chest`, or else the type's own name."""
    texture = render_type.setup.texture
    return _NAMES.get(render_type) or (texture.id.rpartition("/")[2] if texture else render_type.name)


def measure(
    studio: Studio,
    setups: Sequence[Setup],
    frames: int,
    progress: Progress = no_progress,
    warm_up: int = 20,
) -> list[Reading]:
    """Time so many frames of each setup. They take turns, in alternating order, so that drift hits all alike."""
    benches, total = [_Bench(studio, setup) for setup in setups], warm_up + frames
    for number in range(total):
        for bench in reversed(benches) if number % 2 else benches:
            bench.run_frame(number)
        progress("Measuring", number + 1, total)
    return [replace(bench.reading, frames=bench.reading.frames[warm_up:]) for bench in benches]
