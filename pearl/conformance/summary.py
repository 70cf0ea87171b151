"""The end of a run in the terminal: each cause of failure once, and then the tally."""

from collections import Counter
from collections.abc import Generator
from textwrap import indent
from typing import TYPE_CHECKING

import pytest

from pearl.conformance.results import Outcome, Result, Results

if TYPE_CHECKING:
    from pytest import TerminalReporter  # noqa: PT013 - It is public only from pytest 8.4.

_MOST_NAMED = 6


class Summary:
    """The plugin that writes it, in place of pytest's traceback for every failure unless that is asked for."""

    def __init__(self, results: Results) -> None:
        self._results = results

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: "TerminalReporter") -> Generator[None]:
        results, options = self._results, terminalreporter.config.option
        if options.collectonly or not results.cases:
            return (yield)
        verbose, with_details = options.verbose > 0, options.tbstyle != "no"
        if not verbose and any(each.outcome is not Outcome.NOT_RUN for each in results.cases.values()):
            options.tbstyle = "no"
        yield
        sections = {
            "failures by cause": _failures(results, verbose, with_details and not verbose),
            "expected to fail, but passed": _now_passing(results),
            "patterns that match no case": [f"{each.place}: {each.pattern}" for each in results.unmatched],
            "stages": _tally(results),
        }
        for title, lines in sections.items():
            if lines:
                terminalreporter.section(title)
                terminalreporter.line("\n".join(lines).rstrip())


def _failures(results: Results, verbose: bool, with_details: bool) -> list[str]:
    lines = []
    for cause, cases in results.failures().items():
        lines += [f"{len(cases)} x {cause}", *_names(cases, every=verbose or cases[0].crashed)]
        lines.append(indent(f"{cases[0].details}\n", "      ") if with_details else "")
    return lines


def _names(cases: list[Result], *, every: bool) -> list[str]:
    named = cases if every else cases[:_MOST_NAMED]
    rest = [f"  and {len(cases) - len(named)} more"] if len(named) < len(cases) else []
    return [*(f"  {case.name}" for case in named), *rest]


def _now_passing(results: Results) -> list[str]:
    groups = results.expected(Outcome.PASSED)
    return [line for reason, cases in groups.items() for line in (reason, *_names(cases, every=True))]


def _tally(results: Results) -> list[str]:
    lines = []
    for backend, stages in results.tally().items():
        rows = {**stages, "all": sum(stages.values(), Counter[Outcome]())}
        width = max(map(len, [backend, *rows]))
        lines.append("  ".join([backend.ljust(width), *(outcome.value for outcome in Outcome)]))
        for stage, counts in rows.items():
            cells = (str(counts[outcome] or ".").rjust(len(outcome.value)) for outcome in Outcome)
            lines.append("  ".join([stage.ljust(width), *cells]))
        lines.append("")
    return lines
