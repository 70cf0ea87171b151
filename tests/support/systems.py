"""Marks for the tests that assume something of the system, which say what."""

import os
import sys

import pytest


def posix(what):
    return pytest.mark.skipif(os.name != "posix", reason=f"it needs POSIX's {what}")


def linux(what):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"it needs Linux's {what}")
