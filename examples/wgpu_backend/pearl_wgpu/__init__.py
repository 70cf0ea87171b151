"""A headless backend for Pearl on wgpu-py. It takes the short way wherever that is slower but right."""

from pearl_wgpu.backend import WgpuBackend

__all__ = ["WgpuBackend"]
