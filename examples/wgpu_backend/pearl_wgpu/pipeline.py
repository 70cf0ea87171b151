"""A pipeline. WebGPU fixes some things in one that Pearl leaves until the draw, so it has variants."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import wgpu

from pearl.api import (
    BlendFactor,
    BlendOp,
    ColorTargetState,
    CompareOp,
    DepthStencilState,
    GpuFormat,
    RenderPipeline,
    TextureShape,
)
from pearl.frontend.backend import Binding, ShaderProgram, spirv_for_wgpu
from pearl_wgpu.tables import TOPOLOGIES, spelt, texture_format, vertex_format

NO_DEPTH_TEST = DepthStencilState(CompareOp.ALWAYS_PASS, write=False)


class Pipeline:
    def __init__(self, device: wgpu.GPUDevice, pipeline: RenderPipeline, program: ShaderProgram) -> None:
        self.device, self.pipeline, self.program = device, pipeline, program
        # All uniforms are in group 0, at even numbers, since a texture's sampler takes the next one.
        slots = {binding.name: (0, 2 * binding.index) for binding in program.bindings}
        self.vertex, self.fragment = (
            device.create_shader_module(code=spirv_for_wgpu(pipeline, program, stage, slots))
            for stage in (program.vertex, program.fragment)
        )
        # WebGPU wants a buffer in every slot, so those that the shader does not read are left out.
        self.vertex_slots = sorted({attribute.slot for attribute in program.attributes})
        self.variant = cache(self.create_variant)

    def create_variant(
        self, depth: GpuFormat | None, samples: int, index_format: str | None, unfilterable: frozenset[int]
    ) -> tuple[wgpu.GPURenderPipeline, wgpu.GPUBindGroupLayout]:
        pipeline = self.pipeline
        entries = [entry for each in self.program.bindings for entry in layout_entries(each, unfilterable)]
        layout = self.device.create_bind_group_layout(entries=entries)
        topology = TOPOLOGIES.get(pipeline.topology, "triangle-list")
        native = self.device.create_render_pipeline(
            label=pipeline.location,
            layout=self.device.create_pipeline_layout(bind_group_layouts=[layout]),
            vertex={"module": self.vertex, "buffers": [self.vertex_buffer(n) for n in self.vertex_slots]},
            primitive={
                "topology": topology,
                "strip_index_format": index_format if pipeline.topology.is_strip else None,
                "front_face": "cw",  # spirv_for_wgpu flips y, and the winding with it.
                "cull_mode": "back" if pipeline.cull else "none",
            },
            depth_stencil=depth and depth_state(depth, pipeline.depth_stencil or NO_DEPTH_TEST, topology),
            multisample={"count": samples},
            fragment={"module": self.fragment, "targets": [target(each) for each in pipeline.color_targets]},
        )
        return native, layout

    def vertex_buffer(self, slot: int) -> dict[str, Any]:
        format = self.pipeline.vertex_bindings[slot]
        attributes = [
            {
                "format": vertex_format(a.element.format),
                "offset": a.element.offset,
                "shader_location": a.location,
            }
            for a in self.program.attributes
            if a.slot == slot
        ]
        step_mode = "instance" if format.per_instance else "vertex"
        return {"array_stride": format.stride, "step_mode": step_mode, "attributes": attributes}


def layout_entries(binding: Binding, unfilterable: frozenset[int]) -> Iterator[dict[str, Any]]:
    stages = binding.in_vertex * wgpu.ShaderStage.VERTEX | binding.in_fragment * wgpu.ShaderStage.FRAGMENT
    entry = {"binding": 2 * binding.index, "visibility": stages}
    if binding.size or binding.format:  # A block, or a texel buffer.
        yield entry | {"buffer": {"type": "uniform" if binding.size else "read-only-storage"}}
        return
    if binding.shadow:
        texels, sampler = "depth", "comparison"
    elif binding.index in unfilterable:
        texels, sampler = spelt(binding.kind).replace("float", "unfilterable-float"), "non-filtering"
    else:
        texels, sampler = "float", "filtering"
    yield entry | {"texture": {"sample_type": texels, "view_dimension": spelt(TextureShape(binding.shape))}}
    yield entry | {"binding": 2 * binding.index + 1, "sampler": {"type": sampler}}


def depth_state(format: GpuFormat, depth: DepthStencilState, topology: str) -> dict[str, Any]:
    state: dict[str, Any] = {
        "format": texture_format(format),
        "depth_write_enabled": depth.write,
        "depth_compare": spelt(depth.compare),
    }
    if stencil := depth.stencil:
        state |= {"stencil_read_mask": stencil.read_mask, "stencil_write_mask": stencil.write_mask}
        for side, face in zip(("stencil_front", "stencil_back"), stencil.faces, strict=True):
            outcomes = {"pass_op": face.on_pass, "fail_op": face.on_fail, "depth_fail_op": face.on_depth_fail}
            state[side] = {key: spelt(each) for key, each in {"compare": face.compare, **outcomes}.items()}
    bias = {"depth_bias": depth.bias_constant, "depth_bias_slope_scale": depth.bias_slope}
    return state | bias if topology.startswith("triangle") else state


def target(state: ColorTargetState) -> dict[str, Any]:
    blend = state.blend and {
        "color": equation(state.blend.color_op, state.blend.source_color, state.blend.dest_color),
        "alpha": equation(state.blend.alpha_op, state.blend.source_alpha, state.blend.dest_alpha),
    }
    return {"format": texture_format(state.format), "blend": blend, "write_mask": state.write_mask.value}


def equation(operation: BlendOp, source: BlendFactor, dest: BlendFactor) -> dict[str, str]:
    if operation in (BlendOp.MIN, BlendOp.MAX):  # They ignore the factors, which WebGPU wants to be one.
        source = dest = BlendFactor.ONE
    return {"operation": spelt(operation), "src_factor": spelt(source), "dst_factor": spelt(dest)}
