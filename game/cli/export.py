"""`pearl export`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.builds.options import EXPORT_OPTIONS
from game.cli.console import ProgressDisplay
from game.cli.options import Source, takes
from game.pictures.options import RenderOptions


@takes(RenderOptions, only=EXPORT_OPTIONS)
def export(
    source: Source,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.glb", help="The model's file.")],
    baked_light: Annotated[
        bool, typer.Option("--baked-light", help="Keep Pearl's light and shade, so that it needs no lamp.")
    ] = False,
    **options: Any,
) -> None:
    """Write a 3D model, for Blender and the web. Needs no GPU."""
    from game.builds.export.model import export

    with ProgressDisplay() as progress:
        export(source, output, baked_light=baked_light, progress=progress, **options)
