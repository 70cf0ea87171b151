"""Brings a map's folder up to date with its world."""

import dataclasses
import os
from collections import Counter
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Unpack

from game.builtin.scenes.scene import Scene
from game.errors import InputError
from game.files import check_apart, expanded
from game.maps.crew import Commission, Crew
from game.maps.folder import MANIFEST, MapFolder, check_folder, open_folder, write_manifest
from game.maps.options import CHUNK_REACH, MapOptions, OwnOptions, parse_map_options, shadow_of
from game.maps.page import PAGE, bounds_of, describe, least_zoom, runs_of, write_page
from game.maps.painter import MapDesign, Report
from game.maps.plan import Plan
from game.maps.projection import FULL_ZOOM, Projection
from game.maps.stamps import Survey, digest_of_inputs
from game.pictures.options import Options, split_options
from game.pictures.parts import Cut, warn_of_unmatched
from game.pictures.renderer import located_packs
from game.pictures.sources import Source, located_source, open_scene
from game.pictures.stats import Stats
from game.pictures.tally import warn_of_shortfall
from game.progress import Progress, no_progress
from game.world.dimensions import OVERWORLD
from game.world.world import World


@dataclass
class MapStats(Stats):
    """What a run took. The counts of a picture are for the piece with the most triangles."""

    tiles_drawn: int = 0
    """The files that this run wrote, at all zoom levels."""
    tiles_kept: int = 0
    """Those that it left as they were."""


def map(
    source: Source,
    output: str | os.PathLike[str],
    *,
    executor: Executor | None = None,
    workers: int = 4,
    progress: Progress = no_progress,
    **options: Unpack[MapOptions],
) -> MapStats:
    """Write a zoomable map into the folder `output`, or redraw what has changed of the one that is there.

    The options are those of `pearl map`. `executor` and `workers` are as for `render_many`.
    """
    settings, rest = split_options(options)
    own, picture = parse_map_options(rest)
    path, packs = expanded(output), located_packs(settings["pack"])
    located = None if isinstance(source, World) else located_source(source)
    if executor and not located:
        raise InputError("Workers cannot open a World that is in memory. Give its path, or no executor.")
    check_apart([path / PAGE, path / MANIFEST], [*filter(None, [located]), *packs], beside=False)
    check_folder(path)
    scene = _open(source, picture["dimension"])
    picture["dimension"] = scene.world.dimension
    design = _design(scene, own, picture)
    # Nothing tells how a caller's own renderers have changed.
    inputs = digest_of_inputs(None if settings.get("renderers") else located, scene.world, packs)
    look = repr((design, inputs, bool(settings.get("pack_shaders")), metadata.version("pearl-render")))
    crew = Crew(Commission(located, settings | {"pack": packs}, design), scene, executor, max(workers, 1))
    stats = MapStats("", "")
    with open_folder(path) as folder:
        folder.start(repr((own["view"], design.projection.matrix.tolist())), look)
        with stats.stage("plan"):
            plan = Plan(design, Survey(scene.world, design.cut.box, folder.ledger, progress), folder.ledger)
        _draw(plan, crew, folder, stats, progress)
        with stats.stage("shrink"):
            _shrink(crew, folder, progress)
        runs = runs_of(folder.ledger.with_files())
        facts = describe(_name(located), scene.world.dimension, design, runs)
        write_page(path, facts, design, runs)
        write_manifest(path, facts)
        stats.tiles_drawn = folder.written.total()
        stats.tiles_kept = sum(1 for _ in folder.ledger.with_files()) - stats.tiles_drawn
    if crew.failures:
        raise InputError(
            f"{path}: {len(crew.failures)} of its jobs failed twice, the first with {crew.failures[0]!r}. "
            "The rest is drawn, and another run tries those again."
        )
    _sum_up(crew.reports, stats, source)
    return stats


def _open(source: Source, dimension: str | None) -> Scene:
    """A picture follows the player, but a map should not be drawn over because they have gone through a portal."""
    scene = open_scene(source, dimension)
    if (
        not dimension
        and scene.world.viewpoint
        and scene.world.dimension != OVERWORLD
        and scene.world.is_saved
    ):
        with suppress(InputError):  # It has no overworld.
            return open_scene(source, OVERWORLD)
    return scene


def _design(scene: Scene, own: OwnOptions, options: Options) -> MapDesign:
    world = scene.world
    has_an_end = world.chunk_positions() is not None
    cut = Cut.of(dataclasses.replace(scene, distance=None) if has_an_end else scene, options)
    floor, ceiling = world.min_y, world.min_y + world.height
    if cut.box:
        floor, ceiling = (min(max(y, floor), ceiling) for y in (cut.box.low[1], cut.box.high[1] + 1))
    yaw, pitch, scale = (options[name] or 0.0 for name in ("yaw", "pitch", "scale"))
    return MapDesign(
        Projection(yaw, pitch, scale, floor, ceiling, CHUNK_REACH, shadow_of(options)),
        own,
        options,
        cut,
    )


def _name(located: str | None) -> str:
    """That of the world's folder or file."""
    path = Path(os.path.normpath(located or "Map"))
    return (path.parent if path.name == "level.dat" else path).name


def _draw(plan: Plan, crew: Crew, folder: MapFolder, stats: MapStats, progress: Progress) -> None:
    with closing(crew.paint(plan.patches, plan.job)) as results:
        for done, (patch, made) in enumerate(results, start=1):
            folder.store(made, plan.stamps(patch))
            stats.entities_without_model = dict(
                made.entities_without_model + Counter(stats.entities_without_model)
            )
            progress("Drawing patches", done, len(plan.patches))


def _shrink(crew: Crew, folder: MapFolder, progress: Progress) -> None:
    """Make the lower levels that the map is large enough for. Any others stay due, for when it has grown."""
    least = least_zoom(bounds_of(runs_of(folder.ledger.with_files())))
    folder.remove_levels_before(least)
    done, total = 0, sum(len(folder.ledger.due(z)) for z in range(least, FULL_ZOOM))
    for z in range(FULL_ZOOM - 1, least - 1, -1):
        with closing(crew.shrink(folder.ledger.due(z), folder.children)) as results:
            for made in results:
                folder.store(made, {})
                done += len(made.files)
                progress("Making zoom levels", done, total)


def _sum_up(reports: list[Report], stats: MapStats, source: Source) -> None:
    """Add the painters' figures, and give one warning for them all."""
    if not reports:
        if not stats.tiles_kept:
            warn_of_shortfall(stats, source)
        return
    fullest = max((report.stats for report in reports), key=lambda each: each.triangles)
    for field in dataclasses.fields(Stats):
        values = [getattr(report.stats, field.name) for report in reports]
        if isinstance(values[0], list):
            setattr(stats, field.name, sorted(set[str]().union(*values)))
        elif not isinstance(values[0], dict):
            setattr(stats, field.name, getattr(fullest, field.name))
    for report in reports:
        for stage, seconds in report.stats.seconds.items():
            stats.seconds[stage] = stats.seconds.get(stage, 0.0) + seconds
    if not stats.tiles_kept:  # Or a pattern may match in a chunk that was not read.
        warn_of_unmatched(sorted(set.intersection(*(set(report.unmatched) for report in reports))))
    if stats.tiles_drawn or not stats.tiles_kept:
        warn_of_shortfall(stats, source)
