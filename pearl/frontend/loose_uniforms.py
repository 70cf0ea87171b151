"""A pass's loose uniforms: kept by name, and packed into a block for each stage.

A block lies in a ring. Its first change after a draw moves it to the next slot, and later ones stay there.
"""

import re
import reprlib
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, TypeAlias

from pearl.api import ValidationError
from pearl.api.arguments import aligned, instance, wrong_type
from pearl.api.blocks import BlockMember, numbers_of
from pearl.api.rules import Rule
from pearl.frontend.backend import MOVE, DeviceBackend, Handle, RenderPassBackend
from pearl.frontend.backlog import Backlog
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

    handle: Handle
    memory: memoryview
    needs_flush: bool

    def __init__(self, block: LooseBlock, alignment: int) -> None:
        self.binding, self.data, self.size = (
            block.binding,
            memoryview(bytearray(block.initial)),
            block.layout.size,
        )
        self.stride = aligned(self.size, alignment)
        self.run = _FIRST_RUN_BYTES
        self.offset = self.last = self.draws = 0

    def reserve(self, take: Take, device: DeviceBackend) -> None:
        """Go on to a new and longer run of slots."""
        slots = max(1, self.run // self.stride)
        buffer, self.offset = take(slots * self.stride)
        assert buffer.shadow is not None
        direct = device.quick_memory(buffer.handle) if isinstance(device, DeviceBackend) else None
        self.handle, self.memory, self.needs_flush = buffer.handle, direct or buffer.shadow.data, not direct
        self.last = self.offset + (slots - 1) * self.stride
        self.run = min(4 * self.run, _LONGEST_RUN_BYTES)

    def bind(self, backend: RenderPassBackend) -> None:
        """Bind the current slot."""
        backend.bind_uniform_buffer(self.binding, self.handle, self.offset, self.size)


# How to write a uniform that is no array, and so shares its bytes with no other name. A plain tuple unpacks
# faster than a named one.
_Shortcut: TypeAlias = tuple[Callable[[Any], bytes | None], BlockMember, tuple[tuple[_Ring, slice], ...]]


class LooseUniforms:
    """The values given in one pass. While the pipeline's blocks are bound, `shortcuts` has the names seen.

    A value is kept as its bytes, with the member that they were made for, or else as numbers.
    """

    def __init__(self, context: Context, backend: RenderPassBackend, backlog: Backlog, take: Take) -> None:
        self._context, self._backend, self._backlog, self._take = context, backend, backlog, take
        self._device = context.backend
        self._rings: list[_Ring] | None = None
        self._values: dict[str, tuple[BlockMember | None, Any]] = {}
        self._known: set[str] = set()
        self.shortcuts: dict[str, _Shortcut] = {}

    def write(self, name: str, value: object, draws: int) -> bool:
        """Set one of `shortcuts`, unless the value needs a closer look. Hot: it may come once a draw."""
        encode, member, places = self.shortcuts[name]
        data = encode(value)
        if data is None:
            return False
        self._values[name] = member, data
        for ring, place in places:
            ring.data[place] = data
            self._upload(ring, draws)
        return True

    def set(self, pipeline: FrontendPipeline | None, name: str, value: object, draws: int) -> None:
        """Check a value against the pipeline, if that has the name, and keep it."""
        call, rings = f'set_uniform("{instance("set_uniform", "name", name, str)}")', self._rings
        if pipeline is None or not (members := pipeline.find(name)):
            numbers = numbers_of(call, value)
            if pipeline is not None and name in pipeline.bindings:
                raise _not_loose(call, numbers)
            if pipeline is not None and rings is not None:
                self._check_name(call, pipeline, name)
            self._keep(name, None, numbers)
            return
        member = members[0][1]
        data = member.encode(call, name, value)
        self._keep(name, member, data)
        self._known.add(name)
        if rings is not None:
            places = tuple((rings[n], slice(each.offset, each.offset + len(data))) for n, each in members)
            if member.count is None:
                self.shortcuts[name] = member.shortcut, member, places
            for ring, place in places:
                ring.data[place] = data
                self._upload(ring, draws)

    def _keep(self, name: str, member: BlockMember | None, value: object) -> None:
        self._values.pop(name, None)  # An array and its elements overlap, so their order counts.
        self._values[name] = member, value

    def unbind(self) -> None:
        """Have the next draw fill and bind the blocks again."""
        self._rings = None
        self.shortcuts.clear()

    def fill(self, call: str, pipeline: FrontendPipeline, resources: Collection[str]) -> list[_Ring]:
        """The pipeline's blocks, for `bind`. `resources` names the pass's buffers and textures."""
        alignment = self._context.info.limits.min_uniform_offset_alignment
        rings = [_Ring(block, alignment) for block in pipeline.loose_blocks]
        for name, (made_for, value) in self._values.items():
            members = pipeline.find(name)
            for number, member in members:
                if made_for is not None and made_for.type == member.type:
                    data = value
                else:
                    data = member.encode(call, name, value if made_for is None else made_for.decode(value))
                rings[number].data[member.offset : member.offset + len(data)] = data
            if members:
                self._known.add(name)
            elif name in pipeline.bindings and name not in resources:
                raise _not_loose(f'{call}, after set_uniform("{name}")', value)
            else:
                self._check_name(call, pipeline, name)
        for name in resources:
            if name in pipeline.uniforms and name not in self._values:
                raise not_a_resource(call, pipeline, name)
        for ring in rings:
            ring.reserve(self._take, self._device)
        return rings

    def bind(self, rings: list[_Ring], draws: int) -> None:
        """Bind what `fill` gave, once the backend has the pipeline."""
        self._rings = rings
        for ring in rings:
            ring.draws = draws
            ring.bind(self._backend)
            self._upload(ring, draws)

    def _check_name(self, call: str, pipeline: FrontendPipeline, name: str) -> None:
        """A name that the pipeline lacks may be for a later one, unless it looks like a slip."""
        if self._context.strict and name not in self._known:
            unset = frozenset(pipeline.uniforms.keys() - self._values.keys())
            if alike := _meant(name, tuple(pipeline.uniforms), unset):
                raise Rule.UNIFORM_NAME.error(call, name=name, known=reprlib.repr(alike))
            self._known.add(name)

    def _upload(self, ring: _Ring, draws: int) -> None:
        if ring.draws != draws:
            ring.draws = draws
            if ring.offset < ring.last:
                ring.offset += ring.stride
                note = self._backlog.note
                note((MOVE, ring.binding, ring.offset, 0))
            else:
                self._backlog.flush()
                ring.reserve(self._take, self._device)
                ring.bind(self._backend)
        offset, size = ring.offset, ring.size
        ring.memory[offset : offset + size] = ring.data
        if ring.needs_flush:
            self._device.flush_mapped(ring.handle, offset, size)


@lru_cache(256)
def _meant(name: str, names: tuple[str, ...], unset: frozenset[str]) -> list[str]:
    """The parts of a struct, the elements that an array does have, or an unset name that is spelled alike."""
    from difflib import get_close_matches

    bare = _INDEX.sub("", name)
    related = [own for own in names if f"{_INDEX.sub('', own)}.".startswith(f"{bare}.")]
    recased = [own for own in unset if own.lower() == name.lower()]
    return related or recased or get_close_matches(name, unset, 1, _LIKENESS_OF_A_SLIP)


def not_a_resource(call: str, pipeline: FrontendPipeline, name: str) -> ValidationError:
    """The error for a buffer or a texture under a loose uniform's name."""
    return Rule.UNIFORM_VALUE.error(
        call, name=name, type=pipeline.uniforms[name], value="a buffer or a texture"
    )


def _not_loose(call: str, value: object) -> ValidationError:
    mend = (
        "A sampler takes its texture and a sampler, and not the number of a unit. A block's numbers go in a "
        "buffer, as by encoder.transient_memory.upload(pipeline.blocks[name].pack(...))"
    )
    return wrong_type(call, "the value", value, "a buffer, a slice, a texture or a view", mend)
