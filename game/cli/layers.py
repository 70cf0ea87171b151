"""`pearl layers`"""

import sys
from pathlib import Path
from typing import Any

import click

from game.builds.options import LAYERS_OPTIONS
from game.cli.console import ProgressDisplay
from game.cli.options import Command, takes
from game.pictures.options import RenderOptions


@click.command(cls=Command)
@click.argument("source")
@click.option("--output", "-o", type=Path, required=True, metavar="DIR", help="The folder for the guide.")
@click.option("--isometric", is_flag=True, help="From the side, and not from above.")
@click.option("--scale", metavar="PIXELS", help="Pixels to a block; 32 if it fits.")
@takes(RenderOptions, only=LAYERS_OPTIONS - {"isometric", "scale"})
def layers(source: str, output: Path, isometric: bool, scale: str | None, **options: Any) -> None:
    """Make a build guide. It has a picture of each layer, and a page that steps through them."""
    from game.builds.guide import layers

    options |= {"isometric": isometric, "scale": scale}
    with ProgressDisplay() as progress:
        steps = layers(source, output, progress=progress, **options)
    print(f"pearl: Layers: {len(steps)}. Open {output / 'index.html'}", file=sys.stderr)
