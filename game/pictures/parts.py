"""The part of a world that a picture's options leave to be drawn."""

import logging
from typing import NamedTuple, Self

from game.builtin.scenes.scene import Scene
from game.pictures.framing import chosen_box
from game.pictures.options import Options
from game.world.box import Box
from game.world.selection import Selection
from game.world.world import World

log = logging.getLogger(__name__)


class Cut(NamedTuple):
    """All that decides a part. Two pictures of one scene with equal cuts can share meshes."""

    box: Box | None
    hide: tuple[str, ...]
    only: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene, options: Options) -> Self:
        """The cut that the options ask for."""
        return cls(chosen_box(scene, options), tuple(options["hide"]), tuple(options["only"]))


class Part:
    """`world` is the whole world itself, or a copy of what the cut leaves."""

    def __init__(self, whole: World, cut: Cut) -> None:
        self.cut = cut
        self.world = whole.cropped(cut.box.low, cut.box.high) if cut.box else whole
        self._selection = Selection(cut.hide, cut.only)
        if cut.hide or cut.only:
            self.world = self.world.selected(self._selection)

    @property
    def unmatched(self) -> list[str]:
        """The cut's patterns that nothing in the chunks read so far has matched."""
        return self._selection.unmatched

    def warn_of_unmatched(self) -> str | None:
        """Call it after drawing, since only the chunks that were read can have matched."""
        return warn_of_unmatched(self.unmatched)


def warn_of_unmatched(patterns: list[str]) -> str | None:
    """They may be misspelled. Gives the warning too, for a window to show."""
    if not patterns:
        return None
    warning = f"No block or entity here is {' or '.join(patterns)}. `pearl inspect` lists the ids."
    log.warning("%s", warning)
    return warning
