"""What a world says of itself: its version, its time, its settings, and where its player and its spawn are."""

from __future__ import annotations

import logging
import math
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from game.errors import InputError
from game.world.dimensions import OVERWORLD
from game.world.entity import EYE_HEIGHT
from game.world.formats import nbt
from game.world.formats.data_packs import open_data_packs
from game.world.formats.entity_tags import read_entity
from game.world.formats.faults import reading
from game.world.formats.limits import MAX_CHUNK_BYTES
from game.world.formats.map_items import MapFiles
from game.world.formats.storage import Storage
from game.world.settings import Weather, WorldSettings
from game.world.world import Viewpoint, World, dimension_id

TICKS_PER_DAY = 24_000


@dataclass(slots=True)
class Level:
    """Each part is absent where the world does not have it."""

    data_version: int | None = None
    time: int | None = None
    player: dict[str, Viewpoint] = field(default_factory=dict)
    """The player's feet, under the dimension that they are in."""
    spawn: dict[str, Viewpoint] = field(default_factory=dict)
    settings: WorldSettings = field(default_factory=WorldSettings)
    block_names: dict[int, str] = field(default_factory=dict)
    """The blocks of mods from before 1.13, by their numbers."""

    def viewpoint_in(self, world: World) -> Viewpoint | None:
        """The player's eyes, or else those of one who has just spawned: on the ground, not in it."""
        feet = self.player.get(world.dimension) or self.spawn.get(world.dimension)
        if feet is None:
            return None
        x, y, z = feet.position
        while world.dimension not in self.player and any(_is_blocked(world, x, y + up, z) for up in (0, 1)):
            y += 1
        return feet._replace(position=(x, y + EYE_HEIGHT, z))


def read_level(storage: Storage, world: PurePosixPath) -> Level:
    """Reads level.dat and the files that 26.1 split off it. A damaged one is skipped with a warning."""
    level = Level()
    switches: dict[str, list[str]] = {}

    def read(path: PurePosixPath, interpret: Callable[[nbt.Compound], None]) -> None:
        if path.name in storage.names(path.parent):
            try:
                with reading(f"{storage.describe(path)} is skipped"):
                    interpret(nbt.parse_file(storage.read(path, 0, MAX_CHUNK_BYTES), MAX_CHUNK_BYTES))
            except InputError as error:
                logging.getLogger(__name__).warning("%s", error)

    def read_player(tag: nbt.Compound) -> None:
        level.player = {dimension_id(tag.get("Dimension", OVERWORLD)): _place(tag)}

    def read_data(root: nbt.Compound) -> None:
        data = root["Data"]
        level.data_version = int(data["DataVersion"]) if "DataVersion" in data else None
        level.time = int(data["DayTime"]) % TICKS_PER_DAY if "DayTime" in data else None
        level.spawn = _spawn(data)
        read_weather(data)
        level.block_names = _forge_names(root.get("FML", {}))
        switches.update({key: list(names) for key, names in data.get("DataPacks", {}).items()})
        flat = {"generator": {"type": "flat" if data.get("generatorName") == "flat" else ""}}
        read_generator(data.get("WorldGenSettings", {"dimensions": {OVERWORLD: flat}}))
        if "Pos" in data.get("Player", ()):
            read_player(data["Player"])
        elif words := data.get("singleplayer_uuid"):
            player = uuid.UUID(bytes=b"".join(int(word).to_bytes(4, signed=True) for word in words))
            read(world / "players/data" / f"{player}.dat", read_player)

    def read_generator(settings: nbt.Compound) -> None:
        dimensions = {dimension_id(name): each for name, each in settings.get("dimensions", {}).items()}
        generators = {name: each.get("generator", {}).get("type", "") for name, each in dimensions.items()}
        level.settings = replace(
            level.settings,
            dimension_types={name: each["type"] for name, each in dimensions.items() if "type" in each},
            flat_dimensions=frozenset(name for name, kind in generators.items() if kind.endswith("flat")),
        )

    def read_weather(data: nbt.Compound) -> None:
        # Thunder has a timer of its own, and counts only while it rains.
        wet: Weather = "thunder" if data.get("thundering") else "rain"
        level.settings = replace(level.settings, weather=wet if data.get("raining") else "clear")

    def read_clocks(root: nbt.Compound) -> None:
        level.time = int(root["data"].get(OVERWORLD, {}).get("total_ticks", 0)) % TICKS_PER_DAY

    read(world / "level.dat", read_data)
    for folder in world, world / "dimensions/minecraft/overworld":  # The second is a Paper server's.
        read(folder / "data/minecraft/world_clocks.dat", read_clocks)
        read(folder / "data/minecraft/weather.dat", lambda root: read_weather(root["data"]))
        read(folder / "data/minecraft/world_gen_settings.dat", lambda root: read_generator(root["data"]))
    packs = open_data_packs(
        storage, world / "datapacks", *(switches.get(k, ()) for k in ("Enabled", "Disabled"))
    )
    level.settings = replace(level.settings, data_packs=packs, read_map=MapFiles(storage, world).read)
    return level


def _forge_names(forge: nbt.Compound) -> dict[int, str]:
    """Forge 1.7 lists blocks and items together, and starts a block's name with the character 1."""
    entries = forge.get("Registries", {})
    blocks = (entries.get("minecraft:blocks") or entries.get("fml:blocks") or {}).get("ids", ())
    names = {int(entry["V"]): entry["K"] for entry in blocks}
    return names | {int(e["V"]): e["K"][1:] for e in forge.get("ItemData", ()) if e["K"].startswith("\x01")}


def _place(tag: nbt.Compound) -> Viewpoint:
    entity = read_entity(tag)
    return Viewpoint(entity.position, *entity.rotation)


def _spawn(data: nbt.Compound) -> dict[str, Viewpoint]:
    spawn = data.get("spawn")
    if spawn is None and "SpawnX" in data:
        spawn = {"pos": [data[f"Spawn{axis}"] for axis in "XYZ"], "yaw": data.get("SpawnAngle", 0)}
    if spawn is None:
        return {}
    x, y, z = spawn["pos"]
    place = {"Pos": (x + 0.5, y, z + 0.5), "Rotation": (spawn.get("yaw", 0), spawn.get("pitch", 0))}
    return {spawn.get("dimension", OVERWORLD): _place(place)}


def _is_blocked(world: World, x: float, y: float, z: float) -> bool:
    state = world.get_block(math.floor(x), math.floor(y), math.floor(z))
    facts = world.states.facts(world.states.id_of(state))
    return facts.cube or bool(facts.fluid)
