"""Tells why a pack has no file where the game would look for one."""

from __future__ import annotations

import re
from collections.abc import Sequence

from game.world.packs import PackFiles

_KINDS = "blockstates|models|textures|items|font|shaders|worldgen"
_NOT_DRAWN = "sounds|lang|texts|optifine|mcpatcher"
_IN_PLACE = re.compile(
    rf"(?!(?:{_KINDS}|assets)/)[a-z0-9_.-]+/(?!(?:{_NOT_DRAWN}|assets|minecraft)/)[a-z0-9_.-]+/"
)
"""A namespace, and a folder of it."""
_ANYWHERE = re.compile(rf"(?:^|/)({_KINDS})/", re.IGNORECASE)


def why_it_supplies_nothing(files: PackFiles, roots: Sequence[str]) -> str:
    """Empty for a pack that supplies something. `roots` are its folders of assets, with those of its overlays."""
    sides = (*roots, *(root.removesuffix("assets/") + "data/" for root in roots))
    paths = []
    for path in files.paths():
        if any(path.startswith(side) and _IN_PLACE.match(path, len(side)) for side in sides):
            return ""
        paths.append(path)
    for path in sorted(paths):
        if (found := _ANYWHERE.search(path)) and not re.search(rf"/({_NOT_DRAWN})/", path):
            side = "data" if (kind := found[1].lower()) == "worldgen" else "assets"
            return f"it has {path[: found.end()]}, but the game looks for {side}/NAMESPACE/{kind}/, in lower case"
    others = sorted({name for path in paths for name in re.findall(rf"/({_NOT_DRAWN})/", path)})
    return f"Pearl does not read its {' or '.join(others)}" if others else "it has no assets and no data"
