"""The parents of item models, which say where the game holds, drops and frames an item."""

from __future__ import annotations

from functools import partial

from game.assets.resources import Json


def _placed(rotation: tuple[float, ...], translation: tuple[float, ...], scale: float) -> Json:
    return {"rotation": rotation, "translation": translation, "scale": [scale] * 3}


def _generated() -> Json:
    display = {
        "ground": _placed((0, 0, 0), (0, 2, 0), 0.5),
        "fixed": _placed((0, 180, 0), (0, 0, 0), 1),
        "head": _placed((0, 180, 0), (0, 13, 7), 1),
        "thirdperson_righthand": _placed((0, 0, 0), (0, 3, 1), 0.55),
        "firstperson_righthand": _placed((0, -90, 25), (1.1, 3.2, 1.1), 0.68),
    }
    return {"parent": "builtin/generated", "display": display}


def _handheld() -> Json:
    display = {
        "thirdperson_righthand": _placed((0, -90, 55), (0, 4, 0.5), 0.85),
        "thirdperson_lefthand": _placed((0, 90, -55), (0, 4, 0.5), 0.85),
    }
    return {"parent": "item/generated", "display": display}


def _bow() -> Json:
    display = {
        "thirdperson_righthand": _placed((-80, 260, -40), (-1, -2, 2.5), 0.9),
        "thirdperson_lefthand": _placed((-80, 80, 40), (-1, -2, 2.5), 0.9),
    }
    return {"parent": "item/generated", "textures": {"layer0": "item/bow"}, "display": display}


def _potion(bottle: str) -> Json:
    return {
        "parent": "item/generated",
        "textures": {"layer0": "item/potion_overlay", "layer1": f"item/{bottle}"},
    }


MODELS = {
    "generated": _generated,
    "handheld": _handheld,
    "bow": _bow,
    **{bottle: partial(_potion, bottle) for bottle in ("potion", "splash_potion", "lingering_potion")},
}
