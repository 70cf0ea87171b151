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
    context: typer.Context,
    source: Source,
    *,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIFF.png", help="Where the pictures differ, in red."),
    ] = None,
    backends: Annotated[str, typer.Option(metavar="A,B", help="The two backends.")] = "opengl,vulkan",
    levels: Annotated[
        int,
        typer.Option(min=0, help="A pixel differs if a channel is off by more. Given, it forgives no edge."),
    ] = 2,
    tolerance: Annotated[
        float,
        typer.Option(min=0, help="The percentage of pixels that may differ. Given, it forgives no edge."),
    ] = 0.05,
    locate: Annotated[
        bool, typer.Option("--locate", help="Also name the draw at which they first part.")
    ] = False,
    artifacts: Annotated[Path, typer.Option(help="Where --locate writes images.")] = Path("pearl-lockstep"),
    no_fallback: Annotated[bool, typer.Option("--no-fallback", help="It never does.", hidden=True)] = True,
    **options: Any,
) -> None:
    """Render on two backends and print the difference. Exits with 1 past the tolerance."""
    from game.files import check_outputs, expanded, write_file
    from game.pictures.encoding import encode, format_of
    from game.pictures.renderer import render
    from pearl.lockstep import Difference, Divergence, LockstepBackend

    names = [name.strip() for name in backends.split(",")]
    if len(names) != 2:
        raise InputError(f"backends must be two names, as in opengl,vulkan, not {backends!r}.")
    if output:
        format_of(output, parse_options({"size": options["size"]}))
        check_outputs([output], [source, *(options["pack"] or ())])
    sources = map(context.get_parameter_source, ("levels", "tolerance"))
    is_given = any(each and each.name != "DEFAULT" for each in sources)
    limits: dict[str, Any] = {"levels": levels, "tolerance": tolerance} if is_given else {}
    with ProgressDisplay() as progress:
        first, second = (
            render(source, backend=name, no_fallback=True, progress=progress, **options) for name in names
        )
    difference = Difference(first, second, **limits)
    if output:
        write_file(output, encode([difference.picture()], format_of(output, parse_options({}))))
    print(f"{names[0]} and {names[1]}: {difference}")
    found: list[Divergence] = []
    if locate:
        both = LockstepBackend(*names, artifacts=expanded(artifacts), on_divergence=found.append, **limits)
        with ProgressDisplay() as progress:
            options["backend"] = both  # A name to users, but `create_device` takes a backend itself too.
            render(source, progress=progress, **options)
        print(found[0] if found else "In lockstep, with the features that both have, they never part.")
    raise typer.Exit(0 if difference.passed and not found else 1)
