"""A file of the cases that are known to fail, each with its reason."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest


class Expectation(NamedTuple):
    """The cases whose names contain `pattern`, in which only `*` is special, are to fail."""

    pattern: str
    reason: str
    place: str

    def matches(self, name: str) -> bool:
        """Whether this is about the case of that name."""
        return re.search(".*".join(map(re.escape, self.pattern.split("*"))), name) is not None


def read_expectations(path: Path) -> list[Expectation]:
    """Read lines of `PATTERN  # reason`. A pattern alone takes the comment that heads its paragraph."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except OSError as error:
        raise pytest.UsageError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise pytest.UsageError(f"{path}: this is not UTF-8 text") from None
    expectations = []
    heading, in_heading = "", False
    for number, line in enumerate(lines, 1):
        pattern, _, comment = (part.strip() for part in line.partition("#"))
        if not pattern:
            heading = f"{heading} {comment}" if in_heading and line.strip() else comment
        elif reason := comment or heading.strip():
            expectations.append(Expectation(pattern, reason, f"{path}:{number}"))
        else:
            raise pytest.UsageError(f"{path}:{number}: give a reason, as in: {pattern}  # why it fails")
        in_heading = bool(line.strip()) and not pattern
    return expectations
