"""Keeps each section's translucent quads in order for one view, from back to front."""

import numpy as np
from numpy.typing import NDArray

from game.camera import Camera
from game.terrain.draws import QUAD_INDICES
from game.terrain.grid import SectionGrid
from game.terrain.meshing.records import TRANSLUCENT
from game.terrain.storage import MeshStorage
from game.terrain.visibility.culler import VisibleSections
from pearl.api import BufferUsage, GpuBuffer, GpuDevice
from pearl.toolkit.indices import QUAD_CORNERS

QUAD_INDEX_BYTES = 4 * QUAD_INDICES
SORTS_A_FRAME = 16
NOTICEABLE_TURN = 1 / 16
"""While the camera moves, a section waits until the eye has moved by this share of its distance."""
FAR_EYE = 1e12
"""An orthographic camera's eye counts as this far back, so that any turn is a long move."""


def back_to_front(
    centres: NDArray[np.float32], origin: NDArray[np.int32], camera: Camera
) -> NDArray[np.uint32]:
    """The indices that draw the quads with these centres, in a section at `origin`, farthest first."""
    if camera.is_orthographic:
        depths = (centres * camera.forward).sum(axis=1)
    else:
        depths = np.square(centres + (origin - np.array(camera.position))).sum(axis=1)
    order = np.argsort(-depths, kind="stable")
    return np.asarray(order[:, None] * 4 + QUAD_CORNERS, np.uint32)


class TranslucencySorter:
    """Sorts new meshes at once, and others a few at a time, the most out of date first."""

    def __init__(self, device: GpuDevice, grid: SectionGrid, storage: MeshStorage) -> None:
        self.index_buffers: dict[GpuBuffer, GpuBuffer] = {}
        """For a buffer of translucent quads, one with room for each quad's indices at the matching place."""
        self._device = device
        self._grid = grid
        self._storage = storage
        self._sorted_for = np.zeros((grid.count, 3))
        """By slot: the eye for which its quads were last sorted,"""
        self._sorted_revisions = np.zeros(grid.count, np.int64)
        """and the revision of its mesh's place then."""
        self._eye: list[float] = []
        self._seen: object = None
        self.is_busy = False
        """Whether some section in view was last sorted for another eye."""

    def update(self, visible: VisibleSections, camera: Camera, *, wait: bool) -> None:
        """Sort what is due among the visible sections; with `wait`, all that is out of date at all."""
        eye = camera.forward * -FAR_EYE if camera.is_orthographic else np.array(camera.position)
        moving, self._eye = eye.tolist() != self._eye, eye.tolist()
        if not (moving or self.is_busy) and self._seen == (visible, self._storage.revision):
            return
        self._seen = visible, self._storage.revision
        places = self._storage.places
        starts = places["starts"][:, TRANSLUCENT]
        slots = visible.slots[starts[visible.slots, -1] > starts[visible.slots, 0]]
        revisions = places["revision"][slots]
        are_new = revisions != self._sorted_revisions[slots]
        moved = np.linalg.norm(self._sorted_for[slots] - eye, axis=1)
        turns = np.where(are_new, np.inf, moved / (self._grid.distances(slots, camera.position) + 1))
        due = np.flatnonzero(turns > (NOTICEABLE_TURN if moving and not wait else 0))
        if not wait:
            due = due[np.argsort(-turns[due])][: SORTS_A_FRAME + are_new.sum()]
        for slot in slots[due].tolist():
            self._sort(slot, camera)
        self._sorted_for[slots[due]], self._sorted_revisions[slots[due]] = eye, revisions[due]
        self.is_busy = len(due) < int(np.count_nonzero(turns))

    def close(self) -> None:
        """Release the index buffers."""
        while self.index_buffers:
            self.index_buffers.popitem()[1].close()

    def _sort(self, slot: int, camera: Camera) -> None:
        (buffer, offset, _), centres = self._storage.translucent(slot)
        quad_bytes = self._storage.quad_bytes
        if buffer not in self.index_buffers:
            for closed in [each for each in self.index_buffers if each.closed]:
                self.index_buffers.pop(closed).close()
            usage = BufferUsage.INDEX | BufferUsage.COPY_DST
            size = buffer.size // quad_bytes * QUAD_INDEX_BYTES
            self.index_buffers[buffer] = self._device.create_buffer("translucent order", usage, size)
        self._storage.staging.upload(
            self.index_buffers[buffer].slice(offset // quad_bytes * QUAD_INDEX_BYTES),
            back_to_front(centres, self._grid.origins[slot], camera),
        )
