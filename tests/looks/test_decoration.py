"""How items, text, displays and maps look with the built-in pack."""

from dataclasses import replace

import numpy as np
import pytest

import game
from game.world.settings import Marker, SavedMap
from tests.support.items import NOT_BLOCKS
from tests.support.looks import References

SPECIALS = ("chest", "red_bed", "blue_banner", "creeper_head", "conduit", "decorated_pot", "red_shulker_box")
LINES = [
    "",
    *(
        {"text": f"{name} ", name: True}
        for name in ("bold", "italic", "underlined", "strikethrough", "obfuscated")
    ),
    "\n§6Gold§r, Déjà vu, Łódź, Tiếng Việt, £5 — 6 €",
    "\nΞεσκεπάζω την ψυχοφθόρα βδελυγμία",  # noqa: RUF001
    "\nСъешь же ещё этих мягких французских булок",  # noqa: RUF001
]


@pytest.fixture(scope="module")
def check(request):
    references = References(request.config.getoption("--rewrite-looks"))
    with game.Renderer("opengl", no_fallback=True) as renderer:
        yield lambda name, world, **options: references.check_picture(
            name, renderer.render(world, time=6000, background="#506070", **options)
        )


def wall(*entities):
    world = game.World.from_array(np.zeros((8, 4, 1), int), ["stone"])
    for kind, position, data in entities:
        world.add_entity(game.Entity(kind, position, data=data))
    return world


def test_items(check):
    world = wall()
    for number, name in enumerate([*NOT_BLOCKS, *SPECIALS]):
        place = number % 32 - 15.5, 50 - number // 32, 0
        world.add_entity(game.Entity("item_display", place, (180, 0), {"item": name, "item_display": "gui"}))
    check("items", world, size=(512, 288), camera=(0, 42, 103, 180, 0), fov=10)


def test_text(check):
    world = wall(
        (
            "text_display",
            (4, 1.5, 1.1),
            {"text": LINES, "line_width": 300, "shadow": 1, "background": 0xC0000020},
        )
    )
    check("text", world, size=(560, 120), camera=(4, 2, 9.7, 180, 0), fov=10)


def test_displays_and_maps(check):
    tilted = {"left_rotation": {"angle": 0.6, "axis": [0, 0, 1]}, "scale": [1.5, 0.3, 0.5]}
    framed = {"Facing": 3, "Item": {"id": "filled_map", "components": {"map_id": 0}}}
    world = wall(
        ("block_display", (0.5, 0.5, 1), {"block_state": "oak_log", "transformation": tilted}),
        ("block_display", (2.5, 0, 1), {"block_state": "chest"}),
        ("block_display", (4, 0, 1), {"block_state": "white_wool", "brightness": {"block": 7, "sky": 0}}),
        (
            "item_display",
            (6, 0.7, 2),
            {"item": {"id": "potion", "tag": {"Potion": "healing"}}, "billboard": "center"},
        ),
        (
            "text_display",
            (6.3, 1.3, 2.5),
            {"text": "§eFor sale\nto all", "billboard": "vertical", "alignment": "left"},
        ),
        ("item_frame", (2.5, 2.5, 1.03), framed),
        ("item_frame", (3.5, 2.5, 1.03), framed | {"ItemRotation": 1, "Invisible": 1}),
    )
    every_color = np.arange(256, dtype=np.uint8).reshape(16, 16).repeat(8, 0).repeat(8, 1)
    saved = SavedMap(every_color.tobytes(), markers=(Marker("red_banner", 20, 20),))
    world.settings = replace(world.settings, read_map=lambda _: saved)
    check("displays", world, size=(320, 180), camera=(6, 3, 7, 160, 15), fov=45)
