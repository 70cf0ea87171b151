"""The third-person views: the camera stands off, and the player is drawn among the entities."""

from dataclasses import replace
from enum import Enum

import numpy as np

from game.assets.bakery import ModelBakery
from game.camera import Camera
from game.viewer.picking import pick
from game.world.entity import EYE_HEIGHT, Entity, holding
from game.world.world import World

DISTANCE = 4.0
CLEARANCE = 0.1
"""How far the camera keeps from a block, so that its near plane does not cut into it."""


class Perspective(Enum):
    """Where the camera is."""

    FIRST_PERSON = "first person"
    BEHIND = "from behind"
    IN_FRONT = "from in front"

    def camera(self, eye: Camera, world: World, bakery: ModelBakery) -> Camera:
        """It stands `DISTANCE` from the eye, or as far as blocks let it."""
        if self is Perspective.FIRST_PERSON:
            return eye
        about = replace(eye, yaw=eye.yaw % 360 - 180, pitch=-eye.pitch)
        camera, outward = (eye, about) if self is Perspective.BEHIND else (about, eye)
        right, up, _ = eye.axes * CLEARANCE
        corners = np.array([right + up, right - up, up - right, -right - up])
        rays = (replace(outward, position=(x, y, z)) for x, y, z in (corners + eye.position).tolist())
        hits = filter(None, (pick(world, bakery, ray, DISTANCE, _is_in_the_way) for ray in rays))
        distance = min([DISTANCE, *(max(hit.distance - CLEARANCE, 0) for hit in hits)])
        x, y, z = (eye.position + outward.forward * distance).tolist()
        return replace(camera, position=(x, y, z))


def _is_in_the_way(world: World, state_id: int) -> bool:
    """Grass and torches are not, or the camera would leap about in a meadow."""
    facts = world.states.facts(state_id)
    return facts.cube or bool(facts.covered)


def place_player(player: Entity, eye: Camera, item: str | None) -> Entity:
    """Stand the player under the eye, with an item or an empty hand."""
    x, y, z = eye.position
    player.position, player.rotation = (x, y - EYE_HEIGHT, z), (eye.yaw, eye.pitch)
    player.data = holding(item)
    return player
