"""The skins that code paints, by its path under `textures/` without `.png`. The names are those of 26.1."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from game.assets.resources import Pixels
from game.assets.shapes.gear import BOAT, BOAT_WOODS, CHEST_BOAT, CHEST_RAFT, RAFT
from game.assets.shapes.paintings import PAINTING_SIZES
from game.builtin.pack.art.paint import darker
from game.builtin.pack.art.palette import COPPERS, DARK_IRON, DIAMOND_BLUE, DYE_COLORS, GOLD, IRON, WOODS
from game.builtin.pack.skins import furnishings, gear, heraldry, missiles, people

Painter = Callable[[], Pixels]

_SINGLE_SKINS: Mapping[str, Painter] = {
    "armorstand/armorstand": gear.armor_stand,
    "banner/banner_base": furnishings.banner_base,
    "beacon/beacon_beam": furnishings.beacon_beam,
    "bell/bell_body": furnishings.bell,
    "chest/ender": partial(furnishings.chest, "single", 0x2A4044, 0x1C1828, 0x58E0A8),
    "conduit/base": furnishings.conduit,
    "conduit/cage": furnishings.conduit_cage,
    "conduit/closed_eye": partial(furnishings.conduit_eye, is_open=False),
    "conduit/open_eye": partial(furnishings.conduit_eye, is_open=True),
    "conduit/wind": furnishings.conduit_wind,
    "creeper/creeper_armor": gear.creeper_aura,
    "decorated_pot/decorated_pot_base": furnishings.pot_base,
    "decorated_pot/decorated_pot_side": furnishings.pot_side,
    "enchantment/enchanting_table_book": furnishings.book,
    "end_portal/end_portal": furnishings.end_portal,
    "equipment/humanoid/turtle_scute": partial(people.armor, 0x48A050, leggings=False),
    "minecart/minecart": gear.minecart,
    "player/slim/alex": partial(people.player, "player_slim", 0x9C6848, 0x281E1C, 0xD8A838, 0x38889C),
    "player/wide/steve": partial(people.player, "player", 0xE0AC88, 0x7A4426, 0xE4DCC8, 0xC04438),
    "shield/shield_base": gear.shield,
    "shield/shield_base_nopattern": gear.shield,
    "shulker/shulker": partial(furnishings.shulker_box, 0x98709C),
    "zombie/drowned": partial(people.zombie, "drowned", 0x5C9C98, 0x6A5C48, 0x98FFF0),
    "zombie/husk": partial(people.zombie, "zombie", 0xA08C64, 0x6C5844, 0xF0D890),
    "zombie/zombie": partial(people.zombie, "zombie", 0x789C5C, 0x8C4038, 0xE8E070),
}
_ARMORS = {
    "leather": 0xE0E0E0,
    "chainmail": 0xA0A4AC,
    "copper": COPPERS[""],
    "iron": IRON,
    "gold": GOLD,
    "diamond": DIAMOND_BLUE,
    "netherite": 0x54484E,
}
_SHERDS = (
    "angler archer arms_up blade brewer burn danger explorer flow friend guster heart heartbreak howl miner "
    "mourner plenty prize scrape sheaf shelter skull snort"
)


def _families() -> Iterator[tuple[str, Painter]]:
    chests = {"normal": (0xB07C3E, DARK_IRON, GOLD), "trapped": (0xB07C3E, DARK_IRON, 0xD85840)}
    for stage, copper in COPPERS.items():
        ending = f"_{stage}".rstrip("_")
        chests[f"copper{ending}"] = copper, darker(copper, 0.35), IRON
    for name, colors in chests.items():
        for half, ending in (("single", ""), ("left", "_left"), ("right", "_right")):
            yield f"chest/{name}{ending}", partial(furnishings.chest, half, *colors)
    for name, color in DYE_COLORS.items():
        yield f"bed/{name}", partial(furnishings.bed, color)
        yield f"shulker/shulker_{name}", partial(furnishings.shulker_box, color)
    for name, wood in WOODS.items():
        yield f"signs/{name}", partial(furnishings.sign, wood)
        yield f"signs/hanging/{name}", partial(furnishings.hanging_sign, wood)
    for name in BOAT_WOODS:
        plain, with_chest = (RAFT, CHEST_RAFT) if name == "bamboo" else (BOAT, CHEST_BOAT)
        yield f"boat/{name}", partial(gear.boat, plain, WOODS[name])
        yield f"chest_boat/{name}", partial(gear.boat, with_chest, WOODS[name])
    for name, color in _ARMORS.items():
        paint = partial(people.armor, color, mail=name == "chainmail")
        yield f"equipment/humanoid/{name}", partial(paint, leggings=False)
        yield f"equipment/humanoid_leggings/{name}", partial(paint, leggings=True)
    for name, pattern in heraldry.PATTERNS.items():
        yield f"banner/{name}", partial(heraldry.banner_pattern, pattern)
        yield f"shield/{name}", partial(heraldry.shield_pattern, pattern)
    for name in _SHERDS.split():
        yield f"decorated_pot/{name}_pottery_pattern", partial(furnishings.pot_side, name)


TEXTURES: Mapping[str, Painter] = {
    **{
        f"entity/{name}": paint
        for name, paint in (*_SINGLE_SKINS.items(), *missiles.SKINS.items(), *_families())
    },
    **{f"painting/{name}": partial(gear.painting, name) for name in PAINTING_SIZES},
    "painting/back": gear.painting_back,
}
