"""Each example runs as a user would run it, on both backends, and its picture is the computed one."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.support.processes import REPOSITORY


def start(name, backend, folder, *arguments, **environment):
    command = [sys.executable, REPOSITORY / "examples" / f"{name}.py", *arguments]
    variables = os.environ | {"PEARL_BACKEND": backend} | environment
    return subprocess.Popen(command, cwd=folder, env=variables, stderr=subprocess.PIPE, text=True)


def finish(process):
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors
    assert "could not start" not in errors


@pytest.fixture
def picture_of(backend, tmp_path):
    """An example's colours, with the bottom row first."""

    def picture(name):
        finish(start(name, backend, tmp_path))
        return np.asarray(Image.open(tmp_path / f"{name}.png"))[::-1, :, :3].astype(int)

    return picture


def test_triangle(picture_of):
    x, y = np.meshgrid(*[(np.arange(256) + 0.5) / 128 - 1] * 2)
    top = (y + 0.8) / 1.6
    right = (x + 0.8) / 1.6 - top / 2
    weights = np.dstack([1 - right - top, right, top])
    inside, outside = weights.min(axis=2) > 0.001, weights.min(axis=2) < -0.001
    picture = picture_of("triangle")
    assert np.abs(picture - weights * 255)[inside].max() <= 1
    assert not picture[outside].any()


def test_instancing(picture_of):
    expected = np.zeros((256, 256, 3))
    for x, y in np.ndindex(32, 32):
        expected[8 * y + 1 : 8 * y + 7, 8 * x + 1 : 8 * x + 7] = 8 * x, 8 * y, 160
    assert (picture_of("instancing") == expected).all()


def test_render_to_texture(picture_of):
    u, v = np.meshgrid(*[(np.arange(64) + 0.5) / 64] * 2)
    sun = np.hypot(u - 0.3, v - 0.7)[..., np.newaxis] < 0.2
    tile = np.where(sun, (1, 1, 0.6), np.dstack([1 - v, 0.2 + 0 * v, v]))
    assert np.abs(picture_of("render_to_texture") - np.tile(tile, (4, 4, 1)) * 255).max() <= 1


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def gaps(points):
    """From each point to the floor, the pearl and the ring."""
    x, y, z = (points - (0.6, 1.15, -0.2)).T
    floor = np.linalg.norm(np.maximum(np.abs(points) - (4, 0, 4), 0), axis=1)
    ball = np.linalg.norm(points - (-1.2, 0.7, 0.9), axis=1) - 0.7
    return np.array([floor, ball, np.hypot(np.hypot(x, y) - 0.9, z) - 0.25])


def march(points, directions):
    for _ in range(150):
        points = points + directions * np.minimum(gaps(points).min(axis=0), 1)[:, np.newaxis]
    return points, gaps(points).min(axis=0) < 1e-3


def test_the_shadowed_model_is_what_tracing_its_rays_gives(picture_of):
    picture = picture_of("shadowed_model")[2::5, 2::5].reshape(-1, 3)
    eye, sun, ahead = np.array([0, 3, 6]), np.array([-2, 2, 1]) / 3, unit(np.array([0, -2.3, -6]))
    up, right = (np.mgrid[2:400:5, 2:640:5].reshape(2, -1, 1) + 0.5 - [[[200]], [[320]]]) / 200
    rays = unit(ahead + np.tan(np.radians(17.5)) * (right * (1, 0, 0) + up * np.cross((1, 0, 0), ahead)))
    points, hit = march(eye + 0 * rays, rays)
    part, lifted = gaps(points).argmin(axis=0), points - 1e-3 * rays
    normals = unit(
        np.column_stack(
            [(gaps(lifted + d) - gaps(lifted)).T[range(len(part)), part] for d in np.eye(3) * 1e-6]
        )
    )
    shadowed = march(points + 0.02 * normals, sun)[1]
    lit = (~shadowed * np.maximum(normals @ sun, 0))[:, np.newaxis]
    shine = np.array([0, 0.6, 0.9])[part] * np.maximum((normals * unit(sun - rays)).sum(axis=1), 0) ** 40
    colors = np.array([(0.55, 0.7, 0.75), (0.95, 0.9, 0.9), (0.95, 0.7, 0.2)])[part]
    traced = np.where(hit[:, None], colors * (0.25 + 0.75 * lit) + shine[:, None] * lit, (0.1, 0.12, 0.2))
    assert (hit & shadowed & (part == 0)).mean() > 0.03
    assert (np.abs(picture - traced.clip(0, 1) * 255).max(axis=1) <= 3).mean() > 0.99  # All but edges.


def test_the_cube_appears_in_its_window(backend, display, tmp_path):
    # The sky, and both checks of the top face, which is unshaded.
    colors = [(51, 102, 153), (240, 160, 40), (255, 240, 220)]
    with start("cube_window", backend, tmp_path, DISPLAY=display) as process:
        try:
            deadline, shown = time.monotonic() + 60, False
            while not shown and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
                counts = {
                    color: count for count, color in ImageGrab.grab(xdisplay=display).getcolors(1 << 24)
                }
                shown = all(counts.get(color, 0) > 1000 for color in colors)
        finally:
            process.terminate()
        assert shown, process.stderr.read()


def test_the_cube_window_closes_after_its_frames(backend, display, tmp_path):
    finish(start("cube_window", backend, tmp_path, "--frames=3", DISPLAY=display))
