"""Finds the subcommand, and turns Pearl's errors into messages and exit codes."""

import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from game.cli.console import printable, show_warnings
from game.files import expanded
from pearl.api.errors import PearlError

COMMANDS = (
    "render",
    "view",
    "layers",
    "materials",
    "export",
    "compare",
    "scenes",
    "inspect",
    "spikes",
    "check-pack",
    "devices",
    "conformance",
)
"""Each is the function of that name in the module of that name."""
BAD_INPUT = 2


def _pearl(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Pictures of Minecraft worlds and schematics, on OpenGL or Vulkan."""
    if version:
        from importlib import metadata

        print(f"pearl {metadata.version('pearl-render')}")


def _app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_pearl)
    for command in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        name = command.replace("-", "_")
        module = import_module(f"game.cli.{name}")
        app.command(command)(getattr(module, name))
    return app


def dispatch(arguments: Sequence[str]) -> int:
    """Run the subcommand that the arguments name, and return the exit code."""
    try:
        with show_warnings():
            _app(arguments)([*map(_with_home, arguments)], prog_name="pearl")
    except SystemExit as end:
        return int(end.code or 0)
    except PearlError as error:
        return _fail(str(error))
    except OSError as error:
        # Even asking whether a file exists can fail, as in a folder that is closed to us.
        if error.filename is None:
            raise
        return _fail(f"{error.filename}: {error.strerror}")
    except MemoryError:
        return _fail("There is not enough memory. Ask for less, with --size, --distance or --crop.")
    return 0


def _with_home(argument: str) -> str:
    """`~/` as the home folder. Windows's shells never expand it, and no shell does in `--option=~/`."""
    found = re.fullmatch(r"(--[\w-]+=)?(~)([/\\].*)", argument)
    return f"{found[1] or ''}{expanded(found[2])}{found[3]}" if found else argument


def _fail(message: str) -> int:
    print(f"pearl: error: {printable(message)}", file=sys.stderr)
    return BAD_INPUT
