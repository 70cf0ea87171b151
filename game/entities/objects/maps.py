"""A map's picture, as it shows in an item frame."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.assets.resources import Pixels, resource_in
from game.entities.assets import EntityAssets
from game.entities.collector import WHITE, SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.geometry.arrays import halves, rgba
from game.entities.items import ItemStack
from game.rendertypes import render_types
from game.rendertypes.render_type import RenderType
from game.world.formats.map_items import MAP_SIDE
from game.world.settings import Marker, SavedMap
from pearl.toolkit import Pose, PoseStack, VertexConsumer

_BASE_COLORS = """
    7FB238 F7E9A3 C7C7C7 FF0000 A0A0FF A7A7A7 007C00 FFFFFF A4A8B8 976D4D 707070 4040FF 8F7748 FFFCF5 D87F33 B24CD8
    6699D8 E5E533 7FCC19 F27FA5 4C4C4C 999999 4C7F99 7F3FB2 334CB2 664C33 667F33 993333 191919 FAEE4D 5CDBD5 4A80FF
    00D93A 815631 700200 D1B1A1 9F5224 95576C 706C8A BA8524 677535 A04D4E 392923 876B62 575C5C 7A4958 4C3E5C 4C3223
    4C522A 8E3C2E 251610 BD3031 943F61 5C191D 167E86 3A8E8C 562C3E 14B485 646464 D8AF93 7FA796
"""
"""From 1. A colour's number is four times its base, plus its shade. Base 0 is unexplored, and clear."""
_SHADES = (180, 220, 255, 135)
_MARKER_SIDE, _MOST_MARKERS = 8, 256
_OLD_TARGETS = {5: "target_point", 8: "mansion", 9: "monument", 26: "red_x"}
_TARGET_SPRITES = {
    "mansion": "woodland_mansion",
    "monument": "ocean_monument",
    **{f"village_{kind}": f"{kind}_village" for kind in ("desert", "plains", "savanna", "snowy", "taiga")},
}
_UVS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], np.float32)
_CORNERS = np.column_stack([0.5 - _UVS, np.full(4, -1 / MAP_SIDE)])
"""A little in front of the frame, as seen from -z."""


def map_pixels(colors: bytes) -> Pixels:
    """The picture that a map's colour numbers make."""
    bases = np.frombuffer(bytes.fromhex(_BASE_COLORS), np.uint8).reshape(-1, 1, 3)
    shaded = (bases * np.array(_SHADES)[:, np.newaxis] // 255).reshape(-1, 3)
    palette = np.zeros((256, 4), np.uint8)
    palette[len(_SHADES) :][: len(shaded)] = np.pad(shaded, ((0, 0), (0, 1)), constant_values=255)
    return palette[np.frombuffer(colors, np.uint8).reshape(MAP_SIDE, MAP_SIDE)]


class MapPicture(NamedTuple):
    """A square of one block about the origin."""

    render_type: RenderType

    @staticmethod
    def of(stack: ItemStack, resources: EntityAssets) -> MapPicture | None:
        """None unless the stack is a map, and the world has it."""
        map_id = stack.component("map_id")
        read = resources.world.settings.read_map if resources.world else None
        if not (map_id and read and (saved := resources.kept(_reader)(read, map_id.integer()))):
            return None
        pixels = map_pixels(saved.colors)
        for marker in (*saved.markers, *_targets(stack.component("map_decorations")))[:_MOST_MARKERS]:
            _stamp(pixels, marker, saved, resources)
        return MapPicture(render_types.text_page(render_types.TEXT, resources.picture(pixels)))

    def submit(self, pose_stack: PoseStack, collector: SubmitNodeCollector, light: int) -> None:
        """Draw it unshaded, as text is."""
        collector.submit_custom_geometry(pose_stack, self.render_type, partial(_write, light))


def _reader(_: EntityAssets) -> Callable[..., SavedMap | None]:
    """Reads each map once, however many frames hold it."""
    return cache(lambda read, map_id: read(map_id))


def _targets(stored: Fields) -> Iterator[Marker]:
    """What an explorer's map leads to. Before 1.20.5 they were a list, and their kinds were numbers."""
    for each in map(Fields, stored.value.values()) if isinstance(stored.value, dict) else stored.elements():
        kind = each.get("type").path(_OLD_TARGETS.get(each.get("type").integer(), "target_x"))
        x, z = each.get("x").number(), each.get("z").number()
        yield Marker(_TARGET_SPRITES.get(kind, kind), x, z, each.get("rotation", "rot").number(180))


def _stamp(pixels: Pixels, marker: Marker, saved: SavedMap, resources: EntityAssets) -> None:
    """Puts a marker on the picture, if its place is on the map."""
    x, y = (
        (at - middle) / saved.blocks_a_pixel
        for at, middle in zip((marker.x, marker.z), saved.centre, strict=True)
    )
    if max(abs(x), abs(y)) >= MAP_SIDE / 2:
        return
    name = resources.find_skin(f"map/decorations/{marker.kind}") or "map/decorations/target_x"
    if (icon := resources.bakery.packs.image(resource_in("textures", name, ".png"))) is None:
        return
    turned = (
        Image.fromarray(icon).resize((_MARKER_SIDE,) * 2, Image.Resampling.NEAREST).rotate(180 - marker.yaw)
    )
    picture = Image.fromarray(pixels).copy()
    left, top = (math.floor(each) + (MAP_SIDE - _MARKER_SIDE) // 2 for each in (x, y))
    picture.paste(turned, (left, top), turned)
    pixels[:] = np.asarray(picture)


def _write(light: int, pose: Pose, consumer: VertexConsumer) -> None:
    consumer.add_vertices(
        Position=pose.transform_positions(_CORNERS), UV0=_UVS, Color=rgba(WHITE), UV2=halves(light)
    )
