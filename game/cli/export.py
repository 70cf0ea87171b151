"""`pearl export`"""

from pathlib import Path
from typing import Any

import click

from game.builds.options import EXPORT_OPTIONS
from game.cli.console import ProgressDisplay
from game.cli.options import Command, takes
from game.pictures.options import RenderOptions


@click.command(cls=Command)
@click.argument("source")
@click.option("--output", "-o", type=Path, required=True, metavar="OUT.glb", help="The model's file.")
@click.option("--baked-light", is_flag=True, help="Keep Pearl's light and shade, so that it needs no lamp.")
@takes(RenderOptions, only=EXPORT_OPTIONS)
def export(source: str, output: Path, baked_light: bool, **options: Any) -> None:
    """Write a 3D model, for Blender and the web. Needs no GPU."""
    from game.builds.export.model import export

    with ProgressDisplay() as progress:
        export(source, output, baked_light=baked_light, progress=progress, **options)
