"""The plugin that turns a run into a bring-up: cases in stages, expected failures, and facts for `results`."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from pearl.api import DeviceInfo
from pearl.conformance.comparison import MismatchError
from pearl.conformance.expectations import read_expectations
from pearl.conformance.isolation import ProcessEndedError
from pearl.conformance.page import describe
from pearl.conformance.results import Result, Results, backend_id, cause_of
from pearl.conformance.stages import CASES, rank, stage_of

NEW_DEVICE = pytest.StashKey[DeviceInfo]()
"""Kept by the case that started a device."""


class Session:
    """Orders the cases, and adds to each report what only the process that ran the case knows."""

    def __init__(self, config: pytest.Config, results: Results) -> None:
        self._results = results
        files = config.getoption("expect_failures")
        self._expectations = [each for file in files for each in read_expectations(Path(file))]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        # Before any are deselected: a pattern is not stale because this run leaves its cases out.
        names = [_name_of(item) for item in items]
        self._results.unmatched = [each for each in self._expectations if not any(map(each.matches, names))]
        items.sort(key=lambda item: rank(stage_of(item)))
        if last := config.getoption("stage"):
            later = [item for item in items if rank(stage_of(item)) > rank(last)]
            config.hook.pytest_deselected(items=later)
            del items[len(items) - len(later) :]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        blanks = (Result(**_identity(item)) for item in session.items)
        self._results.cases = {result.name: result for result in blanks}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        facts: dict[str, Any] = _identity(item)
        if call.when == "setup" and NEW_DEVICE in item.stash:
            facts["device"] = describe(item.stash[NEW_DEVICE])
        if report.failed or (report.skipped and hasattr(report, "wasxfail")):
            facts |= _failure(call.excinfo.value, item) if call.excinfo else {"cause": report.longreprtext}
        reason = next((each.reason for each in self._expectations if each.matches(facts["name"])), None)
        if reason and (report.failed or (report.passed and call.when == "call")):
            report.wasxfail = reason
            report.outcome = "skipped" if report.failed else "passed"
        vars(report)["pearl"] = facts
        return report


def _name_of(item: pytest.Item) -> str:
    """As `module.py::test_name[parameters]`. pytest's id for a case of the suite varies with the folder."""
    return f"{item.path.name}::{item.name}" if item.path.parent == CASES else item.nodeid


def _identity(item: pytest.Item) -> dict[str, Any]:
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    backend = backend_id(parameters.get("pearl_backend", ""))
    return {"name": _name_of(item), "backend": backend, "stage": stage_of(item)}


def _failure(error: BaseException, item: pytest.Item) -> dict[str, Any]:
    facts: dict[str, Any] = {"cause": cause_of(error, item), "crashed": isinstance(error, ProcessEndedError)}
    if isinstance(error, MismatchError) and error.is_picture:
        facts["images"] = error.images
    return facts
