"""Particle emitters. Each particle's place is a function of time alone, so any frame can be drawn first."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.assets.dyes import opaque
from game.entities.animation import Floats
from game.entities.assets import EntityAssets
from game.entities.collector import FULL_BRIGHT, WHITE, ParticleGroup, SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.item_properties import potion_color
from game.entities.render_state import EntityRenderer, EntityRenderState
from game.rendertypes.render_types import OPAQUE_PARTICLE, TRANSLUCENT_PARTICLE
from game.world.entity import Entity
from pearl.toolkit import PoseStack

MAX_PARTICLES = 16384
"""For one emitter: the game's limit for one kind."""
MAX_SPREAD = 256
_LARGEST_CLOUD = 32
_SWIRLS_A_SQUARE_BLOCK = 12
_DRAGON_BREATH, _WATER = 0xFFC810E8, 0x385DC6


class ParticleKind(NamedTuple):
    """How particles look and move. They run through their sprites once in their lifetime."""

    sprites: tuple[str, ...]
    lifetime: float
    """Ticks."""
    size: float
    """Half of a side, in blocks."""
    rise: float
    """Blocks in a lifetime."""
    drift: float = 0.2
    """The most that one strays sideways in a lifetime."""
    shrink: float = 0.0
    """The part of its size that it has lost by the end."""
    color: int = WHITE
    glows: bool = False
    translucent: bool = False


_PUFF = tuple(f"generic_{frame}" for frame in reversed(range(8)))
_BIG_SMOKE = tuple(f"big_smoke_{frame}" for frame in range(12))
KINDS = {
    "flame": ParticleKind(("flame",), 24, 0.12, 0.5, shrink=0.5, glows=True),
    "smoke": ParticleKind(_PUFF, 30, 0.12, 1.2, color=0xFF484848),
    "cloud": ParticleKind(_PUFF, 30, 0.25, 0.3, 0.6),
    "portal": ParticleKind(_PUFF, 45, 0.1, -0.8, 0.8, color=0xFFD048F0, glows=True),
    "campfire_cosy_smoke": ParticleKind(_BIG_SMOKE, 100, 0.45, 7, 0.7, color=0xE6FFFFFF, translucent=True),
    "heart": ParticleKind(("heart",), 16, 0.2, 0.6),
    "happy_villager": ParticleKind(("glint",), 30, 0.1, 0.1),
    "crit": ParticleKind(("critical_hit",), 12, 0.1, -0.3, 0.8),
}


@dataclass(slots=True, eq=False, kw_only=True)
class ParticleEmitterState(EntityRenderState):
    """An emitter, with a row for each of its particles."""

    kind: ParticleKind
    sprites: list[str]
    starts: Floats
    paths: Floats
    phases: Floats


class ParticleEmitterRenderer(EntityRenderer[ParticleEmitterState]):
    """`Count` particles of the kind `Particle`, born again and again within `Spread` blocks of the entity."""

    def extract(self, entity: Entity, resources: EntityAssets) -> ParticleEmitterState:
        data = Fields(entity.data)
        kind = KINDS.get(data.get("Particle").path(), KINDS["flame"])
        count = min(max(data.get("Count").integer(24), 1), MAX_PARTICLES)
        spread = min(abs(data.get("Spread").number(0.3)), MAX_SPREAD)
        starts, strays = np.random.default_rng(count).uniform(-1, 1, (2, count, 3)).astype(np.float32)
        return ParticleEmitterState(
            width=0.0,
            height=0.0,
            reach=2 * (spread + kind.drift + kind.size) + abs(kind.rise),
            kind=kind,
            sprites=[f"minecraft:particle/{sprite}" for sprite in kind.sprites],
            starts=starts * spread,
            paths=strays * kind.drift + np.array((0, kind.rise, 0), np.float32),
            phases=np.linspace(0, 1, count, endpoint=False, dtype=np.float32),
        )

    def submit(
        self, state: ParticleEmitterState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        kind, count = state.kind, len(state.phases)
        lived = (state.phases + state.motion.age / kind.lifetime % 1) % 1
        group = ParticleGroup(
            TRANSLUCENT_PARTICLE if kind.translucent else OPAQUE_PARTICLE,
            state.sprites,
            sprite_indices=(lived * len(state.sprites)).astype(np.intp) % len(state.sprites),
            positions=pose_stack.last().transform_positions(
                state.starts + state.paths * lived[:, np.newaxis]
            ),
            sizes=np.asarray(kind.size * (1 - kind.shrink * lived**2), np.float32),
            colors=np.full(count, kind.color, np.uint32),
            lights=np.full(count, FULL_BRIGHT if kind.glows else state.light, np.uint32),
        )
        collector.submit_particle_group(group)


class EffectCloudRenderer(ParticleEmitterRenderer):
    """A lingering potion's swirls, over a disc. One with no radius, as command blocks leave them, is unseen."""

    names_placed = False

    def extract(self, entity: Entity, resources: EntityAssets) -> ParticleEmitterState:
        data = Fields(entity.data)
        radius = min(max(data.get("Radius").number(3), 0), _LARGEST_CLOUD)
        count = min(math.ceil(_SWIRLS_A_SQUARE_BLOCK * math.pi * radius**2), MAX_PARTICLES)
        shares, turns = np.random.default_rng(count).random((2, count))
        spots = radius * np.sqrt(shares) * np.exp(2j * np.pi * turns)
        kind = ParticleKind(_PUFF, 20, 0.12, 0.5, color=_cloud_color(data))
        return ParticleEmitterState(
            width=2 * radius,
            height=0.5,
            kind=kind,
            sprites=[f"minecraft:particle/{sprite}" for sprite in kind.sprites],
            starts=np.column_stack([spots.real, np.zeros(count), spots.imag]).astype(np.float32),
            paths=np.tile(np.array((0, kind.rise, 0), np.float32), (count, 1)),
            phases=np.linspace(0, 1, count, endpoint=False, dtype=np.float32),
        )


def _cloud_color(data: Fields) -> int:
    if "dragon_breath" in (data.at("custom_particle.type|Particle.type|Particle").text()):
        return _DRAGON_BREATH
    stored = data.get("potion_contents", "Potion")
    contents = Fields({"potion": stored.value}) if stored.text() else stored
    return opaque(data.get("Color").integer(potion_color(contents, _WATER)))
