"""What became of each case, gathered from pytest's reports for the summary and the page."""

import re
import traceback
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

import pytest

from pearl.conformance.comparison import MismatchError
from pearl.conformance.expectations import Expectation
from pearl.conformance.isolation import ProcessEndedError
from pearl.conformance.stages import rank


class Outcome(Enum):
    """How a case ended. The values head the tally's columns."""

    PASSED = "passed"
    FAILED = "failed"
    EXPECTED = "expected to fail"
    SKIPPED = "skipped"
    NOT_RUN = "not run"


@dataclass
class Result:
    """One case on one backend. `reason` is why it was expected to fail."""

    name: str
    backend: str
    stage: str
    outcome: Outcome = Outcome.NOT_RUN
    reason: str = ""
    cause: str = ""
    details: str = ""
    crashed: bool = False
    images: dict[str, bytes] = field(default_factory=dict)


def backend_id(backend: object) -> str:
    """What a backend is called in the names of cases."""
    return backend if isinstance(backend, str) else type(backend).__name__


def cause_of(error: BaseException, item: pytest.Item) -> str:
    """One line that is the same for the failures which one fix is likely to mend."""
    if isinstance(error, MismatchError):
        return f"wrong values in {item.path.name}"
    headline = str(error).strip().partition("\n")[0]
    if isinstance(error, ProcessEndedError):
        return headline
    if isinstance(error, pytest.fail.Exception):
        return headline.partition(":")[0]
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__} in {place.name}, {Path(place.filename).name}:{place.lineno}"
    if isinstance(error, AssertionError) or not headline:
        return cause
    # A driver's errors are all raised at one place, so its words count too, but not the numbers among them.
    return f"{cause}: " + re.sub(r"\b(0x[0-9a-f]+|\d+)\b", "N", headline)


class Results:
    """The plugin that gathers. It reads reports alone, since the cases may have run in another process."""

    def __init__(self) -> None:
        self.cases: dict[str, Result] = {}
        self.devices: dict[str, dict[str, str]] = {}
        self.unmatched: list[Expectation] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        facts = getattr(report, "pearl", None)
        if facts is None:
            return
        blank = Result(facts["name"], facts["backend"], facts["stage"])
        result = self.cases.setdefault(blank.name, blank)
        if "device" in facts:
            self.devices[result.backend] = facts["device"]
        if result.outcome in (Outcome.FAILED, Outcome.EXPECTED) and not facts.get("crashed"):
            return  # What follows a failure is its consequence.
        result.reason = getattr(report, "wasxfail", result.reason)
        if "cause" in facts:
            result.outcome = Outcome.FAILED if report.failed else Outcome.EXPECTED
            result.cause, result.crashed = facts["cause"], facts.get("crashed", False)
            parts = [result.details, report.longreprtext, report.capstdout, report.capstderr]
            result.details = "\n".join(part.rstrip() for part in parts if part)
            result.images = facts.get("images", result.images)
        elif report.skipped:
            result.outcome = Outcome.SKIPPED
        elif report.when == "call":
            result.outcome = Outcome.PASSED

    def tally(self) -> dict[str, dict[str, Counter[Outcome]]]:
        """The counts of each backend's stages, in order."""
        counts: dict[str, dict[str, Counter[Outcome]]] = defaultdict(lambda: defaultdict(Counter))
        for result in sorted(self.cases.values(), key=lambda each: rank(each.stage)):
            counts[result.backend][result.stage][result.outcome] += 1
        return counts

    def failures(self) -> dict[str, list[Result]]:
        """The failures by their causes, the earliest first."""
        groups = defaultdict(list)
        for result in self.cases.values():
            if result.outcome is Outcome.FAILED:
                groups[result.cause].append(result)
        return groups

    def expected(self, outcome: Outcome) -> dict[str, list[Result]]:
        """The cases that were expected to fail and had this outcome, by their reasons."""
        groups = defaultdict(list)
        for result in self.cases.values():
            if result.reason and result.outcome is outcome:
                groups[result.reason].append(result)
        return groups
