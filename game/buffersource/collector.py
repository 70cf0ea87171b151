"""The collector of the 1.16 path, which writes vertices at once."""

from typing import Any

from game.entities.collector import OrderedSubmitNodeCollector, ParticleGroup, SubmitNodeCollector
from game.entities.geometry.context import Output
from game.entities.geometry.meshes import MeshCache
from game.entities.geometry.nodes import Kind, NodeCollector
from game.entities.geometry.writers import WRITERS


class ImmediateCollector(NodeCollector, SubmitNodeCollector):
    """Writes each thing's vertices to a buffer source as it is submitted.

    Particles wait, in `particles`: 1.16 draws them after the entities, and not through the source. So does
    text of a later order, which 1.16 lacks: a display's background would hide the items in the fixed buffers.
    """

    def __init__(self, out: Output) -> None:
        super().__init__(out.resources.meshes)
        self.particles: list[ParticleGroup] = []
        self._out = out
        self._later: dict[int, _LaterCollector] = {}

    def order(self, order: int) -> OrderedSubmitNodeCollector:
        if order > 0 and order not in self._later:
            self._later[order] = _LaterCollector(self._meshes, self)
        return self._later.get(order, self)

    def add(self, kind: Kind, node: Any) -> None:
        if kind is Kind.PARTICLE_GROUP:
            self.particles.append(node)
        else:
            WRITERS[kind](self._out, (node,))

    def write_late_texts(self) -> None:
        """Call it once all other batches have ended."""
        for order in sorted(self._later):
            WRITERS[Kind.TEXT](self._out, self._later.pop(order).texts)


class _LaterCollector(NodeCollector):
    def __init__(self, meshes: MeshCache, immediate: NodeCollector) -> None:
        super().__init__(meshes)
        self.texts: list[Any] = []
        self._immediate = immediate

    def add(self, kind: Kind, node: Any) -> None:
        if kind is Kind.TEXT:
            self.texts.append(node)
        else:
            self._immediate.add(kind, node)
