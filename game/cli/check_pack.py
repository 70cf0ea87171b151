"""`pearl check-pack`"""

import sys
from contextlib import ExitStack

import click

import pearl
from game.cli.console import printable


@click.command
@click.argument(
    "pack",
)
@click.option(
    "--backends",
    default="opengl,vulkan",
    show_default=True,
    metavar="A,B",
    help="The backends to compile on.",
)
def check_pack(pack: str, backends: str) -> None:
    """Find the faults in a pack.

    PACK is a folder, zip or jar. Its files are read, and the pipelines and post chains that it touches are
    compiled. Exits with 1 if there are faults.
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
    for note in report.notes:
        print(f"pearl: {note}", file=sys.stderr)
    if report.unused:
        print(
            printable("\n  ".join(["pearl: not checked, since nothing reads them:", *report.unused])),
            file=sys.stderr,
        )
    print(
        f"Checked on {' and '.join(names)}. Pipelines: {report.pipelines}. "
        f"Post chains: {report.chains}. Faults: {len(report.faults)}. Other files read: {report.files}."
    )
    raise SystemExit(1 if report.faults else 0)
