"""Which device a thread used last.

Using one device can unsettle another: OpenGL has one current context a thread, and two devices may each have a
pass open. Asking the system at each draw would add a third to its cost, so a device is told when its turn ends.
"""

import threading
from collections.abc import Callable


class Turn:
    """`holder` is the callback that tells the thread's last device that another is about to be used.

    `chores` close this thread's devices that were dropped on another thread, where they could not be closed.
    """

    __slots__ = ("chores", "holder")

    def __init__(self) -> None:
        self.holder: Callable[[], None] | None = None
        self.chores: list[Callable[[], None]] = []

    @staticmethod
    def of_this_thread() -> "Turn":
        """The calling thread's turn, which is kept on the thread, as the current context is."""
        turn: Turn = vars(threading.current_thread()).setdefault("pearl_turn", Turn())
        return turn

    def pass_to(self, holder: Callable[[], None] | None) -> None:
        """End the last device's turn."""
        if self.holder is not None:
            self.holder()
        self.holder = holder
        while self.chores:
            self.chores.pop()()
