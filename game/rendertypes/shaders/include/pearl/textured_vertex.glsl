// A whole vertex shader: a textured, coloured vertex under the lightmap, unless it is EMISSIVE.
// COLOR_AT and UV_AT are the locations of its outputs.

#include <pearl/feature_vertex.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec2 UV0;

#if !defined(EMISSIVE) && !defined(OIT_ALPHA_ONLY)
#include <minecraft:sample_lightmap.glsl>

layout(location = 3) in ivec2 UV2;

uniform sampler2D Sampler2;
#endif

layout(location = COLOR_AT) out vec4 vertexColor;
layout(location = UV_AT) out vec2 texCoord0;

void main() {
    place_vertex(Position);
    vertexColor = Color;
#if !defined(EMISSIVE) && !defined(OIT_ALPHA_ONLY)
    vertexColor *= sample_lightmap(Sampler2, UV2);
#endif
    texCoord0 = UV0;
#ifdef PEARL_SUN_SHADOWS
    pass_to_sun(Position, UV2);
#endif
}
