"""`pearl map`"""

import sys
from pathlib import Path
from typing import Any

import click

from game.cli.console import ProgressDisplay
from game.cli.executors import executor_for, takes_workers
from game.cli.options import Command, takes
from game.files import check_outputs, write_json
from game.maps.options import NOT_FOR_MAPS, MapOptions


@click.command(cls=Command)
@click.argument("source")
@click.option(
    "--output",
    "-o",
    type=Path,
    required=True,
    metavar="DIR",
    help="A new folder, or a map to bring up to date.",
)
@click.option("--scale", metavar="PIXELS", help="Pixels to a block; 4 from the top, and else 8.")
@click.option("--stats", type=Path, metavar="FILE.json", help="Write the run's figures.")
@takes_workers("Sharing the work")
@takes(MapOptions, without=NOT_FOR_MAPS | {"scale"})
def map(
    source: str, output: Path, stats: Path | None, jobs: int, scheduler: str | None, **options: Any
) -> None:
    """Make a zoomable map of a whole world. A second run redraws only what has changed."""
    from game.maps.folder import check_beside
    from game.maps.update import map

    if stats:
        check_beside(stats, output)
    if stats and (output.exists() or stats.parent.resolve() != output.resolve()):
        check_outputs([stats], [source, *(options["pack"] or ())])
    with executor_for(jobs, scheduler) as (executor, workers), ProgressDisplay() as progress:
        figures = map(source, output, executor=executor, workers=workers, progress=progress, **options)
    if stats:
        write_json(stats, figures)
    print(
        f"pearl: Tiles drawn: {figures.tiles_drawn}. Kept: {figures.tiles_kept}. Open {output / 'index.html'}",
        file=sys.stderr,
    )
