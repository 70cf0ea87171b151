"""The figures of a picture."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Stats:
    """What a picture took. Of several tiles or frames, the counts are for the one with the most triangles."""

    backend: str
    device: str
    draw_calls: int = 0
    sections_total: int = 0
    """The sections in range that hold anything but air."""
    sections_drawn: int = 0
    triangles: int = 0
    """Those of the terrain."""
    missing_models: list[str] = field(default_factory=list)
    """The ids of the blocks that were drawn with the missing model."""
    entities_without_model: dict[str, int] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage."""
    missing_textures: list[str] = field(default_factory=list)
    missing_items: list[str] = field(default_factory=list)
    missing_glyphs: list[str] = field(default_factory=list)
    """The characters that no font has."""

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Count the time of a `with` block toward a stage, less that of the stages inside it."""
        start = time.perf_counter() - sum(self.seconds.values())
        yield
        taken = time.perf_counter() - sum(self.seconds.values()) - start
        self.seconds[name] = self.seconds.get(name, 0.0) + taken
