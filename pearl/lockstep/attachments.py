"""Reading what a pass drew on both backends, and putting back what was there before it."""

from contextlib import ExitStack

from pearl.api import Rect, TextureShape
from pearl.frontend.backend import (
    CommandEncoderBackend,
    DeviceBackend,
    PassTargets,
    TextureRegion,
    TextureSpec,
)
from pearl.lockstep.pairs import Both, Pair


def spec_of(region: TextureRegion) -> TextureSpec:
    """What the region's texture was made from."""
    spec: TextureSpec = region.texture.origin.arguments[0]
    return spec


class Attachments(ExitStack):
    """Those of a pass that is about to run. As a context manager, it releases the copies that it makes."""

    def __init__(self, devices: list[DeviceBackend], targets: PassTargets) -> None:
        super().__init__()
        self._device = Both(DeviceBackend, devices, devices)
        self._encoder = Both(CommandEncoderBackend, [device.encoder for device in devices], devices)
        self._whole = Rect(0, 0, targets.width, targets.height)
        self._made: list[Pair] = []
        self.callback(self._release)
        self._copies: list[tuple[TextureRegion, TextureRegion]] = []
        self._resolves: list[tuple[Pair, Pair]] = []
        self.readable: list[TextureRegion] = []
        """Where to read each. Samples are read by their average, but those of depth cannot be."""
        for attachment in filter(None, (*targets.colors, targets.depth)):
            view, format = attachment.view, attachment.format
            texture, level, _, *layer = view.origin.arguments
            region = TextureRegion(texture, level, layer[0] if layer else 0, self._whole)
            samples = texture.origin.arguments[3] if texture.origin.name == "create_shaped_texture" else 1
            if attachment.clear is None or targets.area != self._whole or format.has_stencil:
                self._copies.append((self._like(region, samples), region))
                self._encoder.copy_texture(region, self._copies[-1][0])
            if samples == 1:
                self.readable.append(region)
            elif not format.is_depth:
                self.readable.append(self._like(region, 1))
                self._made.append(self._device.create_texture_view(self.readable[-1].texture, 0, 1))
                self._resolves.append((view, self._made[-1]))

    def resolve(self) -> None:
        """Bring `readable` up to date with what has been drawn."""
        for source, target in self._resolves:
            self._encoder.resolve(source, target)

    def restore(self) -> None:
        """Undo the pass, as far as its own clears will not."""
        for copy, region in self._copies:
            self._encoder.copy_texture(copy, region)

    def _like(self, region: TextureRegion, samples: int) -> TextureRegion:
        _, _, width, height = self._whole
        spec = spec_of(region)._replace(width=width, height=height, mip_levels=1, faces=1)
        if samples == 1:
            self._made.append(self._device.create_texture(spec, []))
        else:
            self._made.append(self._device.create_shaped_texture(spec, [], TextureShape.FLAT, samples))
        return TextureRegion(self._made[-1], 0, 0, self._whole)

    def _release(self) -> None:
        fence = self._encoder.submit()
        self._encoder.wait(fence, None)
        for handle in (fence, *reversed(self._made)):
            self._device.release(handle)
