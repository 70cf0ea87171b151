"""Fills in a picture's figures from the level that drew it."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable
from os import PathLike
from typing import TYPE_CHECKING

from game.assets.quads import BakedModel
from game.pictures.stats import Stats

if TYPE_CHECKING:
    from game.level.level_renderer import LevelRenderer

log = logging.getLogger(__name__)


def count_frame(stats: Stats, level: "LevelRenderer", draw_calls: int) -> None:
    """Take the counts of a level's last frame, unless an earlier one had more in it."""
    terrain = level.terrain.stats
    if (terrain.triangles, draw_calls) >= (stats.triangles, stats.draw_calls):
        stats.sections_total, stats.sections_drawn = terrain.sections_total, terrain.sections_drawn
        stats.triangles, stats.draw_calls = terrain.triangles, draw_calls


def note_shortfall(stats: Stats, level: "LevelRenderer") -> None:
    """Add what a level could not draw."""
    note_missing(stats, level.resident.models(), level.resources.textures.take_missing())
    items, glyphs = level.entities.take_missing()
    stats.missing_items = sorted({*stats.missing_items, *items})
    stats.missing_glyphs = sorted({*stats.missing_glyphs, *glyphs})
    stats.entities_without_model = dict(
        Counter(level.entities.without_model) + Counter(stats.entities_without_model)
    )


def note_missing(stats: Stats, models: Collection[tuple[str, BakedModel]], textures: Iterable[str]) -> None:
    """Add the blocks and the textures that something stands in for."""
    stats.missing_models = sorted({*stats.missing_models, *(name for name, model in models if model.missing)})
    lacking = (model.missing_textures for _, model in models)
    stats.missing_textures = sorted({*stats.missing_textures, *textures}.union(*lacking))


def warn_of_shortfall(stats: Stats, source: object) -> None:
    """Sum up, in one warning, what was not drawn."""
    entities = stats.entities_without_model
    parts = [] if stats.sections_total or stats.triangles else ["No blocks are in range."]
    if stats.missing_models:
        parts.append(f"No pack has a model for {_some(stats.missing_models)}.")
    if stats.missing_items:
        parts.append(f"No pack has a model for these items: {_some(stats.missing_items)}.")
    if glyphs := stats.missing_glyphs:
        named = [
            f"{each} (U+{ord(each):04X})" if each.isprintable() else f"U+{ord(each):04X}" for each in glyphs
        ]
        parts.append(f"No font has {_some(named)}. The game's own fonts come with --pack installed.")
    if entities:
        counted = [f"{count} {id}" for id, count in sorted(entities.items(), key=lambda row: -row[1])]
        parts.append(
            f"Entities without a model are left out, {sum(entities.values())} in all: {_some(counted)}."
        )
    if parts:
        log.warning("%s%s", f"{source}: " if isinstance(source, str | PathLike) else "", " ".join(parts))


def _some(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more kinds" if len(names) > most else "")
