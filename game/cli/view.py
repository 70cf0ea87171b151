"""`pearl view`"""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from game.cli.console import ProgressDisplay, printable
from game.cli.options import Command, takes
from game.files import check_outputs, write_json
from game.pictures.options import RendererOptions, SceneOptions, parse_options, read_options, split_options
from game.viewer.options import WindowOptions
from pearl.api import BackendCreationError, GpuDevice, PearlError, WindowSpec
from pearl.window import WindowError


@click.command(cls=Command)
@click.argument("source")
@click.option("--frames", type=click.IntRange(1), metavar="N", help="Close after N frames.")
@click.option("--vsync/--no-vsync", default=True, help="Wait for the display.")
@click.option("--stats", type=Path, metavar="FILE.json", help="Write the last frame's figures.")
@click.option("--profile", type=Path, metavar="FILE.json", help="Write a Chrome trace.")
@takes(RendererOptions, SceneOptions, WindowOptions)
def view(
    source: str, frames: int | None, vsync: bool, stats: Path | None, profile: Path | None, **options: Any
) -> None:
    """Open a window and fly. Use WASD, Space and Shift, the mouse, F3 for the rest. Edits are never saved."""
    from game.level.loaded_packs import LoadedPacks
    from game.pictures.sources import open_scene
    from game.pictures.stats import Stats
    from game.pictures.tally import count_frame, note_shortfall, warn_of_shortfall
    from game.terrain.dispatcher import RebuildMode
    from game.viewer.start import first_frame
    from game.viewer.viewer import Viewer
    from game.viewer.window_loop import run_in_window

    own = read_options(WindowOptions, {name: options.pop(name) for name in WindowOptions.__annotations__})
    settings, picture = split_options(options)
    wanted, packs = parse_options(picture), settings["pack"]
    check_outputs([stats, profile], [source, *settings["pack"]])
    scene = open_scene(source, wanted["dimension"])
    with _open_window(source, wanted["size"], settings) as device:
        with ProgressDisplay() as progress:
            part, frame = first_frame(scene, wanted, progress)
        load = partial(LoadedPacks, device, packs, pack_shaders=settings["pack_shaders"], copy_zips=True)
        viewer = Viewer(
            load, part.world, frame, trace=bool(profile), rebuild_mode=RebuildMode(own["rebuild"])
        )
        with closing(viewer):
            viewer.once_loaded.append(part.warn_of_unmatched)
            run_in_window(viewer, device, frames, vsync=vsync)
            if viewer.once_loaded and part.world.loaded_chunks():
                part.warn_of_unmatched()
            figures = Stats(device.info.backend_name, device.info.name)
            figures.seconds["frame"] = viewer.timing.frame_seconds
            count_frame(figures, viewer.stage.level, viewer.draw_calls)
            note_shortfall(figures, viewer.stage.level)
            warn_of_shortfall(figures, source)
    if stats:
        write_json(stats, figures)
    if profile:
        write_json(profile, viewer.timing.profiler.chrome_trace())


def _open_window(source: str, size: tuple[int, int], settings: dict[str, Any]) -> GpuDevice:
    from game.pictures.renderer import open_device

    window = WindowSpec(f"Pearl: {printable(Path(source).name)}", *size)
    try:
        return open_device(settings["backend"], settings["no_fallback"], settings["adapter"], window=window)
    except (WindowError, BackendCreationError) as error:
        raise PearlError(
            f"{error}\nFor a picture with no window: pearl render {source} -o picture.png"
        ) from None
