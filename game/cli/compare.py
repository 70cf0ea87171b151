"""`pearl compare`"""

from pathlib import Path
from typing import Any

import click

from game.cli.console import ProgressDisplay
from game.cli.options import Command, takes
from game.errors import InputError
from game.pictures.options import PackOptions, StillOptions, parse_options


@click.command(cls=Command)
@click.argument("source")
@click.option("--output", "-o", type=Path, metavar="DIFF.png", help="Where the pictures differ, in red.")
@click.option(
    "--backends", default="opengl,vulkan", show_default=True, metavar="A,B", help="The two backends."
)
@click.option(
    "--levels",
    type=click.IntRange(0),
    default=2,
    show_default=True,
    help="A pixel differs if a channel is off by more. Given, it forgives no edge.",
)
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    default=0.05,
    show_default=True,
    help="The percentage of pixels that may differ. Given, it forgives no edge.",
)
@click.option("--locate", is_flag=True, help="Also name the draw at which they first part.")
@click.option(
    "--artifacts",
    type=Path,
    default=Path("pearl-lockstep"),
    show_default=True,
    help="Where --locate writes images.",
)
@click.option("--no-fallback", is_flag=True, default=True, help="It never does.", hidden=True)
@takes(PackOptions, StillOptions)
def compare(
    source: str,
    output: Path | None,
    backends: str,
    levels: int,
    tolerance: float,
    locate: bool,
    artifacts: Path,
    no_fallback: bool,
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
        check_outputs([output], [source, *options["pack"]])
    sources = map(click.get_current_context().get_parameter_source, ("levels", "tolerance"))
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
    raise SystemExit(0 if difference.passed and not found else 1)
