"""Frame times and profiler results, refreshed slowly enough to be read."""

from game.profiling.profiler import ROOT, ActiveProfiler, ProfileNode

REFRESH_SECONDS = 0.5


class Timing:
    """The window's profiler, and what it last showed.

    Attributes:
        frame_seconds: The mean time of a frame, over the last half second.
        results: The profiler's tree for those same frames.
    """

    def __init__(self, *, trace: bool) -> None:
        self.profiler = ActiveProfiler(trace=trace)
        self.frame_seconds = 0.0
        self.results = ProfileNode(ROOT, 0)
        self._seconds = 0.0
        self._frames = 0

    def note_frame(self, seconds: float) -> None:
        """Count a frame that has ended."""
        self._seconds += seconds
        self._frames += 1
        if self._seconds >= REFRESH_SECONDS or not self.frame_seconds:
            self.frame_seconds, self.results = self._seconds / self._frames, self.profiler.results()
            self._seconds, self._frames = 0.0, 0
            self.profiler.reset()
