"""Samplers."""

from pearl.api import AddressMode, CompareOp, FilterMode, GpuSampler, SamplerState
from pearl.api.arguments import instance
from pearl.api.rules import Rule
from pearl.frontend.arguments import integer
from pearl.frontend.context import Context, Resource


class FrontendSampler(Resource, GpuSampler):
    """A sampler. `filters` says whether it ever blends texels or levels."""

    kind, maker = "sampler", "create_sampler"

    def __init__(
        self, context: Context, state: SamplerState, address_w: AddressMode, compare: CompareOp | None
    ) -> None:
        call = "create_sampler"
        context.enter(call)
        for axis, mode in zip("uvw", (state.address_u, state.address_v, address_w), strict=True):
            if instance(call, f"address_{axis}", mode, AddressMode) is AddressMode.MIRRORED_REPEAT:
                context.require(call, "mirrored_addressing")
        for name in ("min_filter", "mag_filter"):
            instance(call, name, getattr(state, name), FilterMode)
        mipmaps = instance(call, "mipmaps", state.mipmaps, bool)
        anisotropy = integer(
            call, "max_anisotropy", state.max_anisotropy, 1, context.info.limits.max_anisotropy
        )
        linear = (state.min_filter is FilterMode.LINEAR, state.mag_filter is FilterMode.LINEAR, mipmaps)
        if anisotropy > 1 and not all(linear):
            raise Rule.SAMPLER_ANISOTROPY.error(call, value=anisotropy)
        self.state = state._replace(max_anisotropy=anisotropy)
        self.address_w, self.compare = address_w, compare
        self.filters = any(linear)
        if compare is None and address_w is AddressMode.CLAMP_TO_EDGE:
            handle = context.backend.create_sampler(self.state)
        else:
            if compare is not None:
                instance(call, "compare", compare, CompareOp)
                context.require(call, "comparison_samplers")
            if address_w is not AddressMode.CLAMP_TO_EDGE:
                context.require(call, "texture_3d")
            handle = context.backend.create_full_sampler(self.state, address_w, compare)
        super().__init__(context, " ".join(part.name.lower() for part in state[:4]), handle)
