"""`pearl materials`"""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from game.builds.options import MATERIALS_OPTIONS
from game.cli.console import ProgressDisplay, printable
from game.cli.options import Command, takes
from game.errors import InputError
from game.pictures.options import RenderOptions

if TYPE_CHECKING:
    from game.builds.materials import Materials


@click.command(cls=Command)
@click.argument("source")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@takes(RenderOptions, only=MATERIALS_OPTIONS)
def materials(source: str, as_csv: bool, as_json: bool, **options: Any) -> None:
    """List the items needed to build it. Needs no GPU."""
    from game.builds.materials import materials

    if as_csv and as_json:
        raise InputError("Give either --csv or --json, not both.")
    with ProgressDisplay() as progress:
        needed = materials(source, progress=progress, **options)
    if as_json:
        rows = [row._asdict() for row in needed.rows()]
        print(
            json.dumps({"items": needed.items, "shulker_boxes": needed.shulker_boxes, "rows": rows}, indent=2)
        )
    else:
        print(printable(needed.csv().rstrip("\n") if as_csv else "\n".join(_table(needed))))


def _table(needed: "Materials") -> Iterator[str]:
    width = max(map(len, needed.items), default=0)
    for row in needed.rows():
        yield f"{row.total:>11,}  {row.item:<{width}}  {row.packed}".rstrip()
    yield f"{sum(needed.items.values()):>11,}  in all. Shulker boxes to hold them: {needed.shulker_boxes:,}"
