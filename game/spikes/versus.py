"""Whether two queues can be told apart: by their uploads, and separately by their times."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from game.spikes.lab import SECTIONS, Reading

SIGNIFICANCE = 0.01
LEAST_EFFECT = 0.1
"""With enough frames, mere memory layout makes a queue differ from itself by a few per cent."""
TEST = (
    f"two-sided sign test on paired, interleaved frames; a section differs at p < {SIGNIFICANCE}/{len(SECTIONS)} "
    f"(Bonferroni) if its median difference is also at least {LEAST_EFFECT:.0%} of the larger median"
)


class TimeDifference(NamedTuple):
    """One section's time in the second queue less that in the first."""

    microseconds: float
    p_value: float
    differs: bool


class Comparison(NamedTuple):
    """The findings for two readings."""

    uploads_differ: bool
    """In section, content or size."""
    upload_sections_differ: bool
    """In how many fall in each section, which is all that a pie can show."""
    sections: dict[str, TimeDifference]

    @property
    def times_differ(self) -> bool:
        """Whether any section's time differs by `TEST`."""
        return any(section.differs for section in self.sections.values())


def sign_test(differences: Sequence[float]) -> float:
    """The exact chance of signs at least this one-sided, were either as likely. Ties are left out."""
    above, below = sum(each > 0 for each in differences), sum(each < 0 for each in differences)
    count, ways, tail = above + below, 1, 0
    for minority in range(min(above, below) + 1):
        tail += ways
        ways = ways * (count - minority) // (minority + 1)
    return min(1.0, 2 * tail / (1 << count))


def time_difference(first: Sequence[float], second: Sequence[float]) -> TimeDifference:
    """`TEST`, for one section's times in paired frames."""
    differences = [b - a for a, b in zip(first, second, strict=True)]
    typical, p_value = median(differences), sign_test(differences)
    is_large = abs(typical) >= LEAST_EFFECT * max(median(first), median(second))
    return TimeDifference(typical, p_value, is_large and p_value < SIGNIFICANCE / len(SECTIONS))


def compare(first: Reading, second: Reading) -> Comparison:
    """The findings for two readings that were measured together."""
    return Comparison(
        first.uploads != second.uploads,
        [upload.section for upload in first.uploads] != [upload.section for upload in second.uploads],
        {section: time_difference(first.samples(section), second.samples(section)) for section in SECTIONS},
    )
