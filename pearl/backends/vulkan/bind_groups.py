"""Bind groups and their layouts, made once and kept until something in them is released.

A pipeline has two groups. The first holds blocks at dynamic offsets, so a new slice of a ring needs no new
group. The second holds textures, samplers, texel buffers, and blocks past the device's limit for the first.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from pearl.api import TextureShape, UniformType
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.context import Context
from pearl.backends.vulkan.native import Pointer, Structs, lib
from pearl.backends.vulkan.resources import Buffer, Resource, Sampler, View
from pearl.frontend.backend import Binding, ScalarKind

DYNAMIC_GROUP, FIXED_GROUP = 0, 1
MAX_CACHED = 4096

BoundRange: TypeAlias = tuple[Buffer, int, int]
BoundTexture: TypeAlias = tuple[View, Sampler]
Contents: TypeAlias = tuple[BoundRange | BoundTexture, ...]
_Key: TypeAlias = tuple[Pointer, Contents]


class Slot(NamedTuple):
    """One uniform's part of a layout. Pipelines whose slots are the same share their bind groups."""

    type: UniformType
    stages: int
    dynamic: bool
    kind: ScalarKind
    shape: str
    shadow: bool
    filterable: bool

    @staticmethod
    def of(binding: Binding, *, dynamic: bool = False, filterable: bool = False) -> "Slot":
        """The slot for one of a program's bindings."""
        stages = (
            binding.in_vertex * lib.WGPUShaderStage_Vertex
            | binding.in_fragment * lib.WGPUShaderStage_Fragment
        )
        return Slot(binding.type, stages, dynamic, binding.kind, binding.shape, binding.shadow, filterable)


def binding_number(position: int) -> int:
    """The binding of the uniform at a position in its group. A texture's sampler has the next number."""
    return 2 * position


class BindGroups:
    """The caches of one device."""

    def __init__(self, context: Context) -> None:
        self.hits = self.misses = 0
        self._context = context
        self._held = False
        self._layouts: dict[tuple[Slot, ...], Pointer] = {}
        self._groups: dict[_Key, Pointer] = {}
        self._keys_holding: dict[Resource, set[_Key]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._groups)

    def layout(self, slots: tuple[Slot, ...]) -> Pointer:
        """The layout of a group with these slots."""
        if slots not in self._layouts:
            structs = Structs()
            entries = [
                {"binding": binding_number(position) + part, "visibility": slot.stages, **entry}
                for position, slot in enumerate(slots)
                for part, entry in enumerate(_layout_entries(slot))
            ]
            descriptor = structs.new(
                "BindGroupLayoutDescriptor",
                entryCount=len(entries),
                entries=structs.array("BindGroupLayoutEntry", entries),
            )
            self._layouts[slots] = lib.wgpuDeviceCreateBindGroupLayout(self._context.device, descriptor)
        return self._layouts[slots]

    def group(self, layout: Pointer, contents: Contents) -> Pointer:
        """The group that fills a layout's slots, in order, with `contents`.

        A pass that has set it keeps it alive.
        """
        key = layout, contents
        if key in self._groups:
            self.hits += 1
        else:
            self.misses += 1
            while len(self._groups) >= MAX_CACHED and not self._held:
                self._drop(next(iter(self._groups)))
            self._groups[key] = self._create(layout, contents)
            for resource in _resources(contents):
                self._keys_holding[resource].add(key)
            self._context.expect_valid("binding uniforms")
        return self._groups[key]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Drop no group inside a `with` block: unlike a pass, a bundle takes hold of them only at its end."""
        self._held = True
        try:
            yield
        finally:
            self._held = False

    def forget(self, resource: Resource) -> None:
        """Drop the groups that would keep a resource alive."""
        for key in list(self._keys_holding.get(resource, ())):
            self._drop(key)

    def close(self) -> None:
        """Release everything."""
        for key in list(self._groups):
            self._drop(key)
        for layout in self._layouts.values():
            lib.wgpuBindGroupLayoutRelease(layout)

    def _create(self, layout: Pointer, contents: Contents) -> Pointer:
        structs = Structs()
        entries: list[dict[str, object]] = []
        for position, bound in enumerate(contents):
            number = binding_number(position)
            match bound:
                case buffer, offset, size:
                    entries.append(
                        {"binding": number, "buffer": buffer.native, "offset": offset, "size": size}
                    )
                case view, sampler:
                    entries.append({"binding": number, "textureView": view.native})
                    entries.append({"binding": number + 1, "sampler": sampler.native})
        descriptor = structs.new(
            "BindGroupDescriptor",
            layout=layout,
            entryCount=len(entries),
            entries=structs.array("BindGroupEntry", entries),
        )
        return lib.wgpuDeviceCreateBindGroup(self._context.device, descriptor)

    def _drop(self, key: _Key) -> None:
        lib.wgpuBindGroupRelease(self._groups.pop(key))
        for resource in _resources(key[1]):
            self._keys_holding[resource].discard(key)
            if not self._keys_holding[resource]:
                del self._keys_holding[resource]


def _resources(contents: Contents) -> set[Resource]:
    return {part for bound in contents for part in bound if isinstance(part, Resource)}


def _layout_entries(slot: Slot) -> list[dict[str, object]]:
    if slot.type is UniformType.UNIFORM_BUFFER:
        return [{"buffer": {"type": lib.WGPUBufferBindingType_Uniform, "hasDynamicOffset": slot.dynamic}}]
    if slot.type is UniformType.TEXEL_BUFFER:
        return [{"buffer": {"type": lib.WGPUBufferBindingType_ReadOnlyStorage}}]
    sample_type = tables.SAMPLE_TYPES[slot.kind]
    if slot.kind is ScalarKind.FLOAT and not slot.filterable:
        sample_type = lib.WGPUTextureSampleType_UnfilterableFloat
    dimension = tables.VIEW_DIMENSIONS[TextureShape(slot.shape)]
    sampler = (
        lib.WGPUSamplerBindingType_Filtering if slot.filterable else lib.WGPUSamplerBindingType_NonFiltering
    )
    if slot.shadow:
        sample_type, sampler = lib.WGPUTextureSampleType_Depth, lib.WGPUSamplerBindingType_Comparison
    return [
        {"texture": {"sampleType": sample_type, "viewDimension": dimension}},
        {"sampler": {"type": sampler}},
    ]
