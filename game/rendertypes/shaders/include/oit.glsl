// The three stages of order-independent transparency, after "Wavelet Transparency" (arXiv 2201.00094).
//
// Under OIT_ALPHA_ONLY a fragment shader declares no output, and ends on executeAlphaOnlyPhase. Under
// OIT_ACCUMULATE it passes its colour through sampleColorForAccumulation.
#ifndef MINECRAFT_OIT_GLSL
#define MINECRAFT_OIT_GLSL

#ifndef OIT_ALPHA_ONLY
// So that a pack's helper may name it in every variant.
void executeAlphaOnlyPhase(float deviceDepth, float alpha) {}
#endif

#ifdef OIT

#include <pearl/oit_wavelets.glsl>

// On Apple's GPUs, the depth that a fragment is tested with may differ slightly from the one that it reads.
void oit_keep_depth(float deviceDepth) {
#ifdef RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE
    gl_FragDepth = deviceDepth;
#endif
}

// Linear in the distance from the near plane, under a perspective lens and an orthographic one alike.
float oit_linear_depth(float deviceDepth) {
    return (1.0 - deviceDepth) / gl_FragCoord.w;
}

#ifndef OIT_DEPTH_BOUNDS
uniform sampler2D DepthBoundsSampler;

// Where a fragment lies among the bins: 0 for the pixel's nearest, and 7 for its farthest.
float oit_place(float deviceDepth) {
    vec2 bounds = texelFetch(DepthBoundsSampler, ivec2(gl_FragCoord.xy), 0).xy;
    return 7.0 * clamp((oit_linear_depth(deviceDepth) + bounds.x) / max(bounds.y + bounds.x, 1e-9), 0.0, 1.0);
}

// What one fragment adds to each bin: its absorbance, over the part of the bin that lies behind it.
mat2x4 oit_bins(float place, float alpha) {
    const vec4 ENDS = vec4(1.0, 2.0, 3.0, 4.0);
    float absorbance = -log(1.0 - clamp(alpha, 0.0, 0.998));
    return absorbance * mat2x4(clamp(ENDS - place, 0.0, 1.0), clamp(ENDS + 4.0 - place, 0.0, 1.0));
}
#endif

#if defined(OIT_DEPTH_BOUNDS)
layout(location = 0) out vec4 oitDepthBounds;

void executeAlphaOnlyPhase(float deviceDepth, float alpha) {
    if (alpha <= 0.0) {
        discard;
    }
    oit_keep_depth(deviceDepth);
    float depth = oit_linear_depth(deviceDepth);
    oitDepthBounds = vec4(-depth, depth, 0.0, 0.0);
}

#elif defined(OIT_TRANSMITTANCE)
layout(location = 0) out vec4 oitCoarse;
layout(location = 1) out vec4 oitFine;

void executeAlphaOnlyPhase(float deviceDepth, float alpha) {
    oit_keep_depth(deviceDepth);
    mat2x4 haar = haar_from_bins(oit_bins(oit_place(deviceDepth), alpha));
    oitCoarse = haar[0];
    oitFine = haar[1];
}

#else
uniform sampler2D Coeff0;
uniform sampler2D Coeff1;

// The colour, premultiplied, and dimmed by all that lies in front of it.
vec4 sampleColorForAccumulation(vec4 color) {
    const vec4 CENTRES = vec4(0.5, 1.5, 2.5, 3.5);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    oit_keep_depth(gl_FragCoord.z);
    float place = oit_place(gl_FragCoord.z);
    mat2x4 others = bins_from_haar(mat2x4(texelFetch(Coeff0, pixel, 0), texelFetch(Coeff1, pixel, 0)))
        - oit_bins(place, color.a);
    // Blend the two nearest bins, or an edge would show where a surface crosses from one to the next.
    float inFront = dot(others[0], max(1.0 - abs(CENTRES - place), 0.0))
        + dot(others[1], max(1.0 - abs(CENTRES + 4.0 - place), 0.0));
    return vec4(color.rgb, 1.0) * color.a * exp(-max(inFront, 0.0));
}
#endif

#endif
#endif
