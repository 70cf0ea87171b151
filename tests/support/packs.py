"""Builds small resource packs."""

import io
import json
import re
import zipfile
from contextlib import contextmanager

import numpy as np
from PIL import Image

from game.assets.bakery import ModelBakery
from game.world.biomes import BiomeTable

FACES = ("down", "up", "north", "south", "west", "east")


def flat(color, width=16, height=None):
    """An image of one RGBA colour."""
    return np.full((height or width, width, 4), color, np.uint8)


def encoded(content):
    """Bytes as they are, an array or image as PNG, and anything else as JSON."""
    if isinstance(content, bytes):
        return content
    if isinstance(content, np.ndarray | Image.Image):
        file = io.BytesIO()
        (Image.fromarray(content) if isinstance(content, np.ndarray) else content).save(file, "PNG")
        return file.getvalue()
    return json.dumps(content).encode()


def _full_path(name):
    """`models/a.json` is in the game's namespace, `mod:models/a.json` in another, and `/a` at the root."""
    if name.startswith("/"):
        return name[1:]
    return "assets/" + (name.replace(":", "/") if ":" in name else f"minecraft/{name}")


def folder_pack(folder, files):
    """Writes the files as a pack in a folder, and gives the folder."""
    (folder / "assets").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / _full_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded(content))
    return folder


def zip_pack(path, files, around=""):
    """Writes the files as a zipped pack, perhaps with a folder around it, and gives its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(around + _full_path(name), encoded(content))
    return path


def element(start=(0, 0, 0), end=(16, 16, 16), faces=FACES, face=None, **options):
    """A model's box whose faces show `#all`."""
    painted = {name: {"texture": "#all", **(face or {})} for name in faces}
    return {"from": list(start), "to": list(end), "faces": painted, **options}


def one_block(*elements, variant=None, texture=None, **model):
    """The files of the block `test:block`."""
    return {
        "test:blockstates/block.json": {"variants": {"": {"model": "test:block/model", **(variant or {})}}},
        "test:models/block/model.json": {
            "textures": {"all": "test:block/skin"},
            "elements": elements,
            **model,
        },
        "test:textures/block/skin.png": flat((200, 100, 50, 255)) if texture is None else texture,
    }


def biome_colors(packs):
    """[biome id, TintKind] -> RGB for the game's own biomes."""
    return ModelBakery(packs).registries().biome_colors(BiomeTable())


@contextmanager
def left_out(caplog, pattern):
    """The body goes on past a broken file, with one warning that matches."""
    caplog.clear()
    yield
    (warning,) = [message for message in caplog.messages if message.endswith("The file is left out.")]
    assert re.search(pattern, warning)


def unihex_font(glyphs, **provider):
    """The files of a default font, from each code point's hexadecimal dots."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as hexes:
        hexes.writestr("glyphs.hex", "".join(f"{code:04X}:{dots}\r\n" for code, dots in glyphs.items()))
    definition = {"providers": [{"type": "unihex", "hex_file": "font/glyphs.zip", **provider}]}
    return {"font/default.json": definition, "font/glyphs.zip": archive.getvalue()}
