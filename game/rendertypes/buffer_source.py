"""BufferSource: a builder of its own for each of a few render types, and one that all the others share."""

from collections.abc import Callable, Iterable
from typing import Self

from game.rendertypes.render_type import RenderType
from pearl.toolkit import BufferBuilder, DefaultVertexFormat, MeshData

Upload = Callable[[RenderType, MeshData], object]


class BufferSource:
    """Hands out builders, and uploads each batch when it ends, as 1.16.1 does. Call `begin` first.

    There, asking for any other type ends the fallback's batch, even if that type has a buffer of its own.
    With `separate_fallback_state`, only a type that needs the fallback does.
    """

    def __init__(self, fixed: Iterable[RenderType] = (), *, separate_fallback_state: bool = False) -> None:
        self.last_state: RenderType | None = None
        self.started: set[BufferBuilder] = set()
        self._fixed = {each: BufferBuilder(each.format, each.topology) for each in fixed}
        self._fallback = BufferBuilder(DefaultVertexFormat.POSITION)
        self._separate_fallback_state = separate_fallback_state

    def begin(self, upload: Upload) -> Self:
        """Give batches to `upload` from now on. Any that a failed frame left unfinished are dropped."""
        self._upload, self.last_state = upload, None
        while self.started:
            self.started.pop().clear()
        return self

    def get_buffer(self, render_type: RenderType) -> BufferBuilder:
        """The builder for a type's vertices. The fallback's earlier batch may end here."""
        builder = self._fixed.get(render_type, self._fallback)
        if not render_type.can_consolidate_consecutive_geometry:
            self.end_batch(render_type)
        if self._separate_fallback_state and builder is not self._fallback:
            self.started.add(builder)
        elif self.last_state != render_type:
            self._end_fallback()
            self.started.add(builder)
            builder.format, builder.topology = render_type.format, render_type.topology
            self.last_state = render_type
        return builder

    def end_batch(self, render_type: RenderType | None = None) -> None:
        """Upload one type's batch, if it has one. With no type: the fallback's, then each fixed one."""
        if render_type is None:
            self._end_fallback()
            for fixed in self._fixed:
                self.end_batch(fixed)
            return
        builder = self._fixed.get(render_type, self._fallback)
        is_last = self.last_state == render_type
        if (is_last or builder is not self._fallback) and builder in self.started:
            self.started.remove(builder)
            if is_last:
                self.last_state = None
            if mesh := builder.build():
                self._upload(render_type, mesh)

    def _end_fallback(self) -> None:
        if self.last_state is not None and self.last_state not in self._fixed:
            self.end_batch(self.last_state)
