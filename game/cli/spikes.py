"""`pearl spikes`"""

import io
import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli.console import ProgressDisplay
from game.cli.options import Command, takes
from game.pictures.options import DeviceOptions

if TYPE_CHECKING:
    from game.assets.font import Font
    from game.spikes.lab import Reading

QUEUE_HELP = (
    "QUEUE is what is drawn, in order, such as v,C,Z. z s k v p b are a zombie, spider, skeleton, "
    "silverfish, creeper and bat, and their capitals spawners of them. C is a chest and i a dropped "
    "tool. e t d are the player in third person, with an empty hand, a tool and a block of dirt."
)
FIX_HELP = "Give the fallback buffer a last state of its own, so that a chest no longer flushes it."
TARGET_SIDE = 128
"""Small, so that a software rasteriser's threads leave the cores to what is being timed."""


@click.command(cls=Command, epilog=QUEUE_HELP)
@click.argument(
    "queue",
)
@click.option("--versus", metavar="QUEUE", help="A second queue to compare it with.")
@click.option("--hitboxes", is_flag=True, help="Draw hitboxes, as F3+B does.")
@click.option("--hover", is_flag=True, help="Look at a block, so that it is outlined.")
@click.option("--shadows", is_flag=True, help="Draw entities' shadows.")
@click.option("--chunk-borders", is_flag=True, help="Draw them, as F3+G does.")
@click.option("--fix", "--separate-fallback-state", is_flag=True, help=FIX_HELP)
@click.option(
    "--frames",
    type=click.IntRange(10, 100_000),
    default=200,
    show_default=True,
    help="How many frames to time.",
)
@click.option("--pie", type=Path, metavar="OUT.png", help="Draw the pie of level.entities.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@takes(DeviceOptions)
def spikes(
    queue: str,
    versus: str | None,
    hitboxes: bool,
    hover: bool,
    shadows: bool,
    chunk_borders: bool,
    fix: bool,
    frames: int,
    pie: Path | None,
    as_json: bool,
    **device: Any,
) -> None:
    """Run a queue through the 1.16 entity path. Shows the profiler section of each upload, and the times."""
    import rich

    from game.files import check_outputs, write_file
    from game.pictures.renderer import open_device
    from game.spikes import report
    from game.spikes.lab import measure
    from game.spikes.queue import Setup, parse_queue
    from game.spikes.studio import Studio

    first = Setup(parse_queue(queue), hitboxes, hover, shadows, chunk_borders, fix)
    setups = [first] if versus is None else [first, replace(first, queue=parse_queue(versus))]
    check_outputs([pie])
    with (
        open_device(**device) as gpu,
        Studio(gpu, TARGET_SIDE, TARGET_SIDE) as studio,
        ProgressDisplay() as progress,
    ):
        readings = measure(studio, setups, frames, progress)
    if pie:
        write_file(pie, _pie_png(readings, studio.font))
    if as_json:
        print(json.dumps(report.as_json(readings, gpu.info.backend_name), indent=2))
    else:
        rich.print(report.as_text(readings, gpu.info.backend_name))


def _pie_png(readings: "list[Reading]", font: "Font") -> bytes:
    from game.profiling.pie import PieChart
    from game.spikes.lab import LEVEL
    from game.spikes.pie_image import pie_image

    chart, png = PieChart(f"{LEVEL}.entities"), io.BytesIO()
    layouts = [chart.layout(reading.typical_frame(), caption=str(reading.setup)) for reading in readings]
    pie_image(layouts, font).convert("RGB").save(png, "PNG")
    return png.getvalue()
