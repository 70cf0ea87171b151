"""Item definitions: the trees in `items/`, and the older `overrides`, which choose what a stack looks like."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from game.assets.resources import Json, Resource, reference


class Pick(NamedTuple):
    """A model that a definition has chosen."""

    model: str
    tints: Sequence[Json] = ()
    """The source of each tint index's colour."""
    special: Json | None = None
    """What code draws in the model's place. The model then only says where."""
    transformations: tuple[object, ...] = ()
    """Those of the nodes that led to it, outermost first."""


class StackFacts(Protocol):
    """What a definition may ask of a stack and of where it is shown. A `node` names a `property`."""

    @property
    def is_in_hand(self) -> bool:
        """Whether the display context is a hand's."""

    def holds(self, node: Json) -> bool:
        """The answer for a `condition`."""

    def is_case(self, node: Json, when: object) -> bool:
        """Whether one value of a `select` is the stack's."""

    def amount(self, node: Json) -> float:
        """The number for a `range_dispatch`."""

    def predicate(self, name: str) -> float:
        """The number that an override's predicate of this name is held against."""


Definition: TypeAlias = Callable[[StackFacts], Sequence[Pick]]


def always(*picks: Pick) -> Definition:
    """A definition with nothing to choose."""
    return lambda _: picks


def parse_item_definition(resource: Resource) -> Definition:
    """A file in `items/`. All of it is checked now, so that no branch fails later."""
    with resource.parsing() as document:
        return _parse(document["model"], ())


def parse_overrides(resource: Resource) -> Definition:
    """The last of a model's `overrides` whose predicates all hold, or nothing."""
    with resource.parsing() as document:
        overrides = [
            (
                {_bare(name): float(least) for name, least in each["predicate"].items()},
                reference(each["model"]),
            )
            for each in reversed(document.get("overrides", []))
        ]

    def choose(facts: StackFacts) -> list[Pick]:
        for predicates, model in overrides:
            if all(_reaches(facts.predicate(name), least) for name, least in predicates.items()):
                return [Pick(model)]
        return []

    return choose


def _parse(node: Json, outer: tuple[object, ...]) -> Definition:
    placed = (*outer, node["transformation"]) if "transformation" in node else outer
    match _bare(node["type"]):
        case "model":
            return always(Pick(reference(node["model"]), [*map(dict, node.get("tints", []))], None, placed))
        case "special":
            # The game's transformations only stand such a model in its block, as Pearl's renderers do anyway.
            special = {**node["model"], "type": _bare(node["model"]["type"])}
            return always(Pick(reference(node["base"]), special=special))
        case "composite":
            children = [_parse(child, placed) for child in node["models"]]
            return lambda facts: [pick for child in children for pick in child(facts)]
        case "condition":
            on_true, on_false = (_parse(node[key], placed) for key in ("on_true", "on_false"))
            return lambda facts: (on_true if facts.holds(node) else on_false)(facts)
        case "select":
            cases = list(_cases(node, placed))
            return _first(lambda facts: (d for when, d in cases if facts.is_case(node, when)), node, placed)
        case "range_dispatch":
            scale = float(node.get("scale", 1))
            entries = [(float(each["threshold"]), _parse(each["model"], placed)) for each in node["entries"]]
            entries.sort(key=lambda entry: entry[0])

            def reached(facts: StackFacts) -> Iterator[Definition]:
                amount = facts.amount(node) * scale
                return (each for least, each in reversed(entries) if _reaches(amount, least))

            return _first(reached, node, placed)
        case "empty" | "bundle/selected_item":
            return always()
    # A mod's own type, which often wraps a plain model.
    inner = node.get("model")
    return _parse(inner, placed) if isinstance(inner, dict) and "type" in inner else always(Pick(""))


def _cases(node: Json, placed: tuple[object, ...]) -> Iterator[tuple[object, Definition]]:
    for case in node["cases"]:
        definition, when = _parse(case["model"], placed), case["when"]
        yield from ((each, definition) for each in (when if isinstance(when, list) else [when]))


def _first(
    matches: Callable[[StackFacts], Iterator[Definition]], node: Json, placed: tuple[object, ...]
) -> Definition:
    fallback = _parse(node["fallback"], placed) if "fallback" in node else always(Pick(""))
    return lambda facts: next(matches(facts), fallback)(facts)


def _reaches(amount: float, least: float) -> bool:
    """The game compares in 32 bits, so a threshold printed from one still counts."""
    return amount >= least - abs(least) * 3e-8


def _bare(name: str) -> str:
    return name.removeprefix("minecraft:")
