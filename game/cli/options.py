"""Turns declared options into a command's flags, which its help lists in panels."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from game.pictures.forms import FLAG
from game.pictures.options import DEVICE, declared

Function = TypeVar("Function", bound=Callable[..., None])

SOURCE_HELP = (
    "SOURCE is a sample scene's name, a structure file, a region file, or a world as a folder or a zip."
)


class Panelled(click.Option):
    """An option that the help lists under a heading of its own."""

    def __init__(self, *names: Any, panel: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.panel = panel


class Command(click.Command):
    """A command whose help has a section for each panel, and says what a source is."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        panels = defaultdict(list)
        for each in self.get_params(ctx):
            if each.name in ("source", "sources"):
                formatter.write_paragraph()
                with formatter.indentation():
                    formatter.write_text(SOURCE_HELP)
            elif record := each.get_help_record(ctx):
                panels[getattr(each, "panel", "Options")].append(record)
        for title, records in panels.items():
            with formatter.section(title):
                formatter.write_dl(records)


def takes(
    *groups: type, without: Collection[str] = (), only: Collection[str] | None = None
) -> Callable[[Function], Function]:
    """Give a command a flag for each option of the groups. It receives their text, unread, as its `**options`."""
    options = {name: each for group in groups for name, each in declared(group).items()}

    def extend(function: Function) -> Function:
        for name, option in reversed(options.items()):
            if name in without or (only is not None and name not in only):
                continue
            settings: dict[str, Any] = {"is_flag": True}
            if option.form is not FLAG:
                # A picture's defaults are filled in when its options are read. The device's are handed on.
                default = option.default if option.panel == DEVICE else None
                settings = {"metavar": option.form.metavar, "multiple": option.repeats, "default": default}
            flag = f"--{name.replace('_', '-')}"
            click.option(flag, cls=Panelled, panel=option.panel, help=option.help, **settings)(function)
        return function

    return extend
