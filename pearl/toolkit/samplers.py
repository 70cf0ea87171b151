"""The 32 samplers that cover every plain way to read a texture."""

from itertools import product

from pearl.api import AddressMode, FilterMode, GpuDevice, GpuSampler
from pearl.api.arguments import wrong_type
from pearl.api.resources import Closeable


class SamplerCache(Closeable):
    """One sampler for each pair of address modes, each pair of filters, and mipmaps on or off.

    Those that mirror are made when they are first asked for.
    """

    def __init__(self, device: GpuDevice) -> None:
        self._device = device
        self._samplers = {
            (u, v, minify, magnify, mipmaps): device.create_sampler(u, v, minify, magnify, mipmaps=mipmaps)
            for u, v in product((AddressMode.REPEAT, AddressMode.CLAMP_TO_EDGE), repeat=2)
            for minify, magnify in product(FilterMode, repeat=2)
            for mipmaps in (False, True)
        }

    def get(
        self,
        address_u: AddressMode,
        address_v: AddressMode,
        min_filter: FilterMode,
        mag_filter: FilterMode,
        *,
        mipmaps: bool = False,
    ) -> GpuSampler:
        """The sampler with this state."""
        state = address_u, address_v, min_filter, mag_filter, mipmaps
        if AddressMode.MIRRORED_REPEAT in state[:2] and state not in self._samplers:
            self._samplers[state] = self._device.create_sampler(*state[:4], mipmaps=mipmaps)
        try:
            return self._samplers[state]
        except KeyError as absent:
            expected = "two AddressModes, two FilterModes and a bool"
            raise wrong_type("SamplerCache.get", "the state", absent.args[0], expected) from None

    def clamp_to_edge(self, filter: FilterMode = FilterMode.NEAREST, *, mipmaps: bool = False) -> GpuSampler:
        """The sampler that clamps on both axes."""
        return self.get(AddressMode.CLAMP_TO_EDGE, AddressMode.CLAMP_TO_EDGE, filter, filter, mipmaps=mipmaps)

    def repeat(self, filter: FilterMode = FilterMode.NEAREST, *, mipmaps: bool = False) -> GpuSampler:
        """The sampler that repeats on both axes."""
        return self.get(AddressMode.REPEAT, AddressMode.REPEAT, filter, filter, mipmaps=mipmaps)

    def close(self) -> None:
        for sampler in self._samplers.values():
            sampler.close()
