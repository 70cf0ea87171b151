"""Block states to baked models."""

from __future__ import annotations

import logging
import threading
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from weakref import WeakKeyDictionary

import numpy as np

from game.assets.blockstates import BlockStateDefinition, Choice, ModelVariant, parse_definition
from game.assets.elements import FACE_NAMES, parse_element
from game.assets.face_bakery import bake_elements, rotate_quads
from game.assets.models import BlockModel, ModelLibrary, retextured
from game.assets.packs import Pack, PackStack
from game.assets.quads import NO_TINT, BakedModel, BakedPart, Quads
from game.assets.registries import Registries
from game.assets.resources import resource_in, stays_inside
from game.assets.sprites import MISSING_SPRITE, MISSING_TEXTURE, SpriteLibrary
from game.assets.tints import read_colormaps
from game.errors import InputError
from game.world.block_state import BlockState
from game.world.blocks import all_blocks
from game.world.settings import WorldSettings
from game.world.upgrade import older_spellings, upgrade
from game.world.world import World

_log = logging.getLogger(__name__)

MAX_FACES = 131_072
"""Of one state, over all its parts and their alternatives."""

_WHOLE_BLOCK = {
    "from": [0, 0, 0],
    "to": [16, 16, 16],
    "faces": {name: {"texture": "#missing", "cullface": name} for name in FACE_NAMES},
}
MISSING_MODEL = BlockModel(elements=(parse_element(_WHOLE_BLOCK),))
_MISSING_CHOICE = (ModelVariant(MISSING_TEXTURE),)
_STAND_IN = "pearl:stand_in"
"""A cube that shows the variable `missing`."""


class ModelBakery:
    """Bakes block states from the packs, reading only the files they need. Safe to use from threads."""

    def __init__(self, packs: PackStack) -> None:
        self.packs = packs
        self.sprites = SpriteLibrary(packs)
        self.models = ModelLibrary(packs)
        self.missing_models: set[str] = set()
        """The ids of the blocks that got the missing model so far."""
        self._by_state: dict[BlockState, BakedModel] = {}
        self._by_choices: dict[tuple[tuple[Choice, ...], bool], BakedModel] = {}
        self._parts: dict[Choice, BakedPart] = {}
        self._quads: dict[ModelVariant, Quads] = {}
        self._definitions: dict[tuple[Pack, str], BlockStateDefinition | None] = {}
        self._models: dict[tuple[str, object, object, bool], BlockModel] = {}
        self._lacking: dict[BlockModel, list[str]] = {}
        self._passed_over: set[tuple[Pack, str]] = set()
        self._colormaps = cache(partial(read_colormaps, packs))
        self._shared_registries = Registries(packs, self._colormaps, ())
        self._registries: WeakKeyDictionary[WorldSettings, Registries] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def registries(self, world: World | None = None) -> Registries:
        """What these packs and a world's own define. Worlds without data packs share one."""
        if not (world and world.settings.data_packs):
            return self._shared_registries
        if world.settings not in self._registries:
            self._registries[world.settings] = Registries(
                self.packs, self._colormaps, world.settings.data_packs
            )
        return self._registries[world.settings]

    def bake(self, state: BlockState) -> BakedModel:
        """The model of a state, which may be old or lack properties. States that look alike share one."""
        model = self._by_state.get(state)
        if model is None:
            with self._lock:
                today = upgrade(state)
                key = choices, is_known = self._select(today), today.name in all_blocks()
                if key not in self._by_choices:
                    baked = self._assemble(choices)
                    self._by_choices[key] = baked if is_known else self._for_a_mod(baked)
                model = self._by_choices[key]
                if model.missing:
                    self.missing_models.add(state.name)
                self._by_state[state] = model
        return model

    def knows(self, state: BlockState) -> bool:
        """Whether any pack's block-state file covers the state."""
        with self._lock:
            return self._select(upgrade(state)) != (_MISSING_CHOICE,)

    def _select(self, state: BlockState) -> tuple[Choice, ...]:
        """The parts from the topmost pack that covers the state, by today's spelling or an older one."""
        spellings = [state, *older_spellings(state)]
        for pack in self.packs.packs:
            definitions = ((self._definition(pack, each.name), each) for each in spellings)
            selections = (
                definition.select(dict(each.properties))
                for definition, each in definitions
                if definition and _is_spelled_so(definition, each, state)
            )
            # A multipart file covers any state, but shows fewer parts for a spelling that it does not know.
            fullest = max((each for each in selections if each is not None), key=len, default=None)
            if (
                fullest is not None
                and self._fits(fullest, pack, state)
                and self._serves(fullest, pack, state)
            ):
                return fullest
            if pack.hides(resource_in("blockstates", state.name, ".json")):
                return (_MISSING_CHOICE,)
        return self._guess(state) or (_MISSING_CHOICE,)

    def _guess(self, state: BlockState) -> tuple[Choice, ...] | None:
        """Files leave out default properties, and those of a mod's or a newer game's block are not known."""
        if state.name not in all_blocks():
            for pack in self.packs.packs:
                if definition := self._definition(pack, state.name):
                    choices = definition.first_that_allows(dict(state.properties))
                    return choices if choices and self._fits(choices, pack, state) else None
        return None

    def _definition(self, pack: Pack, block: str) -> BlockStateDefinition | None:
        if (pack, block) not in self._definitions:
            self._definitions[pack, block] = None
            with self.packs.faults.forgiven():
                if stays_inside(block) and (
                    resource := pack.find(resource_in("blockstates", block, ".json"))
                ):
                    self._definitions[pack, block] = parse_definition(resource)
        return self._definitions[pack, block]

    def _fits(self, choices: tuple[Choice, ...], pack: Pack, state: BlockState) -> bool:
        faces = accumulate(self._model(variant).count_faces() for choice in choices for variant in choice)
        with self.packs.faults.forgiven():
            if any(count > MAX_FACES for count in faces):
                file = pack.find(resource_in("blockstates", state.name, ".json"))
                source = file.source if file else pack.name
                raise InputError(f"{source}: the models of one state are limited to {MAX_FACES:,} faces")
            return True
        return False

    def _serves(self, choices: tuple[Choice, ...], pack: Pack, state: BlockState) -> bool:
        """A pack may name a model that only the game's jar has. The packs below then draw the game's block."""
        absent = [each.model for choice in choices for each in choice if self._model(each) is MISSING_MODEL]
        if not absent or state.name not in all_blocks() or pack not in self.packs.user_packs:
            return True
        if (pack, state.name) not in self._passed_over:
            self._passed_over.add((pack, state.name))
            _log.warning("No pack has %s, so %s is taken from below %s.", absent[0], state.name, pack.name)
        return False

    def _assemble(self, choices: tuple[Choice, ...]) -> BakedModel:
        models = [self._model(variant) for choice in choices for variant in choice]
        first = models[0] if models else BlockModel()
        parts = [self._part(choice) for choice in choices]
        return BakedModel(
            parts=tuple(part for part in parts if any(map(len, part.alternatives))),
            ambient_occlusion=first.ambient_occlusion,
            particle=first.material("particle").sprite,
            missing=MISSING_MODEL in models,
            missing_textures=frozenset(name for model in models for name in self._lacking.get(model, ())),
        )

    def _for_a_mod(self, baked: BakedModel) -> BakedModel:
        """Makes up for what only a mod's code knows: how to draw a block, and which faces it really tints."""
        if baked.parts:
            return replace(baked, parts=tuple(map(self._tinted_if_grey, baked.parts)))
        if baked.particle == MISSING_TEXTURE:
            return replace(baked, missing=True)
        stand_in = ModelVariant(_STAND_IN, textures=(("missing", baked.particle),))
        return replace(self._assemble(((stand_in,),)), particle=baked.particle, missing=True)

    def _tinted_if_grey(self, part: BakedPart) -> BakedPart:
        """Leaves that have their colour in their texture still inherit a tint index, and their mod ignores it."""
        tinted = {
            sprite for quads in part.alternatives for sprite in quads["sprite"][quads["tint"] >= 0].tolist()
        }
        colored = [sprite for sprite in tinted if not self.sprites[sprite].is_grey]
        if not colored:
            return part
        alternatives = tuple(quads.copy() for quads in part.alternatives)
        for quads in alternatives:
            quads["tint"][np.isin(quads["sprite"], colored)] = NO_TINT
        return replace(part, alternatives=alternatives)

    def _part(self, choice: Choice) -> BakedPart:
        if choice not in self._parts:
            alternatives = tuple(self._variant_quads(variant._replace(weight=1)) for variant in choice)
            self._parts[choice] = BakedPart(alternatives, tuple(variant.weight for variant in choice))
        return self._parts[choice]

    def _variant_quads(self, variant: ModelVariant) -> Quads:
        if variant not in self._quads:
            unturned = variant._replace(x=0, y=0, z=0, uvlock=False)
            if variant == unturned:
                quads = self._unturned_quads(variant)
            else:
                angles = variant.x, variant.y, variant.z
                quads = rotate_quads(self._variant_quads(unturned), *angles, uvlock=variant.uvlock)
            quads.flags.writeable = False
            self._quads[variant] = quads
        return self._quads[variant]

    def _unturned_quads(self, variant: ModelVariant) -> Quads:
        model = self._model(variant)
        quads = bake_elements(model, self.sprites)
        if (quads["sprite"] == MISSING_SPRITE).any():
            used = {name: material.sprite for name, material in model.materials().items()}
            # The game's own models use `missing` on purpose.
            unset = sorted(
                name for name, sprite in used.items() if sprite == MISSING_TEXTURE and name != "#missing"
            )
            if unset:
                _log.warning("The model %s gives no texture for %s.", variant.model, ", ".join(unset))
            absent = {sprite for sprite in used.values() if self.sprites.id_of(sprite) == MISSING_SPRITE}
            self._lacking[model] = [*absent - {MISSING_TEXTURE}, *(variant.model + name for name in unset)]
        return quads

    def _model(self, variant: ModelVariant) -> BlockModel:
        name, textures, transforms = variant.model, variant.textures, variant.transforms
        key = name, textures, transforms, variant.flip_v
        if key not in self._models:
            # Before 1.13, block-state files left out the folder.
            found = self.models.get(name) or self.models.get(name.replace(":", ":block/"))
            model = MISSING_MODEL if name == _STAND_IN else found
            if model and (textures or transforms):
                model = replace(retextured(model, dict(textures)), transforms=model.transforms + transforms)
            if model and variant.flip_v:
                model = replace(model, surfaces=tuple(each.flipped() for each in model.surfaces))
            self._models[key] = model or MISSING_MODEL
        return self._models[key]


def _is_spelled_so(definition: BlockStateDefinition, spelling: BlockState, today: BlockState) -> bool:
    """Whether a file means `today` by this spelling. A new pack's `cauldron` is not the one that held water."""
    if spelling is today or spelling.name not in all_blocks():
        return True
    return not definition.terms.isdisjoint(
        set(spelling.properties) - set(today.properties)
        if spelling.name == today.name
        else spelling.properties
    )
