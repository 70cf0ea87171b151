"""The sample scenes by name. Each is a module here whose `build()` gives a `Scene`."""

from importlib import import_module
from types import MappingProxyType

from game.builtin.scenes.scene import Scene

SCENES = MappingProxyType(
    {
        "village": "Houses, fields and mobs among hills and lakes that go on without end",
        "caves": "Deep underground, where occlusion culling hides most of the world",
        "glass": "Layers of stained glass and water, for the two kinds of transparency",
        "blocks": "One of every block",
        "features": "All 14 kinds of submit node",
        "stronghold": "A portal room with a spawner and chests, as speedrunners find it",
        "crowd": "1,000 walking mobs",
    }
)


def build_scene(name: str) -> Scene:
    """A fresh copy of one of the `SCENES`."""
    scene: Scene = import_module(f"game.builtin.scenes.{name}").build()
    return scene
