"""A view as the options that draw it again."""

from game.level.frame import Frame
from game.world.box import Box


def as_options(frame: Frame, crop: Box | None) -> str:
    """All that flying and the keys can change, and what a `--camera` would otherwise change by itself."""
    camera = frame.camera
    pose = ",".join(
        f"{number:z.3f}".rstrip("0").rstrip(".") for number in (*camera.position, camera.yaw, camera.pitch)
    )
    words = [f"--camera={pose} --fov {camera.fov:g} --time {frame.ticks:.0f} --weather {frame.weather}"]
    if crop:
        words.append(f"--crop={','.join(map(str, (*crop.low, *crop.high)))}")
    flags = {
        "--lighting even": frame.even_light,
        "--night-vision": frame.night_vision,
        "--sun-shadows": frame.sun_shadows,
        "--hitboxes": frame.hitboxes,
    }
    return " ".join(words + [flag for flag, is_on in flags.items() if is_on])
