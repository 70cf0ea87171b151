"""The collector of the 1.16 path, which stores nothing."""

from typing import Any, Self

from game.entities.collector import ParticleGroup, SubmitNodeCollector
from game.entities.geometry.context import Output
from game.entities.geometry.nodes import Kind, NodeCollector
from game.entities.geometry.writers import WRITERS


class ImmediateCollector(NodeCollector, SubmitNodeCollector):
    """Writes each thing's vertices to a buffer source as it is submitted.

    Particles alone wait, in `particles`: 1.16 draws them after the entities, and not through the source.
    """

    def __init__(self, out: Output) -> None:
        super().__init__(out.resources.meshes)
        self.particles: list[ParticleGroup] = []
        self._out = out

    def order(self, order: int) -> Self:
        return self

    def add(self, kind: Kind, node: Any) -> None:
        if kind is Kind.PARTICLE_GROUP:
            self.particles.append(node)
        else:
            WRITERS[kind](self._out, (node,))
