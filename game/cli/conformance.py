"""`pearl conformance`: the suite that every backend must pass."""

from contextlib import suppress
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path

import click

import pearl
from game.errors import InputError
from pearl.api.errors import PearlError

_BAD_INPUT, _PYTEST_USAGE_ERROR = 2, 4


@click.command
@click.argument("paths", nargs=-1)
@click.option("--backend", multiple=True, help="Repeatable; by default every backend. It never falls back.")
@click.option("--adapter", help="An index, or part of a name.")
@click.option("-k", "keywords", default="", help="Only cases that match, as in pytest.")
@click.option(
    "--artifacts",
    type=Path,
    default=Path("pearl-conformance"),
    show_default=True,
    help="Where failures write images.",
)
@click.option("--window", is_flag=True, help="Also present, and read the screen.")
@click.option("--exitfirst", "-x", is_flag=True, help="Stop at the first failure.")
@click.option("--verbose", "-v", is_flag=True, help="List every case.")
@click.option("--stage", metavar="NAME", help="Run no stage after this one.")
@click.option(
    "--expect-failures",
    type=Path,
    multiple=True,
    metavar="FILE",
    help="Lines of PATTERN  # reason. Repeatable.",
)
@click.option("--report", type=Path, metavar="OUT.html", help="The results as one page.")
@click.option(
    "--timeout", type=click.FloatRange(0), metavar="SECONDS", help="When a case has hung; 60. 0 is never."
)
def conformance(
    paths: tuple[str, ...],
    backend: tuple[str, ...],
    adapter: str | None,
    keywords: str,
    artifacts: Path,
    window: bool,
    exitfirst: bool,
    verbose: bool,
    stage: str | None,
    expect_failures: tuple[Path, ...],
    report: Path | None,
    timeout: float | None,
) -> None:
    """Run the conformance suite on a backend. Exits 1 if a case fails.

    PATHS are files or folders of your own cases, in place of the suite. What follows -- goes to pytest.
    """
    if find_spec("pytest") is None:
        raise PearlError("the suite needs pytest. Install it with: pip install pytest")
    from game.files import check_outputs, expanded
    from pearl.conformance import run

    # The parser drops the "--" itself, but only what follows one can begin with a dash.
    cases = list(takewhile(lambda word: not word.startswith("-"), paths))
    for_pytest = paths[len(cases) :]
    lists, report = [expanded(path) for path in expect_failures], report and expanded(report)
    for path in [*(Path(case.partition("::")[0]) for case in cases), *lists]:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder")
    check_outputs([report], map(str, [*cases, *lists]))
    names = backend or pearl.backend_names()
    for name in names:
        # A backend that cannot start is one message here, not an error in each case.
        device = pearl.create_device(name, fallback=False, adapter=adapter)
        click.echo(f"{name}: {device.info.name}, {device.info.driver}")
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
    raise SystemExit(_BAD_INPUT if code == _PYTEST_USAGE_ERROR else code)
