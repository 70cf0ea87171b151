"""The held item, the hotbar, the crosshair and the portrait."""

from game.entities.assets import EntityAssets
from game.entities.collector import pack_light
from game.entities.items import ItemStack
from game.features.held_item import HeldItemRenderer
from game.features.picture_in_picture import PictureInPicture
from game.level.frame import Frame
from game.level.loaded_packs import LoadedPacks
from game.rendertypes.pipelines.gui import CROSSHAIR
from game.viewer.canvas import WHITE, Canvas
from game.viewer.hand import HOTBAR, Hand
from game.world.chunk import BLOCK_LIGHT_MASK, SKY_SHIFT
from game.world.entity import Entity, holding
from pearl.toolkit import RenderTarget

ICON = 16
SLOT = 20
HOTBAR_HEIGHT = SLOT + 2
PORTRAIT = 72, 104
PANEL = 0xA0101010
SLOT_EDGE = 0xFF8B8B8B


class Hud:
    """Draws with one stack of packs, and keeps the small targets that items and the portrait go through."""

    def __init__(self, resources: LoadedPacks) -> None:
        things = EntityAssets(resources.bakery, resources.font, resources.renderers)
        device = resources.system.device
        self._resources = resources
        self._held_item = HeldItemRenderer(resources.features, things)
        self._pictures = PictureInPicture(resources.features, things)
        self._font = resources.textures.register("pearl:gui_font", resources.font.image)
        self._icons = RenderTarget(device, "item atlas", 1, 1)
        self._portrait = RenderTarget(device, "portrait", 1, 1)
        self._icons_show: object = None

    def canvas(self, size: tuple[int, int], scale: int) -> Canvas:
        """An empty canvas for a target of `size`, on which a GUI pixel is `scale` pixels."""
        return Canvas(self._resources.font, self._font, size[0] / scale, size[1] / scale)

    def draw_held_item(self, hand: Hand, frame: Frame, light: int, target: RenderTarget) -> None:
        """Over the level, in the light byte of the camera's block."""
        if hand.item is None:
            return
        ticks = frame.animation_ticks
        packed = pack_light(light & BLOCK_LIGHT_MASK, light >> SKY_SHIFT)
        with target.render_pass("held item", clear_depth=0.0) as render_pass:
            self._held_item.draw(
                render_pass, ItemStack(hand.item), frame.camera, packed, ticks, hand.swing(ticks)
            )

    def add_hotbar(self, canvas: Canvas, hand: Hand, scale: int) -> None:
        """The slots, with icons from an atlas that is drawn again only when they change."""
        if self._icons_show != (hand.slots, scale):
            self._icons.resize(len(HOTBAR) * ICON * scale, ICON * scale)
            self._pictures.draw_items(
                self._icons, [ItemStack(state.name) for state in hand.slots], ICON * scale
            )
            self._icons_show = list(hand.slots), scale
        left, top = int(canvas.width - SLOT * len(HOTBAR)) // 2, int(canvas.height) - HOTBAR_HEIGHT
        canvas.fill(left, top, SLOT * len(HOTBAR), SLOT, PANEL)
        for slot in range(len(HOTBAR)):
            _frame(canvas, left + slot * SLOT, top, SLOT, 1, SLOT_EDGE)
        _frame(canvas, left + hand.selected * SLOT - 1, top - 1, SLOT + 2, 2, WHITE)
        for slot in range(len(HOTBAR)):
            inset, across = (SLOT - ICON) // 2, (slot / len(HOTBAR), (slot + 1) / len(HOTBAR))
            canvas.picture(self._icons.color, left + slot * SLOT + inset, top + inset, ICON, ICON, across)

    def add_portrait(
        self, canvas: Canvas, hand: Hand, cursor: tuple[float, float], ticks: float, scale: int
    ) -> None:
        """The player, in the middle of the window, turned toward the cursor."""
        (width, height), (x, y) = PORTRAIT, cursor
        left, top = (canvas.width - width) // 2, (canvas.height - height) // 2
        mouse = (x / scale - left - width / 2) / height, (top + height / 4 - y / scale) / height
        player = Entity("player", (0, 0, 0), data=holding(hand.item))
        self._portrait.resize(width * scale, height * scale)
        self._pictures.draw_entity(self._portrait, player, mouse, ticks)
        canvas.fill(left, top, width, height, PANEL)
        canvas.picture(self._portrait.color, left, top, width, height)

    def close(self) -> None:
        """Release the targets."""
        self._icons.close()
        self._portrait.close()


def add_crosshair(canvas: Canvas) -> None:
    """A cross that inverts what is behind it. Its arms do not overlap, or the middle would invert twice."""
    x, y = int(canvas.width) // 2, int(canvas.height) // 2
    for box in (x - 4, y, 9, 1), (x, y - 4, 1, 4), (x, y + 1, 1, 4):
        canvas.fill(*box, WHITE, CROSSHAIR)


def _frame(canvas: Canvas, x: float, y: float, side: float, thickness: float, color: int) -> None:
    far = side - thickness
    for box in (
        (x, y, side, thickness),
        (x, y + far, side, thickness),
        (x, y, thickness, side),
        (x + far, y, thickness, side),
    ):
        canvas.fill(*box, color)
