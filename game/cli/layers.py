"""`pearl layers`"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from game.builds.options import LAYERS_OPTIONS
from game.cli.console import ProgressDisplay
from game.cli.options import Source, takes
from game.pictures.options import RenderOptions


@takes(RenderOptions, only=LAYERS_OPTIONS - {"isometric", "scale"})
def layers(
    source: Source,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the guide.")],
    isometric: Annotated[
        bool, typer.Option("--isometric", help="From the side, and not from above.")
    ] = False,
    scale: Annotated[
        str | None, typer.Option(metavar="PIXELS", help="Pixels to a block; 32 if it fits.")
    ] = None,
    **options: Any,
) -> None:
    """Make a build guide: a picture of each layer, and a page that steps through them."""
    from game.builds.guide import layers

    options |= {"isometric": isometric, "scale": scale}
    with ProgressDisplay() as progress:
        steps = layers(source, output, progress=progress, **options)
    print(f"pearl: Layers: {len(steps)}. Open {output / 'index.html'}", file=sys.stderr)
