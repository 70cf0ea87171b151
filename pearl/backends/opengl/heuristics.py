"""What a driver's vendor and renderer strings suggest, since OpenGL cannot be asked."""

import re

from pearl.api import DeviceType, HintsAndWorkarounds

_RADEON_APUS = (
    r"kaveri|kabini|mullins|carrizo|stoney|raven2?|picasso|renoir|vangogh|yellow_carp|rembrandt|"
    r"raphael\w*|phoenix2?|gfx103[3567]|gfx1103\w*|gfx115\d"
)
# The first match wins.
_DEVICE_TYPES = (
    (r"llvmpipe|softpipe|swiftshader|software|basic render|gdi generic", DeviceType.CPU),
    (r"virgl|svga3d|vmware|virtualbox|parallels", DeviceType.VIRTUAL),
    (r"\barc\b.*\b[ab]\d{2,3}", DeviceType.DISCRETE),
    (r"intel|apple|tegra|mali|adreno|v3d", DeviceType.INTEGRATED),
    # Mesa adds the chip's name, which is surer than the product's: a new card may be just "Radeon Graphics".
    (r"\b(navi\d+|gfx120\d)\b", DeviceType.DISCRETE),
    (rf"\b({_RADEON_APUS})\b", DeviceType.INTEGRATED),
    (r"radeon ((rx )?vega \d+ |r\d |hd \d+[dg] )?graphics", DeviceType.INTEGRATED),
    (r"radeon (\d{3}m|\d{4}s|(rx )?vega (\d|1[01]))\b", DeviceType.INTEGRATED),
    (r"nvidia|geforce|quadro|radeon|\bamd\b", DeviceType.DISCRETE),
)


def device_type(vendor: str, renderer: str) -> DeviceType:
    """Guess the kind of hardware."""
    names = " ".join(f"{vendor} {renderer}".lower().replace("(tm)", " ").split())
    return next((kind for pattern, kind in _DEVICE_TYPES if re.search(pattern, names)), DeviceType.OTHER)


def hints(vendor: str, renderer: str, *, windows_on_arm: bool) -> HintsAndWorkarounds:
    """Guess the driver's habits. OpenGL on Windows for ARM runs over Direct3D 12, whatever it says."""
    names = f"{vendor} {renderer}".lower()
    return HintsAndWorkarounds(
        write_to_buffer_is_slow=windows_on_arm or "d3d12" in names,
        anisotropy_has_known_issues=bool(re.search(r"\bamd\b|\bati\b", names)),
        is_explicit_depth_required="apple" in names,
        multi_draw_indirect_has_known_issues="intel" in names and not re.search(r"\barc\b", names),
    )
