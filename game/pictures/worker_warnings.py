"""Carries Pearl's warnings from a worker's process to the caller's, where the user is."""

import logging
import os
import platform
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.logs import LOGGERS, listening

LIVE_LOGGER = "game.kernels"
"""Its notices explain a wait, and are of no use after it, so they stay with the worker."""

Process = tuple[str, int]


class Message(NamedTuple):
    """A log record that any executor can send."""

    logger: str
    level: int
    text: str

    def log(self) -> None:
        """Log it in this process."""
        logging.getLogger(self.logger).log(self.level, "%s", self.text)


def log_new(messages: Iterable[Message], logged: set[Message]) -> None:
    """Log those that are not in `logged`, and add them to it."""
    for message in messages:
        if message not in logged:
            logged.add(message)
            message.log()


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[Message] = []

    def emit(self, record: logging.LogRecord) -> None:
        if not record.name.startswith(LIVE_LOGGER):
            self.messages.append(Message(record.name, record.levelno, record.getMessage()))


def this_process() -> Process:
    """What tells this process from the others of a cluster."""
    return platform.node(), os.getpid()


@contextmanager
def collected_for(caller: Process) -> Iterator[list[Message]]:
    """The warnings of a `with` block. There are none in the caller's own process, which has logged them."""
    collector = _Collector()
    with listening(collector, () if caller == this_process() else LOGGERS):
        yield collector.messages
