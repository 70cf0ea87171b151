"""The skin that a head's or a mannequin's profile names. It is looked for in the packs, and never online."""

import base64
import hashlib
import json
import re
from functools import reduce
from operator import xor
from typing import NamedTuple

from game.entities.assets import EntityAssets
from game.entities.fields import Fields

_DEFAULT_NAMES = ("alex", "ari", "efe", "kai", "makena", "noor", "steve", "sunny", "zuri")
_DEFAULTS = tuple(f"entity/player/{build}/{name}" for build in ("slim", "wide") for name in _DEFAULT_NAMES)
"""In the order in which a UUID chooses among them."""
_STEVE, _ALEX = "entity/player/wide/steve", "entity/player/slim/alex"
_NAME = re.compile(r"\w{1,80}", re.ASCII)
_UUID = re.compile("[0-9a-f]{32}")
_WORD = 0xFFFFFFFF
_LONGEST_PROPERTY = 32767


class PlayerSkin(NamedTuple):
    """A texture, and whether it is laid out for thin arms."""

    texture: str
    is_slim: bool


def player_skin(profile: Fields, resources: EntityAssets) -> PlayerSkin:
    """For a `profile`, the `SkullOwner` of before 1.20.5, or a bare name."""
    online, uuid = _online_skin(profile), _uuid(profile)
    model = profile.get("model").text() or online.at("metadata.model").text()
    if own := profile.get("texture").identifier():
        return PlayerSkin(own, model == "slim")
    digest = online.get("url").text().rpartition("/")[2]
    # The game's cache has gone by the address's last part, and then by the hash of that as Java holds text.
    cached = digest and hashlib.sha1(digest.encode("utf-16-le", "replace"), usedforsecurity=False).hexdigest()
    name = profile.get("name", "Name").text() or profile.text()
    keys = [each.lower() for each in (digest, cached, uuid, name) if _NAME.fullmatch(each)]
    if found := resources.find_skin(*(f"pearl:skin/{key}" for key in keys)):
        return PlayerSkin(found, model == "slim")
    if digest or name:
        resources.warn(
            "Some players' skins are in no pack, and are drawn as default ones. "
            "Give a folder of skins with --pack, or --pack installed for those that the game has shown."
        )
    default = _ALEX if model == "slim" else _STEVE
    if uuid and not profile.get("model") and resources.find_skin(chosen := _default_for(uuid)):
        default = chosen
    return PlayerSkin(default, "/slim/" in default)


def _online_skin(profile: Fields) -> Fields:
    """What the signed property `textures` says of the skin."""
    stored = profile.get("properties", "Properties")
    named = [each for each in stored.elements() if each.get("name").text() == "textures"]
    for each in named or stored.get("textures").elements():
        value = (each.get("value", "Value") or each).value
        if isinstance(value, str) and len(value) <= _LONGEST_PROPERTY:
            try:  # Sites that list heads leave off the padding, and the game does not mind.
                return Fields(json.loads(base64.b64decode(f"{value}=="))).at("textures.SKIN")
            except (ValueError, RecursionError):
                continue
    return Fields(None)


def _uuid(profile: Fields) -> str:
    """In 32 digits, from four integers or from the text of before 1.16. Empty where there is none."""
    stored = profile.get("id", "Id")
    digits = "".join(f"{each.integer() & _WORD:08x}" for each in stored.elements()[:5])
    digits = digits or stored.text().replace("-", "").lower()
    return digits if _UUID.fullmatch(digits) else ""


def _default_for(uuid: str) -> str:
    """By Java's hash of a UUID: its four words together, with a sign."""
    folded = reduce(xor, (int(uuid[start : start + 8], 16) for start in range(0, len(uuid), 8)))
    return _DEFAULTS[int.from_bytes(folded.to_bytes(4), signed=True) % len(_DEFAULTS)]
