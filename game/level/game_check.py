"""Finds what Minecraft 26.3 would refuse in a pack's shaders, though Pearl can draw with them."""

from collections.abc import Iterator
from dataclasses import replace

import pearl
from game.rendertypes.pipelines.in_game import PROGRAMS, game_pipelines
from game.rendertypes.recording_source import RecordingSource
from game.rendertypes.shader_manager import ShaderManager, is_from_a_pack
from pearl.api import Glsl, GlslOutline, GpuDevice, RenderPipeline, ShaderError, ShaderStage

_ABSENT = Glsl("void main() {}", "the other stage")
"""Stands in for a stage that the pack leaves to the game."""
_UNGUARDED = "include/terrainglobals.glsl"
_EXTENSION = "GL_ARB_separate_shader_objects"
_FIRST_WITH_LOCATIONS = 410


class GameCheck:
    """Compiles a pack's stages as the game would.

    Attributes:
        read: The files that have been compiled.
    """

    def __init__(self, device: GpuDevice, shaders: ShaderManager) -> None:
        self.read: set[str] = set()
        self._device, self._shaders = device, shaders
        self._outlines: dict[Glsl, GlslOutline] = {}

    def core_faults(self) -> Iterator[ShaderError]:
        """Those of the pack's core shaders, in each of the game's variants."""
        for name in PROGRAMS:
            for pipeline in game_pipelines(name):
                yield from self.faults(pipeline)

    def faults(self, pipeline: RenderPipeline) -> Iterator[ShaderError]:
        """Those of whichever of a pipeline's stages are the pack's."""
        vertex, fragment = (
            self._shaders.get_shader(str(id), stage) if self._shaders.is_a_packs(str(id), stage) else None
            for id, stage in zip((pipeline.vertex_shader, pipeline.fragment_shader), ShaderStage, strict=True)
        )
        if not (vertex or fragment):
            return
        alone = replace(pipeline, vertex_shader=vertex or _ABSENT, fragment_shader=fragment or _ABSENT)
        sources = {}
        for shader, only in (
            (vertex, replace(alone, fragment_shader=_ABSENT)),
            (fragment, replace(alone, vertex_shader=_ABSENT)),
        ):
            if shader:
                sources[shader] = RecordingSource.of(self._device, only, self._shaders)
                self.read |= {shader.name, *(file.name for file in sources[shader].files)}
                yield from self._faults_of_text(shader, sources[shader].files)
        if any(id.startswith("minecraft:oit_") for each in sources.values() for id in each.include_ids):
            return  # Pearl does not have these.
        try:
            self._device.prepare_pipeline(alone, self._shaders)
        except ShaderError as error:
            files = [file for shader, each in sources.items() for file in (shader, *each.files)]
            for fault in error, *error.others:
                if _ABSENT.name not in str(fault):
                    yield self._in_the_authors_terms(fault, pipeline, files)

    def _outline(self, file: Glsl) -> GlslOutline:
        if file not in self._outlines:
            self._outlines[file] = pearl.outline_glsl(file)
        return self._outlines[file]

    def _faults_of_text(self, shader: Glsl, includes: list[Glsl]) -> Iterator[ShaderError]:
        """What the game's compiler refuses, and Pearl's preprocessor forgives."""
        files = [shader, *(file for file in includes if is_from_a_pack(file.name))]
        directives = self._outline(shader).directives
        version = next((each for each in directives if each.name == "version"), None)
        if version is None or version != directives[0]:
            message = "the game needs #version before any other directive"
            yield ShaderError(message, shader.name, version.line if version else 1)
        for file in files[1:]:
            for each in self._outline(file).directives:
                if each.name == "version":
                    yield ShaderError(
                        "the game refuses #version in an include. Remove it", file.name, each.line
                    )
        number = (version.text if version else "").partition(" ")[0]
        enabled = any(
            each.name == "extension" and _EXTENSION in each.text
            for file in files
            for each in self._outline(file).directives
        )
        if not enabled and not (number.isdecimal() and int(number) >= _FIRST_WITH_LOCATIONS):
            varyings = "in" if shader.name.endswith(".fsh") else "out"
            for variable in [each for each in self._outline(shader).variables if each.kind == varyings][:1]:
                message = f"for a varying's location, the game needs #extension {_EXTENSION} : require"
                yield ShaderError(message, shader.name, variable.line)
        unguarded = [
            each.name for each in includes if each.name.endswith(_UNGUARDED) and not is_from_a_pack(each.name)
        ]
        if len(unguarded) > 1:
            message = "the game's terrainglobals.glsl has no working guard, so it must be included only once"
            yield ShaderError(message, *self._inclusions(unguarded[0], files)[-1])

    def _in_the_authors_terms(
        self, fault: ShaderError, pipeline: RenderPipeline, files: list[Glsl]
    ) -> ShaderError:
        """The fault with the game's pipeline named, and at a line of the pack's."""
        place, message = (fault.file, fault.line), fault.message
        if fault.file and not is_from_a_pack(fault.file):
            place = self._inclusions(fault.file, files)[0]
        name, is_unbound, _ = message.partition(" is not in the layouts")
        defines = " ".join(pipeline.defines) or "no defines"
        message = f"the game does not bind {name}" if is_unbound else message.rstrip(".")
        return ShaderError(f"{message}, in its {pipeline.location.rpartition('/')[2]} ({defines})", *place)

    def _inclusions(self, include: str, files: list[Glsl]) -> list[tuple[str, int | None]]:
        """Where the pack's files name an include."""
        return [
            (file.name, each.line)
            for file in files
            for each in self._outline(file).directives
            if is_from_a_pack(file.name)
            and each.name == "include"
            and include.rpartition("/")[2] in each.text
        ] or [(files[0].name, None)]
