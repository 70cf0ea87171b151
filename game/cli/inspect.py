"""`pearl inspect`"""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import click

from game.cli.console import ProgressDisplay, printable
from game.errors import InputError

if TYPE_CHECKING:
    from game.world.formats.summary import Summary

_LISTED = 20
_SEPARATORS = MappingProxyType({"size": " × ", "dimensions": ", "})
"""Positions have bare commas, so that they can be pasted after --crop, --player and --at."""


@click.command
@click.argument("file", type=Path)
@click.option("--at", multiple=True, metavar="X,Y,Z", help="Show the block here. Repeatable.")
@click.option("--dimension", metavar="ID", help="Default: the player's, or else the overworld.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every id.")
def inspect(file: Path, at: tuple[str, ...], dimension: str | None, as_json: bool) -> None:
    """Show what a world or structure holds. Needs no GPU.

    FILE is a world (folder or zip), a region file or a structure file.
    """
    from game.world.formats.summary import summarize

    positions = [_position(text) for text in at]
    with ProgressDisplay() as progress:
        report = _report(summarize(file, positions, dimension, progress))
    print(json.dumps(report, indent=2) if as_json else printable("\n".join(_lines(report, positions))))


def _position(text: str) -> tuple[int, int, int]:
    try:
        x, y, z = map(int, text.split(","))
    except ValueError:
        raise InputError(f"--at takes three whole numbers, as in --at=10,64,-3, not {text!r}") from None
    return x, y, z


def _report(summary: Summary) -> dict[str, Any]:
    report: dict[str, Any] = {"format": summary.format, "data_version": summary.data_version}
    if summary.dimension:
        report |= {"dimension": summary.dimension, "dimensions": summary.dimensions, "chunks": summary.chunks}
    if summary.size:
        report["size"] = summary.size
    report["bounds"] = summary.bounds and (*summary.bounds.low, *summary.bounds.high)
    if summary.format == "world":
        spawn, player = summary.spawn, summary.player
        report["spawn"] = spawn and tuple(map(math.floor, spawn.position))
        report["player"] = player and tuple(
            round(each, 3) for each in (*player.position, player.yaw, player.pitch)
        )
    return report | {
        "non_air": summary.states.total(),
        "blocks": dict(summary.blocks.most_common()),
        "block_entities": dict(summary.block_entities.most_common()),
        "entities": dict(summary.entities.most_common()),
        "at": [str(state) for state in summary.at],
    }


def _lines(report: dict[str, Any], positions: list[tuple[int, int, int]]) -> Iterator[str]:
    for key, value in report.items():
        label = key.replace("_", " ")
        if key == "at":
            yield from (f"at {x},{y},{z}: {state}" for (x, y, z), state in zip(positions, value, strict=True))
        elif isinstance(value, dict):
            yield f"{label}: {sum(value.values()):,}"
            yield from (f"{count:>12,}  {name}" for name, count in list(value.items())[:_LISTED])
            if len(value) > _LISTED:
                yield f"{'':>12}  and {len(value) - _LISTED} more kinds (--json lists them all)"
        elif isinstance(value, tuple):
            yield f"{label}: {_SEPARATORS.get(key, ',').join(map(str, value))}"
        elif key != "non_air" and value is not None:
            yield f"{label}: {value}"
