"""Section meshes on the GPU, in a few large buffers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels.scratch import sparse_array
from game.terrain.grid import SectionGrid, Slots, read_only
from game.terrain.meshing.mesher import SectionMesh
from game.terrain.meshing.records import (
    CUTOUT,
    FACING_COUNT,
    LAYER_COUNT,
    SOLID,
    TRANSLUCENT,
    VERTEX,
    Records,
)
from pearl.api import BufferUsage, GpuBuffer, GpuBufferSlice, GpuDevice
from pearl.toolkit import BufferArena, StagingBuffer

PLACE = np.dtype(
    [
        ("buffers", "i4", (LAYER_COUNT,)),  # Places in `MeshStorage.buffers`.
        ("starts", "i4", (LAYER_COUNT, FACING_COUNT + 1)),  # Its ranges, in quads from the buffer's start.
        ("revision", "i8"),  # The storage's, when the mesh came to lie there.
    ]
)
PLACED_VERTEX = np.dtype([("vertex", f"V{VERTEX.itemsize}"), ("origin", "i4", (3,)), ("visibility", "f4")])
"""A vertex that carries its section's position, for draws that cannot find it by their instance."""

LEAST_OPAQUE_BYTES = 1 << 22
BYTES_A_SECTION = 1 << 12
"""A low guess at a landscape's mean, air included, so that a wide view starts with a large buffer."""
FIRST_TRANSLUCENT_BYTES = 1 << 20
USUAL_BUFFER_BYTES = 1 << 24
"""Where growth stops unless the view is wide, since a buffer's empty end is paged in and zeroed too."""
MOST_BUFFER_BYTES = 1 << 27


class Translucent(NamedTuple):
    """A section's translucent quads."""

    place: GpuBufferSlice
    centres: NDArray[np.float32]


class MeshStorage:
    """Owns where each section's mesh lies. With `placed`, the buffers hold PLACED_VERTEX rows."""

    def __init__(self, device: GpuDevice, grid: SectionGrid, *, placed: bool) -> None:
        self._places = np.zeros(grid.count, PLACE)
        self.places = read_only(self._places)
        """A PLACE row for each slot."""
        self.buffers: list[GpuBuffer] = []
        self.owners: dict[int, NDArray[np.uint16]] = {}
        """By a buffer's place in `buffers`: for each opaque quad in it, the number of its block in its section."""
        self.quad_bytes = 4 * (PLACED_VERTEX if placed else VERTEX).itemsize
        self.revision = 0
        """Changes whenever a mesh comes, goes or moves."""
        self.staging = StagingBuffer(device, "terrain staging")
        self._device = device
        self._grid = grid
        self._placed = placed
        self._opaque: dict[int, GpuBufferSlice] = {}
        self._translucent: dict[int, Translucent] = {}
        first_size = max(LEAST_OPAQUE_BYTES, 0 if grid.area.cut else grid.count * BYTES_A_SECTION)
        self._opaque_arena = BufferArena(
            device,
            "terrain",
            BufferUsage.VERTEX,
            alignment=self.quad_bytes,
            first_size=first_size,
            max_size=min(max(first_size, USUAL_BUFFER_BYTES), MOST_BUFFER_BYTES),
        )
        self._translucent_arena = self._new_translucent_arena(FIRST_TRANSLUCENT_BYTES)

    @property
    def capacity(self) -> int:
        """The bytes of all the buffers."""
        return self._opaque_arena.capacity + self._translucent_arena.capacity

    def store(self, slot: int, mesh: SectionMesh) -> None:
        """Upload a section's mesh in place of the one it had."""
        self.release(slot)
        if len(vertices := mesh.layers(SOLID, CUTOUT)):
            self._opaque[slot] = place = self._opaque_arena.allocate(len(vertices) // 4 * self.quad_bytes)
            self._upload(slot, mesh, place, SOLID, CUTOUT)
        if len(vertices := mesh.layers(TRANSLUCENT, TRANSLUCENT)):
            place = self._translucent_arena.allocate(len(vertices) // 4 * self.quad_bytes)
            corners = vertices.view(np.float32).reshape(len(vertices) // 4, 4, -1)[..., :3]
            self._translucent[slot] = Translucent(place, (corners[:, 0] + corners[:, 2]) / 2)
            self._upload(slot, mesh, place, TRANSLUCENT, TRANSLUCENT)
            self._keep_translucent_together()

    def translucent(self, slot: int) -> Translucent:
        """The translucent quads of a section that has some."""
        return self._translucent[slot]

    def release(self, slot: int) -> None:
        """Free a section's mesh, if it has one."""
        if place := self._opaque.pop(slot, None):
            self._opaque_arena.free(place)
        if quads := self._translucent.pop(slot, None):
            self._translucent_arena.free(quads.place)
        self.revision += 1
        self._places["starts"][slot], self._places["revision"][slot] = 0, self.revision

    def release_all(self, slots: Slots) -> None:
        """`release` for many, of which few may have a mesh."""
        for slot in slots[self._places["starts"][slots].any(axis=(1, 2))].tolist():
            self.release(slot)

    def close(self) -> None:
        """Release every buffer."""
        for part in self.staging, self._opaque_arena, self._translucent_arena:
            part.close()

    def _upload(self, slot: int, mesh: SectionMesh, place: GpuBufferSlice, first: int, last: int) -> None:
        vertices = mesh.layers(first, last)
        if self._placed:
            vertices = _with_origin(vertices, self._grid.origins[slot])
        self.staging.upload(place, vertices.view(np.uint8))
        shift = place.offset // self.quad_bytes - mesh.starts[first * FACING_COUNT]
        start, end = mesh.starts[[first * FACING_COUNT, (last + 1) * FACING_COUNT]]
        number = self._number(place.buffer)
        self.owners[number][start + shift : end + shift] = mesh.owners[start:end]
        for layer in range(first, last + 1):
            starts = mesh.starts[layer * FACING_COUNT : (layer + 1) * FACING_COUNT + 1]
            self._places["starts"][slot, layer] = starts + shift
            self._places["buffers"][slot, layer] = number

    def _new_translucent_arena(self, size: int) -> BufferArena:
        usage = BufferUsage.VERTEX | BufferUsage.COPY_SRC
        return BufferArena(
            self._device,
            "translucent terrain",
            usage,
            alignment=self.quad_bytes,
            first_size=size,
            max_size=MOST_BUFFER_BYTES,
        )

    def _keep_translucent_together(self) -> None:
        """Move to one larger buffer. Sections blend in a strict order, so each change of buffer is a draw call."""
        old = self._translucent_arena
        if len(old.buffers) == 1 or old.capacity > MOST_BUFFER_BYTES:
            return
        self._translucent_arena = self._new_translucent_arena(old.capacity)
        encoder = self._device.create_command_encoder()
        for slot, (before, centres) in self._translucent.items():
            place = self._translucent_arena.allocate(before.size)
            encoder.copy_to_buffer(before, place)
            self._translucent[slot] = Translucent(place, centres)
            self._places["starts"][slot, TRANSLUCENT] += (place.offset - before.offset) // self.quad_bytes
            self._places["revision"][slot] = self.revision
            self._places["buffers"][slot, TRANSLUCENT] = self._number(place.buffer)
        old.close()

    def _number(self, buffer: GpuBuffer) -> int:
        if buffer not in self.buffers:
            # Arenas close the buffers that fall empty, whose numbers are then free.
            free = next((number for number, old in enumerate(self.buffers) if old.closed), len(self.buffers))
            self.buffers[free : free + 1] = [buffer]
            self.owners[free] = sparse_array(buffer.size // self.quad_bytes, np.uint16)
        return self.buffers.index(buffer)


def _with_origin(vertices: Records, origin: NDArray[np.int32]) -> Records:
    placed = np.empty(len(vertices), PLACED_VERTEX)
    placed["vertex"], placed["origin"], placed["visibility"] = (
        vertices.view(PLACED_VERTEX["vertex"]),
        origin,
        1,
    )
    return placed
