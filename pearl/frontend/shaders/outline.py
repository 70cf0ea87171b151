"""What a file of GLSL declares, read without preprocessing it."""

from contextlib import suppress

from pearl.api import Glsl, GlslDirective, GlslOutline, GlslVariable, ShaderError
from pearl.frontend.shaders.edits import declared
from pearl.frontend.shaders.preprocessor import pieces_of
from pearl.frontend.shaders.syntax import Declaration, parse
from pearl.frontend.shaders.tokens import tokenize


def outline_glsl(file: Glsl) -> GlslOutline:
    """The directives, variables and words of every branch of a file. It raises for no fault in the file."""
    with suppress(ShaderError, RecursionError):
        pieces = [piece for piece in pieces_of(file) if piece[1] is not None or piece[2]]
        lines: list[str] = []
        for line, name, text in pieces:
            if name is None:
                lines += [""] * (line - len(lines)) + text.split("\n")
        tokens = tokenize("\n".join(lines))
        code = parse(tokens)
        variables = (
            GlslVariable(each.line or 0, each.title, _kind(each, storage), bool(each.setting("location")))
            for storage in ("in", "out", "uniform")
            for each in declared(code, storage)
        )
        directives = (GlslDirective(line, name, text) for line, name, text in pieces if name)
        return GlslOutline(tuple(directives), tuple(sorted(variables)), frozenset(tokens))
    return GlslOutline()


def _kind(variable: Declaration, storage: str) -> str:
    if storage != "uniform":
        return storage
    return "block" if variable.members is not None else "sampler" if variable.is_opaque else "loose"
