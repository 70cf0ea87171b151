"""Includes, defines and conditions, resolved once so that every backend takes the same branches."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pearl.api.arguments import wrong_type
from pearl.api.errors import ShaderError
from pearl.api.pipeline import ShaderDefines
from pearl.api.shaders import Glsl, ShaderSource
from pearl.frontend.shaders.conditions import evaluate
from pearl.frontend.shaders.macros import DirectiveError, Macros
from pearl.frontend.shaders.text import Place, ShaderText

LOWEST_VERSION = 330
MAX_INCLUDES = 2_000
MAX_INCLUDE_DEPTH = 64
MAX_CHARACTERS = 2_000_000

# glslang defines VULKAN for everything that it turns into SPIR-V, so the game's shaders always see it.
_BUILT_IN_DEFINES: ShaderDefines = {
    "VULKAN": 100,
    "RENDERPEARL_DEPTH_IS_ZERO_TO_ONE": True,
    "GL_core_profile": True,
    "GL_ARB_separate_shader_objects": True,
    "__VERSION__": LOWEST_VERSION,
}
_VERSIONS = ("110", "120", "130", "140", "150", "330", "400", "410", "420", "430", "440", "450", "460")
_ES_VERSIONS = ("100", "300 es")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(\*/|\Z)", re.DOTALL)
_DIRECTIVE = re.compile(r"\s*#\s*(\w*)(.*)")
_INCLUDED_ID = re.compile(r'<([^<>]+)>|"([^"]+)"')


def named_glsl(call: str, value: object, default_name: str) -> Glsl:
    """What a `ShaderSource` gave, with a name for errors to call it by."""
    if not (isinstance(value, Glsl) and isinstance(value.text, str)):
        raise wrong_type(
            call, "the result", value, "Glsl or None", "Return Glsl(text, name), with text as a str"
        )
    return value if value.name else Glsl(value.text, default_name)


def preprocess(
    shader: Glsl,
    defines: ShaderDefines,
    source: ShaderSource | None,
    *,
    plain: bool = False,
    imports: bool = False,
) -> ShaderText:
    """Resolve one stage. Any fault is a `ShaderError` at its own file and line.

    `plain` text may also be of GLSL ES or the compatibility profile, and is read as core. With `imports` it
    may have `#moj_import`.
    """
    return _Preprocessor(source, plain, imports).run(shader, {**_BUILT_IN_DEFINES, **defines})


@dataclass
class _Branch:
    """An `#if` that has not met its `#endif`. It is `settled` when none of its later arms can be taken."""

    line: int
    taken: bool
    settled: bool
    after_else: bool = False


class _Preprocessor:
    def __init__(self, source: ShaderSource | None, plain: bool, imports: bool) -> None:
        self._source, self._plain, self._imports = source, plain, imports
        self._macros = Macros()
        self._open_files: list[Glsl] = []
        self._once: set[Glsl] = set()
        self._includes = self._characters = 0
        self._version = LOWEST_VERSION
        self._extensions: list[str] = []
        self._lines: list[str] = []
        self._places: list[Place] = []

    def run(self, shader: Glsl, defines: ShaderDefines) -> ShaderText:
        for name, value in defines.items():
            if not (name.isascii() and name.isidentifier()) or "\n" in str(value):
                raise ShaderError(f"the define {name!r} must be a name with a value on one line", shader.name)
            if value is not False:
                self._macros.define(f"{name} {1 if value is True else value}")
        self._read(shader)
        body = "\n".join(self._lines)
        return ShaderText(shader.name, self._version, tuple(self._extensions), body, tuple(self._places))

    def _read(self, file: Glsl) -> None:
        self._characters += len(file.text)
        if self._characters > MAX_CHARACTERS:
            raise ShaderError(f"the shader and its includes pass {MAX_CHARACTERS:,} characters", file.name)
        self._open_files.append(file)
        branches: list[_Branch] = []
        for line, directive, text in pieces_of(file):
            try:
                self._take(directive, text, line, branches)
            except DirectiveError as error:
                raise ShaderError(str(error), file.name, line + error.lines_in) from None
            except RecursionError:
                raise ShaderError("macros or brackets nest too deeply", file.name, line) from None
        if branches:
            raise ShaderError("this #if has no #endif", file.name, branches[-1].line)
        self._open_files.pop()

    def _take(self, directive: str | None, text: str, line: int, branches: list[_Branch]) -> None:
        live = not branches or branches[-1].taken
        if directive in ("if", "ifdef", "ifndef"):
            taken = live and self._holds(directive, text)
            branches.append(_Branch(line, taken, settled=taken or not live))
        elif directive in ("elif", "else", "endif"):
            self._leave_arm(directive, text, branches)
        elif live and directive is None:
            self._emit(text, line)
        elif live and directive:
            self._obey(directive, text)

    def _holds(self, directive: str, condition: str) -> bool:
        if directive in ("if", "elif"):
            return evaluate(self._macros.expand_condition(condition))
        if not condition.isidentifier():
            raise DirectiveError(f"#{directive} takes one name")
        return (condition in self._macros) == (directive == "ifdef")

    def _leave_arm(self, directive: str, condition: str, branches: list[_Branch]) -> None:
        if not branches:
            raise DirectiveError(f"#{directive} has no #if")
        branch = branches[-1]
        if directive == "endif":
            branches.pop()
        elif branch.after_else:
            raise DirectiveError(f"#{directive} comes after #else")
        else:
            branch.after_else = directive == "else"
            branch.taken = not branch.settled and (branch.after_else or self._holds(directive, condition))
            branch.settled |= branch.taken

    def _emit(self, code: str, first_line: int) -> None:
        name = self._open_files[-1].name
        for line, text in enumerate(self._macros.expand(code).split("\n"), first_line):
            if text := text.strip():
                self._lines.append(text.replace("__LINE__", str(line)))
                self._places.append(Place(name, line))

    def _obey(self, directive: str, text: str) -> None:
        match directive:
            case "define":
                self._macros.define(text)
            case "undef":
                self._macros.undefine(text)
            case "include":
                self._include(text)
            case "moj_import" if self._imports:
                self._include(text, is_import=True)
            case "version":
                self._declare_version(text)
            case "extension" if not text.startswith("GL_GOOGLE_"):  # Those only switch on #include and #line.
                self._extensions.append(f"#extension {text}")
            case "pragma" if text == "once":
                self._once.add(self._open_files[-1])
            case "extension" | "pragma" | "line":
                pass
            case "error":
                raise DirectiveError(f"#error {text}")
            case "moj_import":
                raise DirectiveError(f"#moj_import is from older versions of the game. Write #include {text}")
            case _:
                raise DirectiveError(f"there is no directive #{directive}")

    def _declare_version(self, text: str) -> None:
        number, *profile = text.split() or [""]
        if self._plain and " ".join((number, *profile)) in _ES_VERSIONS:
            return
        profile = [] if self._plain and profile == ["compatibility"] else profile
        if number not in _VERSIONS or profile not in ([], ["core"]):
            raise DirectiveError(
                f"#version {text} is not a core desktop GLSL. Write #version {LOWEST_VERSION}"
            )
        self._version = max(self._version, int(number))
        self._macros.define(f"__VERSION__ {self._version}")

    def _include(self, text: str, *, is_import: bool = False) -> None:
        named = _INCLUDED_ID.fullmatch(text)
        if named is None:
            raise DirectiveError('#include takes <namespace:file.glsl> or "file.glsl"')
        id = (named[1] or named[2]).strip()
        if is_import and named[2]:
            id = posixpath.normpath(posixpath.join(self._open_files[-1].name, "..", id))
        found = self._source.get_include(id) if self._source else None
        file = None if found is None else named_glsl("get_include", found, id)
        if file is None:
            raise DirectiveError(f"the include {text} was not found")
        if file in self._once:
            return
        # A file may come round once more, which is when its include guard stops it.
        if self._open_files.count(file) > 1:
            latest = len(self._open_files) - 1 - self._open_files[::-1].index(file)
            circle = " -> ".join(each.name for each in (*self._open_files[latest:], file))
            raise DirectiveError(f"{file.name} includes itself: {circle}")
        self._includes += 1
        if self._includes > MAX_INCLUDES or len(self._open_files) > MAX_INCLUDE_DEPTH:
            raise DirectiveError(
                f"includes pass the limit of {MAX_INCLUDES:,}, or of {MAX_INCLUDE_DEPTH} deep"
            )
        if is_import:
            self._once.add(file)
        self._read(file)


@lru_cache(64)  # Most of a catalogue's shaders include the same few files.
def pieces_of(file: Glsl) -> Sequence[tuple[int, str | None, str]]:
    """Each directive as (line, name, the rest), and each run of code between them as (line, None, code)."""
    pieces: list[tuple[int, str | None, str]] = []
    code: list[str] = []
    lines = _logical_lines(file)
    for number, line in enumerate(lines, 1):
        if directive := _DIRECTIVE.fullmatch(line):
            if code:
                pieces.append((number - len(code), None, "\n".join(code)))
                code = []
            pieces.append((number, directive[1], directive[2].strip()))
        else:
            code.append(line)
    return *pieces, (len(lines) + 1 - len(code), None, "\n".join(code))


def _logical_lines(file: Glsl) -> list[str]:
    """The lines without comments.

    One continued by a backslash takes in the next, and leaves that one empty.
    """
    text = re.sub(r"\r\n?", "\n", file.text.removeprefix("\ufeff"))

    def blank(comment: re.Match[str]) -> str:
        if comment[1] == "":
            raise ShaderError("this comment never ends", file.name, text.count("\n", 0, comment.start()) + 1)
        return " " + "\n" * comment[0].count("\n")

    lines: list[str] = []
    joined: list[str] = []
    for line in (*_COMMENT.sub(blank, text).split("\n"), ""):
        joined.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            lines += ["".join(joined), *[""] * (len(joined) - 1)]
            joined = []
    return lines
