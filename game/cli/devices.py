"""`pearl devices`"""

import dataclasses
import json
from collections.abc import Iterator, Mapping
from typing import Any

import click

import pearl
from pearl.api.errors import BackendCreationError


@click.command
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def devices(as_json: bool) -> None:
    """Show each backend's device, or why it is unavailable."""
    reports = {name: _report(name) for name in pearl.backend_names()}
    print(json.dumps(reports, indent=2) if as_json else "\n".join(_lines(reports)))


def _report(name: str) -> dict[str, Any]:
    try:
        with pearl.create_device(name, fallback=False) as device:
            info = dataclasses.asdict(device.info) | {"device_type": device.info.device_type.value}
    except BackendCreationError as error:
        return {"available": False, "reason": error.reason.name, "problem": error.problem, "mend": error.mend}
    return {"available": True, **info}


def _lines(fields: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in fields.items():
        label = indent + name.replace("_", " ")
        if isinstance(value, dict):
            yield label
            yield from _lines(value, indent + "  ")
        else:
            yield f"{label}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
