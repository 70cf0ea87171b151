"""A pipeline, and the variants of it that wgpu needs for what Pearl decides only at a draw."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from pearl.api import (
    BlendFactor,
    BlendOp,
    ColorTargetState,
    CompareOp,
    DepthStencilState,
    GpuFormat,
    IndexType,
    PolygonMode,
    PrimitiveTopology,
    RenderPipeline,
    ShaderError,
    StencilState,
    UniformType,
)
from pearl.backends.vulkan import tables
from pearl.backends.vulkan.bind_groups import DYNAMIC_GROUP, FIXED_GROUP, BindGroups, Slot, binding_number
from pearl.backends.vulkan.context import Context
from pearl.backends.vulkan.native import NULL, Pointer, Structs, ffi, lib
from pearl.frontend.backend import CompiledStage, ScalarKind, ShaderProgram, spirv_for_wgpu

# wgpu points into source text, of which SPIR-V has none.
_DIAGRAM = re.compile("┌─.*│ ")
_NO_DEPTH_TEST = DepthStencilState(CompareOp.ALWAYS_PASS, write=False)
_THIN_TOPOLOGIES = (
    PrimitiveTopology.POINTS,
    PrimitiveTopology.DEBUG_LINES,
    PrimitiveTopology.DEBUG_LINE_STRIP,
)


class Circumstances(NamedTuple):
    """What picks a variant. `unfilterable` has the indices of the bindings whose textures are."""

    depth_format: GpuFormat | None
    samples: int
    strip_indices: IndexType | None
    unfilterable: tuple[int, ...]


class Variant(NamedTuple):
    """wgpu's pipeline, and the layouts of its two groups."""

    native: Pointer
    dynamic_layout: Pointer
    fixed_layout: Pointer


class Pipeline:
    """`dynamic` and `fixed` are the bindings of the two groups. `target_formats` are in wgpu's numbers.

    wgpu wants every vertex buffer of a pipeline bound, so `vertex_slots` renumbers those that the shader
    reads.
    """

    def __init__(
        self,
        context: Context,
        bind_groups: BindGroups,
        description: RenderPipeline,
        program: ShaderProgram,
        target_formats: Sequence[int],
    ) -> None:
        self._context, self._bind_groups = context, bind_groups
        self._description, self._program, self._target_formats = description, program, target_formats
        blocks = [binding for binding in program.bindings if binding.type is UniformType.UNIFORM_BUFFER]
        self.dynamic = blocks[: context.adapter.limits.maxDynamicUniformBuffersPerPipelineLayout]
        self.fixed = [binding for binding in program.bindings if binding not in self.dynamic]
        self.offset_positions = {binding.index: position for position, binding in enumerate(self.dynamic)}
        read_slots = sorted({attribute.slot for attribute in program.attributes})
        self.vertex_slots = {slot: number for number, slot in enumerate(read_slots)}
        self.has_stencil = bool(description.depth_stencil and description.depth_stencil.stencil)
        self.is_strip = description.topology.is_strip
        self._variants: dict[Circumstances, Variant] = {}
        self._cleanup = ExitStack()
        try:
            self._vertex, self._fragment = self._module(program.vertex), self._module(program.fragment)
            # The likeliest variant is made now, so that the driver's complaints come at compile time.
            integers = (
                each.index
                for each in self.fixed
                if each.shadow or (each.kind is not ScalarKind.FLOAT and not each.format)
            )
            self.variant(Circumstances(_least_depth(description.depth_stencil), 1, None, tuple(integers)))
        except BaseException:
            self.release()
            raise

    def variant(self, circumstances: Circumstances) -> Variant:
        """The variant to draw with."""
        if circumstances not in self._variants:
            self._variants[circumstances] = self._create(circumstances)
        return self._variants[circumstances]

    def release(self) -> None:
        """Release the modules and all the variants."""
        self._cleanup.close()

    def _module(self, stage: CompiledStage) -> Pointer:
        slots = {
            binding.name: (group, binding_number(position))
            for group, bindings in ((DYNAMIC_GROUP, self.dynamic), (FIXED_GROUP, self.fixed))
            for position, binding in enumerate(bindings)
        }
        words = ffi.from_buffer("uint32_t[]", spirv_for_wgpu(self._description, self._program, stage, slots))
        structs = Structs()
        code = structs.chained("ShaderSourceSPIRV", codeSize=len(words), code=words)
        descriptor = structs.new("ShaderModuleDescriptor", nextInChain=code, label=structs.text(stage.name))
        module = lib.wgpuDeviceCreateShaderModule(self._context.device, descriptor)
        self._cleanup.callback(lib.wgpuShaderModuleRelease, module)
        self._check(stage)
        return module

    def _create(self, circumstances: Circumstances) -> Variant:
        unfilterable = circumstances.unfilterable
        layouts = (
            self._bind_groups.layout(tuple(Slot.of(each, dynamic=True) for each in self.dynamic)),
            self._bind_groups.layout(
                tuple(Slot.of(each, filterable=each.index not in unfilterable) for each in self.fixed)
            ),
        )
        structs, device = Structs(), self._context.device
        groups = {
            "bindGroupLayoutCount": len(layouts),
            "bindGroupLayouts": structs.array("BindGroupLayout", layouts),
        }
        layout = lib.wgpuDeviceCreatePipelineLayout(device, structs.new("PipelineLayoutDescriptor", **groups))
        descriptor = structs.new(
            "RenderPipelineDescriptor",
            label=structs.text(self._description.location),
            layout=layout,
            vertex=self._vertex_state(structs),
            primitive=self._primitive_state(structs, circumstances.strip_indices),
            depthStencil=self._depth_state(structs, circumstances.depth_format),
            multisample={"count": circumstances.samples, "mask": 0xFFFFFFFF},
            fragment=self._fragment_state(structs),
        )
        native = lib.wgpuDeviceCreateRenderPipeline(device, descriptor)
        lib.wgpuPipelineLayoutRelease(layout)
        self._cleanup.callback(lib.wgpuRenderPipelineRelease, native)
        self._check(self._program.fragment)
        return Variant(native, *layouts)

    def _check(self, stage: CompiledStage) -> None:
        location = self._description.location
        if complaint := self._context.check(f'making pipeline "{location}"'):
            mend = 'See "What only OpenGL takes" in docs/shaders.md'
            reason = _DIAGRAM.sub("", complaint).rstrip(".")
            raise ShaderError(f'wgpu refuses pipeline "{location}": {reason}. {mend}.', stage.name)

    def _vertex_state(self, structs: Structs) -> dict[str, object]:
        buffers = []
        for slot in self.vertex_slots:
            format = self._description.vertex_bindings[slot]
            attributes = [
                {
                    "format": tables.vertex_format(attribute.element.format),
                    "offset": attribute.element.offset,
                    "shaderLocation": attribute.location,
                }
                for attribute in self._program.attributes
                if attribute.slot == slot
            ]
            step = lib.WGPUVertexStepMode_Instance if format.per_instance else lib.WGPUVertexStepMode_Vertex
            buffers.append(
                {
                    "stepMode": step,
                    "arrayStride": format.stride,
                    "attributeCount": len(attributes),
                    "attributes": structs.array("VertexAttribute", attributes),
                }
            )
        return {
            "module": self._vertex,
            "entryPoint": structs.text("main"),
            "bufferCount": len(buffers),
            "buffers": structs.array("VertexBufferLayout", buffers),
        }

    def _primitive_state(self, structs: Structs, strip_indices: IndexType | None) -> dict[str, object]:
        description = self._description
        outlined = description.polygon_mode is PolygonMode.WIREFRAME
        mode = lib.WGPUPolygonMode_Line if outlined else lib.WGPUPolygonMode_Fill
        return {
            "nextInChain": structs.chained("PrimitiveStateExtras", polygonMode=mode),
            "topology": tables.TOPOLOGIES[description.topology],
            "stripIndexFormat": tables.INDEX_FORMATS[strip_indices] if strip_indices else 0,
            "frontFace": lib.WGPUFrontFace_CW,  # The vertex stage flips y, and the winding with it.
            "cullMode": lib.WGPUCullMode_Back if description.cull else lib.WGPUCullMode_None,
        }

    def _depth_state(self, structs: Structs, format: GpuFormat | None) -> Pointer:
        if format is None:
            return NULL
        depth = self._description.depth_stencil or _NO_DEPTH_TEST
        biased = self._description.topology not in _THIN_TOPOLOGIES
        return structs.new(
            "DepthStencilState",
            format=tables.texture_format(format),
            depthWriteEnabled=depth.write,
            depthCompare=tables.COMPARE_OPS[depth.compare],
            depthBias=depth.bias_constant if biased else 0,
            depthBiasSlopeScale=depth.bias_slope if biased else 0.0,
            **(_stencil_fields(depth.stencil) if depth.stencil else {}),
        )

    def _fragment_state(self, structs: Structs) -> Pointer:
        targets = [
            {"format": format, "blend": _blend_state(structs, target), "writeMask": target.write_mask.value}
            for target, format in zip(self._description.color_targets, self._target_formats, strict=True)
        ]
        return structs.new(
            "FragmentState",
            module=self._fragment,
            entryPoint=structs.text("main"),
            targetCount=len(targets),
            targets=structs.array("ColorTargetState", targets),
        )


def _least_depth(state: DepthStencilState | None) -> GpuFormat | None:
    if state is None:
        return None
    return GpuFormat.D32_FLOAT_S8_UINT if state.stencil else GpuFormat.D32_FLOAT


def _stencil_fields(stencil: StencilState) -> dict[str, object]:
    front, back = (
        (
            tables.COMPARE_OPS[face.compare],
            *(tables.STENCIL_OPS[each] for each in (face.on_fail, face.on_depth_fail, face.on_pass)),
        )
        for face in stencil.faces
    )
    masks = {"stencilReadMask": stencil.read_mask, "stencilWriteMask": stencil.write_mask}
    return {"stencilFront": front, "stencilBack": back, **masks}


def _blend_state(structs: Structs, target: ColorTargetState) -> Pointer:
    blend = target.blend
    if blend is None:
        return NULL
    return structs.new(
        "BlendState",
        color=_blend_component(blend.color_op, blend.source_color, blend.dest_color),
        alpha=_blend_component(blend.alpha_op, blend.source_alpha, blend.dest_alpha),
    )


def _blend_component(op: BlendOp, source: BlendFactor, dest: BlendFactor) -> tuple[int, int, int]:
    if op in (BlendOp.MIN, BlendOp.MAX):  # They ignore the factors, and wgpu insists that those be one.
        source = dest = BlendFactor.ONE
    return tables.BLEND_OPS[op], tables.BLEND_FACTORS[source], tables.BLEND_FACTORS[dest]
