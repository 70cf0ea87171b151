"""The lines of the F3 overlay."""

from game.level.frame import Frame
from game.level.level_renderer import LevelRenderer
from game.viewer.controls import Controls
from game.viewer.hand import BY_YAW
from game.viewer.picking import Hit

KEYS = (
    "F3 + B hitboxes, G chunk borders, T reload",
    "F3 + L culling, U freeze it, N night vision",
    "Shift + F3 profiler, F2 screenshot, F1 hide",
    "F3 + C copy the view, M rebuild mode; F5 third person",
    "P stop the clock, [ ] T set it, R weather",
    "Page Down and Up slice, End one layer, Home all",
)


def debug_lines(
    level: LevelRenderer,
    frame: Frame,
    controls: Controls,
    hit: Hit | None,
    frame_seconds: float,
    draw_calls: int,
) -> list[str]:
    """Speed, the device, the terrain, the camera and the hovered block."""
    info, stats, camera = level.resources.system.device.info, level.terrain.stats, frame.camera
    x, y, z = camera.position
    return [
        f"{1 / frame_seconds if frame_seconds else 0:.0f} fps, {1000 * frame_seconds:.1f} ms a frame",
        f"{info.backend_name}: {info.name}",
        f"Sections: {stats.sections_drawn} of {stats.sections_total}, {stats.sections_pending} to build",
        f"Rebuild mode: {controls.rebuild_mode.value}",
        f"Draws: {draw_calls}, with {stats.triangles:,} triangles of terrain",
        f"Entities by {frame.features}, transparency {'oit' if frame.order_independent else 'sorted'}",
        "",
        f"XYZ: {x:.2f} / {y:.2f} / {z:.2f}",
        f"Facing: {BY_YAW[round(camera.yaw / 90) % 4].label} ({camera.yaw:.1f} / {camera.pitch:.1f})",
        f"{controls.clock}, {frame.weather}. {controls.slicer}",
        "Block: {}, {}, {}: {}".format(*hit.position, hit.state) if hit else "",
        "",
        *KEYS,
    ]
