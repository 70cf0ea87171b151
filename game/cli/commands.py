"""Finds the subcommand, and turns Pearl's errors into messages and exit codes."""

import re
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from game.cli.console import printable, show_warnings
from game.files import expanded
from pearl.api.errors import PearlError

COMMANDS = (
    "render",
    "view",
    "map",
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
"""Each is the command of that name in the module of that name."""
BAD_INPUT = 2


def _app(arguments: Sequence[str]) -> click.Group:
    """Only the command that is named is imported, if one is."""
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 120}
    app = click.Group(
        help="Pictures of Minecraft worlds and schematics, on OpenGL or Vulkan.", context_settings=settings
    )
    click.version_option(package_name="pearl-render", message="pearl %(version)s")(app)
    for command in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        name = command.replace("-", "_")
        app.add_command(getattr(import_module(f"game.cli.{name}"), name), command)
    return app


def dispatch(arguments: Sequence[str]) -> int:
    """Run the subcommand that the arguments name, and return the exit code."""
    try:
        with show_warnings():
            _app(arguments)([*map(_with_home, arguments)], prog_name="pearl", windows_expand_args=False)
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
    found = re.fullmatch(r"(--[\w-]+=|-\w)?(~)([/\\].*)", argument)
    return f"{found[1] or ''}{expanded(found[2])}{found[3]}" if found else argument


def _fail(message: str) -> int:
    print(f"pearl: error: {printable(message)}", file=sys.stderr)
    return BAD_INPUT
