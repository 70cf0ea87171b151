"""Block-state files: which models a state's properties select."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from game.assets.elements import flag
from game.assets.forge_states import forge_variants
from game.assets.resources import Json, Resource, integer, reference
from game.assets.root_transforms import Transforms, parse_transform

MAX_MODELS = 32768

Properties: TypeAlias = Mapping[str, str]
Condition: TypeAlias = Callable[[Properties], bool]


class ModelVariant(NamedTuple):
    """A model and how it is turned."""

    model: str
    x: int = 0
    y: int = 0
    z: int = 0
    uvlock: bool = False
    weight: int = 1
    textures: tuple[tuple[str, str], ...] = ()
    """The variables that one of Forge's files sets anew."""
    transforms: Transforms = ()
    flip_v: bool = False
    """Whether one of Forge's files turns an OBJ model's textures upside down."""


Choice: TypeAlias = tuple[ModelVariant, ...]
"""Weighted alternatives, of which each block shows one."""


@dataclass(frozen=True, slots=True)
class BlockStateDefinition:
    """One pack's file for one block."""

    variants: tuple[tuple[frozenset[tuple[str, str]], tuple[Choice, ...]], ...]
    multipart: tuple[tuple[Condition, Choice], ...] | None
    terms: frozenset[tuple[str, str]]
    """Each property and value that the file speaks of."""

    def select(self, properties: Properties) -> tuple[Choice, ...] | None:
        """The parts that a state shows, or None if the file does not cover it."""
        pairs = set(properties.items())
        for wanted, parts in self.variants:
            if wanted <= pairs:
                return parts
        if self.multipart is None:
            return None
        return tuple(choice for applies, choice in self.multipart if applies(properties))

    def first_that_allows(self, properties: Properties) -> tuple[Choice, ...] | None:
        """As `select`, for a state that lacks properties whose defaults are not known."""
        for wanted, parts in self.variants:
            if all(properties.get(name, value) == value for name, value in wanted):
                return parts
        return None


def parse_definition(resource: Resource) -> BlockStateDefinition:
    """Parses a file of `blockstates/`."""
    with resource.parsing() as document:
        if "forge_marker" in document:
            return _forge_definition(document)
        if "variants" not in document and "multipart" not in document:
            raise ValueError("a block-state file needs 'variants' or 'multipart'")
        entries = [
            *document.get("variants", {}).values(),
            *(part["apply"] for part in document.get("multipart", [])),
        ]
        if sum(len(entry) if isinstance(entry, list) else 1 for entry in entries) > MAX_MODELS:
            raise ValueError(f"a block-state file is limited to {MAX_MODELS:,} uses of models")
        variants = tuple(
            (_pairs(key), (_choice(value),)) for key, value in document.get("variants", {}).items()
        )
        terms = frozenset(term for wanted, _ in variants for term in wanted)
        if "multipart" not in document:
            return BlockStateDefinition(variants, None, terms)
        parts = tuple(
            (_condition(part.get("when", {})), _choice(part["apply"])) for part in document["multipart"]
        )
        terms = terms.union(*(_terms(part.get("when", {})) for part in document["multipart"]))
        return BlockStateDefinition(variants, parts, terms)


def _forge_definition(document: Json) -> BlockStateDefinition:
    def variant(section: Json) -> ModelVariant:
        textures = {key: name or "#" for key, name in section["textures"].items()}
        named = sorted(
            (key, name if name.startswith("#") else reference(name)) for key, name in textures.items()
        )
        transforms = parse_transform(section.get("transform"), "center")
        flip_v = flag(section["custom"].get("flip-v"))
        return _variant(section)._replace(textures=tuple(named), transforms=transforms, flip_v=flip_v)

    variants = tuple(
        (_pairs(key), tuple(tuple(map(variant, part)) for part in parts))
        for key, parts in forge_variants(document)
    )
    return BlockStateDefinition(variants, None, frozenset(term for wanted, _ in variants for term in wanted))


def _pairs(key: str) -> frozenset[tuple[str, str]]:
    """A key without `=` covers every state: it is empty, or `normal` in packs from before 1.13."""
    terms = (term.partition("=") for term in key.split(","))
    return frozenset((name.strip(), value.strip()) for name, equals, value in terms if equals)


def _choice(value: Json | list[Json]) -> Choice:
    choice = tuple(map(_variant, value if isinstance(value, list) else [value]))
    if not choice:
        raise ValueError("a list of models is empty")
    return choice


def _variant(section: Json) -> ModelVariant:
    x, y, z = angles = [integer(section, axis, 0) % 360 for axis in "xyz"]
    if any(angle % 90 for angle in angles):
        raise ValueError(f"models turn in steps of 90 degrees, not by x={x}, y={y}, z={z}")
    weight = integer(section, "weight", 1)
    if not 0 < weight <= 1 << 24:
        raise ValueError(f"a weight must be from 1 to {1 << 24}, not {weight}")
    return ModelVariant(reference(section["model"]), x, y, z, flag(section.get("uvlock")), weight)


def _condition(when: Json) -> Condition:
    for key, combine in (("OR", any), ("AND", all)):
        if key in when:
            terms = [_condition(term) for term in when[key]]
            return lambda properties: combine(term(properties) for term in terms)
    tests = [(name, *_accepted(value)) for name, value in when.items()]

    def applies(properties: Properties) -> bool:
        # This runs for each part of each state, where the generator that all() needs is slow.
        for name, values, wanted in tests:  # noqa: SIM110
            if (properties.get(name) in values) is not wanted:
                return False
        return True

    return applies


def _terms(when: Json) -> Iterator[tuple[str, str]]:
    for name, value in when.items():
        if name in ("OR", "AND"):
            yield from (term for inner in value for term in _terms(inner))
        else:
            yield from ((name, each) for each in _accepted(value)[0])


def _accepted(value: object) -> tuple[frozenset[str], bool]:
    """The values in `a|b` or `!a|b`, and whether the property must be among them. JSON's true is "true"."""
    text = str(value).lower()
    return frozenset(text.removeprefix("!").split("|")), not text.startswith("!")
