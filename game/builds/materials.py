"""The list of the items that a build needs."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from game.builds.options import MATERIALS_OPTIONS
from game.builds.placing import item_for_entity, items_for_block, stack_size
from game.builds.subject import open_subject
from game.pictures.options import RenderOptions
from game.pictures.sources import Source
from game.progress import Progress, no_progress
from game.world.entity import Entity
from game.world.state_table import AIR_ID, MAX_STATES, StateTable

SHULKER_SLOTS = 27
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class MaterialRow(NamedTuple):
    """An item's count, and the same as full shulker boxes, further full stacks, and what is left."""

    item: str
    total: int
    stack_size: int
    shulker_boxes: int
    stacks: int
    loose: int

    @property
    def packed(self) -> str:
        """Such as `1 box + 3 stacks + 20`. Empty if there is less than a stack, or it does not stack."""
        units = (self.shulker_boxes, "box", "boxes"), (self.stacks, "stack", "stacks"), (self.loose, "", "")
        words = (f"{count:,} {one if count == 1 else many}".strip() for count, one, many in units if count)
        return " + ".join(words) if self.shulker_boxes or self.total >= self.stack_size > 1 else ""


@dataclass(frozen=True)
class Materials:
    """`items` has each namespaced id's count, the most needed first."""

    items: dict[str, int]

    @classmethod
    def of(cls, states: StateTable, counts: NDArray[np.int64], entities: Iterable[Entity]) -> Self:
        """For so many blocks of each state id, and those of the entities that are placed from items."""
        items = Counter(filter(None, map(item_for_entity, entities)))
        for state_id in np.flatnonzero(counts).tolist():
            if state_id != AIR_ID:
                for item, each in items_for_block(states[state_id]).items():
                    items[item] += each * counts.item(state_id)
        return cls._sorted(items)

    @classmethod
    def together(cls, lists: Iterable[Self]) -> Self:
        """The sum of several."""
        return cls._sorted(sum((Counter(each.items) for each in lists), Counter()))

    @classmethod
    def _sorted(cls, items: Counter[str]) -> Self:
        return cls(dict(sorted(items.items(), key=lambda row: (-row[1], row[0]))))

    def rows(self) -> Iterator[MaterialRow]:
        """One for each item."""
        for item, total in self.items.items():
            stacks, loose = divmod(total, size := stack_size(item))
            boxes = 0 if item.endswith("shulker_box") else stacks // SHULKER_SLOTS
            yield MaterialRow(item, total, size, boxes, stacks - boxes * SHULKER_SLOTS, loose)

    @property
    def shulker_boxes(self) -> int:
        """How many hold it all. A shulker box cannot go into another, so those are left out."""
        packed = (row for row in self.rows() if not row.item.endswith("shulker_box"))
        return -(-sum(-(-row.total // row.stack_size) for row in packed) // SHULKER_SLOTS)

    def csv(self) -> str:
        """The rows under a header. A name that a spreadsheet would run as a formula gets an apostrophe."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(("item", "count", *MaterialRow._fields[2:]))
        for item, *numbers in self.rows():
            is_formula = item.lstrip(" ").startswith(_STARTS_A_FORMULA)
            writer.writerow((f"'{item}" if is_formula else item, *numbers))
        return text.getvalue()


def count_states(blocks: NDArray[np.uint16]) -> NDArray[np.int64]:
    """How many there are of each state id."""
    return np.bincount(blocks.ravel(), minlength=MAX_STATES)


def materials(
    source: Source, *, progress: Progress = no_progress, **options: Unpack[RenderOptions]
) -> Materials:
    """The items needed to build a source. It needs no GPU.

    The options are `crop`, `distance`, `dimension`, `hide`, `only` and `no_entities`.
    """
    subject = open_subject(source, options, MATERIALS_OPTIONS)
    world, counts, entities = subject.part.world, np.zeros(MAX_STATES, np.int64), list[Entity]()
    for chunk in world.read_chunks(progress):
        counts += count_states(chunk.blocks)
        entities += () if subject.options["no_entities"] else chunk.entities
    subject.part.warn_of_unmatched()
    return Materials.of(world.states, counts, entities)
