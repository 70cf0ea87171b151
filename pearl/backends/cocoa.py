"""Messages to macOS's objects, for joining a context or a layer to a view."""

from pearl.backends.libraries import Library, function_at


class Cocoa:
    """The Objective-C runtime. Objects are their addresses."""

    def __init__(self) -> None:
        for framework in "AppKit", "QuartzCore":  # Loading one makes its classes known.
            Library(f"/System/Library/Frameworks/{framework}.framework/{framework}")
        self._runtime = Library("/usr/lib/libobjc.A.dylib", objc_getClass="z:p", sel_registerName="z:p")

    def named(self, name: str) -> int:
        """The class of this name."""
        return int(self._runtime.objc_getClass(name.encode()))

    def send(self, receiver: int, selector: str, *arguments: int) -> int:
        """Send a message whose arguments and result are objects, integers or truths."""
        send = function_at(self._runtime.address("objc_msgSend"), "z:pp" + "z" * len(arguments), waits=True)
        return int(send(receiver, self._runtime.sel_registerName(selector.encode()), *arguments))

    def is_a(self, receiver: int, name: str) -> bool:
        """Whether an object is of this class."""
        return bool(self.send(receiver, "isKindOfClass:", self.named(name)) & 0xFF)  # A BOOL is one byte.

    def view_of(self, handle: int) -> int:
        """A view itself, or a window's content."""
        return self.send(handle, "contentView") if self.is_a(handle, "NSWindow") else handle
