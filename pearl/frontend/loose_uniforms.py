"""A pass's loose uniforms: kept by name, and packed into a block for each stage.

A block lies in a ring. Its first change after a draw moves it to the next slot, and later ones stay there.
"""

import re
import reprlib
import struct
from collections.abc import Callable, Container
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pearl.api import ValidationError
from pearl.api.arguments import aligned, instance, wrong_type
from pearl.api.blocks import BlockMember, numbers_of
from pearl.api.rules import Rule
from pearl.frontend.backend import Handle, RenderPassBackend
from pearl.frontend.buffers import FrontendBuffer
from pearl.frontend.context import Context
from pearl.frontend.pipelines import FrontendPipeline
from pearl.frontend.shaders.program import LooseBlock

Take: TypeAlias = Callable[[int], tuple[FrontendBuffer, int]]
"""Gives so many bytes of a mapped uniform buffer, and their aligned offset. They last as long as the draws."""

_FIRST_RUN_BYTES, _LONGEST_RUN_BYTES = 1 << 10, 1 << 18
_LIKENESS_OF_A_SLIP = 0.8
_INDEX = re.compile(r"\[\d+\]")


class _Ring:
    """One block's `data`, and the run of slots that it is copied to. `draws` were made before its slot."""

    __slots__ = ("binding", "data", "draws", "handle", "last", "memory", "offset", "run", "size", "stride")
    handle: Handle
    memory: memoryview

    def __init__(self, block: LooseBlock, alignment: int) -> None:
        self.binding, self.data, self.size = (
            block.binding,
            memoryview(bytearray(block.initial)),
            block.layout.size,
        )
        self.stride = aligned(self.size, alignment)
        self.run = _FIRST_RUN_BYTES
        self.offset = self.last = self.draws = 0

    def reserve(self, take: Take) -> None:
        """Go on to a new and longer run of slots."""
        slots = max(1, self.run // self.stride)
        buffer, self.offset = take(slots * self.stride)
        assert buffer.shadow is not None
        self.handle, self.memory = buffer.handle, buffer.shadow.data
        self.last = self.offset + (slots - 1) * self.stride
        self.run = min(4 * self.run, _LONGEST_RUN_BYTES)


class _Place(NamedTuple):
    ring: _Ring
    start: int
    end: int


class _Shortcut(NamedTuple):
    """How to write a uniform that is no array, and so shares its bytes with no other name."""

    pack: Callable[..., bytes]
    shape: tuple[int, ...]
    places: tuple[_Place, ...]


class LooseUniforms:
    """The values given in one pass. While the pipeline's blocks are bound, `shortcuts` has the names seen."""

    def __init__(self, context: Context, backend: RenderPassBackend, take: Take) -> None:
        self._context, self._backend, self._take = context, backend, take
        self._flush = context.backend.flush_mapped
        self._rings: list[_Ring] | None = None
        self._known: set[str] = set()
        self.values: dict[str, Any] = {}
        self.shortcuts: dict[str, _Shortcut] = {}

    def write(self, name: str, value: Any, draws: int) -> bool:
        """Set one of `shortcuts`, unless the value needs a closer look. Hot: it may come once a draw."""
        pack, shape, places = self.shortcuts[name]
        try:
            kind = type(value)
            if kind is tuple:
                data = pack(*value)
            elif kind is np.ndarray and value.shape == shape:
                value = value.ravel().tolist()
                data = pack(*value)
            elif not shape:
                data, value = pack(value), value if kind is float else value + 0
            elif len(shape) == 1:
                value = tuple(value) if kind is list else value.to_tuple()
                data = pack(*value)
            elif len(value) == shape[0]:
                value = sum(value.to_tuple(), ())
                data = pack(*value)
            else:
                return False
        except (struct.error, OverflowError, AttributeError, TypeError):
            return False
        self.values[name] = value
        for ring, start, end in places:
            ring.data[start:end] = data
            self._upload(ring, draws)
        return True

    def set(self, pipeline: FrontendPipeline | None, name: str, value: object, draws: int) -> None:
        """Check a value against the pipeline, if that has the name, and keep it."""
        call = f'set_uniform("{instance("set_uniform", "name", name, str)}")'
        numbers, rings = numbers_of(call, value), self._rings
        if pipeline is not None and name in pipeline.bindings:
            raise _not_loose(call, numbers)
        members = [] if pipeline is None else pipeline.find(name)
        encoded = [member.encode(call, name, numbers) for _, member in members]
        if pipeline is not None and rings is not None and not members and name not in self.values:
            self._check_name(call, pipeline, name)
        self.values.pop(name, None)  # An array and its elements overlap, so their order counts.
        self.values[name] = numbers
        if members:
            self._known.add(name)
        if rings is not None:
            self._note_shortcut(rings, name, members)
            for (number, member), data in zip(members, encoded, strict=True):
                rings[number].data[member.offset : member.offset + len(data)] = data
                self._upload(rings[number], draws)

    def unbind(self) -> None:
        """Have the next draw fill and bind the blocks again."""
        self._rings = None
        self.shortcuts.clear()

    def fill(self, call: str, pipeline: FrontendPipeline, resources: Container[str]) -> list[_Ring]:
        """The pipeline's blocks, for `bind`. `resources` names the pass's buffers and textures."""
        alignment = self._context.info.limits.min_uniform_offset_alignment
        rings = [_Ring(block, alignment) for block in pipeline.loose_blocks]
        for name, value in self.values.items():
            members = pipeline.find(name)
            for number, member in members:
                data = member.encode(call, name, value)
                rings[number].data[member.offset : member.offset + len(data)] = data
            if name in pipeline.bindings and name not in resources:
                raise _not_loose(f'{call}, after set_uniform("{name}")', value)
            if members:
                self._known.add(name)
            else:
                self._check_name(call, pipeline, name)
        for name, type in pipeline.uniforms.items():
            if name in resources and name not in self.values:
                raise Rule.UNIFORM_VALUE.error(call, name=name, type=type, value="a buffer or a texture")
        for ring in rings:
            ring.reserve(self._take)
        return rings

    def bind(self, rings: list[_Ring], draws: int) -> None:
        """Bind what `fill` gave, once the backend has the pipeline."""
        self._rings = rings
        for ring in rings:
            ring.draws = draws
            self._backend.bind_uniform_buffer(ring.binding, ring.handle, ring.offset, ring.size)
            self._upload(ring, draws)

    def _check_name(self, call: str, pipeline: FrontendPipeline, name: str) -> None:
        """A name that the pipeline lacks may be for a later one, unless it looks like a slip."""
        if self._context.strict and name not in self._known:
            unset = frozenset(pipeline.uniforms.keys() - self.values.keys())
            if alike := _meant(name, tuple(pipeline.uniforms), unset):
                raise Rule.UNIFORM_NAME.error(call, name=name, known=reprlib.repr(alike))
            self._known.add(name)

    def _note_shortcut(self, rings: list[_Ring], name: str, members: list[tuple[int, BlockMember]]) -> None:
        if members and all(member.count is None and not member.row_major for _, member in members):
            packing, shape = members[0][1].packing, members[0][1].shape
            places = (_Place(rings[n], member.offset, member.offset + packing.size) for n, member in members)
            self.shortcuts[name] = _Shortcut(packing.pack, shape, tuple(places))

    def _upload(self, ring: _Ring, draws: int) -> None:
        if ring.draws != draws:
            ring.draws = draws
            if ring.offset < ring.last:
                ring.offset += ring.stride
                self._backend.move_uniform_buffer(ring.binding, ring.offset)
            else:
                ring.reserve(self._take)
                self._backend.bind_uniform_buffer(ring.binding, ring.handle, ring.offset, ring.size)
        offset, size = ring.offset, ring.size
        ring.memory[offset : offset + size] = ring.data
        self._flush(ring.handle, offset, size)


@lru_cache(256)
def _meant(name: str, names: tuple[str, ...], unset: frozenset[str]) -> list[str]:
    """The parts of a struct, the elements that an array does have, or an unset name that is spelled alike."""
    from difflib import get_close_matches

    bare = _INDEX.sub("", name)
    related = [own for own in names if f"{_INDEX.sub('', own)}.".startswith(f"{bare}.")]
    return related or get_close_matches(name, unset, 1, _LIKENESS_OF_A_SLIP)


def _not_loose(call: str, value: object) -> ValidationError:
    mend = (
        "A sampler takes its texture and a sampler, and not the number of a unit. A block's numbers go in a "
        "buffer, as by encoder.transient_memory.upload(pipeline.blocks[name].pack(...))"
    )
    return wrong_type(call, "the value", value, "a buffer, a slice, a texture or a view", mend)
