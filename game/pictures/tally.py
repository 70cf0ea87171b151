"""Fills in a picture's figures from the level that drew it."""

import logging
from os import PathLike

from game.level.level_renderer import LevelRenderer
from game.pictures.stats import Stats

log = logging.getLogger(__name__)


def count_frame(stats: Stats, level: LevelRenderer, draw_calls: int) -> None:
    """Take the counts of a level's last frame, unless an earlier one had more in it."""
    terrain = level.terrain.stats
    if (terrain.triangles, draw_calls) >= (stats.triangles, stats.draw_calls):
        stats.sections_total, stats.sections_drawn = terrain.sections_total, terrain.sections_drawn
        stats.triangles, stats.draw_calls = terrain.triangles, draw_calls


def report_shortfall(stats: Stats, level: LevelRenderer, source: object) -> None:
    """Note what a level could not draw, and sum it up in one warning."""
    stats.missing_models = level.resident.missing_models()
    lacking = (model.missing_textures for _, model in level.resident.models())
    stats.missing_textures = sorted(level.resources.textures.take_missing().union(*lacking))
    stats.entities_without_model = entities = dict(level.entities.without_model)
    parts = [] if stats.sections_total else ["No blocks are in range."]
    if stats.missing_models:
        parts.append(f"No pack has a model for {_some(stats.missing_models)}.")
    if entities:
        counted = [f"{count} {id}" for id, count in sorted(entities.items(), key=lambda row: -row[1])]
        parts.append(
            f"Entities without a model are left out, {sum(entities.values())} in all: {_some(counted)}."
        )
    if parts:
        log.warning("%s%s", f"{source}: " if isinstance(source, str | PathLike) else "", " ".join(parts))


def _some(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more kinds" if len(names) > most else "")
