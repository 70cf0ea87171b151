"""Species by id, read from `pearl/mobs/` in the packs when first asked for. docs/mobs.md has the format."""

from collections.abc import Collection, Iterable
from typing import Any

from game.assets.documents import Shelf, listed, number, numbers, section, text
from game.assets.formulas import MATHS, Formula
from game.assets.resources import Json
from game.assets.shapes.shape import Shape
from game.entities.animation import Motion
from game.entities.assets import EntityAssets
from game.entities.fields import Fields
from game.entities.mobs.equipment import Equipment
from game.entities.mobs.gait import INDEX, Step, read_gait
from game.entities.mobs.layer import RENDER_TYPES
from game.entities.mobs.species import Load, Placing, SkinChoice, Species, SpeciesLayer
from game.entities.mobs.traits import common_traits, data_functions, pack_functions
from game.world.entity import Entity

MAX_LAYERS = 64

_UNDYED = -1
_LOOK_FIELDS = ("shape", "skin", "render_type", "color")
_MOB_FIELDS = (
    *("parent", "traits", *_LOOK_FIELDS, "layers", "hide", "gait", "size", "shadow", "scale", "move", "turn"),
    *("lit", "aimed", "baby", "equipment", "armor", "carries"),
)
_LAYER_FIELDS = (*_LOOK_FIELDS, "if", "order", "baby", "equipment", "rainbow")
_FORM_FIELDS = ("skin", "shape", "if", "preferred")
_BABY_FIELDS = ("shape", "skin", "own_scale", "head", "head_scale", "scale")
_LOAD_FIELDS = ("part", "item", "block", "if", "move", "turn", "scale")
_MERGED_FIELDS = ("traits", "hide", "baby")


class SpeciesLibrary:
    """The species of one stack of packs."""

    def __init__(self, resources: EntityAssets) -> None:
        self._resources = resources
        self._mobs = Shelf(resources.bakery.packs, "mob", self._read)
        self._gaits: Shelf[list[Step]] = Shelf(resources.bakery.packs, "gait", self._read_gait)

    def find(self, entity_id: str) -> Species | None:
        """The species of an id, if a pack has one."""
        return self._mobs.find(entity_id)

    def find_gait(self, name: str) -> list[Step] | None:
        """The steps of a shared gait, if a pack has one of this name."""
        return self._gaits.find(name)

    def _read_gait(self, document: Json, source: str) -> list[Step]:
        return read_gait(section(document, "a gait", ["gait"])["gait"], source, self._gaits.get)

    def _read(self, document: Json, source: str) -> Species:
        fields = section(document, "a mob", _MOB_FIELDS)
        if "parent" in fields:
            base = self._mobs.get(text(fields["parent"], "'parent'")).fields
            merged = {
                name: base[name] | section(fields[name], repr(name))
                for name in _MERGED_FIELDS
                if name in base and name in fields
            }
            fields = {**base, **fields, **merged}
        gait = read_gait(fields.get("gait", []), source, self._gaits.get)
        return _Reader(source, self._resources).species(fields, gait)


class _Reader:
    """Reads one file, and checks that each formula uses only the names that it will be given."""

    def __init__(self, source: str, resources: EntityAssets) -> None:
        self._source, self._resources = source, resources
        self._known = {*MATHS, *pack_functions(resources), *common_traits(Fields({}))}

    def species(self, fields: Json, gait: list[Step]) -> Species:
        traits = self._traits(fields.get("traits", {}))
        baby = section(fields.get("baby", {}), "'baby'", _BABY_FIELDS)
        own = {name: baby[name] for name in ("shape", "skin") if name in baby}
        body = self._layer({name: fields[name] for name in _LOOK_FIELDS if name in fields} | {"baby": own})
        body = body if own else body._replace(baby_forms=())
        if any(form.shape is None for form in (*body.forms, *body.baby_forms)):
            raise ValueError("the field 'shape' is missing")
        self._known.add("own_baby")
        self._check_gait(gait)
        width, height = self._formulas(fields.get("size", [0.6, 1.8]), "'size'", 2)
        head = numbers(baby["head"], "'head'", 3) if "head" in baby else None
        held = section(fields.get("equipment", {}), "'equipment'", Equipment._fields)
        armor = text(fields.get("armor", ""), "'armor'")
        if armor:
            self._resources.shapes.get(armor)
        return Species(
            fields=fields,
            traits=traits,
            body=body,
            layers=tuple(map(self._layer, _sections(fields, "layers", _LAYER_FIELDS))),
            hidden={
                name: self._formula(each) for name, each in section(fields.get("hide", {}), "'hide'").items()
            },
            gait=tuple(gait),
            width=width,
            height=height,
            shadow=self._formula(fields.get("shadow", 0.5)),
            scale=self._formula(fields.get("scale", 1)),
            placing=self._placing(fields),
            is_lit=bool(number(fields.get("lit", False), "'lit'")),
            is_aimed=bool(number(fields.get("aimed", False), "'aimed'")),
            baby=(head, number(baby.get("head_scale", 1), "'head_scale'")) if head else None,
            baby_scale=number(baby.get("scale", 0.5), "'scale' in 'baby'"),
            own_baby_scale=number(baby.get("own_scale", 1), "'own_scale'"),
            equipment=Equipment.read(Fields({"equipment": held}), Equipment())
            if "equipment" in fields
            else None,
            armor=armor,
            loads=tuple(map(self._load, _sections(fields, "carries", _LOAD_FIELDS))),
        )

    def _traits(self, written: object) -> dict[str, Formula]:
        readers, traits = data_functions(Entity("", (0, 0, 0)), self._resources), {}
        for name, formula in section(written, "'traits'").items():
            if name in self._known or name in readers or name in Motion._fields:
                raise ValueError(f"a trait cannot be named {name!r}, which already has a meaning")
            traits[name] = self._checked(Formula.read(formula, self._source), readers)
            self._known.add(name)
        return traits

    def _check_gait(self, gait: Iterable[Step]) -> None:
        named = {INDEX, *Motion._fields}
        for step in gait:
            for condition in step.conditions:
                self._checked(condition)
            self._checked(step.value, named)
            named |= {target.name for target in step.targets if target.channel is None}

    def _layer(self, fields: Json) -> SpeciesLayer:
        render_type = text(fields.get("render_type", "cutout"), "'render_type'")
        if render_type not in RENDER_TYPES:
            raise ValueError(f"there is no render type {render_type!r:.60}: use {', '.join(RENDER_TYPES)}")
        baby = section(fields.get("baby", {}), "a layer's 'baby'", ("shape", "skin"))
        forms = self._forms(fields["skin"], fields.get("shape"))
        if "skin" in baby:
            baby_forms = self._forms(baby["skin"], baby.get("shape"))
        else:
            shape = self._shape(baby.get("shape"))
            baby_forms = tuple(each._replace(skin=each.skin.ending("_baby"), shape=shape) for each in forms)
        equipment = text(fields.get("equipment", ""), "a layer's 'equipment'")
        return SpeciesLayer(
            forms,
            baby_forms,
            condition=self._formula(fields.get("if", 1)),
            render_type=render_type,
            color=self._formula(fields.get("color", _UNDYED if equipment else 0xFFFFFF)),
            order=int(number(fields.get("order", 0), "'order'")),
            equipment=equipment,
            rainbow=self._formula(fields.get("rainbow", 0)),
        )

    def _forms(self, skins: object, shape: object) -> tuple[SkinChoice, ...]:
        forms, common = [], self._shape(shape)
        for each in skins if isinstance(skins, list) and skins else [skins]:
            form = section(each, "a skin", _FORM_FIELDS) if isinstance(each, dict) else {"skin": each}
            own, is_preferred = (
                self._shape(form.get("shape")),
                number(form.get("preferred", False), "'preferred'"),
            )
            condition = self._formula(form.get("if", 1))
            forms.append(
                SkinChoice(
                    self._template(form["skin"], "a skin"), own or common, condition, bool(is_preferred)
                )
            )
        return tuple(forms)

    def _shape(self, written: object) -> Formula | Shape | None:
        if isinstance(written, dict):
            return self._resources.shapes.read(written)
        if written is None or "{" in text(written, "'shape'"):
            return None if written is None else self._template(written, "'shape'")
        return self._resources.shapes.get(text(written, "'shape'"))

    def _load(self, fields: Json) -> Load:
        return Load(
            text(fields["part"], "'part'"),
            text(fields.get("item", ""), "'item'"),
            self._template(fields.get("block", ""), "'block'"),
            self._formula(fields.get("if", 1)),
            self._placing(fields),
            self._formula(fields.get("scale", 1)),
        )

    def _placing(self, fields: Json) -> Placing:
        return Placing(
            *(self._formulas(fields.get(name, [0, 0, 0]), repr(name), 3) for name in ("move", "turn"))
        )

    def _formulas(self, written: object, what: str, count: int) -> tuple[Formula, ...]:
        if len(each := listed(written, what)) != count:
            raise ValueError(f"{what} must be {count} numbers or formulas, not {written!r:.60}")
        return tuple(map(self._formula, each))

    def _formula(self, written: object) -> Formula:
        return self._checked(Formula.read(written, self._source))

    def _template(self, written: object, what: str) -> Formula:
        return self._checked(Formula.template(text(written, what), self._source))

    def _checked(self, formula: Formula, more: Collection[str] = ()) -> Formula:
        if unknown := formula.names.difference(self._known, more):
            raise formula.error(f"nothing is named {min(unknown)!r}")
        return formula


def _sections(fields: Json, name: str, known: Collection[str]) -> list[dict[str, Any]]:
    if len(each := listed(fields.get(name, []), repr(name))) > MAX_LAYERS:
        raise ValueError(f"{name!r} is limited to {MAX_LAYERS} entries")
    return [section(one, f"each of {name!r}", known) for one in each]
