"""`pearl check-pack`"""

import sys
from contextlib import ExitStack
from typing import Annotated

import typer

import pearl
from game.cli.console import printable


def check_pack(
    pack: Annotated[str, typer.Argument(help="A folder, zip or jar.", show_default=False)],
    backends: Annotated[
        str, typer.Option(metavar="A,B", help="The backends to compile on.")
    ] = "opengl,vulkan",
) -> None:
    """Read a pack's files, and compile the pipelines and post chains that it touches.

    Exits with 1 if there are faults.
    """
    from game.assets.packs import Faults
    from game.builtin.pack.files import open_packs
    from game.level.pack_check import check_packs

    names = [name.strip() for name in backends.split(",")]
    with ExitStack() as opened:
        packs = opened.enter_context(open_packs([pack], Faults(quiet=True)))
        devices = [opened.enter_context(pearl.create_device(name, fallback=False)) for name in names]
        report = check_packs(packs, devices)
    for fault in report.faults.values():
        print(printable(fault))
    if report.unused:
        print(
            printable("\n  ".join(["pearl: not checked, since nothing reads them:", *report.unused])),
            file=sys.stderr,
        )
    print(
        f"Checked on {' and '.join(names)}. Pipelines: {report.pipelines}. "
        f"Post chains: {report.chains}. Faults: {len(report.faults)}. Other files read: {report.files}."
    )
    raise typer.Exit(1 if report.faults else 0)
