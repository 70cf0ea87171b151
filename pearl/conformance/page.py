"""A run as one web page, which needs no other file and no script."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from html import escape
from pathlib import Path

import pytest

from pearl.api import DeviceInfo
from pearl.conformance.results import Outcome, Result, Results

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Pearl conformance</title>
<style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; margin-bottom: 1rem }
th, td { padding: .2rem .7rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top }
th { overflow-wrap: normal }
.tally td, .tally thead th + th { text-align: right }
.failed { color: #d22; font-weight: bold }
details { margin: .3rem 0 }
summary { cursor: pointer; font-family: ui-monospace, monospace; font-size: .9rem }
pre { background: #8882; padding: .7rem; overflow-x: auto; font-size: .8rem }
figure { display: inline-block; margin: .5rem 1rem 0 0 }
img { display: block; max-width: 100%; border: 1px solid #888; image-rendering: pixelated }
</style>
<h1>Pearl conformance</h1>
"""


def describe(info: DeviceInfo) -> dict[str, str]:
    """A device, as the rows of the page's table."""
    flags = {name: value for name, value in asdict(info).items() if isinstance(value, bool)}
    flags |= asdict(info.features)
    return {
        "Device": f"{info.name} ({info.device_type.value})",
        "Vendor": info.vendor,
        "Driver": info.driver,
        "Declares": ", ".join(name for name, offered in flags.items() if offered),
        "Lacks": ", ".join(name for name, offered in flags.items() if not offered),
        "Limits": ", ".join(f"{name} {value}" for name, value in asdict(info.limits).items()),
    }


class Page:
    """The plugin that writes the page when the run ends."""

    def __init__(self, results: Results, path: Path) -> None:
        if path.is_dir() or not path.parent.is_dir():
            raise pytest.UsageError(f"{path}: the report needs a file's name, in a folder that exists")
        self._results, self._path = results, path

    def pytest_sessionfinish(self) -> None:
        if self._results.cases:
            self._path.write_text(_HEAD + "\n".join(_body(self._results)), "utf-8", "replace")


def _body(results: Results) -> Iterable[str]:
    for backend, stages in results.tally().items():
        yield f"<h2>{escape(backend or 'Without a device')}</h2><table>"
        for name, value in results.devices.get(backend, {}).items():
            yield f"<tr><th>{name}<td>{escape(value)}"
        yield '</table><table class="tally"><thead><tr><th>Stage'
        yield from (f"<th>{outcome.value.capitalize()}" for outcome in Outcome)
        yield "<tbody>"
        for stage, counts in {**stages, "all": sum(stages.values(), Counter[Outcome]())}.items():
            yield f"<tr><th>{stage}" + "".join(_cell(outcome, counts[outcome]) for outcome in Outcome)
        yield "</table>"
    yield from _section("Failures by cause", results.failures())
    yield from _section("Expected to fail, but passed", results.expected(Outcome.PASSED))
    yield from _section("Expected failures", results.expected(Outcome.EXPECTED))


def _cell(outcome: Outcome, count: int) -> str:
    return f'<td class="failed">{count}' if count and outcome is Outcome.FAILED else f"<td>{count}"


def _section(title: str, groups: dict[str, list[Result]]) -> Iterable[str]:
    if groups:
        yield f"<h2>{title}</h2>"
    for heading, cases in groups.items():
        yield f"<h3>{len(cases)} × {escape(heading)}</h3>"
        for case in cases:
            shown = case.outcome is Outcome.FAILED and (case is cases[0] or case.images)
            yield f"<details{' open' if shown else ''}><summary>{escape(case.name)}</summary>"
            for name, png in case.images.items():
                source = f"data:image/png;base64,{b64encode(png).decode()}"
                yield f'<figure><img alt="{name}" src="{source}"><figcaption>{name}</figcaption></figure>'
            yield f"<pre>{escape(case.details or 'It passed.')}</pre></details>"
