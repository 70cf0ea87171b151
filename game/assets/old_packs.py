"""Packs from before 1.13, when nearly every block and texture had another name."""

from __future__ import annotations

import re
from collections.abc import Iterable

from game.world.packs import PackFiles

_GAME = "assets/minecraft/"
_HIDDEN = f"{_GAME}blockstates/", f"{_GAME}models/", f"{_GAME}textures/block/water_"
"""Old models are for blocks that have since changed, and old water is blue before the biome tints it."""
_TEXTURE = re.compile(r"assets/minecraft/textures/(block|item)/(\w+)(\.png.*)")
_COMMON_TEXTURES = (
    ("block", "stone"),
    ("block", "dirt"),
    ("block", "cobblestone"),
    ("item", "diamond_sword"),
)
"""Any pack that redraws the game has one of these, and their own names never changed."""

_OLD_NAMES = r"""
    anvil=anvil_base  anvil_top=anvil_top_damaged_0  chipped_anvil_top=anvil_top_damaged_1
    damaged_anvil_top=anvil_top_damaged_2  bricks=brick  mossy_cobblestone=cobblestone_mossy  dead_bush=deadbush
    (comparator|repeater|furnace_front|redstone_lamp)=\1_off  (torch|redstone_torch)=\1_on  cobweb=web
    (dispenser|dropper)_front=\1_front_horizontal  podzol_(.+)=dirt_podzol_\1  end_stone_bricks=end_bricks
    end_portal_frame_(.+)=endframe_\1  farmland=farmland_dry  farmland_moist=farmland_wet  fire_(\d)=fire_layer_\1
    grass_block_snow=grass_side_snowed  grass_block_(.+)=grass_\1  short_grass=tallgrass  packed_ice=ice_packed
    item_frame=itemframe_background  spawner=mob_spawner  note_block=noteblock  nether_portal=portal
    ((?:red_)?nether_brick)s=\1  observer_back_on=observer_back_lit  piston_top=piston_top_normal
    prismarine=prismarine_rough  dark_prismarine=prismarine_dark  carved_pumpkin=pumpkin_face_off
    jack_o_lantern=pumpkin_face_on  nether_quartz_ore=quartz_ore  sugar_cane=reeds  slime_block=slime
    wet_sponge=sponge_wet  oak_trapdoor=trapdoor  tripwire=trip_wire  lily_pad=waterlily

    (allium|blue_orchid|dandelion|oxeye_daisy)=flower_\1  azure_bluet=flower_houstonia  poppy=flower_rose
    (.+)_tulip=flower_tulip_\1  (?:large_|tall_)(.+)=double_plant_\1  peony_(.+)=double_plant_paeonia_\1
    rose_bush_(.+)=double_plant_rose_\1  lilac_(.+)=double_plant_syringa_\1  (sunflower_.+)=double_plant_\1
    (.+)_stage(\d)=\1_stage_\2  mushroom_stem=mushroom_block_skin_stem  (.+)_mushroom=mushroom_\1
    (.+)_mushroom_block=mushroom_block_skin_\1  attached_(.+)=\1_connected  (.+_stem)=\1_disconnected

    dark_oak_sapling=sapling_roofed_oak  dark_oak_(planks|leaves|log)(_top)?=\1_big_oak\2
    (.+)_(planks|leaves|log|sapling)(_top)?=\2_\1\3  oak_door_top=door_wood_upper  oak_door_bottom=door_wood_lower
    (.+)_door_top=door_\1_upper  (.+)_door_bottom=door_\1_lower

    (.+)_wool=wool_colored_\1  (.+)_(concrete|concrete_powder|glazed_terracotta)=\2_\1  terracotta=hardened_clay
    (.+)_terracotta=hardened_clay_stained_\1  (.+)_stained_(glass.*)=\2_\1

    (granite|diorite|andesite)=stone_\1  polished_(.+)=stone_\1_smooth  stone_bricks=stonebrick
    chiseled_stone_bricks=stonebrick_carved  (mossy|cracked)_stone_bricks=stonebrick_\1
    ((?:red_)?sandstone)=\1_normal  cut_(.+)=\1_smooth  chiseled_(.*sandstone)=\1_carved
    chiseled_quartz_block(_top)?=quartz_block_chiseled\1  quartz_pillar(_top)?=quartz_block_lines\1
    rail=rail_normal  rail_corner=rail_normal_turned  powered_rail=rail_golden  powered_rail_on=rail_golden_powered
    (.+)_rail=rail_\1  (.+)_rail_on=rail_\1_powered

    golden_(apple|carrot)=\1_golden  golden_(.+)=gold_\1  wooden_(.+)=wood_\1  bow=bow_standby  book=book_normal
    (beef|chicken|mutton|porkchop|rabbit)=\1_raw  cooked_(.+)=\1_cooked  bucket=bucket_empty  (.+)_bucket=bucket_\1
    redstone=redstone_dust  melon_slice=melon  slime_ball=slimeball  baked_potato=potato_baked
"""
"""A pattern of today's names, and the old name. The first match counts, and other names never changed."""


def with_todays_names(files: PackFiles) -> PackFiles:
    """The files themselves or, for a pack from before 1.13, its textures under today's names."""

    def has_any(plural: str) -> bool:
        return any(files.has(f"{_GAME}textures/{kind}{plural}/{name}.png") for kind, name in _COMMON_TEXTURES)

    return _OldFiles(files) if has_any("s") and not has_any("") else files


class _OldFiles:
    def __init__(self, files: PackFiles) -> None:
        self.name = files.name
        self._files = files

    def has(self, path: str) -> bool:
        return not path.startswith(_HIDDEN) and self._files.has(_old_path(path))

    def read(self, path: str) -> bytes:
        return self._files.read(_old_path(path))

    def paths(self) -> Iterable[str]:
        return filter(self.has, self._files.paths())

    def close(self) -> None:
        self._files.close()


def _old_path(path: str) -> str:
    texture = _TEXTURE.fullmatch(path)
    if texture is None:
        return path
    folder, name, suffix = texture.groups()
    rules = (rule.split("=") for rule in _OLD_NAMES.split())
    name = next((match.expand(old) for new, old in rules if (match := re.fullmatch(new, name))), name)
    return f"{_GAME}textures/{folder}s/{name.replace('light_gray', 'silver')}{suffix}"
