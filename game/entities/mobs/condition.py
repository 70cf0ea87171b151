"""What any living mob's data can do to it, whatever its species."""

import math

from game.entities.fields import Fields

_UPSIDE_DOWN_NAMES = ("Dinnerbone", "Grumm")
_SCALE_IDS = ("scale", "generic.scale")
_SMALLEST_SCALE, _LARGEST_SCALE = 0.0625, 16
_INVISIBILITY_NUMBER = 14
_OPERATIONS = ("add_value", "add_multiplied_base", "add_multiplied_total")


def is_baby(data: Fields) -> bool:
    """Monsters have a flag for it, and animals an age below 0."""
    return data.get("IsBaby", "Small").flag() or data.get("Age").number() < 0


def is_left_handed(data: Fields) -> bool:
    """A mannequin has its own field for it."""
    return data.get("LeftHanded").flag() or data.get("main_hand").text() == "left"


def is_invisible(data: Fields) -> bool:
    """Whether it has the potion's effect, which had a number before 1.20.2."""
    ids = (effect.get("id", "Id") for effect in data.get("active_effects", "ActiveEffects").elements())
    return any(each.path() == "invisibility" or each.number() == _INVISIBILITY_NUMBER for each in ids)


def is_upside_down(data: Fields) -> bool:
    """Whether it has one of the two names that turn a mob over."""
    return data.get("CustomName").styled() in _UPSIDE_DOWN_NAMES


def fall_angle(data: Fields) -> float:
    """How far a dying mob has keeled over, in degrees."""
    return 90 * math.sqrt(min(max(data.get("DeathTime").number() - 1, 0) * 0.08, 1))


def scale_attribute(data: Fields) -> float:
    """The `scale` attribute with its modifiers, within the game's bounds."""
    for attribute in data.get("attributes", "Attributes").elements():
        if attribute.get("id", "Name").text().removeprefix("minecraft:") in _SCALE_IDS:
            modifiers = attribute.get("modifiers").elements()
            added, shares, factors = (
                [each.get("amount").number() for each in modifiers if each.get("operation").text() == name]
                for name in _OPERATIONS
            )
            value = (attribute.get("base", "Base").number(1) + sum(added)) * (1.0 + sum(shares))
            return min(
                _LARGEST_SCALE, max(_SMALLEST_SCALE, value * math.prod(1.0 + each for each in factors))
            )
    return 1.0
