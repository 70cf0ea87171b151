// A whole vertex shader for the entity format: two directional lights, the overlay and the lightmap.
// LIGHT_AT, OVERLAY_AT and UV_AT are the locations of its outputs.

#include <pearl/feature_vertex.glsl>
#ifndef NO_CARDINAL_LIGHTING
#include <minecraft:light.glsl>
#endif
#include <minecraft:sample_lightmap.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in vec2 UV0;
layout(location = 3) in ivec2 UV1;
layout(location = 4) in ivec2 UV2;
layout(location = 5) in vec3 Normal;

#ifdef PER_FACE_LIGHTING
layout(location = 2) out vec4 vertexPerFaceColorBack;
layout(location = 3) out vec4 vertexPerFaceColorFront;
#else
layout(location = 2) out vec4 vertexColor;
#endif
#if !defined(EMISSIVE) && !defined(OIT_ALPHA_ONLY)
uniform sampler2D Sampler2;
#endif
#ifndef EMISSIVE
layout(location = LIGHT_AT) out vec4 lightMapColor;
#endif
#if !defined(NO_OVERLAY) && !defined(OIT_ALPHA_ONLY)
uniform sampler2D Sampler1;
#endif
#ifndef NO_OVERLAY
layout(location = OVERLAY_AT) out vec4 overlayColor;
#endif
layout(location = UV_AT) out vec2 texCoord0;

void main() {
    place_vertex(Position);

#if defined(PER_FACE_LIGHTING)
    vec2 facing = minecraft_compute_light(Light0_Direction, Light1_Direction, Normal);
    vertexPerFaceColorFront = minecraft_mix_light_separate(facing, Color);
    vertexPerFaceColorBack = minecraft_mix_light_separate(-facing, Color);
#elif defined(NO_CARDINAL_LIGHTING)
    vertexColor = Color;
#else
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
#endif

#if !defined(EMISSIVE) && !defined(OIT_ALPHA_ONLY)
    lightMapColor = sample_lightmap(Sampler2, UV2);
#elif !defined(EMISSIVE)
    lightMapColor = vec4(1.0);
#endif
#if !defined(NO_OVERLAY) && !defined(OIT_ALPHA_ONLY)
    overlayColor = texelFetch(Sampler1, UV1, 0);
#endif

#ifdef APPLY_TEXTURE_MATRIX
    texCoord0 = (TextureMat * vec4(UV0, 0.0, 1.0)).xy;
#else
    texCoord0 = UV0;
#endif
#ifdef PEARL_SUN_SHADOWS
    pass_to_sun(Position, UV2);
#endif
}
