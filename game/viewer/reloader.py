"""Reads the packs and shaders again behind a running picture."""

import logging
from collections.abc import Callable

from game.level.frame import Frame
from game.profiling.profiler import Profiler
from game.viewer.memory import hand_memory_back, share_heaps
from game.viewer.stage import Stage
from pearl.api import PearlError

LONGEST_WAIT_TICKS = 200
"""New terrain may never catch up with a fast camera, so after this long it is shown as it is."""
COMPILING_SECONDS = 0.004
"""How much of each frame a reload may spend in the driver's compiler."""

log = logging.getLogger(__name__)


class Reloader:
    """Holds the stage that draws, and replaces it only with one that is known to work.

    Attributes:
        stage: The one that draws.
        error: Why the last reload failed, if it did.
    """

    def __init__(self, new_stage: Callable[[], Stage]) -> None:
        share_heaps()
        self.stage = new_stage()
        self.stage.resources.system.pipelines.finish_prepared()
        self.error: str | None = None
        self._new_stage = new_stage
        self._incoming: Stage | None = None
        self._deadline = 0.0

    @property
    def is_busy(self) -> bool:
        """Whether a new stage is being made ready."""
        return self._incoming is not None

    def start(self, ticks: float) -> None:
        """Begin a reload, in place of any that is under way."""
        self._drop_incoming()
        try:
            self._incoming, self._deadline = self._new_stage(), ticks + LONGEST_WAIT_TICKS
        except PearlError as error:
            self._fail(error)

    def advance(self, frame: Frame, try_out: Callable[[Stage], None]) -> bool:
        """Do a frame's share of a reload, and say whether that finished it. `try_out` draws with a stage."""
        if (incoming := self._incoming) is None:
            return False
        try:
            incoming.level.update_terrain(frame, Profiler())
            pipelines = incoming.resources.system.pipelines
            pipelines.finish_prepared(COMPILING_SECONDS)
            ready = not pipelines.is_preparing and (
                self._has_caught_up(incoming) or frame.animation_ticks > self._deadline
            )
            if ready:
                try_out(incoming)
            incoming.resources.system.end_frame()
        except PearlError as error:
            self._fail(error)
            return False
        if ready:
            self.stage.close()
            self.stage, self._incoming, self.error = incoming, None, None
            hand_memory_back()
        return ready

    def close(self) -> None:
        """Release the stages."""
        try:
            self._drop_incoming()
        finally:
            self.stage.close()

    def _has_caught_up(self, incoming: Stage) -> bool:
        terrain = incoming.level.terrain
        new, old = terrain.stats, self.stage.level.terrain.stats
        is_level = new.sections_total >= old.sections_total and new.sections_pending <= old.sections_pending
        return not terrain.is_busy or (is_level and new.triangles > 0)

    def _fail(self, error: PearlError) -> None:
        self._drop_incoming()
        self.error = f"The reload failed, and the old packs stay. {error}"
        log.warning("%s", self.error)

    def _drop_incoming(self) -> None:
        if self._incoming:
            self._incoming.close()
            self._incoming = None
