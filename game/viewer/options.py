"""The options that only the window has."""

from typing import Annotated, TypedDict

from game.pictures import forms
from game.pictures.options import HOW, Option


class WindowOptions(TypedDict, total=False):
    """Declared as a picture's are."""

    rebuild: Annotated[
        str,
        Option(
            HOW,
            "Which changed sections a frame waits for; player-affected.",
            forms.one_of("threaded", "player-affected", "nearby"),
            "player-affected",
        ),
    ]
