"""The error of not getting a window."""

from pearl.api.errors import PearlError


class WindowError(PearlError):
    """A window could not be opened, or was used after it closed."""
