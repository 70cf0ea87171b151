// Reads an atlas. `texel` is the size of one texel in UVs.
#ifndef MINECRAFT_TEXTURE_SAMPLING_GLSL
#define MINECRAFT_TEXTURE_SAMPLING_GLSL

// The atlas has a linear filter. This keeps texels flat, and blends them only in the pixels where they meet.
vec4 sampleNearest(sampler2D atlas, vec2 uv, vec2 texel, vec2 alongX, vec2 alongY, vec2 pixelInUvs) {
    vec2 seam = round(uv / texel) * texel;
    vec2 across = (uv - seam) / clamp(pixelInUvs, 1e-4 * texel, texel);
    return textureGrad(atlas, seam + clamp(across, -0.5, 0.5) * texel, alongX, alongY);
}

vec4 sampleNearest(sampler2D atlas, vec2 uv, vec2 texel) {
    vec2 alongX = dFdx(uv), alongY = dFdy(uv);
    return sampleNearest(atlas, uv, texel, alongX, alongY, sqrt(alongX * alongX + alongY * alongY));
}

// Four samples on a rotated grid. Their level lies between those of the pixel's long and short sides, so a
// slanting face keeps its detail. Where a texel is larger than a pixel, it is sampleNearest.
vec4 sampleRGSS(sampler2D atlas, vec2 uv, vec2 texel) {
    vec2 sides = vec2(length(dFdx(uv) / texel), length(dFdy(uv) / texel));
    float level = 0.5 * log2(max(sides.x * sides.y, 1.0));
    vec2 offset = vec2(0.125, 0.375);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        sum += textureLod(atlas, uv + offset * texel, level);
        offset = vec2(-offset.y, offset.x);
    }
    return mix(sampleNearest(atlas, uv, texel), 0.25 * sum, smoothstep(1.0, 2.0, max(sides.x, sides.y)));
}

#endif
