"""`game.export`, which needs no GPU."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import Self, Unpack

import numpy as np

import pearl
from game.builds.export.blocks import add_blocks
from game.builds.export.glb import Glb
from game.builds.export.light import baked_lights
from game.builds.options import EXPORT_OPTIONS
from game.builds.subject import Subject, open_subject
from game.camera import ISOMETRIC_PITCH, Camera
from game.entities.registry import EntityRenderers
from game.errors import InputError
from game.files import check_outputs, expanded, write_file
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.pictures.framing import ISOMETRIC_YAW
from game.pictures.options import PackPath, RenderOptions, parse_settings
from game.pictures.outline import Points, corners
from game.pictures.sources import Source
from game.pictures.staging import frame_for
from game.pictures.stats import Stats
from game.pictures.tally import note_missing, warn_of_shortfall
from game.progress import Progress, no_progress
from game.terrain.meshing.mesher import load_mesher_ahead
from game.world.box import BlockPos
from game.world.world import World


def export(
    source: Source,
    output: str | os.PathLike[str],
    *,
    baked_light: bool = False,
    progress: Progress = no_progress,
    **options: Unpack[RenderOptions],
) -> Stats:
    """Write a source as a .glb file: y up, one unit a block, with its lowest corner at the origin.

    With `baked_light` it has Pearl's light and shade, and needs no lamp. The options are those of `pearl export`.
    """
    pack, renderers = options.pop("pack", None), options.pop("renderers", None)
    with Exporter(pack=pack, renderers=renderers) as exporter:
        return exporter.export(source, output, baked_light=baked_light, progress=progress, **options)


class Exporter:
    """Keeps the packs and their baked models between exports. Use it from one thread."""

    def __init__(
        self, *, pack: PackPath | Iterable[PackPath] | None = None, renderers: EntityRenderers | None = None
    ) -> None:
        self._paths = parse_settings({"pack": pack})["pack"]
        with ExitStack() as opened:
            # Entities' vertices are written as for a frame, so they need a device, but it draws nothing.
            device = opened.enter_context(pearl.create_device("null", fallback=False))
            self._packs = opened.enter_context(closing(LoadedPacks(device, self._paths, renderers=renderers)))
            self._packs.textures.keep_pixels()
            self._opened = opened.pop_all()

    def export(
        self,
        source: Source,
        output: str | os.PathLike[str],
        *,
        baked_light: bool = False,
        progress: Progress = no_progress,
        **options: Unpack[RenderOptions],
    ) -> Stats:
        """As `game.export`, less the options that made this exporter."""
        path = expanded(output)
        if path.suffix.lower() != ".glb" and not path.is_char_device():
            raise InputError(f"{path}: the name must end in .glb")
        check_outputs([path], self._paths if isinstance(source, World) else [source, *self._paths])
        load_mesher_ahead()
        subject = open_subject(source, options, EXPORT_OPTIONS - {"pack", "renderers"})
        glb, stats = Glb(unlit=baked_light), Stats("null", "none")
        origin = self._add(glb, subject, stats, baked_light, progress)
        subject.part.warn_of_unmatched()
        if not glb.triangles:
            raise InputError(
                f"{'The world' if isinstance(source, World) else source}: it has nothing to export"
            )
        write_file(path, glb.finish(origin=origin))
        stats.triangles = glb.triangles
        warn_of_shortfall(stats, source)
        return stats

    def close(self) -> None:
        """Let go of the packs."""
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _add(
        self, glb: Glb, subject: Subject, stats: Stats, baked_light: bool, progress: Progress
    ) -> BlockPos:
        """Gives the place in the world of the model's origin."""
        world, packs = subject.part.world, self._packs
        if baked_light:
            world.load(progress=progress)
        box = world.read_whole(progress).block_bounds()
        places = [*(each.position for each in world.entities()), *((box.low, box.high) if box else ())]
        low, high = np.min(places or [(0, 0, 0)], axis=0), np.max(places or [(0, 0, 0)], axis=0)
        x, y, z = box.low if box else np.floor(low).astype(int).tolist()
        frame = _frame(subject, corners(low - 1, high + 1))
        lights = baked_lights(world, packs.bakery, frame) if baked_light else None
        models = add_blocks(glb, world, packs.bakery, (x, y, z), lights, progress)
        if world.entities() or any(chunk.block_entities for chunk in world.read_chunks()):
            from game.builds.export.entities import add_entities

            world.load(progress=progress)  # Entities are read only from chunks that are lit.
            add_entities(glb, world, packs, frame, (x, y, z), lights, stats)
        note_missing(stats, models, packs.textures.take_missing())
        return x, y, z


def _frame(subject: Subject, points: Points) -> Frame:
    """What turns toward a camera, such as a name, faces that of a framed picture."""
    camera = Camera((0, 0, 0), ISOMETRIC_YAW, ISOMETRIC_PITCH, ortho_height=1).framing(points)
    return frame_for(subject.scene, subject.options, camera, None, framed=True)
