"""The words of OpenGL's GLSL, old ones included, as the strict dialect has them."""

from dataclasses import replace

from pearl.api.shaders import ShaderStage
from pearl.frontend.shaders.dialect import OLD_FUNCTIONS, OPENGL_BUILT_INS
from pearl.frontend.shaders.edits import rewrite
from pearl.frontend.shaders.names import escaped
from pearl.frontend.shaders.syntax import PRECISIONS, Code, Declaration, Function, Verbatim, parse, snippet
from pearl.frontend.shaders.text import ShaderText
from pearl.frontend.shaders.tokens import Tokens, at, find, renamed, without, words
from pearl.frontend.shaders.types import shape_of

_SHAPES = words("1D 2D 3D Cube 1DArray 2DArray CubeArray 2DRect 2DMS 2DMSArray Buffer")
# Names that are free in OpenGL 3.3, and keywords to glslang.
_KEYWORDS = (
    "sampler",
    "samplerShadow",
    "shared",
    *(f"{prefix}texture{shape}" for prefix in ("", "i", "u") for shape in _SHAPES),
    *(f"{prefix}subpassInput{suffix}" for prefix in ("", "i", "u") for suffix in ("", "MS")),
)
_ESCAPES = {keyword: escaped(keyword) for keyword in _KEYWORDS}
# A variable with one of these names would hide the function that an old one becomes.
_HIDING = {name: escaped(name) for name in OLD_FUNCTIONS.values()}
# Old shaders define these for themselves, since their version lacks them.
_LATE_FUNCTIONS = frozenset(
    words("""round roundEven trunc modf isnan isinf sinh cosh tanh asinh acosh atanh inverse transpose determinant
    outerProduct""")
)
# glslang knows these in every version, and OpenGL from GLSL 400 at the earliest.
_FUNCTIONS_AFTER_330 = frozenset(
    words("""fma frexp ldexp bitCount findLSB findMSB bitfieldExtract bitfieldInsert bitfieldReverse packHalf2x16
    unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 packUnorm4x8 unpackUnorm4x8
    packSnorm4x8 unpackSnorm4x8 textureGather textureQueryLod textureQueryLevels""")
)
_DEPTH_RANGE = f"""struct {escaped("gl_DepthRangeParameters")} {{ float near, far, diff; }};
const {escaped("gl_DepthRangeParameters")} {escaped("gl_DepthRange")} = {{ 0.0, 1.0, 1.0 }};"""
_DROPPED_STATEMENTS = ("precision", ";")
_MISSING_BUILT_INS = {name: escaped(name) for name in ("gl_FragColor", "gl_FragData", "gl_DepthRange")}


def respelled(text: ShaderText, stage: ShaderStage) -> ShaderText:
    """The text in the dialect's words."""
    for node in text.code:
        if isinstance(node, Declaration) and node.name == "gl_FragCoord" and node.layout:
            mend = "It counts from the bottom left, with a pixel's centre at 0.5. Work your own out from it"
            raise text.error_on(node.line, f"'gl_FragCoord' cannot be given a layout. {mend}.")
        if isinstance(node, Declaration) and node.setting("index") == ("1",):
            mend = "Pearl has no dual-source blending. Give it a location of its own"
            raise text.error_on(node.line, f"'{node.name}' cannot have index 1. {mend}.")
    old_functions = {old: new for old, new in OLD_FUNCTIONS.items() if old not in text.functions}
    # Desktop OpenGL ignores precision, where a Vulkan driver would round to 16 bits.
    tokens = renamed(without(text.tokens, PRECISIONS), _HIDING, fields=True, calls=False)
    tokens = renamed(tokens, old_functions | _redefined(text), calls=True)
    tokens = renamed(tokens, _ESCAPES | OPENGL_BUILT_INS | _MISSING_BUILT_INS, fields=True)
    code = tuple(
        node
        for node in parse(tokens)
        if not (type(node) is Verbatim and node.words[0] in _DROPPED_STATEMENTS)
    )
    code = _requalified(code, "attribute", "in")
    code = _requalified(code, "varying", "out" if stage is ShaderStage.VERTEX else "in")
    depth_range = snippet(_DEPTH_RANGE if "gl_DepthRange" in text.tokens else "")
    return text.with_code((*depth_range, *_old_outputs(text.tokens), *code))


def _redefined(text: ShaderText) -> dict[str, str]:
    """Other names for the shader's own functions that would clash with built-in ones."""
    names = {
        node.head[-1]
        for node in text.code
        if isinstance(node, Function) and node.head[-1] in _LATE_FUNCTIONS
        if any(shape and not shape.prefix for shape in map(shape_of, node.parameters))
    }
    if text.version < 400:
        names |= text.functions & _FUNCTIONS_AFTER_330
    return {name: escaped(name) for name in names}


def _requalified(code: Code, old: str, new: str) -> Code:
    def change(variable: Declaration) -> list[Declaration]:
        return [replace(variable, qualifiers=renamed(variable.qualifiers, {old: new}))]

    return rewrite(code, old, change)


def _old_outputs(tokens: Tokens) -> Code:
    if "gl_FragColor" in tokens:
        return snippet(f"out vec4 {escaped('gl_FragColor')};")
    indices = [at(tokens, index + 2) for index in find(tokens, "gl_FragData")]
    last = max((int(index) for index in indices if index.isdecimal()), default=0)
    return snippet(f"out vec4 {escaped('gl_FragData')}[{last + 1}];" if indices else "")
