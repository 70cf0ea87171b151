"""Shows a world only up to one layer, or that layer alone."""

from functools import reduce

from game.world.block_state import BlockState
from game.world.box import BlockPos, Box
from game.world.world import World


class Slicer:
    """Edits go to both the whole world and the slice, so they outlast it.

    Attributes:
        world: What is to be shown: the whole world, or a copy of some of its layers.
        layers: The heights that it has.
    """

    def __init__(self, whole: World) -> None:
        self.world = self._whole = whole
        self.layers = self._all = range(whole.min_y, whole.min_y + whole.height)
        self._blocks = self._all
        self._is_single = False

    def __str__(self) -> str:
        if not self.is_sliced:
            return "Layers: all"
        return f"Layers: {'only' if self._is_single else 'up to'} y = {self.layers[-1]}"

    @property
    def is_sliced(self) -> bool:
        """Whether `world` is a copy."""
        return self.world is not self._whole

    def step(self, way: int, eye_y: int) -> None:
        """Move the top layer up or down. The first cut takes off the highest blocks, or all above the eye."""
        top = self.layers[-1] + way if self.is_sliced else self._first_cut(eye_y)
        if way > 0 and not (self.is_sliced and top < self._blocks.stop - (not self._is_single)):
            self.restore()
        else:
            self._cut(top)

    def single_out(self, eye_y: int) -> None:
        """Change between the top layer alone, and all up to it."""
        self._is_single = not self._is_single
        self._cut(self.layers[-1] if self.is_sliced else self._first_cut(eye_y))

    def restore(self) -> None:
        """Show the whole world."""
        self.world, self.layers, self._is_single = self._whole, self._all, False

    def crop(self) -> Box | None:
        """The slice as a `--crop`, as far as it is loaded."""
        boxes = [
            box for world in (self._whole, self.world) if self.is_sliced and (box := world.block_bounds())
        ]
        if not boxes:
            return None
        (west, _, north), (east, _, south) = (box := reduce(Box.union, boxes)).low, box.high
        return Box((west, self.layers[0], north), (east, self.layers[-1], south))

    def set_block(self, position: BlockPos, state: BlockState) -> None:
        """Place a block."""
        for world in {self.world, self._whole}:
            world.set_block(*position, state)

    def _first_cut(self, eye_y: int) -> int:
        box = self._whole.block_bounds()
        self._blocks = range(box.low[1], box.high[1] + 1) if box else self._all
        return min(self._blocks[-1] - 1, eye_y)

    def _cut(self, top: int) -> None:
        top = max(top, self._blocks.start)
        layers = range(top if self._is_single else self._all.start, top + 1)
        if layers != self.layers:
            self.world, self.layers = self._whole.sliced(layers), layers
