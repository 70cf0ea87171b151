"""Short messages to the player."""

SECONDS_SHOWN = 5.0
MOST_SHOWN = 5


class Notices:
    """The latest few, each for a few seconds."""

    def __init__(self) -> None:
        self._now = 0.0
        self._shown: list[tuple[float, str]] = []

    @property
    def lines(self) -> list[str]:
        """Those to show now, oldest first."""
        return [text for since, text in self._shown if self._now - since < SECONDS_SHOWN]

    def add(self, text: str | None) -> None:
        """Show one from now on, in place of any with the same words before a colon."""
        if text is None:
            return
        others = [each for each in self._shown if each[1].partition(":")[0] != text.partition(":")[0]]
        self._shown = [*others, (self._now, text)][-MOST_SHOWN:]

    def age(self, seconds: float) -> None:
        """Let time pass."""
        self._now += seconds
