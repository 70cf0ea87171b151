"""Pearl: one validating GPU API over OpenGL and Vulkan. `create_device` leads to all of `pearl.api`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pearl.backends.choice import backend_names, create_device, load_backend
    from pearl.frontend.shaders.outline import outline_glsl

__all__ = ["backend_names", "create_device", "load_backend", "outline_glsl"]


def __getattr__(name: str) -> object:
    # Code that needs only `pearl.api`, such as its errors, should not pay for the frontend and the compiler.
    if name == "outline_glsl":
        from pearl.frontend.shaders import outline

        return outline.outline_glsl
    if name in __all__:
        from pearl.backends import choice

        return getattr(choice, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *globals()]
