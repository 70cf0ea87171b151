"""Work for other processes, which some jobs kill."""

import atexit
import os
import time
from contextlib import contextmanager
from pathlib import Path

from game.errors import InputError
from game.pictures.workers import kept


def squares(share):
    """Each number's square. "die" ends the process, and so does a path for as long as its file exists."""
    for job in share.values():
        if job == "refuse":
            raise InputError("refused")
        if isinstance(job, Path) and job.exists():
            job.unlink()
            job = "die"
        if job == "die":
            os._exit(9)
    return {key: job**2 if isinstance(job, int) else 0 for key, job in share.items()}


def hang_at_exit():
    atexit.register(time.sleep, 3600)
    return os.getpid()


def use_kept(log, key, fails):
    """Writes the key at each use, and brackets where what is kept opens and closes."""

    @contextmanager
    def opened():
        with log.open("ab", buffering=0) as file:
            file.write(b"(")
            try:
                yield file
            finally:
                file.write(b")")

    with kept(key, opened) as file:
        file.write(key.encode())
        if fails:
            raise InputError("refused")
