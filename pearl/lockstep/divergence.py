"""The report of where two backends part."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import indent
from typing import Self

from pearl.api import PearlError
from pearl.lockstep.difference import Difference


@dataclass(frozen=True)
class Divergence:
    """Where two backends first part: in the texture with the label `texture`, by `difference`.

    Passes count from 1 since the device was made, and draws from 1 in their pass. `draw` is 0 if the
    attachments differ before any draw, and None if a second run of the pass gave no difference. In a readback,
    there is no pass. `state` has what was bound, and `images` says where the images are.
    """

    backends: tuple[str, str]
    texture: str
    difference: Difference
    debug_groups: tuple[str, ...] = ()
    pass_label: str | None = None
    pass_number: int | None = None
    draw: int | None = None
    draw_count: int = 0
    call: str | None = None
    pipeline: str | None = None
    state: Mapping[str, str] = field(default_factory=dict)
    images: str | None = None

    def saved_in(self, folder: Path) -> Self:
        """Write `first.png`, `second.png` and `difference.png`, and give a report that says where."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, image in self.difference.images().items():
                image.save(folder / f"{name}.png")
        except OSError as error:
            return replace(self, images=f"not written: {error}")
        return replace(self, images=f"first.png, second.png and difference.png in {folder.resolve()}")

    def __str__(self) -> str:
        facts = {
            "pipeline": self.pipeline,
            "call": self.call,
            "debug groups": " > ".join(self.debug_groups),
            f'texture "{self.texture}"': self.difference,
            "for example": self.difference.example(),
            "images": self.images,
        }
        lines = [f"{name}: {value}" for name, value in facts.items() if value]
        if self.draw:
            lines += ["bound:", *(f"  {name}: {value}" for name, value in self.state.items())]
        return f"{' and '.join(self.backends)} first part {self._place()}.\n" + indent("\n".join(lines), "  ")

    def _place(self) -> str:
        if self.pass_label is None:
            return "in a readback, after a write or a copy"
        place = f'in pass {self.pass_number}, "{self.pass_label}"'
        if self.draw is None:
            return f"{place}, but agreed when it was run again"
        if self.draw == 0:
            return f"{place}, before any draw: in a clear, or an earlier write or copy"
        return f"{place}, at draw {self.draw} of {self.draw_count}"


class DivergenceError(PearlError):
    """Two backends in lockstep gave different texels. Both have carried out the call, and stay usable."""

    def __init__(self, divergence: Divergence) -> None:
        super().__init__(divergence)
        self.divergence = divergence
