"""A pass's uniforms: kept by name, then checked against the pipeline and bound when a draw needs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pearl.api import (
    BufferUsage,
    GpuBuffer,
    GpuBufferSlice,
    GpuTexture,
    GpuTextureView,
    TextureUsage,
    UniformType,
    ValidationError,
)
from pearl.api.arguments import instance, wrong_type
from pearl.api.resources import RunSlice
from pearl.api.rules import Rule
from pearl.frontend.backend import RenderPassBackend
from pearl.frontend.buffers import FrontendBuffer, span_of
from pearl.frontend.context import Context, Resource
from pearl.frontend.pipelines import FrontendPipeline
from pearl.frontend.samplers import FrontendSampler
from pearl.frontend.shaders import Binding, ScalarKind
from pearl.frontend.textures import FrontendTextureView, view_of


class _Sampled(NamedTuple):
    view: FrontendTextureView
    sampler: FrontendSampler


@dataclass(slots=True)
class BufferUniform:
    """A slice. Once bound as a block, it may move to any aligned offset up to `last_offset` unchecked."""

    buffer: FrontendBuffer
    offset: int
    size: int
    last_offset: int
    name: str = field(default="", compare=False)
    binding: int = field(default=0, compare=False)


class Uniforms:
    """The uniforms of one pass. The pass itself moves the blocks that are in `movable`.

    `runs` has those that may move to any slice of one class, unchecked. `reach` gives what to bind of a view
    beside a sampler with mipmaps.
    """

    def __init__(
        self, context: Context, backend: RenderPassBackend, attachments: Sequence[FrontendTextureView]
    ) -> None:
        self._context = context
        self._backend = backend
        self._attachments = attachments
        self._bound: set[str] = set()
        self._values: dict[str, BufferUniform | _Sampled] = {}
        self.names = self._values.keys()
        self.movable: dict[str, BufferUniform] = {}
        self.runs: dict[type, BufferUniform] = {}
        self.reach: Callable[[FrontendTextureView], FrontendTextureView] = FrontendTextureView.filled_part

    def set(self, name: str, value: object, sampler: object) -> None:
        """Check what needs no pipeline, and keep the value for the next draw."""
        call = f'set_uniform("{instance("set_uniform", "name", name, str)}")'
        context = self._context
        checked: BufferUniform | _Sampled
        if isinstance(value, GpuBufferSlice | GpuBuffer):
            if sampler is not None:
                raise wrong_type(call, "the sampler", sampler, "None beside a buffer")
            buffer, offset, size = span_of(context, call, value)
            alignment = context.info.limits.min_uniform_offset_alignment
            if offset % alignment:
                raise Rule.UNIFORM_OFFSET_ALIGNMENT.error(
                    call, label=buffer.label, offset=offset, alignment=alignment
                )
            checked = BufferUniform(buffer, offset, size, buffer.size - size)
        elif isinstance(value, GpuTexture | GpuTextureView):
            view = view_of(context, call, value, TextureUsage.TEXTURE_BINDING)
            checked = _Sampled(view, context.own(call, sampler, FrontendSampler))
        else:
            expected = "a texture or a view" if sampler else "numbers, a buffer, a slice, a texture or a view"
            raise wrong_type(call, "the value", value, expected)
        if self._values.get(name) != checked:
            self._values[name] = checked
            self._bound.discard(name)
            self.movable.pop(name, None)
            self.runs.clear()

    def trust_run(self, name: str, value: RunSlice) -> bool:
        """Put a slice's class in `runs`, if the bound block of this name could move to each slice of it."""
        block, offsets = self.movable[name], value.offsets
        alignment = self._context.info.limits.min_uniform_offset_alignment
        if value.buffer is not block.buffer or value.size != block.size:
            return False
        if (
            offsets.start % alignment
            or offsets.step % alignment
            or offsets.start < 0
            or offsets[-1] > block.last_offset
        ):
            return False
        self.runs[type(value)] = block
        return True

    def used_by(self, pipeline: FrontendPipeline) -> dict[str, tuple[Resource, ...]]:
        """The buffer, or the view and the sampler, that each of a pipeline's uniforms has."""
        return {
            name: value if isinstance(value, _Sampled) else (value.buffer,)
            for name in pipeline.bindings
            if (value := self._values.get(name))
        }

    def unbind(self) -> None:
        """Have the next draw check and bind everything again."""
        self._bound.clear()
        self.movable.clear()
        self.runs.clear()

    def bind(self, call: str, pipeline: FrontendPipeline) -> None:
        """Check and bind those of the pipeline's uniforms that have changed."""
        for name, binding in pipeline.bindings.items():
            if name in self._bound:
                continue
            value = self._values.get(name)
            if value is None:
                if self._context.strict:
                    raise Rule.UNIFORM_MISSING.error(call, pipeline=pipeline.label, name=name)
            elif isinstance(value, _Sampled):
                if self._context.strict:
                    self._check_texture(call, pipeline, binding, value)
                view = self.reach(value.view) if value.sampler.state.mipmaps else value.view
                self._backend.bind_texture(binding.index, view.handle, value.sampler.handle)
            else:
                self._bind_buffer(call, pipeline, binding, value)
            self._bound.add(name)

    def _bind_buffer(
        self, call: str, pipeline: FrontendPipeline, binding: Binding, value: BufferUniform
    ) -> None:
        buffer, offset, size = self._context.own(call, value.buffer, FrontendBuffer), value.offset, value.size
        if self._context.strict:
            self._check_buffer(call, pipeline, binding, buffer, size)
        if binding.type is UniformType.TEXEL_BUFFER:
            self._backend.bind_texel_buffer(binding.index, buffer.handle, offset, size)
        else:
            self._backend.bind_uniform_buffer(binding.index, buffer.handle, offset, binding.size)
            value.name, value.binding, self.movable[binding.name] = binding.name, binding.index, value

    def _check_buffer(
        self, call: str, pipeline: FrontendPipeline, binding: Binding, buffer: FrontendBuffer, size: int
    ) -> None:
        name, label = binding.name, buffer.label
        if binding.type is UniformType.UNIFORM_BUFFER:
            buffer.require(call, BufferUsage.UNIFORM)
            if size < binding.size:
                raise Rule.UNIFORM_SIZE.error(call, label=label, size=size, name=name, needed=binding.size)
        elif binding.format is not None:
            buffer.require(call, BufferUsage.UNIFORM_TEXEL_BUFFER)
            step = max(4, binding.format.size)
            limit = self._context.info.limits.max_texel_buffer_elements * binding.format.size
            if size % step or not 0 < size <= limit:
                raise Rule.TEXEL_BUFFER_SIZE.error(
                    call, label=label, size=size, name=name, step=step, limit=limit
                )
        else:
            raise _mismatch(call, pipeline, binding, label, "a buffer")

    def _check_texture(
        self, call: str, pipeline: FrontendPipeline, binding: Binding, value: _Sampled
    ) -> None:
        view = self._context.own(call, value.view, FrontendTextureView)
        sampler = self._context.own(call, value.sampler, FrontendSampler)
        name, label, format = binding.name, view.label, view.texture.format
        kind, shape = ScalarKind.of(format), view.shape.value
        if (binding.type, binding.kind, binding.shape) != (UniformType.COMBINED_IMAGE_SAMPLER, kind, shape):
            raise _mismatch(call, pipeline, binding, label, _texture_kind(kind, shape))
        compares = sampler.compare is not None
        if binding.shadow != compares or (compares and not format.is_depth):
            raise Rule.SAMPLER_COMPARISON.error(
                call,
                name=name,
                declared="a shadow sampler" if binding.shadow else "no shadow sampler",
                label=label,
                format=format.name,
                given="with" if compares else "without",
            )
        if sampler.filters and not (compares or view.texture.filterable):
            raise Rule.SAMPLER_FILTER.error(call, name=name, label=label, format=format.name)
        check_not_attached(call, name, view, self._attachments)


def check_not_attached(
    call: str, name: str, view: FrontendTextureView, attachments: Sequence[FrontendTextureView]
) -> None:
    """Refuse to sample what a pass draws into."""
    for attachment in attachments:
        if view.holds(attachment):
            level = attachment.base_mip_level
            raise Rule.SAMPLED_ATTACHMENT.error(call, name=name, mip_level=level, label=view.label)


def _texture_kind(kind: ScalarKind, shape: str) -> str:
    return f"a {shape.replace('Cube', 'cube').replace('Array', ' array')} texture of {kind.name}"


def _mismatch(
    call: str, pipeline: FrontendPipeline, binding: Binding, label: str, actual: str
) -> ValidationError:
    sampled = binding.type is UniformType.COMBINED_IMAGE_SAMPLER
    expected = _texture_kind(binding.kind, binding.shape) if sampled else "a buffer"
    return Rule.UNIFORM_TYPE.error(
        call, pipeline=pipeline.label, name=binding.name, expected=expected, label=label, actual=actual
    )
