"""What any entity can have around its own renderer's work: a name, flames, a leash, a shadow, a hitbox."""

from __future__ import annotations

import math

from game.entities.assets import EntityAssets
from game.entities.collector import NAME_TAG_SCALE, WHITE, Hitbox, Hitboxes, NameTag, SubmitNodeCollector
from game.entities.fields import Fields
from game.entities.leashes import LONGEST_LEASH
from game.entities.render_state import EntityRenderState
from game.world.entity import Entity
from pearl.toolkit import PoseStack

_NAME_TAG_GAP = 0.5
_KNOT_MIDDLE = 0.2
_EYE_LINE_COLOR = 0xFFFF0000


def extract_entity(entity: Entity, resources: EntityAssets) -> EntityRenderState | None:
    """A new render state, standing still at the origin in full light. None for an entity without a model."""
    renderer = resources.renderers.for_entity(entity, resources)
    if renderer is None:
        return None
    state: EntityRenderState = renderer.extract(entity, resources)
    state.renderer = renderer
    data = Fields(entity.data)
    # As in the game, a saved mob keeps its name to itself unless told otherwise. One that was placed shows it.
    if data.get("CustomNameVisible").flag(default=renderer.names_placed and not data.get("Health")):
        state.name = data.get("CustomName").styled()
    state.on_fire = data.get("Fire").number() > 0 or data.get("HasVisualFire").flag()
    state.outline_color = WHITE if is_glowing(entity) else 0
    if holder := data.get("leash", "Leash"):
        state.leash_holder = holder
        state.reach += LONGEST_LEASH
        state.knot = extract_entity(Entity("leash_knot", (0, 0, 0)), resources) if holder.point() else None
    if state.name:
        state.reach += resources.font.width(state.name) * NAME_TAG_SCALE / 2
    return state


def is_glowing(entity: Entity) -> bool:
    """Whether it is outlined, even through walls."""
    return "Glowing" in entity.data and Fields(entity.data).get("Glowing").flag()


def submit_entity(
    state: EntityRenderState, pose_stack: PoseStack, collector: SubmitNodeCollector, *, hitbox: bool = False
) -> None:
    """Draw an entity at its position, in the order in which the 1.16 path asks for render types."""
    outer = pose_stack.last()
    pose_stack.translate(*state.position)
    feet = pose_stack.last()
    state.renderer.submit(state, pose_stack, collector)
    pose_stack.set_pose(feet)
    if state.name and state.is_near:
        collector.submit_name_tag(pose_stack, NameTag(state.name, state.height + _NAME_TAG_GAP, state.light))
    if state.leash:
        collector.submit_leash(pose_stack, state.leash)
        if state.knot:
            x, y, z = state.leash.end
            state.knot.position, state.knot.light = (x, y - _KNOT_MIDDLE, z), state.light
            submit_entity(state.knot, pose_stack, collector)
    if state.on_fire:
        collector.submit_flame(pose_stack, state.width, state.height)
    if state.shadow_pieces:
        collector.submit_shadow(pose_stack, state.shadow_radius, state.shadow_pieces)
    if hitbox:
        collector.submit_hitbox(pose_stack, _hitboxes(state))
    pose_stack.set_pose(outer)


def _hitboxes(state: EntityRenderState) -> Hitboxes:
    half, eyes = state.width / 2, state.eye_height
    boxes = [state.box or Hitbox((-half, 0, -half), (half, state.height, half))]
    if eyes:
        boxes.append(Hitbox((-half, eyes - 0.01, -half), (half, eyes + 0.01, half), _EYE_LINE_COLOR))
    yaw, pitch = math.radians(state.yaw) + state.motion.head_yaw, state.motion.head_pitch
    view = -math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch)
    return Hitboxes(boxes, eyes, view)
