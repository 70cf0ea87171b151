"""Finds what Minecraft 26.3 would refuse in a pack's shaders, though Pearl can draw with them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from types import MappingProxyType

import pearl
from game.assets.resources import qualify
from game.errors import InputError
from game.level.post.config import PassConfig
from game.rendertypes.pipelines.in_game import DEVICE_DEFINES, PROGRAMS, game_pipelines
from game.rendertypes.recording_source import RecordingSource
from game.rendertypes.shader_manager import ShaderManager, is_from_a_pack
from pearl.api import Glsl, GlslOutline, GpuDevice, RenderPipeline, ShaderError, ShaderStage

_ABSENT = Glsl("void main() {}", "the other stage")
"""Stands in for a stage that the pack leaves to the game."""
_STAND_INS = MappingProxyType(
    {
        "minecraft:core/debug_point": Glsl(
            "layout(location = 0) out vec4 color; void main() { color = gl_Position = vec4(0.0); }",
            "the game's core/debug_point.vsh",
        )
    }
)
"""Vertex shaders that Pearl lacks, with the outputs that a pack's fragment shader must fit."""
_ID = re.compile(r"[a-z0-9_.-]+:[a-z0-9_./-]+")
_ID_RULE = "the game takes only a-z, 0-9 and _ - . / in an id"
_COMPONENT = re.compile(r"\blayout\s*\([^)]*\bcomponent\s*=")
_UNGUARDED = "include/terrainglobals.glsl"
_EXTENSION = "GL_ARB_separate_shader_objects"
_FIRST_WITH_LOCATIONS = 410


def pass_faults(config: PassConfig) -> Iterator[InputError]:
    """What the game refuses in the JSON of a pass that Pearl has read."""
    ids = [config.json[key] for key in ("vertex_shader", "fragment_shader", "output")]
    for input in config.json.optional("inputs", []).elements():
        ids.append(input["location" if "location" in input else "target"])
        if "location" in input and not ("width" in input and "height" in input):
            yield input.fault('the game needs the "width" and "height" of a texture')
    for node in ids:
        if not _ID.fullmatch(qualify(node.value)):
            yield node.fault(f"{node.value!r}: {_ID_RULE}")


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
        """Those of whichever of a pipeline's stages are the pack's, on each kind of device."""
        files: list[Glsl] = []
        yield from self._faults_on_a_device(pipeline, files)
        directives = [
            each.text
            for file in files
            if is_from_a_pack(file.name)
            for each in self._outline(file).directives
        ]
        tested = [name for name in DEVICE_DEFINES if any(name in text for text in directives)]
        for values in product((False, True), repeat=len(tested)) if tested else ():
            defines = {**pipeline.defines, **dict(zip(tested, values, strict=True))}
            yield from self._faults_on_a_device(replace(pipeline, defines=defines), [])

    def _faults_on_a_device(self, pipeline: RenderPipeline, files: list[Glsl]) -> Iterator[ShaderError]:
        """The faults with these very defines. What was compiled is added to `files`."""
        vertex, fragment = (
            self._shaders.get_shader(str(id), stage) if self._shaders.is_a_packs(str(id), stage) else None
            for id, stage in zip((pipeline.vertex_shader, pipeline.fragment_shader), ShaderStage, strict=True)
        )
        if not (vertex or fragment):
            return
        partner = vertex or _STAND_INS.get(str(pipeline.vertex_shader), _ABSENT)
        alone = replace(pipeline, vertex_shader=partner, fragment_shader=fragment or _ABSENT)
        include_ids: set[str] = set()
        for shader, only in (
            (vertex, replace(alone, fragment_shader=_ABSENT)),
            (fragment, replace(alone, vertex_shader=_ABSENT)),
        ):
            if shader:
                source = RecordingSource.of(self._device, only, self._shaders)
                files += shader, *source.files
                include_ids |= source.include_ids
                yield from self._faults_of_text(shader, source.files)
        self.read |= {file.name for file in files}
        for file in files:
            if is_from_a_pack(file.name):
                yield from self._faults_of_includes(file, include_ids)
                yield from self._faults_of_layouts(file)
        if any(id.startswith("minecraft:oit_") for id in include_ids):
            return  # Pearl does not have these.
        try:
            self._device.prepare_pipeline(alone, self._shaders)
        except ShaderError as error:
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

    def _faults_of_includes(self, file: Glsl, asked_for: set[str]) -> Iterator[ShaderError]:
        """The includes that Pearl may find, and the game cannot."""
        for each in self._outline(file).directives:
            id = qualify(each.text[1:-1].strip())
            if each.name != "include" or id not in asked_for:
                continue
            if not _ID.fullmatch(id):
                yield ShaderError(f"{each.text}: {_ID_RULE}", file.name, each.line)
            elif not id.endswith(".glsl"):
                yield ShaderError(f"{each.text}: the game includes only .glsl files", file.name, each.line)
            elif id.startswith("minecraft:pearl/") and self._is_pearls(id):
                yield ShaderError(f"{each.text} is Pearl's own, and the game lacks it", file.name, each.line)

    def _is_pearls(self, include: str) -> bool:
        found = self._shaders.get_include(include)
        return found is not None and not is_from_a_pack(found.name)

    def _faults_of_layouts(self, file: Glsl) -> Iterator[ShaderError]:
        outline = self._outline(file)
        if "component" in outline.words:
            lines = dict(enumerate(file.text.splitlines(), 1))
            for each in outline.variables:
                if _COMPONENT.search(lines.get(each.line, "").partition("//")[0]):
                    yield ShaderError("the game refuses layout(component = ...)", file.name, each.line)

    def _in_the_authors_terms(
        self, fault: ShaderError, pipeline: RenderPipeline, files: list[Glsl]
    ) -> ShaderError:
        """The fault with the game's pipeline named, and at a line of the pack's."""
        place, message = (fault.file, fault.line), fault.message
        if fault.file and not is_from_a_pack(fault.file):
            place = self._inclusions(fault.file, files)[0]
        name, is_unbound, _ = message.partition(" is not in the layouts")
        if not (is_unbound or pipeline.defines):
            return ShaderError(message, *place)
        defines = " ".join("!" * (value is False) + key for key, value in pipeline.defines.items())
        owner, _, part = pipeline.location.rpartition("/")
        where = f"pass {part} of {owner}" if part.isdecimal() else f"its {part}"
        message = f"the game does not bind {name}" if is_unbound else message.rstrip(".")
        return ShaderError(f"{message}, in {where} ({defines or 'no defines'})", *place)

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
