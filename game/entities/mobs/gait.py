"""Gaits: animations that are written in a mob's file, as lines such as `tail.y_rot = sin(age / 4)`."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any, NamedTuple

import numpy as np

from game.assets.documents import texts
from game.assets.formulas import MATHS, Formula, Scope, parse
from game.entities.animation import CHANNELS, Motions, Rig

MAX_STEPS = 512
INDEX = "i"
"""In a line such as `leg[i].x_rot = i`, the number of each of the parts `leg_0`, `leg_1` and so on."""


class Target(NamedTuple):
    """What a line sets: a channel of a part or of a numbered family of them, or a name of the gait's own."""

    name: str
    channel: int | None = None
    is_family: bool = False


class Step(NamedTuple):
    """One assignment. With a `sign` the value is added or taken away. `conditions` are on traits alone."""

    targets: tuple[Target, ...]
    value: Formula
    sign: int = 0
    conditions: tuple[Formula, ...] = ()


def read_gait(written: object, source: str, shared: Callable[[str], Sequence[Step]]) -> list[Step]:
    """The steps of a list of lines. A line that is just a name takes in the steps that `shared` gives for it."""
    steps: list[Step] = []
    for line in texts(written, "each line of 'gait'"):
        is_name = line and not set(line) & set("= ")
        steps += shared(line) if is_name else _steps(parse(line), source, ())
        if len(steps) > MAX_STEPS:
            raise ValueError(f"a gait is limited to {MAX_STEPS} assignments")
    return steps


def _steps(statement: ast.stmt, source: str, conditions: tuple[Formula, ...]) -> Iterator[Step]:
    match statement:
        case ast.If(test=test, body=body, orelse=[]):
            for each in body:
                yield from _steps(each, source, (*conditions, Formula(test, source)))
        case ast.Assign(targets=targets, value=value):
            yield Step(tuple(map(_target, targets)), Formula(value, source), 0, conditions)
        case ast.AugAssign(target=ast.Attribute() as target, op=ast.Add() | ast.Sub() as op, value=value):
            yield Step(
                (_target(target),), Formula(value, source), 1 if type(op) is ast.Add else -1, conditions
            )
        case _:
            raise ValueError(
                f"{ast.unparse(statement)!r} is not a line of a gait, such as 'head.x_rot = 0.5'"
            )


def _target(node: ast.expr) -> Target:
    match node:
        case ast.Name(id=name):
            return Target(name)
        case ast.Attribute(value=ast.Name(id=name), attr=channel) if channel in CHANNELS:
            return Target(name, CHANNELS.index(channel))
        case ast.Attribute(value=ast.Subscript(ast.Name(id=name), ast.Name(id="i")), attr=channel) if (
            channel in CHANNELS
        ):
            return Target(name, CHANNELS.index(channel), is_family=True)
    raise ValueError(f"a gait cannot set {ast.unparse(node)!r}: a part has {', '.join(CHANNELS)}")


@dataclass(frozen=True)
class Gait:
    """An animation that compares by value, so that mobs which move alike share their models.

    A part that the shape lacks is passed over, since one gait moves all of a mob's layers.
    """

    steps: tuple[Step, ...]
    traits: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, steps: Sequence[Step], traits: Scope) -> "Gait | None":
        """The steps whose conditions hold for a mob of these traits. None if it keeps still."""
        scope = {**MATHS, **traits}
        taken = tuple(step for step in steps if all(holds(scope) for holds in step.conditions))
        used = {name for step in taken for name in step.value.names}
        return cls(taken, tuple(each for each in traits.items() if each[0] in used)) if taken else None

    def __call__(self, rig: Rig, motion: Motions) -> None:
        scope = MATHS | dict(self.traits) | motion._asdict()  # type: ignore[operator]
        with np.errstate(all="ignore"):
            for step in self.steps:
                try:
                    _take(step, rig, scope)
                except (TypeError, ValueError):
                    raise step.value.error("it must give a number") from None


def _take(step: Step, rig: Rig, scope: dict[str, Any]) -> None:
    value = None
    for name, channel, is_family in step.targets:
        rows: int | list[int] | None = rig.indices.get(name)
        if is_family:
            names = takewhile(rig.indices.__contains__, (f"{name}_{number}" for number in count()))
            rows = [rig.indices[each] for each in names]
            scope[INDEX], value = np.arange(len(rows), dtype=float)[:, np.newaxis], None
        elif rows is None and channel is not None:
            continue
        value = step.value(scope) if value is None else value
        if channel is None:
            scope[name] = value
        elif step.sign:
            rig.channels[rows, channel] += step.sign * value
        else:
            rig.channels[rows, channel] = value
