"""Preprocessed GLSL, which remembers the file and line that each of its lines came from."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pearl.api.errors import ShaderError
from pearl.frontend.shaders.names import as_written
from pearl.frontend.shaders.syntax import Code, Declaration, Function, flatten, parse
from pearl.frontend.shaders.tokens import Tokens, line_of, spell, tokenize

_ALWAYS_ENABLED = ("GL_ARB_separate_shader_objects", "GL_ARB_shading_language_420pack")

# glslang and AMD write "ERROR: 0:12: ...", Mesa "0:12(5): error: ...", and NVIDIA "0(12) : error C1008: ...".
_LOGGED_ERROR = re.compile(
    r"^(?:ERROR: \d+:(\d+):|\d+:(\d+)\(\d+\): (?:preprocessor )?error:|\d+\((\d+)\) ?: error \w*:)"
    r" *(?:'' : *)?(.*)",
    re.MULTILINE,
)


class Place(NamedTuple):
    """A line of a file as its author sees it."""

    file: str
    line: int | None


@dataclass(frozen=True)
class ShaderText:
    """One stage's GLSL with no comments, includes, conditions or macros left, so every compiler reads it
    alike.

    `places` has the origin of each line of `body`, and `extensions` the shader's own `#extension` lines.
    """

    name: str
    version: int
    extensions: tuple[str, ...]
    body: str
    places: tuple[Place, ...]

    @cached_property
    def tokens(self) -> Tokens:
        """The words and signs of `body`."""
        return tokenize(self.body)

    @cached_property
    def code(self) -> Code:
        """The declarations and functions of `body`."""
        return parse(self.tokens)

    @cached_property
    def functions(self) -> set[str]:
        """The names of its own functions."""
        return {node.head[-1] for node in self.code if isinstance(node, Function)}

    def with_code(self, code: Code) -> "ShaderText":
        """The text of a rewriting of `code`, in which each line keeps its origin."""
        body, origins = spell(flatten(code))
        return ShaderText(self.name, self.version, self.extensions, body, tuple(map(self._place, origins)))

    def source(self, preamble: str = "", version: int | None = None) -> str:
        """The whole text for a compiler.

        `preamble` comes before any code, and does not shift line numbers.
        """
        return "\n".join(
            (
                f"#version {version or self.version} core",
                *(f"#extension {name} : enable" for name in _ALWAYS_ENABLED),
                *self.extensions,
                preamble,
                "layout(std140) uniform;",
                "#line 1",
                self.body,
                "",
            )
        )

    def error(self, log: str) -> ShaderError:
        """The first error in a compiler's log about `source()`, at its real file and line."""
        found = _LOGGED_ERROR.search(log)
        if found is None:
            return self.error_on(None, " ".join(log.replace("ERROR: ", "").split()))
        return self.error_on(int(found[1] or found[2] or found[3]) - 1, " ".join(found[4].split()))

    def error_on(self, line: int | None, message: str) -> ShaderError:
        """An error on a line of `body`, counted from 0, or else about the whole."""
        place = Place(self.name, None) if line is None else self._place(line)
        return ShaderError(as_written(message), *place)

    def error_at(self, message: str, offset: int) -> ShaderError:
        """An error at a character of `body`."""
        return self.error_on(self.body.count("\n", 0, offset), message)

    def error_at_word(self, word: str, message: str) -> ShaderError:
        """An error where a word first stands."""
        return self.error_on(line_of(self.tokens, self.tokens.index(word)), message)

    def error_about(self, name: str, message: str) -> ShaderError:
        """An error at the declaration of an input, an output or a uniform."""
        return ShaderError(as_written(message), *self.place_of(name))

    def place_of(self, name: str) -> Place:
        """Where an input, an output or a uniform is declared, or the one that `name` is a part of."""
        word = name.partition(".")[0].partition("[")[0]
        for node in (node for node in self.code if isinstance(node, Declaration) and word):
            is_open = node.members and not node.name and "struct" not in node.qualifiers
            for each in (node, *((node.members or ()) if is_open else ())):
                if word in (each.name, each.title, as_written(each.name)):
                    return self._place(each.line or 0)
        return Place(self.name, None)

    def _place(self, index: int) -> Place:
        return (
            self.places[min(max(index, 0), len(self.places) - 1)] if self.places else Place(self.name, None)
        )
