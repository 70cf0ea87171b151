"""Turns declared options into a command's flags."""

import inspect
from collections.abc import Callable, Collection
from typing import Annotated, TypeVar

import typer

from game.pictures.forms import FLAG
from game.pictures.options import DEVICE, Option, declared

Command = TypeVar("Command", bound=Callable[..., None])

SOURCE_HELP = "A sample scene's name, a structure file, a region file, or a world as a folder or a zip."
Source = Annotated[str, typer.Argument(help=SOURCE_HELP, show_default=False)]


def takes(
    *groups: type, without: Collection[str] = (), only: Collection[str] | None = None
) -> Callable[[Command], Command]:
    """Give a command a flag for each option of the groups. It receives their text, unread, as its `**options`."""
    options = {
        name: each
        for group in groups
        for name, each in declared(group).items()
        if name not in without and (only is None or name in only)
    }

    def extend(command: Command) -> Command:
        own = list(inspect.signature(command).parameters.values())[:-1]
        parameters = own + [_parameter(name, option) for name, option in options.items()]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return extend


def _parameter(name: str, option: Option) -> inspect.Parameter:
    is_flag = option.form is FLAG
    flag = typer.Option(
        f"--{name.replace('_', '-')}",
        help=option.help,
        metavar=None if is_flag else option.form.metavar,
        rich_help_panel=option.panel,
        show_default=False,
    )
    kind = bool if is_flag else list[str] | None if option.repeats else str | None
    # A picture's defaults are filled in when its options are read. The device's are handed on as they are.
    default = False if is_flag else option.default if option.panel == DEVICE else None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, flag]
    )
