"""A species: a mob's file, which makes a `MobRenderer` for each look that its mobs can have."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from game.assets.formulas import MATHS, Formula, Scope
from game.assets.shapes.cube import PIXELS_PER_BLOCK
from game.assets.shapes.shape import Shape
from game.entities.assets import BabyProportions, EntityAssets
from game.entities.collector import WHITE
from game.entities.fields import Fields
from game.entities.mobs.armor import equipment_skins
from game.entities.mobs.carried import Carried
from game.entities.mobs.equipment import Equipment
from game.entities.mobs.gait import Gait, Step
from game.entities.mobs.layer import MobLayer
from game.entities.mobs.renderer import MobRenderer, SleeperRenderer
from game.entities.mobs.traits import common_traits, data_functions, pack_functions
from game.errors import InputError
from game.world.block_state import BlockState
from game.world.entity import Entity
from pearl.toolkit import Pose, PoseStack

_OPAQUE = 0xFF000000
_LARGEST = 256
_MOST_LOOKS = 4096
_INNER_NAMESPACE = re.compile(r"^([^:]*/)([^:/]+):")
"""A mod's `entity/villager/profession/mod:baker` is `mod:entity/villager/profession/baker`."""


class SkinChoice(NamedTuple):
    """One skin that a layer may wear, with the shape that it fits: by default, the body's."""

    skin: Formula
    shape: Formula | Shape | None
    condition: Formula
    is_preferred: bool = False
    """Whether it wins even over the skins of higher packs, unless it names the same skin as another form."""


class SpeciesLayer(NamedTuple):
    """A layer as its file has it. `baby_forms` are for a baby in a shape of its own."""

    forms: tuple[SkinChoice, ...]
    baby_forms: tuple[SkinChoice, ...]
    condition: Formula
    render_type: str
    color: Formula
    order: int
    equipment: str
    """A layer type such as `horse_body`. With it, the skin names an equipment asset and the colour is its dye."""
    rainbow: Formula

    def over(self, body: Shape, scope: Scope, resources: EntityAssets) -> Iterator[MobLayer]:
        """What it adds to a body: nothing, one skin, or each layer of its equipment."""
        if not self.condition(scope):
            return
        if not self.equipment:
            if found := _worn(self.baby_forms if scope["own_baby"] else self.forms, scope, resources):
                yield self.in_skin(found[1], _shape(found[0], body, scope, resources), scope)
        elif not scope["own_baby"] and (asset := Fields(self.forms[0].skin(scope)).identifier()):
            shape, dye = (
                _shape(self.forms[0], body, scope, resources),
                int(self.color.number(scope, -1, WHITE)),
            )
            skins = equipment_skins(asset, self.equipment, None if dye < 0 else dye, resources)
            for order, (skin, color) in enumerate(skins, self.order):
                yield MobLayer(shape, skin, self.render_type, color, order)

    def in_skin(self, skin: str, shape: Shape, scope: Scope) -> MobLayer:
        """This layer, once its skin and shape are chosen."""
        color = _argb(int(self.color.number(scope, 0, WHITE)))
        return MobLayer(shape, skin, self.render_type, color, self.order, bool(self.rainbow(scope)))


class Placing(NamedTuple):
    """Three formulas for a move in pixels, and three for a turn in degrees."""

    move: tuple[Formula, ...]
    turn: tuple[Formula, ...]

    def pose(self, scope: Scope) -> Pose:
        """The turn, about x first, and then the move."""
        stack = PoseStack()
        stack.translate(*(each.number(scope) / PIXELS_PER_BLOCK for each in self.move))
        for rotate, angle in zip(
            (stack.rotate_z, stack.rotate_y, stack.rotate_x), self.turn[::-1], strict=True
        ):
            rotate(angle.number(scope))
        return stack.last()


class Load(NamedTuple):
    """Something carried, as its file has it."""

    part: str
    item: str
    block: Formula
    condition: Formula
    placing: Placing
    scale: Formula


@dataclass(frozen=True, eq=False, kw_only=True)
class Species:
    """Its traits are read from a mob's data, and all else follows from them."""

    fields: Mapping[str, Any]
    """The file over its parents, for another to take after."""
    traits: Mapping[str, Formula]
    body: SpeciesLayer
    layers: tuple[SpeciesLayer, ...]
    hidden: Mapping[str, Formula]
    gait: tuple[Step, ...]
    width: Formula
    height: Formula
    shadow: Formula
    scale: Formula
    placing: Placing
    is_lit: bool
    is_aimed: bool
    baby: BabyProportions | None
    baby_scale: float
    own_baby_scale: float
    equipment: Equipment | None
    armor: str
    loads: tuple[Load, ...]
    _renderers: dict[tuple[Any, ...], MobRenderer] = field(default_factory=dict)

    def renderer(self, entity: Entity, resources: EntityAssets) -> MobRenderer:
        """The renderer of all its mobs that have this one's traits."""
        data = Fields(entity.data)
        traits = common_traits(data)
        scope = {**MATHS, **pack_functions(resources), **data_functions(entity, resources), **traits}
        for name, formula in self.traits.items():
            scope[name] = traits[name] = formula.plain(scope)
        key = tuple(traits.values())
        if key not in self._renderers:
            if len(self._renderers) >= _MOST_LOOKS:
                self._renderers.clear()
            self._renderers[key] = self._make(traits, resources)
        return self._renderers[key]

    def _make(self, traits: dict[str, Any], resources: EntityAssets) -> MobRenderer:
        scope = {**MATHS, **pack_functions(resources), **traits}
        # Armour is laid out for an adult's build.
        may_be_own = traits["baby"] and not (self.armor and traits["armored"])
        forms = (*(self.body.baby_forms if may_be_own else ()), *self.body.forms)
        form, skin = _worn(forms, scope, resources) or _bare(self.body.forms, scope, resources)
        is_own_baby = form in self.body.baby_forms
        scope["own_baby"] = traits["own_baby"] = float(is_own_baby)
        hidden = tuple(pattern for pattern, hides in self.hidden.items() if hides(scope))

        shape = _shape(form, Shape(()), scope, resources)
        worn = [self.body.in_skin(skin, shape, scope)]
        worn += (each for layer in self.layers for each in layer.over(shape, scope, resources))
        layers = [replace(each, shape=resources.shapes.without(each.shape, hidden)) for each in worn]
        return (SleeperRenderer if traits["in_bed"] else MobRenderer)(
            layers,
            Gait.of(self.gait, traits),
            width=self.width.number(scope, 0, _LARGEST),
            height=self.height.number(scope, 0, _LARGEST),
            shadow_radius=self.shadow.number(scope, 0, _LARGEST),
            scale=self.scale.number(scope, 0, _LARGEST),
            baby=None if is_own_baby else self.baby,
            baby_scale=self.own_baby_scale if is_own_baby else self.baby_scale,
            equipment=self.equipment,
            armor=self.armor,
            carried=tuple(self._carried(scope)),
            pose=self.placing.pose(scope),
            is_lit=self.is_lit,
            is_aimed=self.is_aimed,
        )

    def _carried(self, scope: Scope) -> Iterator[Carried]:
        for load in self.loads:
            if load.condition(scope):
                pose, scale = load.placing.pose(scope), load.scale.number(scope)
                if load.item:
                    yield Carried(load.part, pose, scale, item=load.item)
                elif block := _block(load.block(scope)):
                    yield Carried(load.part, pose, scale, block=block)


def _argb(color: int) -> int:
    return color if color & _OPAQUE else color | _OPAQUE


def _block(written: str) -> BlockState | None:
    """None for empty text, or for whatever else a mob's data may hold that is no block."""
    try:
        return BlockState.parse(written)
    except InputError:
        return None


def _worn(
    forms: tuple[SkinChoice, ...], scope: Scope, resources: EntityAssets
) -> tuple[SkinChoice, str] | None:
    """The form whose skin is in the topmost pack, and that skin's name there."""
    written = ((form, form.skin(scope)) for form in forms if form.condition(scope))
    named = [(form, _INNER_NAMESPACE.sub(r"\2:\1", skin)) for form, skin in written if skin]
    usual = {skin for form, skin in named if not form.is_preferred}
    for choices in [(form, skin) for form, skin in named if skin not in usual], named:
        if found := resources.find_skin(*(skin for _, skin in choices)):
            return next(form for form, skin in choices if resources.find_skin(skin) == found), found
    return None


def _bare(forms: tuple[SkinChoice, ...], scope: Scope, resources: EntityAssets) -> tuple[SkinChoice, str]:
    """For a body whose skin no pack has: it was given as pixels, or is drawn as missing."""
    form = next((each for each in forms if each.condition(scope) and each.skin(scope)), forms[-1])
    return form, form.skin(scope) or "missing"


def _shape(form: SkinChoice, body: Shape, scope: Scope, resources: EntityAssets) -> Shape:
    if not isinstance(form.shape, Formula):
        return form.shape or body
    try:
        return resources.shapes.get(form.shape(scope))
    except ValueError as error:
        raise form.shape.error(str(error)) from None
