"""`pearl render`"""

import glob
import os
import sys
from pathlib import Path
from typing import Any

import click

from game.cli.console import ProgressDisplay
from game.cli.executors import executor_for, takes_workers
from game.cli.options import Command, Panelled, takes
from game.errors import InputError
from game.files import check_outputs, write_file, write_json
from game.pictures.options import RenderOptions, parse_options, split_options

MANY = "Many pictures"


@click.command(cls=Command)
@click.argument("sources", nargs=-1, required=True)
@click.option(
    "--output", "-o", required=True, metavar="OUT", help="A .png, .webp, .gif or .jpg, or else a folder."
)
@click.option("--stats", type=Path, metavar="FILE.json", help="Write the frame's figures.")
@click.option("--profile", type=Path, metavar="FILE.json", help="Write a Chrome trace.")
@takes_workers(MANY)
@click.option(
    "--ending", default=".png", show_default=True, cls=Panelled, panel=MANY, help="The files' ending."
)
@takes(RenderOptions)
def render(
    sources: tuple[str, ...],
    output: str,
    stats: Path | None,
    profile: Path | None,
    jobs: int,
    scheduler: str | None,
    ending: str,
    **options: Any,
) -> None:
    """Render without a window."""
    names = [name for source in sources for name in _matches(source)]
    out, inputs = Path(output), [*names, *options["pack"]]
    if len(names) == 1 and out.suffix and not output.endswith(("/", os.sep)) and not out.is_dir():
        check_outputs([out, stats, profile], inputs)
        _render_one(names[0], out, stats, profile, options)
    elif profile:
        raise InputError("--profile traces one picture. Give one source and a file for it.")
    else:
        awaits_its_folder = stats and not out.exists() and stats.parent.resolve() == out.resolve()
        if not awaits_its_folder:
            check_outputs([stats], inputs)
        with executor_for(jobs, scheduler) as (executor, workers):
            options |= {"executor": executor, "workers": workers, "ending": ending}
            _render_many(names, out, stats, options)


def _matches(source: str) -> list[str]:
    """The names that `*` and `?` stand for, since Windows's shells leave that to the program. `[` is a letter."""
    if os.path.lexists(source):
        return [source]
    return sorted(glob.glob(source.replace("[", "[[]"))) or [source]  # noqa: PTH207 - Path's wants a relative one.


def _render_one(
    source: str, output: Path, stats: Path | None, profile: Path | None, options: dict[str, Any]
) -> None:
    from game.pictures.encoding import encode, format_of
    from game.pictures.renderer import Renderer
    from game.profiling.profiler import ActiveProfiler

    settings, picture = split_options(options)
    format = format_of(output, parse_options(picture))
    profiler = ActiveProfiler(trace=True)
    with ProgressDisplay() as progress, Renderer(**settings) as renderer:
        frames = renderer.render_frames(source, progress=progress, profiler=profiler, **picture)
    with renderer.stats.stage("encode"):
        data = encode(frames, format)
    if stats:
        write_json(stats, renderer.stats)
    if profile:
        write_json(profile, profiler.chrome_trace())
    write_file(output, data)


def _render_many(sources: list[str], folder: Path, stats: Path | None, options: dict[str, Any]) -> None:
    from game.pictures.batch import render_many

    with ProgressDisplay() as progress:
        outcomes = render_many(sources, folder, progress=progress, **options)
    if stats:
        write_json(stats, {each.source: each.stats for each in outcomes if each.stats})
    failures = [each for each in outcomes if each.error]
    print(
        f"pearl: {len(outcomes) - len(failures)} of {len(outcomes)} pictures are in {folder}", file=sys.stderr
    )
    if failures:
        lines = (
            f"  {each.error}"
            if Path(each.source).name in str(each.error)
            else f"  {each.source}: {each.error}"
            for each in failures
        )
        raise InputError("\n".join([f"{len(failures)} failed:", *lines]))
