"""The riders in an entity's `Passengers`. A file's have become entities already; these are from Python."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from game.entities.fields import Fields
from game.world.entity import Entity
from game.world.formats.riders import seat_offset

MAX_RIDERS = 64
"""On one entity, with those who ride its riders."""


class Seat(NamedTuple):
    """Where a rider is, from the entity at the bottom of its stack."""

    rider: Entity
    vehicle: Entity
    up: float
    forward: float


def seats_on(entities: Iterable[Entity]) -> list[Seat]:
    """A new entity for each rider of these."""
    vehicles = (each for each in entities if "Passengers" in each.data)
    return [seat for each in vehicles for seat in islice(_seats(Seat(each, each, 0, 0)), MAX_RIDERS)]


def _seats(below: Seat) -> Iterator[Seat]:
    riders = Fields(below.rider.data).get("Passengers").elements()
    for place, stored in enumerate(riders):
        if isinstance(stored.value, dict) and (name := stored.get("id").identifier()):
            rider = Entity(name, (0, 0, 0), data=stored.value | {"Vehicle": below.rider.id})
            is_baby = stored.get("IsBaby").flag()
            up, forward = seat_offset(name, below.rider.id, place, len(riders), is_baby=is_baby)
            seat = Seat(rider, below.vehicle, below.up + up, below.forward + forward)
            yield seat
            yield from _seats(seat)
