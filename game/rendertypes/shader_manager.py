"""Finds shaders, includes and post chains by the game's ids."""

import logging
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

from game.assets.packs import Pack, PackStack
from game.assets.resources import Resource, qualify, resource_in, stays_inside
from game.rendertypes.shader_versions import RENAMED, PackShaders, Version
from pearl.api import Adaptation, AdaptedStage, Glsl, RenderPipeline, ShaderStage

_log = logging.getLogger(__name__)

BUILT_IN = Path(__file__).parent
_BUILT_IN_NAME = "built-in/"
SUFFIXES = MappingProxyType({ShaderStage.VERTEX: ".vsh", ShaderStage.FRAGMENT: ".fsh"})
END_OF_FRAME = "minecraft:end_of_frame"
"""The chain that a shader pack may bring, to run on every frame."""
TRANSPARENCY = "minecraft:transparency"
"""Before 26.3, the chain that joined the translucent layers. Packs took it over to run on every frame."""
OIT_INCLUDE = "minecraft:oit.glsl"
"""Always Pearl's own: a pack's would store absorbance in the game's encoding, which is not the composite's."""

_CORE = "minecraft:core/"
_OWN = "minecraft:pearl/"
"""Shaders that the game lacks. The vertex ones among them place things in the world, as core shaders do."""
_OLDER = "older/"
"""Under this folder are files that the game has since dropped. Only older packs see them."""
_OLD_SCREEN_QUADS = tuple(
    f"minecraft:post/{name}" for name in ("blit", "blur", "invert", "screenquad", "sobel")
)


class ShaderManager:
    """The game's `ShaderSource`: Pearl's own shaders and chains, and the packs'.

    A pack can always add a file, as its own post chains need. It replaces one of Pearl's only with
    `pack_shaders`, so that a client jar of any version is safe to use as a pack.
    """

    def __init__(self, packs: PackStack, *, pack_shaders: bool = False) -> None:
        self.packs = packs
        self._pack_shaders = pack_shaders
        self._has_end_of_frame = pack_shaders and self.get_post_chain(END_OF_FRAME) is not None
        self.has_transparency_chain = (
            pack_shaders
            and self.version < Version.V26_3
            and any(map(self._owner, ("post_effect/transparency.json", "shaders/post/transparency.fsh")))
        )

    @cached_property
    def shader_packs(self) -> dict[Pack, PackShaders]:
        """What each pack has, topmost first."""
        found = {pack: PackShaders.read(pack) for pack in self.packs.user_packs}
        for each in found.values():
            if each.version is Version.TOO_OLD and (
                each.pack.ids("shaders/") or each.pack.ids("post_effect/")
            ):
                _log.warning(
                    "The shaders of %s are for Minecraft %s, and Pearl runs those of %s to %s. "
                    "They are left out, and the rest of it is used.",
                    *(each.pack.name, each.release, Version.V1_21_6, Version.V26_3),
                )
        return found

    @cached_property
    def version(self) -> Version:
        """That of the topmost pack with shaders from before 26.3, or else 26.3."""
        versions = (each.version for each in self.shader_packs.values())
        return next((each for each in versions if Version.TOO_OLD < each < Version.V26_3), Version.V26_3)

    @cached_property
    def terrain_version(self) -> Version | None:
        """That of the pack that replaces either of the terrain's shaders, the fragment one first."""
        owners = (self._owner(f"shaders/core/terrain{suffix}") for suffix in (".fsh", ".vsh"))
        return next((each.version for each in owners if each), None) if self._pack_shaders else None

    @property
    def wants_terrain_normals(self) -> bool:
        """Whether the packs are of a version whose terrain had normals."""
        return self._pack_shaders and self.version < Version.V26_1

    def get_shader(self, id: str, stage: ShaderStage) -> Glsl | None:
        """One stage of a shader such as `minecraft:core/terrain`."""
        file = self._glsl(resource_in("shaders", id, SUFFIXES[stage]))
        if file is None and stage is ShaderStage.VERTEX and qualify(id) in _OLD_SCREEN_QUADS:
            return self._glsl("shaders/post/any_quad.vsh")
        return file

    def get_include(self, id: str) -> Glsl | None:
        """An include such as `minecraft:fog.glsl`, or one that an older pack imports by a relative path."""
        if "/assets/" in id:
            return self._glsl(id.rpartition("/assets/")[2].replace("/", ":", 1))
        return self._glsl(resource_in("shaders/include", id, ""), replaceable=qualify(id) != OIT_INCLUDE)

    def get_adaptation(self, pipeline: RenderPipeline) -> Adaptation | None:
        """How a pipeline is fitted to the packs' shaders, if they need that."""
        vertex, fragment = pipeline.vertex_shader, pipeline.fragment_shader
        if not (isinstance(vertex, str) and isinstance(fragment, str) and self.packs.user_packs):
            return None
        is_core = qualify(fragment).startswith(_CORE)
        if not self._pack_shaders and (is_core or not self._stage_owner(fragment, ShaderStage.FRAGMENT)):
            return None
        if is_core:
            vertex, fragment = self._names(pipeline.location, vertex, fragment)
        return Adaptation(
            self._adapted(vertex, ShaderStage.VERTEX, pipeline),
            self._adapted(fragment, ShaderStage.FRAGMENT, pipeline),
            relaxed=self.version < Version.V26_3,
        )

    def get_post_chain(self, id: str) -> Resource | None:
        """The JSON file of a chain such as `minecraft:blur`."""
        return self._find(resource_in("post_effect", id, ".json"))

    def chain_version(self, id: str) -> Version:
        """The version of the game that a chain is for."""
        owner = self._owner(resource_in("post_effect", id, ".json"))
        return owner.version if owner else self.version if qualify(id) == TRANSPARENCY else Version.V26_3

    def is_a_packs(self, id: str, stage: ShaderStage) -> bool:
        """Whether a stage of a shader comes from a pack."""
        return self._stage_owner(id, stage) is not None

    def is_a_shader_packs(self, chain: str) -> bool:
        """Whether a chain gets the frame as the game would give it, with an alpha that is not coverage."""
        file = resource_in("post_effect", chain, ".json")
        return self._pack_shaders and (qualify(chain) == TRANSPARENCY or self._owner(file) is not None)

    def post_effects(self, chosen: str | None) -> list[str]:
        """The chains to run over a frame, in order: the packs' own, and then the chosen one."""
        ids = [TRANSPARENCY] * self.has_transparency_chain + [END_OF_FRAME] * self._has_end_of_frame
        return [*ids, chosen] if chosen and qualify(chosen) not in ids else ids

    def post_chain_ids(self) -> list[str]:
        """Every chain that there is, in order."""
        files = [f"minecraft:{path.name}" for path in (BUILT_IN / "post_effect").iterdir()]
        files += [
            file for pack in self.packs.user_packs if self._runs(pack) for file in pack.ids("post_effect/")
        ]
        names = (file.replace(":post_effect/", ":") for file in files if file.endswith(".json"))
        return sorted({name.removesuffix(".json") for name in names}.union(self.post_effects(None)))

    def _names(self, location: str, vertex: str, fragment: str) -> tuple[str, str]:
        """The ids of a core pipeline's shaders. Where an older pack has one stage, Pearl's fits beside it."""
        for each in RENAMED:
            is_meant = fragment == _CORE + each.name and location.split("/")[1].endswith(each.pipeline)
            if is_meant and self.version < each.until:
                old = _CORE + each.old_name
                vertex, fragment = (
                    old if self._stage_owner(old, stage) else _CORE + each.name for stage in ShaderStage
                )
                break
        owners = (
            self._stage_owner(vertex, ShaderStage.VERTEX),
            self._stage_owner(fragment, ShaderStage.FRAGMENT),
        )
        if "minecraft:core/item" in (vertex, fragment) and any(
            owner and owner.version < Version.V26_2 for owner in owners
        ):
            # Until then an item's light was part of its vertices' colour, as a block's is.
            return vertex if owners[0] else "minecraft:core/lit_item", fragment if owners[
                1
            ] else _CORE + "block"
        return vertex, fragment

    def _adapted(self, id: str, stage: ShaderStage, pipeline: RenderPipeline) -> AdaptedStage:
        owner, version = self._stage_owner(id, stage), self.version
        defines: dict[str, int | bool] = {
            "PEARL_VERTEX": stage is ShaderStage.VERTEX,
            "PEARL_CORE": qualify(str(pipeline.fragment_shader)).startswith(_CORE)
            or str(pipeline.vertex_shader).startswith(_OWN),
            "PEARL_TERRAIN": pipeline.fragment_shader == _CORE + "terrain"
            or bool(pipeline.defines.get("PEARL_TERRAIN")),
            "PEARL_ALPHA_IS_DATA": owner is not None and bool(self.post_effects(None)),
            "PEARL_OWN_FORMAT": int(owner.version) if owner else False,
            "PEARL_FORMAT": int(version),
        }
        if "PER_FACE_LIGHTING" in pipeline.defines and self._lights_both_faces_alike:
            defines["PER_FACE_LIGHTING"] = False
        if "PEARL_UNFOGGED" in pipeline.defines and self._owner("shaders/include/fog.glsl"):
            defines["PEARL_UNFOGGED"] = False  # A pack's `apply_fog` may do more than fog.
        is_needed = owner or version < Version.V26_3
        return AdaptedStage(
            id, self._glsl("shaders/pearl/adapter.glsl", replaceable=False) if is_needed else None, defines
        )

    @cached_property
    def _lights_both_faces_alike(self) -> bool:
        """Whether an older pack has entities' shaders or lights that know nothing of `PER_FACE_LIGHTING`."""
        files = "core/entity.vsh", "core/entity.fsh", "include/light.glsl"
        return any(
            owner.version < Version.V26_3
            and not (owner.mentions("PER_FACE_LIGHTING") or owner.mentions("minecraft_compute_light"))
            for file in files
            if (owner := self._owner(f"shaders/{file}"))
        )

    def _glsl(self, resource_id: str, *, replaceable: bool = True) -> Glsl | None:
        resource = self._find(resource_id) if replaceable else _built_in(resource_id)
        return Glsl(resource.text(), resource.source) if resource else None

    def _find(self, resource_id: str) -> Resource | None:
        if not stays_inside(resource_id):
            return None
        if owner := self._owner(resource_id):
            return owner.pack.find(resource_id)
        if (own := _built_in(resource_id)) or not self.packs.user_packs:
            return own
        return _built_in(resource_id, _OLDER) if self.version < Version.V26_3 else None

    def _stage_owner(self, id: str, stage: ShaderStage) -> PackShaders | None:
        return self._owner(resource_in("shaders", id, SUFFIXES[stage]))

    def _owner(self, resource_id: str) -> PackShaders | None:
        """The pack whose file is used, if it is not Pearl's."""
        if not stays_inside(qualify(resource_id)) or (not self._pack_shaders and _built_in(resource_id)):
            return None
        holders = (pack for pack, _ in self.packs.holders(resource_id) if pack in self.packs.user_packs)
        return next((self.shader_packs[pack] for pack in holders if self._runs(pack)), None)

    def _runs(self, pack: Pack) -> bool:
        return self.shader_packs[pack].version is not Version.TOO_OLD


def is_from_a_pack(file: str) -> bool:
    """Whether a file of this name is not one of Pearl's own."""
    return not file.startswith(_BUILT_IN_NAME)


def _built_in(resource_id: str, folder: str = "") -> Resource | None:
    name = folder + qualify(resource_id).removeprefix("minecraft:")
    if stays_inside(f"minecraft:{name}") and (BUILT_IN / name).is_file():
        return Resource(_BUILT_IN_NAME + name, (BUILT_IN / name).read_bytes())
    return None
