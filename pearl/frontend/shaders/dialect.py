"""What the strict dialect lacks, refused with the name and the mend before a compiler uses its own words."""

import re

from pearl.api.errors import ShaderError
from pearl.frontend.shaders.edits import declared
from pearl.frontend.shaders.syntax import Declaration
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import at, find, line_of

# Far past this, the compilers overflow their stacks, and take the process with them.
MAX_OPERATORS_OF_A_STATEMENT = 4_000

OLD_FUNCTIONS = {
    f"texture{shape}{variant}": f"texture{variant}"
    for shape in ("2D", "3D", "Cube")
    for variant in ("", "Lod", "Proj", "ProjLod")
}
"""The functions that GLSL 130 renamed."""

OPENGL_BUILT_INS = {"gl_VertexID": "gl_VertexIndex", "gl_InstanceID": "gl_InstanceIndex"}

_OR_PLAIN = "or use device.compile_glsl"
# glslang and Mesa let the old outputs pass, and others do not.
_OLD_OUTPUT = "is not in core GLSL. Declare layout(location = 0) out vec4 color; and write to that."
_ABSENT_WORDS = {
    "gl_FragColor": _OLD_OUTPUT,
    "gl_FragData": _OLD_OUTPUT,
    **{old: f"is OpenGL's alone. Write {new}, {_OR_PLAIN}." for old, new in OPENGL_BUILT_INS.items()},
    **dict.fromkeys(
        ("gl_Vertex", "gl_Normal", "gl_Color", "gl_MultiTexCoord0", "gl_TexCoord", "ftransform"),
        "went with OpenGL's fixed functions. Declare an input of your own.",
    ),
    **dict.fromkeys(
        ("gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix", "gl_NormalMatrix"),
        "went with OpenGL's fixed functions. Declare a uniform of your own.",
    ),
}
_LONG_STATEMENT = re.compile(rf"(?<![^;])[^;]{{{MAX_OPERATORS_OF_A_STATEMENT},}}")
_OPERATOR = re.compile(r"[\w.)\]]\s*(?:[-+*/%<>=!&|^?\[]|\.\s*[a-z])")


def check(text: ShaderText) -> None:
    """Raise a `ShaderError` at the first thing that the dialect lacks."""
    limit_statements(text)
    _check_words(text)
    for node in text.code:
        if isinstance(node, Declaration) and (fault := _declaration_fault(node)):
            raise text.error_on(node.line, fault)
    for direction, role in (("in", "input"), ("out", "output")):
        for varying in declared(text.code, direction):
            if all(each.setting("location") is None for each in (varying, *(varying.members or ()))):
                mend = f"Put layout(location = ...) before it, {_OR_PLAIN}, which assigns them"
                raise text.error_on(varying.line, f"the {role} '{varying.title}' has no location. {mend}.")


def reworded(error: ShaderError) -> ShaderError:
    """The compiler's error. It speaks of what `check` refuses only in a declaration that did not parse."""
    if "SPIR-V requires location" in error.message or "non-opaque uniforms outside" in error.message:
        message = "syntax error in this declaration. Is its semicolon missing?"
        return ShaderError(message, error.file, error.line)
    return error


def limit_statements(text: ShaderText) -> None:
    """Refuse an expression too long to hand to a compiler."""
    for statement in _LONG_STATEMENT.finditer(text.body):
        if len(_OPERATOR.findall(statement[0])) > MAX_OPERATORS_OF_A_STATEMENT:
            message = f"this statement has more than {MAX_OPERATORS_OF_A_STATEMENT:,} operators."
            raise text.error_at(message, statement.end())


def _check_words(text: ShaderText) -> None:
    tokens, used, functions = text.tokens, set(text.tokens), text.functions
    for word in sorted((_ABSENT_WORDS.keys() & used) - functions):
        raise text.error_at_word(word, f"'{word}' {_ABSENT_WORDS[word]}")
    for old in sorted((OLD_FUNCTIONS.keys() & used) - functions):
        for index in find(tokens, old):
            if at(tokens, index + 1) == "(":
                message = f"'{old}' is not in core GLSL. Write {OLD_FUNCTIONS[old]}, {_OR_PLAIN}."
                raise text.error_on(line_of(tokens, index), message)
    if "mainImage" in functions and "main" not in used:
        mend = "Add out vec4 color; void main() { mainImage(color, gl_FragCoord.xy); }"
        raise text.error_at_word("mainImage", f"there is a 'mainImage' but no 'main'. {mend}")


def _declaration_fault(node: Declaration) -> str | None:
    if "buffer" in node.qualifiers:
        return (
            f"'{node.title}' is a storage buffer, which Pearl does not have. "
            "Make it a uniform block, or read a samplerBuffer."
        )
    if node.setting("push_constant") is not None:
        return (
            f"'{node.title}' is a push constant, which Pearl does not have. "
            "Take push_constant away, and set it as a uniform block."
        )
    if "uniform" in node.qualifiers and node.members is None and not node.is_opaque:
        return f"'{node.name}' is a loose uniform. Put it in a uniform block, {_OR_PLAIN}."
    if node.setting("location") is None and (old := {"attribute", "varying"} & set(node.qualifiers)):
        mend = f"Declare '{node.name}' with layout(location = ...) and in or out, {_OR_PLAIN}"
        return f"'{min(old)}' is not in core GLSL. {mend}."
    if node.name == "sampler":
        return f"'sampler' is a keyword in this dialect. Choose another name, {_OR_PLAIN}."
    return None
