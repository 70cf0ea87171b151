"""Frames of `village` on OpenGL, by the checkout in PYTHONPATH, which may be the first release.

It prints a frame's draw calls, its wall and CPU seconds, and its wall seconds as the camera turns.
"""

import dataclasses
import sys
import time

import pearl
from benchmarks.harness import medians
from benchmarks.terrain import Village

with Village(pearl.create_device("opengl", fallback=False), int(sys.argv[1])) as village:

    def turn() -> None:
        camera = dataclasses.replace(village.frame.camera, yaw=village.frame.camera.yaw + 0.1)
        village.frame = dataclasses.replace(village.frame, camera=camera)
        village.draw_and_wait()

    village.settle()
    before = village.device.statistics.draw_calls
    village.draw_and_wait()
    calls = village.device.statistics.draw_calls - before
    steady = village.draw_and_wait
    print(calls, *medians(steady), *medians(steady, clock=time.process_time), *medians(turn))
