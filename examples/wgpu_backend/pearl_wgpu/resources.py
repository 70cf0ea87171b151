"""The handles. Pearl never looks inside one, so each holds whatever later calls will need."""

from typing import NamedTuple

import wgpu

from pearl.api import TextureShape
from pearl.frontend.backend import Bytes, TextureSpec


class Buffer(NamedTuple):
    native: wgpu.GPUBuffer
    memory: Bytes | None = None


class Texture(NamedTuple):
    native: wgpu.GPUTexture
    spec: TextureSpec
    shape: TextureShape


class View(NamedTuple):
    sampled: wgpu.GPUTextureView
    attached: wgpu.GPUTextureView
    texture: Texture
    filterable: bool


def round_up(size: int, step: int) -> int:
    return size + -size % step
