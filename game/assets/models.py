"""Model files, parsed and merged with their parents."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.assets.elements import Element, Vector, flag, numbers, parse_element
from game.assets.obj_models import Surface, read_obj
from game.assets.packs import PackStack
from game.assets.resources import Json, Resource, qualify, reference, resource_in
from game.assets.root_transforms import Transforms, parse_transform
from game.assets.sprites import MISSING_TEXTURE

_log = logging.getLogger(__name__)

MAX_PARENTS = 64
MAX_ELEMENTS = 16384

_GENERATED = "minecraft:builtin/generated"
_BLOCK_ENTITY = "minecraft:builtin/entity"


class Material(NamedTuple):
    """A sprite's name, or `#variable`, and whether it is blended even where it has no partial alpha."""

    sprite: str
    force_translucent: bool = False


class DisplayTransform(NamedTuple):
    """How an item is placed in one context: degrees, sixteenths of a block, and factors."""

    rotation: Vector = (0, 0, 0)
    translation: Vector = (0, 0, 0)
    scale: Vector = (1, 1, 1)


@dataclass(frozen=True, slots=True, eq=False)
class BlockModel:
    """A model with all that it inherits. A `generated` one is made of its sprite layers."""

    elements: tuple[Element, ...] = ()
    textures: Mapping[str, Material] = field(default_factory=dict)
    display: Mapping[str, DisplayTransform] = field(default_factory=dict)
    ambient_occlusion: bool = True
    generated: bool = False
    surfaces: tuple[Surface, ...] = ()
    """The geometry of a mod's OBJ model."""
    children: tuple[BlockModel, ...] = ()
    """The parts of a mod's composite model."""
    transforms: Transforms = ()

    @property
    def has_geometry(self) -> bool:
        """False for a model that only names a particle, since code draws the block."""
        return bool(self.generated or self.elements or self.surfaces or self.children)

    def pieces(self) -> Iterator[BlockModel]:
        """Itself and its children, which see its texture variables behind their own, and move with it."""
        yield self
        for child in self.children:
            textures, transforms = {**self.textures, **child.textures}, child.transforms + self.transforms
            yield from replace(child, textures=textures, transforms=transforms).pieces()

    def count_faces(self) -> int:
        """Of all its pieces."""
        own = sum(len(each.faces) for each in self.elements) + sum(len(each.uvs) for each in self.surfaces)
        return own + sum(child.count_faces() for child in self.children)

    def material(self, variable: str) -> Material:
        """Follows texture variables to a sprite. An unset or circular one gives the missing texture."""
        for _ in self.textures:
            material = self.textures.get(variable)
            if material is None:
                break
            if not material.sprite.startswith("#"):
                return material
            variable = material.sprite[1:]
        return Material(MISSING_TEXTURE)

    def material_of(self, surface: Surface) -> Material:
        """An OBJ material names a sprite or a variable. Forge's older files keep the `#` in the variable's name."""
        if not surface.texture.startswith("#"):
            return Material(surface.texture)
        return self.material(surface.texture if surface.texture in self.textures else surface.texture[1:])

    def materials(self) -> dict[str, Material]:
        """What its faces show, by the name that they give."""
        used: dict[str, Material] = {}
        for piece in self.pieces():
            names = {face.texture for element in piece.elements for face in element.faces}
            used |= {f"#{name}": piece.material(name) for name in names}
            used |= {surface.texture: piece.material_of(surface) for surface in piece.surfaces}
        return used


class ModelLibrary:
    """Loads each model once."""

    def __init__(self, packs: PackStack) -> None:
        self._packs = packs
        self._models: dict[str, BlockModel | None] = {
            _GENERATED: BlockModel(generated=True),
            _BLOCK_ENTITY: BlockModel(),
        }

    def get(self, name: str) -> BlockModel | None:
        """A model such as `block/stone`, or None if no pack has it, or the ancestor that holds its elements."""
        return self._get(qualify(name), ())

    def _get(self, name: str, descendants: tuple[str, ...]) -> BlockModel | None:
        if name not in self._models:
            if name.endswith(".obj"):  # Forge's older block states name such a file itself.
                surfaces = read_obj(self._packs, resource_in("models", name, ""), flip_v=False)
                self._models[name] = BlockModel(surfaces=surfaces) if surfaces else None
            else:
                self._models[name] = self._topmost_whole((*descendants, name))
        return self._models[name]

    def _topmost_whole(self, lineage: tuple[str, ...]) -> BlockModel | None:
        """Without the game's jar, a pack's model may lack what it builds on. The model below it then serves."""
        passed_over: list[str] = []
        for resource in self._packs.find_all(resource_in("models", lineage[-1], ".json")):
            with self._packs.faults.forgiven():
                if model := self._load(resource, lineage):
                    for source in passed_over:
                        _log.warning(
                            "%s builds on a file that no pack has. The model below it is used.", source
                        )
                    return model
                passed_over.append(resource.source)
        return None

    def _load(self, resource: Resource, lineage: tuple[str, ...]) -> BlockModel | None:
        with resource.parsing() as document:
            model = self._parse(document, lineage)
            if model and model.children and model.count_faces() > 6 * MAX_ELEMENTS:
                raise ValueError(f"a composite model is limited to {6 * MAX_ELEMENTS:,} faces")
            return model

    def _parse(self, document: Json, lineage: tuple[str, ...]) -> BlockModel | None:
        parent = (
            self._parent(reference(document["parent"]), lineage) if document.get("parent") else BlockModel()
        )
        model = self._with_loader(_inherit(parent or BlockModel(), document), document, lineage)
        if parent or (model and (model.has_geometry or "loader" in document)):
            return model
        return None

    def _parent(self, name: str, lineage: tuple[str, ...]) -> BlockModel | None:
        if name in lineage:
            loop = " -> ".join((*lineage[lineage.index(name) :], name))
            raise ValueError(f"the model is its own parent: {loop}")
        if len(lineage) > MAX_PARENTS:
            raise ValueError(f"a model is limited to {MAX_PARENTS} ancestors")
        return self._get(name, lineage)

    def _with_loader(self, model: BlockModel, document: Json, lineage: tuple[str, ...]) -> BlockModel | None:
        """The geometry that Forge, NeoForge and their ports add. Any other loader leaves the elements."""
        loader = document.get("loader") or document.get("porting_lib:loader") or ""
        hidden = {name for name, shown in document.get("visibility", {}).items() if not flag(shown)}
        match (loader["id"] if isinstance(loader, dict) else loader).rpartition(":")[2].replace("-", "_"):
            case "obj":
                flip_v = flag(document.get("flip_v", document.get("flip-v")))
                file, materials = reference(document["model"]), document.get("mtl_override", "")
                surfaces = read_obj(self._packs, file, flip_v=flip_v, materials=materials)
                if surfaces is None:
                    return None
                return replace(
                    model, elements=(), surfaces=tuple(s for s in surfaces if s.group not in hidden)
                )
            case "composite" | "multi_layer":
                parts = document.get("children") or document.get("parts") or document["layers"]
                sections = [section for name, section in parts.items() if name not in hidden]
            case "separate_transforms" | "separate_perspective":
                sections = [document["base"]]
            case _:
                return model
        children = (
            self._parse({"parent": each} if isinstance(each, str) else each, lineage) for each in sections
        )
        return replace(model, elements=(), children=tuple(filter(None, children)))


def retextured(model: BlockModel, textures: Mapping[str, str | Json]) -> BlockModel:
    """The model with some of its texture variables set anew."""
    return replace(
        model, textures={**model.textures, **{key: _material(each) for key, each in textures.items()}}
    )


def _inherit(parent: BlockModel, document: Json) -> BlockModel:
    elements = document.get("elements")
    if elements and len(elements) > MAX_ELEMENTS:
        raise ValueError(f"a model is limited to {MAX_ELEMENTS:,} elements")
    display = {key: _display(value) for key, value in document.get("display", {}).items()}
    if elements is not None:
        parent = replace(parent, elements=tuple(map(parse_element, elements)), surfaces=(), children=())
    if "transform" in document:
        parent = replace(parent, transforms=parse_transform(document["transform"], "opposing-corner"))
    return replace(
        retextured(parent, document.get("textures", {})),
        display={**parent.display, **display},
        ambient_occlusion=flag(document.get("ambientocclusion", parent.ambient_occlusion)),
        generated=parent.generated and not elements,
    )


def _material(value: str | Json) -> Material:
    sprite, forced = (
        (value["sprite"], value.get("force_translucent")) if isinstance(value, dict) else (value, False)
    )
    return Material(sprite if sprite.startswith("#") else reference(sprite), flag(forced))


def _display(section: Json) -> DisplayTransform:
    return DisplayTransform(
        **{key: numbers(section, key, 3) for key in DisplayTransform._fields if key in section}
    )
