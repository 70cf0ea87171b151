"""`pearl scenes`"""

import click


@click.command
def scenes() -> None:
    """List the sample scenes."""
    from game.builtin.scenes.catalogue import SCENES

    for name, description in SCENES.items():
        print(f"{name:<12}{description}")
