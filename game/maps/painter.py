"""Draws a map's tiles, a patch at a time, from only the chunks that the patch shows."""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.builtin.scenes.scene import Scene
from game.maps.chunks import ChunkCache
from game.maps.heights import NOTHING, cell_side, heights_of, script_of
from game.maps.options import OwnOptions
from game.maps.projection import FULL_ZOOM, TILE_SIDE, Chunks, Projection, Rect, Tile
from game.maps.pyramid import joined, plain, shown
from game.maps.relief import with_relief
from game.maps.roof import RooflessSource
from game.pictures.framing import Shot
from game.pictures.options import Options
from game.pictures.parts import Cut, Part
from game.pictures.png import encode_png
from game.pictures.renderer import Renderer
from game.pictures.stats import Stats
from game.terrain.area import Area
from game.terrain.meshing.mesher import load_mesher_ahead
from game.world.box import ChunkPos
from game.world.world import World

BLOCK_REACH = 3
"""How far to the side a block bears on others by its model, shade or biome. Light is worked out beforehand."""
MOST_PIECE_SAMPLES, MOST_SPAN = 1 << 21, 1024
"""A piece of more samples, or more blocks across, is drawn in halves."""
MOST_SECTIONS = 8000
"""So is one that needs more than this,"""
MOST_CANDIDATES = 2500
"""and one that more chunks than this may reach, before they are read,"""
LEAST_SPAN = 32
"""unless it is only this many blocks across."""


class MapDesign(NamedTuple):
    """All that decides a map's pixels, besides the world and the packs."""

    projection: Projection
    own: OwnOptions
    options: Options
    cut: Cut


class PatchJob(NamedTuple):
    """What is to be drawn of one patch, which is all that a tile of some lower level covers."""

    patch: Tile
    tiles: list[Tile]
    """At full zoom, and then at each level up to the patch's whose tile needs no others than these."""
    chunks: Chunks
    """Those that may reach the patch."""


@dataclass
class Made:
    """Tiles' files. None stands for a tile that shows nothing."""

    files: dict[Tile, bytes | None] = field(default_factory=dict)
    heights: dict[Tile, bytes] = field(default_factory=dict)
    entities_without_model: Counter[str] = field(default_factory=Counter)


class Report(NamedTuple):
    """What a painter has to say of some patches."""

    stats: Stats
    unmatched: list[str]


class PatchPainter:
    """Draws patches of one map. Its memory does not grow with their number."""

    def __init__(self, renderer: Renderer, scene: Scene, design: MapDesign) -> None:
        load_mesher_ahead()
        self._renderer, self._scene, self._projection = renderer, scene, design.projection
        self._close = dataclasses.replace(design.projection, margin=BLOCK_REACH)
        world, own, options = scene.world, design.own, design.options
        has_roof = renderer.packs.bakery.registries(world).dimension_type(world).has_ceiling
        if has_roof and not own["keep_roof"]:
            world = world.copy_from(RooflessSource(world))
        self._part = Part(world, design.cut)
        self._cache = ChunkCache(self._part.world, renderer.packs.renderers.reaches_far)
        self._options: Options = options | {"transparent": True, "background": None}
        if has_roof:
            self._options["lighting"] = options["lighting"] or "even"
        self._background = options["background"]
        self._has_relief = own["view"] == "top" and not (own["no_relief"] or options["sun_shadows"])
        self._cell = cell_side(design.projection.scale) if own["view"] == "isometric" else None

    def paint(self, job: PatchJob) -> Made:
        """The files of a job's tiles."""
        made, whole = Made(), job.patch.rect
        rects = np.array([tile.rect for tile in job.tiles if tile.z == FULL_ZOOM])
        wanted = Rect(*rects[:, :2].min(axis=0).tolist(), *rects[:, 2:].max(axis=0).tolist())
        picture, cell = None, self._cell or TILE_SIDE
        heights = np.full(np.floor_divide(whole.size, cell), NOTHING, np.int16)
        self._cache.forget_absent()
        for piece, positions in self._pieces(whole, wanted, job.chunks):
            x, y = piece.left - whole.left, piece.top - whole.top
            if piece == whole:
                picture = self._draw(piece, wanted, positions, made)
            else:
                picture = picture or Image.new("RGBA", whole.size)
                picture.paste(self._draw(piece, wanted, positions, made), (x, y))
            if self._cell:
                samples = cell * self._options["supersample"]
                seen = heights_of(self._renderer.read_depth(), self._projection.camera(piece), samples)
                heights[y // cell :, x // cell :][: seen.shape[0], : seen.shape[1]] = seen
        self._renderer.drop_level()
        made.files = dict(self._cut_out(picture, job)) if picture else dict.fromkeys(job.tiles)
        for tile, file in made.files.items():
            if file and self._cell and tile.z == FULL_ZOOM:
                x, y, end_x, end_y = np.subtract(tile.rect, whole[:2] * 2) // cell
                made.heights[tile] = script_of(tile.x, tile.y, heights[y:end_y, x:end_x])
        return made

    def report(self) -> Report:
        """Of the patches since the last report."""
        stats = self._renderer.stats
        self._renderer.stats = Stats(stats.backend, stats.device)
        return Report(stats, self._part.unmatched)

    def _pieces(self, rect: Rect, wanted: Rect, chunks: Chunks) -> Iterator[tuple[Rect, frozenset[ChunkPos]]]:
        """Parts of a rectangle that fit in memory, each with the chunks that its wanted pixels need."""
        part = rect.within(wanted)
        chunks = chunks[self._projection.reach(part, chunks)]
        if min(part.size) <= 0 or not len(chunks):
            return
        can_split = max(rect.size) > max(LEAST_SPAN * self._projection.scale, 1)
        if self._is_small(rect) and (len(chunks) <= MOST_CANDIDATES or not can_split):
            needed = chunks[self._are_needed(part, chunks)]
            if self._sections_of(needed) <= MOST_SECTIONS or not can_split:
                yield from [(rect, _listed(needed))] if len(needed) else []
                return
        for half in rect.halves():
            yield from self._pieces(half, wanted, chunks)

    def _is_small(self, rect: Rect) -> bool:
        samples = math.prod(rect.size) * self._options["supersample"] ** 2
        return samples <= MOST_PIECE_SAMPLES and max(rect.size) <= MOST_SPAN * self._projection.scale

    def _sections_of(self, chunks: Chunks) -> float:
        floor = self._part.world.min_y
        return float(len(chunks) * (self._cache.tops(_listed(chunks)).max(initial=floor) - floor + 16) / 16)

    def _are_needed(self, rect: Rect, chunks: Chunks) -> NDArray[np.bool_]:
        """Most chunks that may reach an isometric rectangle do so only with their sky. Reading them tells."""
        area = Area(_listed(chunks))
        # A chunk's light and biomes bear on its neighbours' blocks, however high those stand.
        tops = np.append(self._cache.tops(area.columns), -np.inf)[area.around].max(axis=(1, 2))
        tops = tops[[area.columns[x, z] for x, z in chunks.tolist()]]
        have_blocks, tops = np.isfinite(tops), np.maximum(tops, self._projection.floor)
        have_things = [self._cache.has_things((x, z)) for x, z in chunks.tolist()]
        wide, close = (each.reach(rect, chunks, tops) for each in (self._projection, self._close))
        return np.asarray(have_blocks & np.where(have_things, wide, close))

    def _draw(self, piece: Rect, wanted: Rect, positions: frozenset[ChunkPos], made: Made) -> Image.Image:
        renderer = self._renderer
        renderer.drop_level()  # Before the next chunks are unpacked.
        with renderer.stats.stage("load"):
            world = self._cache.world_of(positions)
        shot = Shot([self._projection.camera(piece)], piece.size, None)
        renderer.stats.entities_without_model = {}
        (picture,) = renderer.shoot(self._scene, world, shot, self._options)
        made.entities_without_model += self._count_undrawn(world, piece.within(wanted))
        return with_relief(picture, world, self._projection, piece) if self._has_relief else picture

    def _count_undrawn(self, world: World, rect: Rect) -> Counter[str]:
        """Many pieces load one chunk, so each counts only the entities that stand within it."""
        undrawn = [
            each for each in world.entities() if each.id in self._renderer.stats.entities_without_model
        ]
        pixels = np.reshape([each.position for each in undrawn], (-1, 3)) @ self._projection.matrix.T
        are_inside = ((pixels >= rect[:2]) & (pixels < rect[2:])).all(axis=1)
        return Counter(each.id for each, is_inside in zip(undrawn, are_inside, strict=True) if is_inside)

    def _cut_out(self, picture: Image.Image, job: PatchJob) -> Iterator[tuple[Tile, bytes | None]]:
        with self._renderer.stats.stage("encode"):
            left, top, _, _ = job.patch.rect
            pictures: dict[Tile, Image.Image | None] = {}
            for tile in job.tiles:
                if tile.z == FULL_ZOOM:
                    x, y, end_x, end_y = tile.rect
                    part = shown(picture.crop((x - left, y - top, end_x - left, end_y - top)))
                    part = part and self._over_background(part)
                else:
                    part = joined(tile, {at: each for at in tile.below() if (each := pictures.pop(at, None))})
                pictures[tile] = part
                yield tile, encode_png(part) if part else None

    def _over_background(self, tile: Image.Image) -> Image.Image:
        if not self._background or tile.mode == "RGB":
            return tile
        color = tuple(round(255 * each) for each in self._background)
        return plain(Image.alpha_composite(Image.new("RGBA", tile.size, color), tile))


def _listed(chunks: Chunks) -> frozenset[ChunkPos]:
    return frozenset((x, z) for x, z in chunks.tolist())
