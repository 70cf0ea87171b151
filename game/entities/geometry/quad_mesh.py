"""Baked quads as a model, so that blocks and items are written in bulk as mobs are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.assets.quads import Quads, quad_normals
from game.entities.geometry.arrays import Floats
from game.entities.model_kernels import Words, write_vertices
from game.rendertypes.sprite_sheet import SpriteSheet


@dataclass(frozen=True, eq=False)
class QuadMesh:
    """Quads that do not move apart."""

    corners: Floats
    """[quad, corner, column], where the columns are the position, the UV and the normal."""
    colors: NDArray[np.uint8] | None = None
    """[quad, RGBA], in place of each instance's own colour."""

    @staticmethod
    def of(quads: Quads, sheet: SpriteSheet | None, colors: NDArray[np.uint8] | None = None) -> "QuadMesh":
        """With UVs in the texels of `sheet`; without one, across each quad's own sprite."""
        positions, uvs = quads["position"], quads["uv"]
        if sheet is not None:
            rects = sheet.rects(quads["sprite"].tolist())[:, np.newaxis]
            uvs = rects[..., :2] + uvs * (rects[..., 2:] - rects[..., :2])
        normals = np.broadcast_to(quad_normals(positions)[:, np.newaxis], positions.shape)
        return QuadMesh(np.concatenate([positions, uvs, normals], axis=2, dtype=np.float32), colors)

    @property
    def vertex_count(self) -> int:
        """The vertices of one instance."""
        return 4 * len(self.corners)

    def write(
        self,
        out: NDArray[np.void],
        states: Sequence[object],
        poses: Floats,
        lights: Words,
        overlays: Words,
        colors: Words,
    ) -> None:
        """Fill `out` with the entity vertices of one instance for each pose."""
        words = out.view(np.uint32).reshape(len(out), -1)
        parts = np.zeros(len(self.corners), np.int64)
        part_poses = poses.reshape(-1, 1, 4, 4)
        write_vertices(
            self.corners, parts, part_poses, lights, overlays, colors, words, words.view(np.float32)
        )
        if self.colors is not None:
            out.reshape(len(poses), -1, 4)["Color"] = self.colors[:, np.newaxis]
