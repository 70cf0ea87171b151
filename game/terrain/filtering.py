"""The game's three ways of filtering the terrain's textures."""

from typing import Literal, TypeAlias

from game.rendertypes.shader_versions import Version
from pearl.api import DeviceInfo

Filtering: TypeAlias = Literal["none", "rgss", "anisotropic"]
ANISOTROPY = 4
"""The game's default. More would reach past the atlas's borders, into a sprite's neighbours."""


def for_shaders(filtering: Filtering | None, version: Version | None) -> Filtering | None:
    """The mode that a pack's terrain shaders expect. Since 1.21.11 the atlas is linear, and they sharpen it."""
    if version is None:
        return filtering
    return filtering or "none" if version >= Version.V1_21_11 else None


def usable(filtering: Filtering | None, info: DeviceInfo) -> Filtering | None:
    """The mode itself, or RGSS in place of anisotropy on a device that lacks it or gets it wrong."""
    lacks_it = info.limits.max_anisotropy < ANISOTROPY or info.hints.anisotropy_has_known_issues
    return "rgss" if filtering == "anisotropic" and lacks_it else filtering
