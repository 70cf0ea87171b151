"""The window's time of day, which the player can stop and set."""

from dataclasses import dataclass

from game.environment.daylight import TICKS_PER_DAY

TICKS_PER_SECOND = 20
HOUR = TICKS_PER_DAY // 24
HOUR_AT_TICK_0 = 6


@dataclass
class Clock:
    """Water, fire and mobs go by `age`, so they move on while the sun stands still."""

    ticks: float
    age: float
    runs: bool

    def __str__(self) -> str:
        hours, minutes = divmod(int((self.ticks / HOUR + HOUR_AT_TICK_0) * 60), 60)
        return f"Time: {self.ticks:.0f} ({hours % 24}:{minutes:02}){'' if self.runs else ', stopped'}"

    def advance(self, seconds: float) -> None:
        """Let time pass."""
        self.age += seconds * TICKS_PER_SECOND
        self.ticks += seconds * TICKS_PER_SECOND * self.runs

    def step(self, way: int, length: int = HOUR) -> None:
        """Go to the next multiple of `length`, or with -1 to the last. Before the first day comes its own end."""
        ticks = way * (way * self.ticks // length + 1) * length
        self.ticks = ticks if ticks >= 0 else ticks + TICKS_PER_DAY
