// Writes a colour in fog. With NO_FOG_DISTANCES the vertex shader passes none, and the depth stands in.

#include <minecraft:fog.glsl>
#include <pearl/fragment_output.glsl>

// A pack's vertex shader need pass nothing to an alpha-only stage that cannot change alpha.
#if defined(NO_FOG_DISTANCES) || defined(OIT_ALPHA_ONLY) || defined(PEARL_UNFOGGED)
#define FOG_DISTANCES vec2(1.0 / gl_FragCoord.w)
#else
layout(location = 0) in float sphericalVertexDistance;
layout(location = 1) in float cylindricalVertexDistance;
#define FOG_DISTANCES vec2(sphericalVertexDistance, cylindricalVertexDistance)
#endif

void write_fogged(vec4 color) {
#ifdef PEARL_SUN_SHADOWS
    color.rgb = in_sunlight(color.rgb);
#endif
#ifndef PEARL_UNFOGGED
#ifdef PEARL_ADDS_LIGHT
    vec4 fog = vec4(0.0, 0.0, 0.0, 1.0); // It must fade out: the fog's colour is in the picture already.
#else
    vec4 fog = FogColor;
#endif
    color = apply_fog(
        color, FOG_DISTANCES.x, FOG_DISTANCES.y,
        FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd, fog);
#endif
    write_fragment(color);
}
