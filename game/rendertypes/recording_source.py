"""Finds out which files a pipeline's shaders are made of."""

from contextlib import suppress
from typing import Self

from game.assets.resources import qualify
from pearl.api import Adaptation, Glsl, GpuDevice, RenderPipeline, ShaderError, ShaderSource, ShaderStage


class RecordingSource:
    """A `ShaderSource` that notes what it was asked for.

    Attributes:
        files: Those that it gave out, in order.
        include_ids: The includes that were asked for, found or not, each with its namespace.
    """

    def __init__(self, source: ShaderSource) -> None:
        self.files: list[Glsl] = []
        self.include_ids: set[str] = set()
        self._source = source

    @classmethod
    def of(cls, device: GpuDevice, pipeline: RenderPipeline, source: ShaderSource) -> Self:
        """What compiling a pipeline reads, whether or not it succeeds."""
        recording = cls(source)
        with suppress(ShaderError):
            device.prepare_pipeline(pipeline, recording)
        return recording

    def get_shader(self, id: str, stage: ShaderStage) -> Glsl | None:
        """As the source's own."""
        return self._noted(self._source.get_shader(id, stage))

    def get_include(self, id: str) -> Glsl | None:
        """As the source's own."""
        self.include_ids.add(qualify(id))
        return self._noted(self._source.get_include(id))

    def get_adaptation(self, pipeline: RenderPipeline) -> Adaptation | None:
        """As the source's own, if it has one."""
        adapt = getattr(self._source, "get_adaptation", None)
        return adapt(pipeline) if adapt else None

    def _noted(self, file: Glsl | None) -> Glsl | None:
        if file:
            self.files.append(file)
        return file
