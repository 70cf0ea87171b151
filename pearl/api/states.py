"""The fixed-function parts of a pipeline: blending, write masks, depth, stencil and fill."""

from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import ClassVar

from pearl.api.formats import GpuFormat


class BlendFactor(Enum):
    """What the source or the destination is multiplied by."""

    ZERO = auto()
    ONE = auto()
    SRC_COLOR = auto()
    ONE_MINUS_SRC_COLOR = auto()
    DST_COLOR = auto()
    ONE_MINUS_DST_COLOR = auto()
    SRC_ALPHA = auto()
    ONE_MINUS_SRC_ALPHA = auto()
    DST_ALPHA = auto()
    ONE_MINUS_DST_ALPHA = auto()
    SRC_ALPHA_SATURATE = auto()


class BlendOp(Enum):
    """How the two products combine. MIN and MAX ignore the factors."""

    ADD = auto()
    SUBTRACT = auto()
    REVERSE_SUBTRACT = auto()
    MIN = auto()
    MAX = auto()


@dataclass(frozen=True, slots=True)
class BlendFunction:
    """Factors and operations for colour and for alpha. The game's named ones are class attributes."""

    source_color: BlendFactor
    dest_color: BlendFactor
    source_alpha: BlendFactor
    dest_alpha: BlendFactor
    color_op: BlendOp = BlendOp.ADD
    alpha_op: BlendOp = BlendOp.ADD

    TRANSLUCENT: ClassVar["BlendFunction"]
    TRANSLUCENT_PREMULTIPLIED_ALPHA: ClassVar["BlendFunction"]
    ADDITIVE: ClassVar["BlendFunction"]
    MAX: ClassVar["BlendFunction"]
    LIGHTNING: ClassVar["BlendFunction"]
    OVERLAY: ClassVar["BlendFunction"]
    GLINT: ClassVar["BlendFunction"]
    ENTITY_OUTLINE_BLIT: ClassVar["BlendFunction"]
    INVERT: ClassVar["BlendFunction"]


_ZERO, _ONE = BlendFactor.ZERO, BlendFactor.ONE
_ALPHA, _REST = BlendFactor.SRC_ALPHA, BlendFactor.ONE_MINUS_SRC_ALPHA
BlendFunction.TRANSLUCENT = BlendFunction(_ALPHA, _REST, _ONE, _REST)
BlendFunction.TRANSLUCENT_PREMULTIPLIED_ALPHA = BlendFunction(_ONE, _REST, _ONE, _REST)
BlendFunction.ADDITIVE = BlendFunction(_ONE, _ONE, _ONE, _ONE)
BlendFunction.MAX = BlendFunction(_ONE, _ONE, _ONE, _ONE, BlendOp.MAX, BlendOp.MAX)
BlendFunction.LIGHTNING = BlendFunction(_ALPHA, _ONE, _ALPHA, _ONE)
BlendFunction.OVERLAY = BlendFunction(_ALPHA, _ONE, _ONE, _ZERO)
BlendFunction.GLINT = BlendFunction(BlendFactor.SRC_COLOR, _ONE, _ZERO, _ONE)
BlendFunction.ENTITY_OUTLINE_BLIT = BlendFunction(_ALPHA, _REST, _ZERO, _ONE)
BlendFunction.INVERT = BlendFunction(
    BlendFactor.ONE_MINUS_DST_COLOR, BlendFactor.ONE_MINUS_SRC_COLOR, _ONE, _ZERO
)


class ColorWrite(Flag):
    """The channels that a draw changes."""

    NONE = 0
    RED = 1
    GREEN = 2
    BLUE = 4
    ALPHA = 8
    COLOR = RED | GREEN | BLUE
    ALL = COLOR | ALPHA


@dataclass(frozen=True, slots=True)
class ColorTargetState:
    """The format of one colour attachment, and how a pipeline writes it."""

    format: GpuFormat = GpuFormat.RGBA8_UNORM
    blend: BlendFunction | None = None
    write_mask: ColorWrite = ColorWrite.ALL


class CompareOp(Enum):
    """When a new value passes against the stored one: a depth, a stencil reference or a shadow lookup."""

    NEVER_PASS = auto()
    LESS_THAN = auto()
    EQUAL = auto()
    LESS_THAN_OR_EQUAL = auto()
    GREATER_THAN = auto()
    NOT_EQUAL = auto()
    GREATER_THAN_OR_EQUAL = auto()
    ALWAYS_PASS = auto()


class StencilOp(Enum):
    """What becomes of a stored stencil value. REPLACE stores the pass's reference."""

    KEEP = auto()
    ZERO = auto()
    REPLACE = auto()
    INVERT = auto()
    INCREMENT_CLAMP = auto()
    DECREMENT_CLAMP = auto()
    INCREMENT_WRAP = auto()
    DECREMENT_WRAP = auto()


@dataclass(frozen=True, slots=True)
class StencilFace:
    """How the reference is compared with the stored value, and what each outcome does to that value."""

    compare: CompareOp = CompareOp.ALWAYS_PASS
    on_pass: StencilOp = StencilOp.KEEP
    on_fail: StencilOp = StencilOp.KEEP
    on_depth_fail: StencilOp = StencilOp.KEEP


@dataclass(frozen=True, slots=True)
class StencilState:
    """The stencil test. Without `back`, both faces are treated as `front` says.

    `read_mask` has the bits that are compared, and `write_mask` those that may change.
    """

    front: StencilFace
    back: StencilFace | None = None
    read_mask: int = 0xFF
    write_mask: int = 0xFF

    @property
    def faces(self) -> tuple[StencilFace, StencilFace]:
        """What holds for front faces, and for back faces."""
        return self.front, self.front if self.back is None else self.back


@dataclass(frozen=True, slots=True)
class DepthStencilState:
    """The depth test, write and bias. Depth is reversed: near is 1, so a positive bias brings closer.

    The bias moves triangles only. `stencil` needs an attachment whose format has one.
    """

    compare: CompareOp = CompareOp.GREATER_THAN_OR_EQUAL
    write: bool = True
    bias_slope: float = 0.0
    bias_constant: int = 0
    stencil: StencilState | None = None

    DEFAULT: ClassVar["DepthStencilState"]


DepthStencilState.DEFAULT = DepthStencilState()


class PolygonMode(Enum):
    """Whether triangles are filled or outlined."""

    FILL = auto()
    WIREFRAME = auto()
