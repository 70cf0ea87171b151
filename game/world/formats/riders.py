"""Where riders sit. Files keep them inside their vehicle's tag, at best with their height in the world."""

import math

from game.world.entity import Entity

_MAX_SEAT_HEIGHT = 4.5
_SEAT_HEIGHTS = {  # By the ending of the vehicle's id. The first match counts.
    "minecart": 0.1875,
    "boat": 0.1875,
    "raft": 0.5,
    "chicken": 0.7,
    "spider": 0.765,
    "pig": 0.87,
    "donkey": 1.11,
    "nautilus": 1.14,
    "mule": 1.21,
    "_horse": 1.32,
    "llama": 1.37,
    "horse": 1.44,
    "hoglin": 1.49,
    "strider": 1.7,
    "camel": 2.0,
    "camel_husk": 2.0,
    "ravager": 2.26,
    "happy_ghast": 4.0,
}
_SITTERS = (
    *("zombie", "husk", "drowned", "zombie_villager", "skeleton", "stray", "bogged", "parched", "piglin"),
    *("piglin_brute", "pillager", "vindicator", "evoker", "illusioner", "player", "mannequin"),
)
_LEG_LENGTH = 0.7
_TWO_SEATS = (0.2, -0.6)
"""How far forward the first and the second of two riders are."""


def seat(
    rider: Entity, vehicle: Entity, place: int, riders: int, *, is_saved: bool
) -> tuple[float, float, float]:
    """The position of one of a vehicle's `riders`. `is_saved` says whether the file gave it one.

    Schematics move the vehicle but leave its riders where they were, so a height that is far off is not used.
    """
    (x, y, z), yaw = vehicle.position, math.radians(vehicle.rotation[0])
    up, forward = seat_offset(rider.id, vehicle.id, place, riders, is_baby=bool(rider.data.get("IsBaby")))
    y = rider.position[1] if is_saved and abs(rider.position[1] - y) < _MAX_SEAT_HEIGHT else y + up
    return x - forward * math.sin(yaw), y, z + forward * math.cos(yaw)


def seat_offset(rider: str, vehicle: str, place: int, riders: int, *, is_baby: bool) -> tuple[float, float]:
    """How far above and ahead of a vehicle one of its `riders` is, by their ids."""
    up = next((height for ending, height in _SEAT_HEIGHTS.items() if vehicle.endswith(ending)), 1.0)
    if rider.endswith(_SITTERS):
        up -= _LEG_LENGTH / 2 if is_baby else _LEG_LENGTH
    return up, _TWO_SEATS[place] if riders == len(_TWO_SEATS) else 0
