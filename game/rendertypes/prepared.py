"""Turns a render type and a mesh into a draw that can be made, and made again, in any pass of the frame."""

from collections.abc import Callable
from typing import NamedTuple

from game.camera import Camera
from game.rendertypes.layouts import LIGHTMAP, OVERLAY
from game.rendertypes.render_type import (
    LayeringTransform,
    RenderSetup,
    RenderType,
    TextureBinding,
    TextureTransform,
)
from game.rendertypes.sprite_sheet import SpriteSheet
from game.rendertypes.texture_manager import TextureManager
from pearl.api import FilterMode, GpuBufferSlice, GpuSampler, GpuTexture, RenderPass, RenderPipeline
from pearl.api.rules import ALIGNMENT
from pearl.toolkit import DynamicTransforms, MeshData, RenderSystem
from pearl.toolkit.gpu_mesh import draw_uploaded

Variant = Callable[[RenderPipeline], RenderPipeline]
"""Gives the pipeline to draw with in place of a render type's own."""


class PreparedRenderType(NamedTuple):
    """A render type resolved for one frame and one camera: its textures and its uniform slice."""

    system: RenderSystem
    render_type: RenderType
    textures: tuple[tuple[str, GpuTexture, GpuSampler], ...]
    transforms: GpuBufferSlice

    def bind(self, render_pass: RenderPass, variant: Variant | None = None) -> None:
        """Set the pipeline and every uniform but the four default ones."""
        pipeline = self.render_type.setup.pipeline
        render_pass.set_pipeline(
            self.system.get_compiled_pipeline(variant(pipeline) if variant else pipeline)
        )
        render_pass.set_uniform("DynamicTransforms", self.transforms)
        for name, texture, sampler in self.textures:
            render_pass.set_uniform(name, texture, sampler)


class Batch(NamedTuple):
    """A mesh in transient memory, ready to draw until the frame is submitted."""

    prepared: PreparedRenderType
    mesh: MeshData
    vertices: GpuBufferSlice
    indices: GpuBufferSlice | None

    @property
    def render_type(self) -> RenderType:
        """What it is drawn as."""
        return self.prepared.render_type

    def draw(self, render_pass: RenderPass, variant: Variant | None = None) -> None:
        """Draw into a pass that has the default uniforms."""
        self.prepared.bind(render_pass, variant)
        sequential = self.prepared.system.get_sequential_buffer(self.mesh.topology)
        draw_uploaded(render_pass, self.mesh, self.vertices, self.indices, sequential, 1)


class BatchUploader:
    """Prepares render types and uploads meshes, for one camera in one frame. A pass may be open.

    Attributes:
        sorts: Whether the quads of a type that asks for it are put from far to near. OIT has no need of that.
    """

    def __init__(
        self, system: RenderSystem, textures: TextureManager, sheet: SpriteSheet, camera: Camera, ticks: float
    ) -> None:
        self.sorts = True
        self._system = system
        self._textures = textures
        self._sheet = sheet
        self._camera = camera
        self._ticks = ticks
        self._prepared: dict[tuple[RenderType, GpuTexture | None], PreparedRenderType] = {}
        self._slices: dict[tuple[LayeringTransform, TextureTransform], GpuBufferSlice] = {}

    def prepare(self, render_type: RenderType) -> PreparedRenderType:
        """Resolve a render type."""
        key = render_type, self._sheet.texture() if render_type.sheet else None
        if key not in self._prepared:
            setup = render_type.setup
            self._prepared[key] = PreparedRenderType(
                self._system, render_type, self._bindings(setup), self._transforms(setup)
            )
        return self._prepared[key]

    def upload(self, render_type: RenderType, mesh: MeshData) -> Batch:
        """Hand a mesh to the GPU. It is changed in place if its UVs are in a sheet's texels."""
        prepared = self.prepare(render_type)
        if render_type.sheet:
            texture, uvs = self._sheet.texture(), mesh.vertices["UV0"]
            uvs[:, 0] /= texture.width
            uvs[:, 1] /= texture.height
        if render_type.sort_on_upload and self.sorts:
            mesh = (
                mesh.sort_quads_along(self._camera.forward)
                if self._camera.is_orthographic
                else mesh.sort_quads()
            )
        upload = self._system.encoder.transient_memory.upload
        indices = None if mesh.indices is None else upload(mesh.indices, ALIGNMENT)
        return Batch(prepared, mesh, upload(mesh.vertices, ALIGNMENT), indices)

    def _transforms(self, setup: RenderSetup) -> GpuBufferSlice:
        """Types share their slices, so that a frame's second zombie costs what its first silverfish does."""
        key = setup.layering, setup.texture_transform
        if key not in self._slices:
            camera = self._camera
            model_view = setup.layering.apply(camera.view_rotation, orthographic=camera.is_orthographic)
            transforms = DynamicTransforms(model_view, setup.texture_transform.matrix(self._ticks))
            self._slices[key] = self._system.write_uniform(transforms)
        return self._slices[key]

    def _bindings(self, setup: RenderSetup) -> tuple[tuple[str, GpuTexture, GpuSampler], ...]:
        samplers, layouts = self._system.samplers, setup.pipeline.bind_group_layouts
        bindings = [("Sampler0", *self._texture(setup.texture))] if setup.texture else []
        if OVERLAY in layouts:
            bindings.append(("Sampler1", self._textures.overlay, samplers.clamp_to_edge()))
        if LIGHTMAP in layouts:
            bindings.append(("Sampler2", self._textures.lightmap, samplers.clamp_to_edge(FilterMode.LINEAR)))
        return tuple(bindings)

    def _texture(self, binding: TextureBinding) -> tuple[GpuTexture, GpuSampler]:
        texture = (
            self._sheet.texture()
            if binding.is_sheet
            else self._textures.get(binding.id, *binding.other_names)
        )
        filter = FilterMode.LINEAR if binding.blur else FilterMode.NEAREST
        samplers = self._system.samplers
        return texture, samplers.repeat(filter) if binding.repeat else samplers.clamp_to_edge(filter)
