"""Work for other processes, which some jobs kill."""

import os
from pathlib import Path

from game.errors import InputError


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
