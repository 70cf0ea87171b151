"""Backends that are a good one but for one planted fault each."""

import re
from dataclasses import replace

import numpy as np

import pearl
from pearl.api import (
    AddressMode,
    BlendFactor,
    BufferUsage,
    ColorWrite,
    CompareOp,
    FilterMode,
    GpuFormat,
    PolygonMode,
    Rect,
    StencilOp,
    TextureShape,
)
from pearl.frontend.backend import GpuBackend


class Forwarding:
    """Passes calls on to `good`, unless the fault has a method of that name, which gets `good` first."""

    def __init__(self, good, fault):
        self._good, self._fault = good, fault

    def __getattr__(self, name):
        if name == "encoder":
            return Forwarding(self._good.encoder, self._fault)
        if hasattr(self._fault, name):
            return lambda *arguments: getattr(self._fault, name)(self._good, *arguments)
        return getattr(self._good, name)


class Faultless(GpuBackend):
    """OpenGL, wrapped. A subclass replaces methods of its device, its encoder or its passes."""

    vertex_ending = ""

    def create_device(self, window, adapter):
        return Forwarding(pearl.load_backend("opengl").create_device(window, adapter), self)

    def begin_pass(self, good, targets):
        self.targets = targets
        return Forwarding(good.begin_pass(self.change_targets(targets)), self)

    def create_pipeline(self, good, pipeline, program):
        if self.vertex_ending:
            body = re.sub(r"\bmain\b", "first", program.vertex.body)
            body += f"\nvoid main() {{ first(); {self.vertex_ending} }}"
            program = replace(program, vertex=replace(program.vertex, body=body))
        return good.create_pipeline(self.change_pipeline(pipeline), program)

    def change_targets(self, targets):
        return targets

    def change_pipeline(self, pipeline):
        return pipeline


def with_targets(pipeline, change):
    return replace(pipeline, color_targets=[change(target) for target in pipeline.color_targets])


def with_depth(pipeline, **state):
    return replace(
        pipeline, depth_stencil=pipeline.depth_stencil and replace(pipeline.depth_stencil, **state)
    )


class FlippedY(Faultless):
    vertex_ending = "gl_Position.y = -gl_Position.y;"

    def change_pipeline(self, pipeline):
        return replace(pipeline, cull=False)


class WrongWinding(Faultless):
    """Swaps two corners of each triangle of 16-byte vertices, so that clockwise is front."""

    def create_buffer(self, good, label, usage, size, data):
        if data is not None and len(data) % 48 == 0:
            data = data.reshape(-1, 3, 16)[:, [0, 2, 1]].ravel()
        return good.create_buffer(label, usage, size, data)


class NoCulling(Faultless):
    def change_pipeline(self, pipeline):
        return replace(pipeline, cull=False)


class ScissorFromTheTop(Faultless):
    def set_scissor(self, good, rect):
        good.set_scissor(rect._replace(y=self.targets.height - rect.y - rect.height))


class DepthFromMinusOne(Faultless):
    vertex_ending = "gl_Position.z = (gl_Position.z + gl_Position.w) / 2.0;"


class EqualDepthFails(Faultless):
    def change_pipeline(self, pipeline):
        if pipeline.depth_stencil and pipeline.depth_stencil.compare is CompareOp.GREATER_THAN_OR_EQUAL:
            return with_depth(pipeline, compare=CompareOp.GREATER_THAN)
        return pipeline


class DepthBiasIgnored(Faultless):
    def change_pipeline(self, pipeline):
        return with_depth(pipeline, bias_constant=0)


class WriteMaskIgnored(Faultless):
    def change_pipeline(self, pipeline):
        return with_targets(pipeline, lambda target: replace(target, write_mask=ColorWrite.ALL))


class AlphaBlendsAsColour(Faultless):
    def change_pipeline(self, pipeline):
        def change(target):
            blend = target.blend
            return replace(target, blend=blend and replace(blend, source_alpha=BlendFactor.SRC_ALPHA))

        return with_targets(pipeline, change)


class ClearsIgnoreTheArea(Faultless):
    def change_targets(self, targets):
        return targets._replace(area=Rect(0, 0, targets.width, targets.height))


class BaseVertexIgnored(Faultless):
    def draw_indexed(self, good, count, instances, first, base_vertex, first_instance):
        good.draw_indexed(count, instances, first, 0, first_instance)


class FirstInstanceIgnored(Faultless):
    def draw(self, good, count, instances, first, first_instance):
        good.draw(count, instances, first, 0)


class IndirectStrideIs20(Faultless):
    def draw_indirect(self, good, buffer, offset, draw_count):
        for number in range(draw_count):
            good.draw_indirect(buffer, offset + 20 * number, 1)


class IndexOffsetIgnored(Faultless):
    def set_index_buffer(self, good, buffer, offset, size, index_type):
        good.set_index_buffer(buffer, 0, size, index_type)


class StaleUniforms(Faultless):
    def move_uniform_buffer(self, good, binding, offset):
        pass


class WritesReordered(Faultless):
    """Holds writes back until the next readback, when the passes that should see them have run."""

    def __init__(self):
        self.held = []

    def write_buffer(self, good, buffer, offset, data):
        self.held.append((buffer, offset, data.copy()))

    def read_texture(self, good, region):
        while self.held:
            good.write_buffer(*self.held.pop(0))
        return good.read_texture(region)


class MappingNeverFlushed(Faultless):
    def flush_mapped(self, good, buffer, offset, size):
        pass


class BuffersNotZeroed(Faultless):
    def create_buffer(self, good, label, usage, size, data):
        if data is None and BufferUsage.COPY_SRC in usage:
            data = np.full(size, 0xCD, np.uint8)
        return good.create_buffer(label, usage, size, data)


class RowsPaddedToFourBytes(Faultless):
    def write_texture(self, good, region, data):
        row = len(data) // region.rect.height
        padded = row + -row % 4
        rows = np.resize(data, (region.rect.height, padded))
        good.write_texture(region, rows[:, :row].ravel())


class CubeFacesSwapped(Faultless):
    def write_texture(self, good, region, data):
        good.write_texture(region._replace(face={2: 3, 3: 2}.get(region.face, region.face)), data)


class ViewsIgnoreTheirLastLevel(Faultless):
    def create_texture(self, good, spec, levels):
        self.levels = spec.mip_levels
        return good.create_texture(spec, levels)

    def create_texture_view(self, good, texture, base, count):
        return good.create_texture_view(texture, base, max(count, self.levels - base) if base else count)


class RepeatClamps(Faultless):
    def create_sampler(self, good, state):
        return good.create_sampler(state._replace(address_v=AddressMode.CLAMP_TO_EDGE))


class MinificationUnfiltered(Faultless):
    def create_sampler(self, good, state):
        return good.create_sampler(state._replace(min_filter=FilterMode.NEAREST))


class TimersInMicroseconds(Faultless):
    def read_timestamp(self, good, timestamp):
        return good.read_timestamp(timestamp) // 1000


class IndirectCountHas8Bits(Faultless):
    def draw_indirect(self, good, buffer, offset, draw_count):
        good.draw_indirect(buffer, offset, min(draw_count, 255))


class InstanceCountHas16Bits(Faultless):
    def draw(self, good, count, instances, first, first_instance):
        good.draw(count, min(instances, 0xFFFF), first, first_instance)


class UniformOffsetHas16Bits(Faultless):
    def move_uniform_buffer(self, good, binding, offset):
        good.move_uniform_buffer(binding, offset & 0xFFFF)


class LargeWritesCut(Faultless):
    def write_buffer(self, good, buffer, offset, data):
        good.write_buffer(buffer, offset, data[: 1 << 20])


class IndicesCachedByBufferAlone(Faultless):
    bound = None

    def set_index_buffer(self, good, buffer, *place):
        if buffer is not self.bound:
            good.set_index_buffer(buffer, *place)
        self.bound = buffer


class ReadbacksShareAnArray(Faultless):
    def __init__(self):
        self.arrays = {}

    def read_texture(self, good, region):
        texels = good.read_texture(region)
        self.arrays.setdefault(len(texels), texels)[:] = texels
        return self.arrays[len(texels)]


class CopiesOutOfTheFirstLevel(Faultless):
    def copy_texture_to_buffer(self, good, region, buffer, offset):
        good.copy_texture_to_buffer(region._replace(mip_level=0), buffer, offset)


class ClearsGoThroughFloats(Faultless):
    def change_targets(self, targets):
        def rounded(color):
            return color._replace(
                clear=color.clear and tuple(2**24 if v == 2**24 + 1 else v for v in color.clear)
            )

        return targets._replace(colors=tuple(map(rounded, targets.colors)))


class WireframeNotCulled(Faultless):
    def change_pipeline(self, pipeline):
        return replace(pipeline, cull=False) if pipeline.polygon_mode is PolygonMode.WIREFRAME else pipeline


class DriverComplains(Faultless):
    def debug_messages(self, good):
        return ["GL_INVALID_OPERATION in glDrawArrays"]


class AlignedRowsCopiedFromTheOrigin(Faultless):
    def copy_texture_to_buffer(self, good, region, buffer, offset):
        if region.rect.width * region.texture.spec.format.size % 256 == 0:
            region = region._replace(rect=region.rect._replace(x=0, y=0))
        good.copy_texture_to_buffer(region, buffer, offset)


class LateBlocksNeverMove(Faultless):
    def move_uniform_buffer(self, good, binding, offset):
        if binding < 16:
            good.move_uniform_buffer(binding, offset)


class SrgbStoredAsLinear(Faultless):
    def create_texture(self, good, spec, levels):
        return good.create_texture(
            spec._replace(format=GpuFormat.RGBA8_UNORM) if spec.format.is_srgb else spec, levels
        )


class MipmapsGeneratedOnce(Faultless):
    def __init__(self):
        self.done = []

    def generate_mipmaps(self, good, texture):
        if texture not in self.done:
            self.done.append(texture)
            good.generate_mipmaps(texture)


class ShadowsCompareBackwards(Faultless):
    def create_full_sampler(self, good, state, address_w, compare):
        return good.create_full_sampler(
            state, address_w, {CompareOp.LESS_THAN: CompareOp.GREATER_THAN}.get(compare, compare)
        )


class OneSample(Faultless):
    def create_shaped_texture(self, good, spec, levels, shape, samples):
        return good.create_shaped_texture(spec, levels, shape, 1)


class StencilIncrementsAlwaysWrap(Faultless):
    def change_pipeline(self, pipeline):
        stencil = pipeline.depth_stencil and pipeline.depth_stencil.stencil
        if stencil and stencil.front.on_pass is StencilOp.INCREMENT_CLAMP:
            front = replace(stencil.front, on_pass=StencilOp.INCREMENT_WRAP)
            return with_depth(pipeline, stencil=replace(stencil, front=front))
        return pipeline


class ArrayLayersReversed(Faultless):
    def create_shaped_texture(self, good, spec, levels, shape, samples):
        if shape is TextureShape.ARRAY:
            levels = [level.reshape(spec.faces, -1)[::-1].ravel() for level in levels]
        return good.create_shaped_texture(spec, levels, shape, samples)


class ThirdAxisAlwaysClamps(Faultless):
    def create_full_sampler(self, good, state, address_w, compare):
        return good.create_full_sampler(state, AddressMode.CLAMP_TO_EDGE, compare)


class ViewsAreOfTheFirstLayer(Faultless):
    def create_layer_view(self, good, texture, base, count, layer):
        return good.create_layer_view(texture, base, count, 0)


class ViewportFromTheTop(Faultless):
    def set_viewport(self, good, rect):
        good.set_viewport(rect._replace(y=self.targets.height - rect.y - rect.height))


class MirrorRepeats(Faultless):
    def create_sampler(self, good, state):
        mirrors = state.address_v is AddressMode.MIRRORED_REPEAT
        return good.create_sampler(state._replace(address_v=AddressMode.REPEAT) if mirrors else state)


class FirstBlendServesAll(Faultless):
    def change_pipeline(self, pipeline):
        first = next((target.blend for target in pipeline.color_targets if target.blend), None)
        return with_targets(pipeline, lambda target: replace(target, blend=target.blend and first))


class BundlesNeverMoveABlock(Faultless):
    def execute_bundle(self, good, bundle):
        bundle.calls = [call for call in bundle.calls if call[0] != "move_uniform_buffer"]
        good.execute_bundle(bundle)
