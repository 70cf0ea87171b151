"""The words of OpenGL's GLSL, old ones included, as the strict dialect has them."""

from dataclasses import replace

from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.dialect import OLD_FUNCTIONS, OPENGL_BUILT_INS
from pearl.frontend.shaders.edits import rewrite
from pearl.frontend.shaders.names import escaped
from pearl.frontend.shaders.syntax import PRECISIONS, Code, Declaration, Verbatim, parse, snippet
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens, at, find, renamed, without

_SHAPES = (
    "1D",
    "2D",
    "3D",
    "Cube",
    "1DArray",
    "2DArray",
    "CubeArray",
    "2DRect",
    "2DMS",
    "2DMSArray",
    "Buffer",
)
# Names that are free in OpenGL, and types where SPIR-V is the target.
_KEYWORDS = (
    "sampler",
    "samplerShadow",
    *(f"{prefix}texture{shape}" for prefix in ("", "i", "u") for shape in _SHAPES),
    *(f"{prefix}subpassInput{suffix}" for prefix in ("", "i", "u") for suffix in ("", "MS")),
)
_ESCAPES = {keyword: escaped(keyword) for keyword in _KEYWORDS}
# A variable with one of these names would hide the function that an old one becomes.
_HIDING = {name: escaped(name) for name in OLD_FUNCTIONS.values()}
_OLD_OUTPUTS = {name: escaped(name) for name in ("gl_FragColor", "gl_FragData")}


def respelled(text: ShaderText, stage: ShaderStage) -> ShaderText:
    """The text in the dialect's words."""
    old_functions = {old: new for old, new in OLD_FUNCTIONS.items() if old not in text.functions}
    # Desktop OpenGL ignores precision, where a Vulkan driver would round to 16 bits.
    tokens = renamed(without(text.tokens, PRECISIONS), _HIDING, fields=True, calls=False)
    tokens = renamed(tokens, old_functions, calls=True)
    tokens = renamed(tokens, _ESCAPES | OPENGL_BUILT_INS | _OLD_OUTPUTS, fields=True)
    code = tuple(
        node for node in parse(tokens) if not (type(node) is Verbatim and node.words[0] == "precision")
    )
    code = _requalified(code, "attribute", "in")
    code = _requalified(code, "varying", "out" if stage is ShaderStage.VERTEX else "in")
    return text.with_code((*_old_outputs(text.tokens), *code))


def _requalified(code: Code, old: str, new: str) -> Code:
    def change(variable: Declaration) -> list[Declaration]:
        return [replace(variable, qualifiers=renamed(variable.qualifiers, {old: new}))]

    return rewrite(code, old, change)


def _old_outputs(tokens: Tokens) -> Code:
    if "gl_FragColor" in tokens:
        return snippet(f"out vec4 {_OLD_OUTPUTS['gl_FragColor']};")
    indices = [at(tokens, index + 2) for index in find(tokens, "gl_FragData")]
    last = max((int(index) for index in indices if index.isdecimal()), default=0)
    return snippet(f"out vec4 {_OLD_OUTPUTS['gl_FragData']}[{last + 1}];" if indices else "")
