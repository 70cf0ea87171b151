"""Answers what item definitions ask of a stack: its properties, and the colours of its tints.

Nobody is using the item, and pictures do not depend on the date. So a bow is slack, a clock says noon, and
any property that is not named here is false, zero or no case.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.assets.dyes import opaque
from game.assets.item_colors import EFFECT_COLORS, blend, potion_effects
from game.assets.resources import Json
from game.assets.tints import WHITE
from game.entities.assets import EntityAssets
from game.entities.fields import Fields
from game.entities.item_components import DURABILITIES
from game.world.block_state import namespaced
from game.world.dimensions import OVERWORLD
from game.world.formats.text import read_text

_OLD_TRIM_TYPES = {
    material: number / 10
    for number, material in enumerate(
        (
            "quartz",
            "iron",
            "netherite",
            "redstone",
            "copper",
            "gold",
            "emerald",
            "diamond",
            "lapis",
            "amethyst",
        ),
        1,
    )
}
_TEXTS = ("custom_name", "item_name")
_MOST_LIGHT = 15


class StackProperties(NamedTuple):
    """The `StackFacts` of one stack in one display context."""

    item: str
    size: int
    components: Fields
    context: str
    resources: EntityAssets

    @property
    def is_in_hand(self) -> bool:
        return self.context.endswith("hand")

    def holds(self, node: Json) -> bool:
        asked = Fields(node)
        match asked.get("property").path():
            case "custom_model_data":
                return self._custom("flags", asked).flag()
            case "damaged":
                return self.predicate("damaged") > 0
            case "broken":
                return self.predicate("broken") > 0
            case "has_component":
                return bool(self._component(asked.get("component")))
            case "component":
                return self._passes(asked.get("predicate"), asked.get("value"))
        return False

    def is_case(self, node: Json, when: object) -> bool:
        asked, own = Fields(node), self.components
        match asked.get("property").path():
            case "display_context":
                return when == self.context
            case "custom_model_data":
                return when == self._custom("strings", asked).value
            case "main_hand":
                return when == "right"
            case "charge_type":
                return when == self._charge()
            case "trim_material":
                return _same(Fields(when), own.at("trim.material"))
            case "block_state":
                return when == own.get("block_state").get(asked.get("block_state_property").text()).value
            case "context_dimension":
                world = self.resources.world
                return _same(Fields(when), Fields(world.dimension if world else OVERWORLD))
            case "component" if asked.get("component").path() in _TEXTS:
                name = self._component(asked.get("component"))
                return bool(name) and read_text(name.value, None) == read_text(when)
            case "component":
                return _same(Fields(when), self._component(asked.get("component")))
        return False

    def amount(self, node: Json) -> float:
        asked = Fields(node)
        scaled = asked.get("normalize").flag(default=True)
        match asked.get("property").path():
            case "custom_model_data":
                return self._custom("floats", asked).number()
            case "damage":
                return _part(self.components.get("damage").number(), self._durability(), scaled=scaled)
            case "count":
                most = self.components.get("max_stack_size").number(1 if self._durability() else 64)
                return _part(self.size, most, scaled=scaled)
            case "bundle/fullness":
                return self.predicate("filled")
        return 0

    def predicate(self, name: str) -> float:
        own = self.components
        damage, wears = own.get("damage").number(), self._durability() > 0 and not own.get("unbreakable")
        match name:
            case "custom_model_data" | "damage":
                return self.amount({"property": name})
            case "damaged":
                return wears and damage > 0
            case "broken":
                return wears and damage >= self._durability() - 1
            case "charged":
                return self._charge() != "none"
            case "firework":
                return self._charge() == "rocket"
            case "trim_type":
                return _OLD_TRIM_TYPES.get(own.at("trim.material").path(), 0)
            case "filled":
                return (
                    sum(
                        each.get("count", "Count").number(1) for each in own.get("bundle_contents").elements()
                    )
                    / 64
                )
            case "level":
                level = own.at("block_state.level").text()
                return (int(level) if level.isdecimal() else _MOST_LIGHT) / 16
        return 0

    def tint(self, source: Json) -> int:
        """The 0xAARRGGBB colour that one of a model's `tints` gives."""
        asked, own = Fields(source), self.components
        color = _color(asked.get("value", "default"), WHITE)
        match asked.get("type").path():
            case "dye":
                color = _color(own.get("dyed_color"), color)
            case "map_color":
                color = _color(own.get("map_color"), color)
            case "custom_model_data":
                color = _color(self._custom("colors", asked), color)
            case "firework":
                color = blend(
                    ((each.integer(), 1) for each in own.at("firework_explosion.colors").elements()), color
                )
            case "potion":
                color = potion_color(own.get("potion_contents"), color)
            case "grass":
                color = self.resources.registries.grass_color(
                    asked.get("temperature").number(0.5), asked.get("downfall").number(1)
                )
        return opaque(color)

    def _component(self, name: Fields) -> Fields:
        return self.components.get(name.text().removeprefix("minecraft:"))

    def _custom(self, kind: str, asked: Fields) -> Fields:
        values, index = (
            self.components.get("custom_model_data").get(kind).elements(),
            asked.get("index").integer(),
        )
        return values[index] if 0 <= index < len(values) else Fields(None)

    def _durability(self) -> float:
        return self.components.get("max_damage").number(
            DURABILITIES.get(self.item.removeprefix("minecraft:"), 0)
        )

    def _charge(self) -> str:
        loaded = [each.get("id").path() for each in self.components.get("charged_projectiles").elements()]
        return "rocket" if "firework_rocket" in loaded else "arrow" if loaded else "none"

    def _passes(self, kind: Fields, test: Fields) -> bool:
        """A component predicate. Those that are not named here ask for a part of the component."""
        own = self._component(kind)
        match kind.path():
            case "enchantments" | "stored_enchantments":
                levels = own.get("levels") or own
                return all(_has_enchantment(levels, each) for each in test.elements())
            case "damage":
                left = self._durability() - own.number()
                return _within(own.number(), test.get("damage")) and _within(left, test.get("durability"))
            case "potion_contents":
                return _among(own.get("potion"), test)
            case "trim":
                return bool(own) and all(
                    _among(own.get(key), test.get(key)) for key in ("material", "pattern")
                )
        return bool(own) and _same(test, own, partly=True)


def _part(amount: float, most: float, *, scaled: bool) -> float:
    amount = max(0, min(amount, most))
    return amount / most if scaled and amount else amount


def _color(stored: Fields, default: int) -> int:
    """From a number, or from three fractions."""
    if channels := stored.point():
        return int.from_bytes(int(min(max(each, 0), 1) * 255) for each in channels)
    return stored.integer(default)


def potion_color(contents: Fields, default: int) -> int:
    """The RGB of a `potion_contents`."""
    effects = potion_effects(contents.get("potion").path()) + [
        (each.get("id").path(), (each.get("amplifier").integer() & 255) + 1)
        for each in contents.get("custom_effects").elements()
        if each.get("show_particles").flag(default=True)
    ]
    colors = ((EFFECT_COLORS[name][0], level) for name, level in effects if name in EFFECT_COLORS)
    return contents.get("custom_color").integer(blend(colors, default))


def _same(wanted: Fields, own: Fields, *, partly: bool = False) -> bool:
    """Whether JSON and NBT hold the same. With `partly`, `own` may have more."""
    if isinstance(wanted.value, Mapping) and isinstance(own.value, Mapping):
        theirs, ours = (
            {namespaced(str(k)): v for k, v in each.items()} for each in (wanted.value, own.value)
        )
        if not (partly or len(theirs) == len(ours)):
            return False
        return all(_same(Fields(v), Fields(ours.get(k)), partly=partly) for k, v in theirs.items())
    if isinstance(wanted.value, list) and isinstance(own.value, list):
        if partly:
            return all(any(_same(a, b, partly=True) for b in own.elements()) for a in wanted.elements())
        return len(wanted.value) == len(own.value) and all(map(_same, wanted.elements(), own.elements()))
    return bool(wanted.identifier() == own.identifier() != "" or wanted.value == own.value)


def _among(name: Fields, allowed: Fields) -> bool:
    return not allowed or any(_same(each, name) for each in allowed.elements() or [allowed])


def _within(number: float, bounds: Fields) -> bool:
    return (
        bounds.get("min").number(bounds.number(number))
        <= number
        <= bounds.get("max").number(bounds.number(number))
    )


def _has_enchantment(levels: Fields, test: Fields) -> bool:
    return isinstance(levels.value, Mapping) and any(
        _among(Fields(name), test.get("enchantments")) and _within(Fields(level).number(), test.get("levels"))
        for name, level in levels.value.items()
    )
