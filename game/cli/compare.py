"""`pearl compare`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.console import ProgressDisplay
from game.cli.options import Source, takes
from game.errors import InputError
from game.pictures.options import PackOptions, StillOptions, parse_options


@takes(PackOptions, StillOptions)
def compare(
    source: Source,
    *,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIFF.png", help="Where the pictures differ, in red."),
    ] = None,
    backends: Annotated[str, typer.Option(metavar="A,B", help="The two backends.")] = "opengl,vulkan",
    levels: Annotated[int, typer.Option(min=0, help="A pixel differs if a channel is off by more.")] = 2,
    tolerance: Annotated[float, typer.Option(min=0, help="The percentage of pixels that may differ.")] = 0.05,
    no_fallback: Annotated[bool, typer.Option("--no-fallback", help="It never does.", hidden=True)] = True,
    **options: Any,
) -> None:
    """Render on two backends and print the difference. Exits with 1 past the tolerance."""
    from game.files import check_outputs, write_file
    from game.pictures.difference import Difference
    from game.pictures.encoding import encode, format_of
    from game.pictures.renderer import render

    names = [name.strip() for name in backends.split(",")]
    if len(names) != 2:
        raise InputError(f"backends must be two names, as in opengl,vulkan, not {backends!r}.")
    if output:
        format_of(output, parse_options({"size": options["size"]}))
        check_outputs([output], [source, *(options["pack"] or ())])
    with ProgressDisplay() as progress:
        first, second = (
            render(source, backend=name, no_fallback=True, progress=progress, **options) for name in names
        )
    difference = Difference(first, second, levels)
    if output:
        write_file(output, encode([difference.picture()], format_of(output, parse_options({}))))
    passed = difference.percent <= tolerance
    print(
        f"{names[0]} and {names[1]}: {difference.count} of {first.width * first.height} pixels "
        f"({difference.percent:.4f}%) differ by more than {levels} levels, and none by more than "
        f"{difference.largest}. That is {'within' if passed else 'past'} the tolerance of {tolerance:g}%."
    )
    raise typer.Exit(0 if passed else 1)
