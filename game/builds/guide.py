"""A build guide: a picture of each layer, and a page that steps through them."""

import html
import os
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from string import Template
from typing import NamedTuple, Unpack

import numpy as np
from PIL import Image

from game.builds.materials import Materials, count_states
from game.builds.options import LAYERS_OPTIONS
from game.builds.sheets import Sheet
from game.builds.subject import Subject, open_subject
from game.builds.uprights import Uprights
from game.errors import InputError
from game.files import check_apart, expanded, write_file
from game.pictures.framing import Shot
from game.pictures.options import RenderOptions, split_options
from game.pictures.png import encode_png
from game.pictures.renderer import Renderer
from game.pictures.sources import Source
from game.pictures.tally import warn_of_shortfall
from game.progress import Progress, no_progress
from game.world.box import Box
from game.world.state_table import MAX_STATES
from game.world.world import World

_PAGE = "index.html"
_OUR_PAGE = b'<meta name="generator" content="Pearl build guide">'
_PICTURE = re.compile(r"layer-\d+\.png")


class GuideLayer(NamedTuple):
    """One step of a guide: its height, its picture's file, and the items that it takes."""

    y: int
    picture: Path
    materials: Materials


def layers(
    source: Source,
    output: str | os.PathLike[str],
    *,
    progress: Progress = no_progress,
    **options: Unpack[RenderOptions],
) -> list[GuideLayer]:
    """Write a build guide into the folder `output`, from the lowest layer with a block to the highest.

    The options are those of `pearl layers`. The view is from above, unless `isometric`.
    """
    folder = expanded(output)
    named = [] if isinstance(source, World) else [source]
    settings, rest = split_options(options)
    old_pictures = _pictures_to_replace(folder)
    check_apart([folder / _PAGE, *old_pictures], [*named, *settings["pack"]], beside=False)
    subject = open_subject(source, settings | rest, LAYERS_OPTIONS)
    subject.options.update({"isometric": bool(options.get("isometric")), "transparent": True})
    subject.options["lighting"] = subject.options["lighting"] or "even"
    box = subject.part.world.read_whole(progress).block_bounds()
    subject.part.warn_of_unmatched()
    if box is None:
        raise InputError(f"{source if named else 'The world'}: it has no blocks to make a guide of")
    sheet = Sheet(box, subject.options)
    title = Path(named[0]).absolute().name if named else "Build guide"
    steps, below = list[GuideLayer](), None
    with Renderer(**subject.settings) as renderer:
        folder.mkdir(parents=True, exist_ok=True)
        write_file(
            folder / _PAGE, _page(title, [])
        )  # So that a second try knows the pictures of one cut short.
        for y, picture, needed in _draw_layers(renderer, subject, box, sheet):
            steps.append(GuideLayer(y, folder / f"layer-{len(steps) + 1:04}.png", needed))
            write_file(steps[-1].picture, encode_png(sheet.compose(picture, below)))
            progress("Drawing layers", len(steps), box.size[1])
            below = picture
    write_file(folder / _PAGE, _page(title, steps))
    for stale in old_pictures.difference(step.picture for step in steps):
        stale.unlink()
    warn_of_shortfall(renderer.stats, source)
    return steps


def _pictures_to_replace(folder: Path) -> set[Path]:
    """Those of an earlier guide. Another program's page or pictures are never replaced."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Give a folder for the guide.")
    page, pictures = folder / _PAGE, {file for file in folder.glob("*") if _PICTURE.fullmatch(file.name)}
    if not page.exists() and pictures:
        raise InputError(f"{folder}: it has a {min(pictures).name} of no build guide. Give another folder.")
    if page.exists() and not (page.is_file() and _OUR_PAGE in page.read_bytes()):
        raise InputError(f"{folder}: it has an {_PAGE} that is not a build guide. Give another folder.")
    return pictures


def _draw_layers(
    renderer: Renderer, subject: Subject, box: Box, sheet: Sheet
) -> Iterator[tuple[int, Image.Image | None, Materials]]:
    (west, bottom, north), (east, top, south) = box.low, box.high
    world = subject.part.world
    uprights = Uprights(world.states, renderer.packs.bakery, sheet.mark_side)
    for y in range(bottom, top + 1):
        # What hangs on an outer wall or under the floor, or stands on the roof, lies just outside the blocks.
        layer = world.cropped((west - 1, y - (y == bottom), north - 1), (east + 1, y + (y == top), south + 1))
        chunks = list(layer.read_whole().read_chunks())
        counts = sum(
            (count_states(chunk.blocks[y - chunk.min_y]) for chunk in chunks), np.zeros(MAX_STATES, np.int64)
        )
        entities = [] if subject.options["no_entities"] else layer.entities()
        shot = Shot([sheet.camera(y)], sheet.size, None)
        picture = None
        if counts[1:].any() or entities:
            (picture,) = renderer.shoot(subject.scene, layer, shot, subject.options)
            if not subject.options["isometric"]:
                sheet.mark(picture, uprights.in_layer(chunks, y))
        yield y, picture, Materials.of(layer.states, counts, entities)


def _page(title: str, steps: list[GuideLayer]) -> bytes:
    sections = (
        f'<section data-y="{step.y}"><figure><img loading="lazy" src="{step.picture.name}" '
        f'alt="Layer {number}"></figure><aside><h2>Layer {number} of {len(steps)} <small>y = {step.y}</small></h2>'
        f"{_table(step.materials)}</aside></section>"
        for number, step in enumerate(steps, start=1)
    )
    template = Template(resources.files(__package__).joinpath("guide.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=html.escape(title),
        count=len(steps),
        sections="\n".join(sections),
        whole=_table(Materials.together(step.materials for step in steps)),
    ).encode(errors="replace")


def _table(needed: Materials) -> str:
    rows = (
        f"<tr><td>{html.escape(row.item.removeprefix('minecraft:'))}<td>{row.total:,}<td>{row.packed}"
        for row in needed.rows()
    )
    return f"<table>{''.join(rows)}</table>" if needed.items else "<p>Nothing to place.</p>"
