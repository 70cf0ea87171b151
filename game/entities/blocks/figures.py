"""Heads, copper golem statues, and the mob that turns inside a spawner."""

from math import pi
from typing import NamedTuple

from game.assets.shapes import heads
from game.entities.animation import Motion, Motions, Rig
from game.entities.blocks.furniture import weathering
from game.entities.collector import SubmitNodeCollector
from game.entities.decorations import extract_entity, submit_entity
from game.entities.drawable import BlockEntityRenderState, Drawable, Site
from game.entities.profiles import player_skin
from game.entities.render_state import EntityRenderState
from game.entities.roster import pose_attachments
from game.rendertypes.render_types import entity_translucent
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_HEADS = {
    "skeleton": (heads.SKULL, "entity/skeleton/skeleton"),
    "wither_skeleton": (heads.SKULL, "entity/skeleton/wither_skeleton"),
    "creeper": (heads.SKULL, "entity/creeper/creeper"),
    "zombie": (heads.HUMANOID_HEAD, "entity/zombie/zombie"),
    "player": (heads.HUMANOID_HEAD, "entity/player/wide/steve"),
    "piglin": (heads.PIGLIN_HEAD, "entity/piglin/piglin"),
    "dragon": (heads.DRAGON_HEAD, "entity/enderdragon/dragon"),
}
_SPAWNER_DEGREES_A_TICK = 20


def head(site: Site) -> list[Drawable]:
    """A head on the floor or on a wall. A player's has the skin that its profile names."""
    mob = site.block.path.rpartition("_")[0]
    if mob.endswith("_wall"):
        stack = site.turned(0.25)
        stack.translate(0, 0, -0.25)
        stack.rotate_y(180)
    else:
        stack = site.turned()
    stack.scale(-1, -1, 1)
    shape, skin = _HEADS.get(mob.removesuffix("_wall"), _HEADS["player"])
    if profile := mob.startswith("player") and site.data.get("profile", "SkullOwner", "Owner", "ExtraType"):
        skin = player_skin(profile, site.resources).texture
        return [site.place(shape, skin, entity_translucent, stack.last())]
    return [site.place(shape, skin, pose=stack.last())]


def _sitting(rig: Rig, _: Motions) -> None:
    rig["body"].y += 3
    rig["right_leg"].x_rot = rig["left_leg"].x_rot = -pi / 2
    rig["right_arm"].x_rot = rig["left_arm"].x_rot = 0.6


def _running(rig: Rig, _: Motions) -> None:
    rig["body"].x_rot = 0.15
    rig["right_leg"].x_rot, rig["left_leg"].x_rot = -0.9, 0.7
    rig["right_arm"].x_rot, rig["left_arm"].x_rot = 1.0, -0.9


def _star(rig: Rig, _: Motions) -> None:
    rig["right_leg"].z_rot, rig["left_leg"].z_rot = 0.26, -0.26
    rig["right_arm"].z_rot, rig["left_arm"].z_rot = 1.92, -1.92


_STATUE_POSES = {"sitting": _sitting, "running": _running, "star": _star}


def copper_golem_statue(site: Site) -> list[Drawable]:
    """A golem held in one of its four poses."""
    stage = weathering(site)
    names = f"copper_golem{stage}", f"{stage[1:]}_copper_golem"  # The second is from before 26.1.
    skin = site.resources.skin(*(f"entity/copper_golem/{name}" for name in names))
    posture = _STATUE_POSES.get(site.block.get("copper_golem_pose"))
    return [site.place(site.resources.shapes.get("copper_golem"), skin, animation=posture)]


class _CagedMob(NamedTuple):
    mob: EntityRenderState

    def submit(
        self, state: BlockEntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector
    ) -> None:
        scale = 0.53125 / max(self.mob.width, self.mob.height, 1)
        pose_stack.translate(0.5, 0.2, 0.5)
        pose_stack.rotate_y(state.time * _SPAWNER_DEGREES_A_TICK)
        pose_stack.rotate_x(-30)
        pose_stack.scale(scale, scale, scale)
        self.mob.light = state.light
        submit_entity(self.mob, pose_stack, collector, hitbox=state.hitboxes)


def spawner(site: Site) -> list[Drawable]:
    """A small, turning copy of the mob that a spawner or a trial spawner makes, if it has a model."""
    stored = site.data.get("SpawnData", "spawn_data").get("entity")
    name = stored.get("id").identifier()
    data = stored.value if isinstance(stored.value, dict) else {}
    mob = extract_entity(Entity(name, (0, 0, 0), data=data), site.resources) if name else None
    if mob is None:
        return []
    mob.name, mob.on_fire = "", False  # Both face the camera, which a turning pose would undo.
    mob.motion = Motion(action=mob.action)
    pose_attachments([mob])
    return [_CagedMob(mob)]
