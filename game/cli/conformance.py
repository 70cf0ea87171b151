"""`pearl conformance`: the suite that every backend must pass."""

from contextlib import suppress
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

import pearl
from game.errors import InputError
from pearl.api.errors import PearlError

_BAD_INPUT, _PYTEST_USAGE_ERROR = 2, 4


def conformance(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files or folders of your own cases, in place of the suite. What follows -- goes to pytest."
        ),
    ] = None,
    backend: Annotated[
        list[str] | None, typer.Option(help="Repeatable; by default every backend. It never falls back.")
    ] = None,
    adapter: Annotated[str | None, typer.Option(help="An index, or part of a name.")] = None,
    keywords: Annotated[str, typer.Option("-k", help="Only cases that match, as in pytest.")] = "",
    artifacts: Annotated[Path, typer.Option(help="Where failures write images.")] = Path("pearl-conformance"),
    window: Annotated[bool, typer.Option("--window", help="Also present, and read the screen.")] = False,
    exitfirst: Annotated[bool, typer.Option("--exitfirst", "-x", help="Stop at the first failure.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="List every case.")] = False,
    stage: Annotated[str | None, typer.Option(metavar="NAME", help="Run no stage after this one.")] = None,
    expect_failures: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Lines of PATTERN  # reason. Repeatable.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="OUT.html", help="The results as one page.")] = None,
    timeout: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="When a case has hung; 60. 0 is never.")
    ] = None,
) -> None:
    """Run the conformance suite on a backend. Exits 1 if a case fails."""
    if find_spec("pytest") is None:
        raise PearlError("the suite needs pytest. Install it with: pip install pytest")
    from game.files import check_outputs, expanded
    from pearl.conformance import run

    # The parser drops the "--" itself, but only what follows one can begin with a dash.
    cases = list(takewhile(lambda word: not word.startswith("-"), paths or ()))
    for_pytest = (paths or [])[len(cases) :]
    lists, report = [expanded(path) for path in expect_failures or ()], report and expanded(report)
    for path in [*(Path(case.partition("::")[0]) for case in cases), *lists]:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder")
    check_outputs([report], map(str, [*cases, *lists]))
    names = backend or pearl.backend_names()
    for name in names:
        # A backend that cannot start is one message here, not an error in each case.
        device = pearl.create_device(name, fallback=False, adapter=adapter)
        typer.echo(f"{name}: {device.info.name}, {device.info.driver}")
        with suppress(Exception):  # An unfinished backend cannot close yet, which its cases will tell.
            device.close()
    flags = {"--window": window, "--exitfirst": exitfirst, "--verbose": verbose}
    values = {
        "adapter": adapter,
        "artifacts": artifacts,
        "stage": stage,
        "report": report,
        "case-timeout": timeout,
    }
    options = ["-k", keywords, *(flag for flag, given in flags.items() if given)]
    options += [f"--{name}={value}" for name, value in values.items() if value is not None]
    options += [f"--expect-failures={path}" for path in lists]
    code = run(*names, paths=cases, options=[*options, *for_pytest])
    raise typer.Exit(_BAD_INPUT if code == _PYTEST_USAGE_ERROR else code)
