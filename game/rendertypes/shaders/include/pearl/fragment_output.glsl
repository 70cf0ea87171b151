// How every fragment of the level ends: as a plain write, or in a stage of order-independent transparency.

#include <minecraft:oit.glsl>
#include <pearl/opacity.glsl>
#ifdef PEARL_SUN_SHADOWS
#include <pearl/sun_fragment.glsl>
#endif

#ifndef OIT_ALPHA_ONLY
layout(location = 0) out vec4 fragColor;
#endif

void cut_out(float alpha) {
#ifdef PEARL_SUN_SHADOWS
    find_sun_normal();
#endif
#ifdef ALPHA_CUTOUT
    if (alpha < ALPHA_CUTOUT) {
        discard;
    }
#endif
}

void write_fragment(vec4 color) {
#if defined(OIT_ALPHA_ONLY)
    executeAlphaOnlyPhase(gl_FragCoord.z, color.a);
#elif defined(OIT_ACCUMULATE)
    fragColor = sampleColorForAccumulation(color);
#else
    fragColor = vec4(color.rgb, pearl_opacity(color.a));
#endif
}
